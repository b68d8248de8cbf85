"""Hypothesis on the planted bugs, with strategies that build only legal inputs.

Sizes come from `lists` where they can, so that Hypothesis can drop any one item, node or row. Solutions run in this
process, with no sandbox or limits.
"""

import contextlib
import random
import time

import hypothesis
from hypothesis import strategies as st
from shapes import as_text, failure_test, is_legal, problem_of, size_of

WEIGHTS = st.integers(1, 10**9)
ANY_INDEX = st.integers(0, 10**5)  # Taken modulo a length, so that it stays legal as the length shrinks.
MOST_LOOSE_NODES = 12  # With 100,000 to choose from, edges would hardly ever meet.


@st.composite
def trees(draw):
    links = draw(st.lists(st.tuples(ANY_INDEX, WEIGHTS, st.booleans()), min_size=1))
    names = draw(st.permutations(range(1, len(links) + 2)))
    edges = []
    for node, (parent, weight, is_turned) in enumerate(links, start=1):
        ends = [names[parent % node], names[node]]
        edges.append([*(reversed(ends) if is_turned else ends), weight])
    return draw(st.permutations(edges))


def simple(edges):
    return list({frozenset(edge[:2]): edge for edge in edges if edge[0] != edge[1]}.values())


@st.composite
def shortest_path(draw):
    tree = draw(trees())
    nodes = st.integers(1, len(tree) + 1)
    roads = simple(tree + draw(st.lists(st.tuples(nodes, nodes, WEIGHTS))))
    return as_text([len(tree) + 1, len(roads)], *roads)


@st.composite
def bipartite(draw):
    n = draw(st.integers(1, MOST_LOOSE_NODES))
    nodes = st.integers(0, n - 1)
    return [n, simple(draw(st.lists(st.tuples(nodes, nodes).map(list))))]


@st.composite
def longest_chain(draw):
    names = draw(st.permutations(range(1, draw(st.integers(1, MOST_LOOSE_NODES)) + 1)))
    positions = st.integers(0, len(names) - 1)
    pairs = simple(draw(st.lists(st.tuples(positions, positions))))
    return [len(names), [[names[min(pair)], names[max(pair)]] for pair in pairs]]


@st.composite
def grids(draw, cells, most):
    """Rows are fitted to the shortest or to the first, so that no width has to be drawn ahead of them."""
    rows = draw(st.lists(st.lists(cells, min_size=1, max_size=most), min_size=1, max_size=most))
    width = min(map(len, rows)) if draw(st.booleans()) else len(rows[0])
    return [(row * width)[:width] for row in rows]


def islands_text(grid):
    return as_text([len(grid), len(grid[0])], *(["".join(row)] for row in grid))


@st.composite
def inversions(draw):
    tests = draw(st.lists(st.lists(ANY_INDEX, min_size=1), min_size=1))
    rows = []
    for keys in tests:
        rows += [[len(keys)], [1 + at for at in sorted(range(len(keys)), key=keys.__getitem__)]]
    return as_text([len(tests)], *rows)


@st.composite
def window_maximum(draw):
    nums = draw(st.lists(st.integers(-(10**4), 10**4), min_size=1))
    return [nums, draw(st.integers(1, len(nums)))]


@st.composite
def range_queries(draw):
    a = draw(st.lists(st.integers(-(10**9), 10**9), min_size=1))
    ends = st.integers(1, len(a))
    queries = draw(st.lists(st.tuples(st.sampled_from(["min", "sum"]), ends, ends), min_size=1))
    return [a, [[kind, *sorted(pair)] for kind, *pair in queries]]


STRATEGIES = {
    "bipartite": bipartite(),
    "cheapest-walk": grids(st.integers(0, 10**4), 500).map(lambda grid: [grid]),
    "inversions": inversions(),
    "islands": grids(st.sampled_from(".#"), 1000).map(islands_text),
    "longest-chain": longest_chain(),
    "range-queries": range_queries(),
    "shortest-path": shortest_path(),
    "tree-diameter": trees().map(lambda edges: as_text([len(edges) + 1], *edges)),
    "unique-run": st.text("abcdefghijklmnopqrstuvwxyz", min_size=1).map(lambda letters: letters + "\n"),
    "window-maximum": window_maximum(),
}


class OutOfTime(BaseException):
    """Not an Exception, which Hypothesis would take for a failure and shrink."""


def smallest_failure(bug, seed, seconds):
    """The smallest failing input that it met, with this long to find one and as long again to shrink it."""
    problem, fails_on = problem_of(bug), failure_test(bug)
    failures = []
    deadline = time.monotonic() + seconds

    def is_failure(given):
        nonlocal deadline
        if time.monotonic() > deadline:
            raise OutOfTime
        assert is_legal(problem, given), given
        if not fails_on(given):
            return False
        if not failures:
            deadline = time.monotonic() + seconds
        failures.append(given)
        return True

    settings = hypothesis.settings(max_examples=10**9, database=None, deadline=None)
    with contextlib.suppress(OutOfTime):
        hypothesis.find(STRATEGIES[problem.name], is_failure, settings=settings, random=random.Random(seed))
    return min(failures, key=size_of, default=None)
