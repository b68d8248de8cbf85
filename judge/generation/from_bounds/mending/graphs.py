"""Gives edges the form of a connected graph, a tree or a walk."""

from collections import Counter
from typing import Any

from judge.bounds.rules import Place, Rule
from judge.generation.from_bounds import edges
from judge.generation.from_bounds.mending import repetition
from judge.generation.from_bounds.mending.draft import Draft

_MOST_NODES_AN_EDGE = 20


def connected(draft: Draft, starts: Place, ends: Place, first: Any, count: Any) -> None:
    """Lays a spanning tree over some of the edges, and adds edges if there are too few."""
    (lowest,), (nodes,), whole = draft.get(first), draft.get(count), Place(starts.name)
    (rows,) = draft.get(whole)
    if nodes > _MOST_NODES_AN_EDGE * (len(rows) + 1):  # The input would outgrow the size that was asked for.
        return
    draft.put(whole, [rows + draft.rng.choices(rows, k=max(nodes - 1 - len(rows), 0))])
    tree = edges.build("tree", nodes, nodes - 1, draft.rng.choice(["random", "deep", "star"]), draft.rng)
    columns = draft.get(starts), draft.get(ends)
    for at, (start, end) in zip(draft.rng.sample(range(len(columns[0])), len(tree)), tree, strict=True):
        columns[0][at], columns[1][at] = start + lowest, end + lowest
    draft.put(starts, columns[0])
    draft.put(ends, columns[1])


def linked(draft: Draft, starts: Place, ends: Place, *nodes: Place) -> None:
    """Adds an edge from each node to an earlier one, unless they are linked already."""
    whole = Place(starts.name)
    for at in range(1, len(nodes)):
        if Rule("linked", (starts, ends, nodes[0], nodes[at])).holds(draft.arguments):
            continue
        (rows,), columns = draft.get(whole), (draft.get(starts), draft.get(ends))
        draft.put(whole, [[*rows, draft.rng.choice(rows)]])
        draft.put(starts, columns[0] + draft.get(draft.rng.choice(nodes[:at])))
        draft.put(ends, columns[1] + draft.get(nodes[at]))


def acyclic(draft: Draft, starts: Place, ends: Place) -> None:
    repetition.differ(draft, starts, ends)
    pairs = list(zip(draft.get(starts), draft.get(ends), strict=True))
    ranks = {node: draft.rng.random() for pair in pairs for node in pair}
    draft.put(starts, (min(pair, key=ranks.__getitem__) for pair in pairs))
    draft.put(ends, (max(pair, key=ranks.__getitem__) for pair in pairs))


def trail(draft: Draft, starts: Place, ends: Place, *first: Any) -> None:
    count = len(draft.get(starts))
    drawn = [*first, *draft.get(starts), *draft.redraw(starts, 10)]
    nodes = list(dict.fromkeys(drawn))[: draft.rng.randint(3, max(count, 3))]
    walk = nodes[: count + 1]
    while len(walk) <= count:
        one, other = draft.rng.sample(nodes, 2)
        walk.append(other if one == walk[-1] else one)
    _lay(draft, walk, starts, ends)


def path(draft: Draft, starts: Place, ends: Place) -> None:
    count = len(draft.get(starts))
    walk = draft.different(starts, count + 1)
    draft.keep_rows(starts, (at < len(walk) - 1 for at in range(count)))
    _lay(draft, walk, starts, ends)


def _lay(draft: Draft, walk: list[Any], starts: Place, ends: Place) -> None:
    order = draft.rng.sample(range(len(walk) - 1), len(walk) - 1)
    draft.put(starts, (walk[at] for at in order))
    draft.put(ends, (walk[at + 1] for at in order))


def parents(draft: Draft, place: Place) -> None:
    count, reach = len(draft.get(place)), draft.rng.choice([1, 3, 10**9])
    draft.put(place, [-1, *(draft.rng.randrange(max(node - reach, 0), node) for node in range(1, count))])


def rooted(draft: Draft, parents: Place, children: Place, root: int, *most: int) -> None:
    count, reach = len(draft.get(children)), draft.rng.choice([1, 3, 10**9])
    with_room, pairs, taken = [root], [], Counter[int]()
    for node in draft.rng.sample(range(root + 1, root + count + 1), count):
        at = -draft.rng.randint(1, min(reach, len(with_room)))
        pairs.append((with_room[at], node))
        taken[with_room[at]] += 1
        if taken[with_room[at]] in most:
            with_room[at] = with_room[-1]
            with_room.pop()
        with_room.append(node)
    draft.rng.shuffle(pairs)
    draft.put(parents, (parent for parent, _ in pairs))
    draft.put(children, (child for _, child in pairs))
