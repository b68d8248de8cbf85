"""Ten problems of different shapes: their planted bugs, and what is legal in them, without the judge's help.

An input is the text of a stdin problem, or the list of a function's arguments.
"""

import contextlib
import graphlib
import io
import json
import re
from pathlib import Path

SHAPES = Path(__file__).resolve().parent / "fixtures" / "shapes"
MINIMA = SHAPES / "minima.json"
PROBLEMS = sorted((SHAPES / "problems").iterdir())
BUGS = sorted(SHAPES.glob("planted/*/*.*"))
PYTHON_BUGS = [bug for bug in BUGS if bug.suffix == ".py"]
SLOW = sorted(SHAPES.glob("slow/*/*.py"))


def name_of(solution):
    return f"{solution.parent.name}/{solution.name}"


def problem_of(solution):
    return SHAPES / "problems" / solution.parent.name


def stored_minimum(bug):
    return json.loads(MINIMA.read_text())[name_of(bug)]


def given_from(judges_input):
    return judges_input.decode() if isinstance(judges_input, bytes) else judges_input


def size_of(given):
    """The count of numbers, of words chosen from a set, and of the letters of strings and grids."""
    if isinstance(given, str):
        return sum(1 if word.isdigit() else len(word) for word in given.split())
    return sum(size_of(item) if isinstance(item, list) else 1 for item in given)


def as_text(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def in_process(path):
    """A Python solution as a function of an input."""
    code = compile(path.read_text(), path, "exec")

    def answer(given):
        if isinstance(given, list):
            names = {}
            exec(code, names)
            return names["solution"](*given)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, {"input": iter(given.splitlines()).__next__})
        return printed.getvalue().split()

    return answer


def failure_test(bug, run=None):
    """A function that tells whether the bug crashes on an input, or differs from the reference."""
    reference, run = in_process(problem_of(bug) / "reference.py"), run or in_process(bug)

    def fails_on(given):
        expected = reference(given)
        try:
            return run(given) != expected
        except Exception:
            return True

    return fails_on


def rows_of(text):
    return [[int(word) for word in line.split()] for line in text.splitlines()]


def within(values, low, high):
    return all(type(value) is int and low <= value <= high for value in values)


def is_simple(edges, low, high):
    pairs = {frozenset(edge) for edge in edges}
    return len(pairs) == len(edges) and all(len(pair) == 2 and within(pair, low, high) for pair in pairs)


def is_connected(n, edges):
    near = {node: [] for node in range(1, n + 1)}
    for a, b in edges:
        near[a].append(b)
        near[b].append(a)
    reached, stack = {1}, [1]
    while stack:
        new = set(near[stack.pop()]) - reached
        reached |= new
        stack += new
    return len(reached) == n


def is_acyclic(edges):
    sorter = graphlib.TopologicalSorter()
    for a, b in edges:
        sorter.add(b, a)
    try:
        sorter.prepare()
    except graphlib.CycleError:
        return False
    return True


def is_road_map(n, roads):
    edges, weights = [(a, b) for a, b, _ in roads], [weight for _, _, weight in roads]
    return 2 <= n <= 10**5 and within(weights, 1, 10**9) and is_simple(edges, 1, n) and is_connected(n, edges)


def legal_tree_diameter(text):
    (n,), *edges = rows_of(text)
    return len(edges) == n - 1 and is_road_map(n, edges)


def legal_shortest_path(text):
    (n, m), *roads = rows_of(text)
    return len(roads) == m <= 2 * 10**5 and is_road_map(n, roads)


def legal_longest_chain(n, edges):
    return 1 <= n <= 10**5 and len(edges) <= 2 * 10**5 and is_simple(edges, 1, n) and is_acyclic(edges)


def legal_bipartite(n, edges):
    return 1 <= n <= 10**5 and len(edges) <= 2 * 10**5 and is_simple(edges, 0, n - 1)


def legal_islands(text):
    first, *grid = text.splitlines()
    h, w = map(int, first.split())
    return within([h, w], 1, 500) and len(grid) == h and all(len(row) == w and not row.strip(".#") for row in grid)


def legal_cheapest_walk(grid):
    h, w = len(grid), len(grid[0])
    return within([h, w], 1, 500) and all(len(row) == w and within(row, 0, 10**4) for row in grid)


def legal_inversions(text):
    (tests,), *rows = rows_of(text)
    lengths = [n for (n,) in rows[::2]]
    fits = 1 <= tests <= 10**4 and len(rows) == 2 * tests and within(lengths, 1, 10**5) and sum(lengths) <= 2 * 10**5
    return fits and all(sorted(p) == list(range(1, n + 1)) for n, p in zip(lengths, rows[1::2], strict=True))


def legal_window_maximum(nums, k):
    return 1 <= k <= len(nums) <= 10**5 and within(nums, -(10**4), 10**4)


def legal_range_queries(a, queries):
    fits = within([len(a), len(queries)], 1, 10**5) and within(a, -(10**9), 10**9)
    return fits and all(kind in ("min", "sum") and 1 <= left <= right <= len(a) for kind, left, right in queries)


def legal_unique_run(text):
    return bool(re.fullmatch(r"[a-z]{1,100000}\n", text))


LEGAL = {
    "bipartite": legal_bipartite,
    "cheapest-walk": legal_cheapest_walk,
    "inversions": legal_inversions,
    "islands": legal_islands,
    "longest-chain": legal_longest_chain,
    "range-queries": legal_range_queries,
    "shortest-path": legal_shortest_path,
    "tree-diameter": legal_tree_diameter,
    "unique-run": legal_unique_run,
    "window-maximum": legal_window_maximum,
}


def is_legal(problem, given):
    check = LEGAL[problem.name]
    return check(given) if isinstance(given, str) else check(*given)
