"""Puts values in order: within a list, or within each row."""

from judge.bounds import rules
from judge.bounds.rules import Place, key
from judge.generation.from_bounds.mending import repetition
from judge.generation.from_bounds.mending.draft import Draft


def ascending(draft: Draft, place: Place, *, reverse: bool = False) -> None:
    whole = Place(place.name)
    pairs = zip(map(key, draft.get(place)), draft.get(whole)[0], strict=True)
    draft.set_rows(whole, [row for _, row in sorted(pairs, key=lambda pair: pair[0], reverse=reverse)])


def descending(draft: Draft, place: Place) -> None:
    ascending(draft, place, reverse=True)


def at_most(draft: Draft, one: Place, other: Place) -> None:
    if one.steps and not other.steps:
        draft.put(other, [max(draft.get(one), key=key)])
        return
    pairs = [sorted(pair, key=key) for pair in rules.rows(draft.get(one), draft.get(other))]
    draft.put(one, (low for low, _ in pairs))
    draft.put(other, (high for _, high in pairs))


def less(draft: Draft, one: Place, other: Place) -> None:
    if one.steps and not other.steps and type(limit := draft.get(other)[0]) is int:
        values = draft.get(one)
        lower = [value for value in (*values, limit) if value < max(limit, *values)]
        draft.put(other, [top := max(limit, *values)])
        draft.put(one, [value if value < top else draft.rng.choice(lower) for value in values])
        return
    repetition.differ(draft, one, other)
    at_most(draft, one, other)


def rotated(draft: Draft, place: Place) -> None:
    values = sorted(draft.get(place))
    at = draft.rng.randrange(len(values))
    draft.put(place, values[at:] + values[:at])


def mountain(draft: Draft, place: Place) -> None:
    first, second, *middle, top = sorted(draft.different(place, len(draft.get(place))))
    rising, falling = slopes = draft.rng.sample([[first], [second]], 2)
    share = draft.rng.random()
    for value in middle:
        slopes[draft.rng.random() < share].append(value)
    draft.set_rows(Place(place.name), [*rising, top, *falling[::-1]])


def disjoint(draft: Draft, starts: Place, ends: Place) -> None:
    count = len(draft.get(starts))
    points = sorted(draft.different(starts, 2 * count))
    draft.keep_rows(starts, (at < len(points) // 2 for at in range(count)))
    draft.put(starts, points[::2])
    draft.put(ends, points[1::2])
