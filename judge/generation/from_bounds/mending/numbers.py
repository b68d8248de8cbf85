"""Gives numbers their sums, multiples and decimal places."""

from typing import Any

from judge.bounds.rules import Place
from judge.generation.from_bounds.mending.draft import Draft


def multiple(draft: Draft, place: Place, operand: Any) -> None:
    (step,) = draft.get(operand)
    values = draft.get(place)
    if max(values) < 2 * step:  # Rounding would make them all alike.
        values = [step * (1 + value % step) if value else 0 for value in values]
    draft.put(place, (value // step * step for value in values))


def total(draft: Draft, place: Place, operand: Any) -> None:
    (total,), values = draft.get(operand), draft.get(place)
    least = min(*values, total // len(values))
    spare = total - least * len(values)
    cuts = [0, *sorted(draft.rng.randint(0, spare) for _ in values[1:]), spare]
    draft.put(place, (least + end - start for start, end in zip(cuts, cuts[1:], strict=False)))


def even_total(draft: Draft, place: Place, *_: Place) -> None:
    values = draft.get(place)
    at = draft.rng.randrange(len(values))
    values[at] += -1 if values[at] > 1 else 1
    draft.put(place, values)


def run_total(draft: Draft, place: Place, total: Place) -> None:
    values = draft.get(place)
    start, end = sorted(draft.rng.sample(range(len(values) + 1), 2))
    draft.put(total, [sum(values[start:end])])


def some(draft: Draft, place: Place) -> None:
    values = draft.get(place)
    values[draft.rng.randrange(len(values))] = 1
    draft.put(place, values)


def decimals(draft: Draft, place: Place, digits: int) -> None:
    draft.change(place, lambda value: round(value, digits))
