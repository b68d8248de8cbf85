"""Proposes properties of graphs, grids and binary trees."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

from judge.bounds import graphs
from judge.bounds.trees import Walk
from judge.statements.learning import cues
from judge.stresstest.invariants import hints
from judge.stresstest.invariants.invariant import Invariant, Named, Prior
from judge.stresstest.invariants.views import Number, Parameter, columns_of

Edges = list[tuple[Any, Any]]
Grid = Sequence[Sequence[Any]]

_MOST_SYMBOLS = 4


def proposed(
    parameters: Sequence[Parameter], numbers: Sequence[Number], examples: Sequence[Named]
) -> Iterator[Invariant]:
    yield from connectedness(parameters, numbers, examples)
    for parameter in parameters:
        if edges := _edges_in(parameter, examples):
            yield from (_by_its_list(parameter, one) for one in _of_a_graph(parameter, edges))
        if parameter.shape.width and not columns_of(parameter, examples):
            yield from _of_a_grid(parameter, parameters, examples)
        if parameter.shape.kind == "tree":
            yield from _of_a_tree(parameter)


def connectedness(
    parameters: Sequence[Parameter], numbers: Sequence[Number], examples: Sequence[Named]
) -> Iterator[Invariant]:
    """Proposes that each list of edges connects as many nodes as its bounds allow."""
    for parameter, count in product(parameters, numbers):
        if count.term in parameter.shape.terms and (edges := _edges_in(parameter, examples)):
            yield _by_its_list(parameter, _connects(parameter, edges, count))


def _by_its_list(parameter: Parameter, invariant: Invariant) -> Invariant:
    """A flat list of indices may be no graph at all."""
    return invariant._replace(prior=Prior.HABIT) if str(parameter.shape) == "list[int]" else invariant


def _edges_in(parameter: Parameter, examples: Sequence[Named]) -> Callable[[Named], Edges] | None:
    """Reads a list of edges, a list of each node's neighbours, or a list of each node's parent."""
    key, shape, _ = parameter
    if columns := columns_of(parameter, examples):
        starts, ends = columns[:2]
        is_of_nodes = shape.graph or shape.parts[0].terms or starts.kind_in(examples) is str
        if is_of_nodes and any(set(starts.values(one)) & set(ends.values(one)) for one in examples):
            return lambda named: list(zip(starts.values(named), ends.values(named), strict=True))
        return None
    if str(shape) not in ("list[int]", "list[list[int]]") or shape.width:
        return None

    def edges(named: Named) -> Edges:
        rows = (row if isinstance(row, list) else [row] for row in named[key])
        return [(node, other) for node, row in enumerate(rows) for other in row if other != -1]

    are_indices = all(0 <= other < len(example[key]) for example in examples for _, other in edges(example))
    return edges if are_indices and shape.parts[0].terms else None


def _of_a_graph(parameter: Parameter, edges: Callable[[Named], Edges]) -> Iterator[Invariant]:
    checks: list[tuple[str, Callable[[Edges], bool], Prior, str]] = [
        ("has no loop", lambda e: all(a != b for a, b in e), Prior.USUAL, cues.UNEQUAL),
        ("has no edge twice", lambda e: len(set(map(frozenset, e))) == len(e), Prior.USUAL, hints.DISTINCT),
        ("has no directed cycle", lambda e: not graphs.has_a_cycle(e), Prior.USUAL, hints.ACYCLIC),
        ("has no cycle", lambda e: graphs.joins(e) == len(e), Prior.POSSIBLE, cues.TREE),
        (
            "has each edge both ways",
            lambda e: set(e) == {(b, a) for a, b in e if a != b},
            Prior.USUAL,
            "(?i)undirected",
        ),
    ]
    for text, check, prior, hint in checks:
        yield Invariant(f"{parameter.key} {text}", parameter.names, partial(_of, edges, check), prior, hint)


def _connects(parameter: Parameter, edges: Callable[[Named], Edges], count: Number) -> Invariant:
    return Invariant(
        f"{parameter.key} connects all of its nodes",
        parameter.names,
        lambda named: graphs.joins(edges(named)) == count.value(named) - 1,
        Prior.USUAL,
        cues.CONNECTED,
    )


def _of(part: Callable[[Named], Any], check: Callable[[Any], Any], named: Named) -> Any:
    return check(part(named))


def _regions(grid: Grid, symbol: Any) -> list[int]:
    """Returns the size of each group of touching cells that have this symbol."""
    left = {(row, column) for row, cells in enumerate(grid) for column, cell in enumerate(cells) if cell == symbol}
    sizes = []
    while left:
        region = [left.pop()]
        for row, column in region:
            touching = left & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
            left -= touching
            region += touching
        sizes.append(len(region))
    return sizes


def _of_a_grid(grid: Parameter, parameters: Sequence[Parameter], examples: Sequence[Named]) -> Iterator[Invariant]:
    key, _, names = grid

    def is_symmetric(named: Named) -> bool:
        return list(map(tuple, named[key])) == list(zip(*named[key], strict=True))

    yield Invariant(f"{key} is symmetric", names, is_symmetric, hint=cues.MATRIX)
    cells = [cell for example in examples for row in example[key] for cell in row]
    symbols = list(dict.fromkeys(cells)) if all(isinstance(cell, int | str) for cell in cells) else []
    points = [one for one in parameters if str(one.shape) == "list[int]" and len(examples[0][one.key]) == 2]
    for symbol in symbols if len(symbols) <= _MOST_SYMBOLS else ():
        yield from _of_a_symbol(grid, symbol, examples)
        yield from (_is_on(point, grid, symbol) for point in points)


def _of_a_symbol(grid: Parameter, symbol: Any, examples: Sequence[Named]) -> Iterator[Invariant]:
    key, _, names = grid
    seen = [_regions(example[key], symbol) for example in examples]
    count, largest = len(seen[0]), max(size for sizes in seen for size in sizes)

    def is_the_border(cells: Grid) -> bool:
        return {*cells[0], *cells[-1], *(row[at] for row in cells for at in (0, -1))} == {symbol}

    region = r"(?i)island|component|connected|group|연결"
    checks: list[tuple[str, Callable[[Grid], bool], str]] = [
        (f"has {count} regions of", lambda cells: len(_regions(cells, symbol)) == count, region if count < 3 else ""),
        (
            f"has no region of over {largest} cells of",
            lambda cells: max(_regions(cells, symbol), default=0) <= largest,
            "",
        ),
        ("has a border of", is_the_border, "(?i)border|테두리|가장자리"),
        ("has a diagonal of", lambda cells: all(row[at] == symbol for at, row in enumerate(cells)), cues.MATRIX),
    ]
    for text, check, hint in checks:
        applied = partial(_of, lambda named: named[key], check)
        yield Invariant(f"{key} {text} {symbol!r}", names, applied, Prior.HABIT, hint, is_fitted=True)


def _is_on(point: Parameter, grid: Parameter, symbol: Any) -> Invariant:
    def check(named: Named) -> Any:
        row, column = named[point.key]
        return named[grid.key][row][column] == symbol

    return Invariant(f"{grid.key} has {symbol!r} at {point.key}", point.names, check, Prior.USUAL)


def _families(levels: list[Any]) -> list[tuple[Any, list[Any]]]:
    """Returns each node's value, with those of its children."""
    nodes = (value for value in levels if value is not None)
    return [
        (value, [child for child in levels[2 * at + 1 : 2 * at + 3] if child is not None])
        for at, value in enumerate(nodes)
    ]


def _is_a_search_tree(levels: list[Any]) -> bool:
    values = list(Walk.of(levels).values)
    return values == sorted(values)


def _of_a_tree(tree: Parameter) -> Iterator[Invariant]:
    checks: list[tuple[str, Callable[[list[Any]], bool], Prior, str]] = [
        ("is complete", lambda levels: None not in levels, Prior.HABIT, "(?i)complete|perfect"),
        (
            "has no node with one child",
            lambda levels: all(len(children) != 1 for _, children in _families(levels)),
            Prior.POSSIBLE,
            r"(?i)\bfull\b|perfect|(two|2) children",
        ),
        (
            "has no child below its parent",
            lambda levels: all(value <= child for value, children in _families(levels) for child in children),
            Prior.HABIT,
            r"(?i)heap|\bmin\b",
        ),
        ("is a search tree", _is_a_search_tree, Prior.POSSIBLE, "(?i)search tree|BST"),
    ]
    for text, check, prior, hint in checks:
        applied = partial(_of, lambda named: named[tree.key], check)
        yield Invariant(f"{tree.key} {text}", tree.names, applied, prior, hint)
