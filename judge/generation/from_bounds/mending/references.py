"""Takes values from another place, and keeps a log whose rows depend on earlier ones."""

from typing import Any

from judge.bounds import rules
from judge.bounds.rules import Place
from judge.generation.from_bounds.mending.draft import Draft


def among(draft: Draft, place: Place, *sources: Any) -> None:
    options = [value for source in sources for value in draft.get(source)]
    allowed = set(options)
    draft.change(place, lambda value: value if value in allowed else draft.rng.choice(options))


def earlier(draft: Draft, place: Place, names: Place, *roots: Any) -> None:
    known, values = [value for root in roots for value in draft.get(root)], []
    reach = draft.rng.choice([1, 3, 10**9])  # A short reach makes a deep tree.
    for name in draft.get(names):
        values.append(known[-draft.rng.randint(1, min(reach, len(known)))])
        known.append(name)
    draft.put(place, values)


def same_items(draft: Draft, place: Place, other: Place) -> None:
    items = draft.get(other)
    draft.set_rows(Place(place.name), draft.rng.sample(items, len(items)))


def part_of(draft: Draft, place: Place, other: Place) -> None:
    draft.put(place, draft.rng.sample(draft.get(other), len(draft.get(place))))


def in_turn(draft: Draft, keys: Place, states: Place, *steps: str) -> None:
    draft.keep_rows(keys, rules.in_turn(draft.get(keys), draft.get(states), [[step] for step in steps]))


def up_to_index(draft: Draft, place: Place, low: int, shift: int) -> None:
    reach = draft.rng.choice([0, 2, 10**9])  # A short reach makes a deep tree.
    highs = range(shift, shift + len(draft.get(place)))
    draft.put(place, (draft.rng.randint(max(low, high - reach), high) for high in highs))
