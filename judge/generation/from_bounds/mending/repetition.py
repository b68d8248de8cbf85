"""Decides which values differ, and how often each comes."""

from collections.abc import Callable, Sequence
from typing import Any

from judge.bounds import rules
from judge.bounds.rules import Place, key
from judge.generation.from_bounds.mending.draft import Draft

_TRIES_FOR_A_ROW = 30


def distinct(draft: Draft, place: Place, *others: Place) -> None:
    has_lists = any(isinstance(draft.get(one)[0], list) for one in (place, *others))
    _unrepeated(draft, place, others, (lambda row: key(list(row))) if has_lists else tuple)


def distinct_pairs(draft: Draft, place: Place, other: Place) -> None:
    _unrepeated(draft, place, [other], frozenset)


def _unrepeated(draft: Draft, place: Place, others: Sequence[Place], key_of: Callable[[tuple[Any, ...]], Any]) -> None:
    """Draws a repeated value again, and drops its row if that does not help."""
    rows = list(rules.rows(*map(draft.get, (place, *others))))
    spare = draft.redraw(place, 2 * (len(rows) - len(set(map(key_of, rows)))) + 30)
    seen, values, is_kept = set(), [], []
    for row in rows:
        tries, its_key = _TRIES_FOR_A_ROW, key_of(row)
        while its_key in seen and spare and (tries := tries - 1):
            row = (spare.pop(), *row[1:])
            its_key = key_of(row)
        is_kept.append(its_key not in seen)
        seen.add(its_key)
        values.append(row[0])
    draft.put(place, values)
    if not all(is_kept):
        draft.keep_rows(place, is_kept)


def differ(draft: Draft, one: Place, other: Any) -> None:
    pairs = list(rules.rows(draft.get(one), draft.get(other)))
    if len(pairs) > len(draft.get(one)):
        return differ(draft, other, one)
    spare = draft.redraw(one, 30) + [value for pair in pairs[:30] for value in pair]
    near = [value for pair in pairs[:1000] for value in pair]

    def other_than(taken: Any) -> Any:
        for attempt in range(_TRIES_FOR_A_ROW):
            if (new := draft.rng.choice(spare if attempt else near)) != taken:
                return new
        return taken

    return draft.put(one, [value if value != taken else other_than(taken) for value, taken in pairs])


def avoid(draft: Draft, xs: Place, ys: Place, x: Any, y: Any) -> None:
    point = (*draft.get(x), *draft.get(y))
    draft.keep_rows(xs, (row != point for row in zip(draft.get(xs), draft.get(ys), strict=True)))


def apart(draft: Draft, place: Place, other: Place) -> None:
    taken = set(map(key, draft.get(other)))
    if free := [value for value in draft.redraw(place, 60) if key(value) not in taken]:
        draft.change(place, lambda value: draft.rng.choice(free) if key(value) in taken else value)


def once(draft: Draft, place: Place, *singles: Any) -> None:
    values = draft.get(place)
    others = [value for value in values if value not in singles]
    others = others or [value for value in draft.redraw(place, 30) if value not in singles]
    values = [draft.rng.choice(others) if value in singles else value for value in values]
    for position, single in zip(draft.rng.sample(range(len(values)), len(singles)), singles, strict=True):
        values[position] = single
    draft.put(place, values)


def as_many(draft: Draft, place: Place, one: Any, other: Any) -> None:
    values = draft.get(place)
    positions = [at for at, value in enumerate(values) if value in (one, other)]
    draft.rng.shuffle(positions)
    for turn, at in enumerate(positions):
        values[at] = other if turn % 2 else one
    draft.put(place, values)
    if len(positions) % 2:
        draft.keep_rows(place, (at != positions[-1] for at in range(len(values))))


def repeats(draft: Draft, place: Place, times: int, singles: int) -> None:
    old = draft.get(place)
    different = draft.different(place, singles + max(len(old) - singles, 0) // times)
    draft.rng.shuffle(different)
    values = different[:singles] + different[singles:] * times
    draft.rng.shuffle(values)
    draft.set_rows(Place(place.name), sorted(values) if old == sorted(old) else values)


def several(draft: Draft, place: Place) -> None:
    """Only another draft can have more."""
