"""Finds the least size of an input on which each planted bug fails, by trying every smaller one.

Each function below yields all legal inputs of one size, in every order and direction of their edges, over the values
that are named here. A minimum is therefore exact for those values. To write minima.json anew:

    PYTHONPATH=tests python tests/benchmarks/planted_minima.py
"""

import json
from itertools import combinations, combinations_with_replacement, count, permutations, product

import plain_run
from shapes import BUGS, MINIMA, as_text, failure_test, is_acyclic, is_connected, is_legal, name_of, problem_of, size_of

WEIGHTS = (1, 3, 10**9)
MOST_NODES = 5  # Where nodes need not have an edge, so that the size does not limit them.
CELLS = (0, 1, 10**4)
MOST_CELLS_WITH_ALL_VALUES = 10  # Larger grids hold only the first two.
WINDOW_VALUES = (-(10**4), 0, 1, 10**4)
RANGE_VALUES = (-(10**9), 10**9)
LETTERS = "abcz"
COMPILED = {".cpp": "cpp", ".java": "java"}


def edge_lists(nodes, m, is_wanted=lambda edges: True):
    """Order and direction change slowest, since few bugs depend on them."""
    graphs = [edges for edges in combinations(combinations(nodes, 2), m) if is_wanted(edges)]
    for order, directions, edges in product(permutations(range(m)), product((1, -1), repeat=m), graphs):
        yield [list(edges[at][::direction]) for at, direction in zip(order, directions, strict=True)]


def road_maps(n, m):
    for edges in edge_lists(range(1, n + 1), m, lambda edges: is_connected(n, edges)):
        for weights in product(WEIGHTS, repeat=m):
            yield [[*edge, weight] for edge, weight in zip(edges, weights, strict=True)]


def grids(cells, values):
    for width in range(1, cells + 1):
        if cells % width == 0:
            for flat in product(values, repeat=cells):
                yield [list(flat[start : start + width]) for start in range(0, cells, width)]


def tree_diameter(size):
    m, rest = divmod(size - 1, 3)
    if m and not rest:
        yield from (as_text([m + 1], *edges) for edges in road_maps(m + 1, m))


def shortest_path(size):
    m, rest = divmod(size - 2, 3)
    if not rest:
        yield from (as_text([n, m], *roads) for n in range(2, m + 2) for roads in road_maps(n, m))


def graphs(size, first_node):
    m, rest = divmod(size - 1, 2)
    if not rest:
        for n in range(MOST_NODES, 0, -1):
            yield from ([n, edges] for edges in edge_lists(range(first_node, first_node + n), m))


def longest_chain(size):
    return ([n, edges] for n, edges in graphs(size, first_node=1) if is_acyclic(edges))


def bipartite(size):
    return graphs(size, first_node=0)


def islands(size):
    return (as_text([len(grid), len(grid[0])], *(["".join(row)] for row in grid)) for grid in grids(size - 2, ".#"))


def cheapest_walk(size):
    return ([grid] for grid in grids(size, CELLS if size <= MOST_CELLS_WITH_ALL_VALUES else CELLS[:2]))


def rows_of_tests(size):
    if size == 0:
        yield []
    for n in range(1, size):
        for p, rest in product(permutations(range(1, n + 1)), rows_of_tests(size - n - 1)):
            yield [[n], p, *rest]


def inversions(size):
    return (as_text([len(rows) // 2], *rows) for rows in rows_of_tests(size - 1) if rows)


def window_maximum(size):
    return ([list(nums), k] for nums in product(WINDOW_VALUES, repeat=size - 1) for k in range(1, size))


def range_queries(size):
    for how_many in range(1, (size - 1) // 3 + 1):
        n = size - 3 * how_many
        ranges = combinations_with_replacement(range(1, n + 1), 2)
        possible = [[kind, *ends] for ends in ranges for kind in ("min", "sum")]
        for a, queries in product(product(RANGE_VALUES, repeat=n), product(possible, repeat=how_many)):
            yield [list(a), list(queries)]


def unique_run(size):
    return ("".join(letters) + "\n" for letters in product(LETTERS, repeat=size))


INPUTS_OF_SIZE = {
    "bipartite": bipartite,
    "cheapest-walk": cheapest_walk,
    "inversions": inversions,
    "islands": islands,
    "longest-chain": longest_chain,
    "range-queries": range_queries,
    "shortest-path": shortest_path,
    "tree-diameter": tree_diameter,
    "unique-run": unique_run,
    "window-maximum": window_maximum,
}


def plain_failure_test(bug):
    """For a bug in any language."""
    if bug.suffix not in COMPILED:
        return failure_test(bug)
    command = plain_run.build(COMPILED[bug.suffix], [bug])[bug].command
    return failure_test(bug, lambda text: plain_run.run(command, text.encode()).stdout.decode().split())


def minimum_of(bug):
    problem, fails_on = problem_of(bug), plain_failure_test(bug)
    smallest_first = (given for size in count(1) for given in INPUTS_OF_SIZE[problem.name](size))
    witness = next(filter(fails_on, smallest_first))
    assert is_legal(problem, witness), witness
    return {"size": size_of(witness), "witness": witness}


def main():
    lines = []
    for bug in BUGS:
        lines.append(f"  {json.dumps(name_of(bug))}: {json.dumps(minimum_of(bug))}")
        print(lines[-1], flush=True)
    MINIMA.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
