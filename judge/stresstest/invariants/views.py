"""Lists the sequences and the numbers that can be seen in an input: items, rows, columns, fields, lengths."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from judge.bounds import forms
from judge.model.signature import Shape
from judge.stresstest.invariants.invariant import Named

_MOST_COLUMNS = 6
_MOST_COLUMNS_ALIKE = 4  # A wider row of like values is a list, and no tuple.


class View(NamedTuple):
    text: str
    names: frozenset[str]
    sequences: Callable[[Named], Sequence[Sequence[Any]]]
    is_single: bool = True  # It gives one sequence, which can be compared with another view's.
    is_derived: bool = False  # Its values are worked out from the input's.
    is_text: bool = False

    def values(self, named: Named) -> Sequence[Any]:
        return self.sequences(named)[0]

    def seen_in(self, examples: Sequence[Named]) -> list[Sequence[Any]]:
        return [sequence for example in examples for sequence in self.sequences(example)]

    def kind_in(self, examples: Sequence[Named]) -> type | None:
        kinds = {type(value) for sequence in self.seen_in(examples) for value in sequence}
        return kinds.pop() if len(kinds) == 1 else None


class Number(NamedTuple):
    text: str
    names: frozenset[str]
    value: Callable[[Named], int]
    term: str  # as a formula names it
    is_length: bool = False


class Parameter(NamedTuple):
    key: str  # of its value in an input
    shape: Shape
    names: frozenset[str]


def parameters_of(shapes: Mapping[str, Shape]) -> list[Parameter]:
    return [Parameter(name, shape, frozenset([name])) for name, shape in shapes.items()]


def numbers_of(parameter: Parameter) -> Iterator[Number]:
    key, shape, names = parameter
    if shape.kind == "int":
        yield Number(key, names, lambda named: named[key], key)
    elif shape.is_sized:
        text = f"the length of {key}"
        yield Number(text, names, lambda named: len(shape.contents(named[key])), f"len({key})", is_length=True)


def views_of(parameter: Parameter, examples: Sequence[Named]) -> Iterator[View]:
    key, shape, names = parameter
    if shape.kind not in ("list", "str", "tree"):
        return
    yield View(
        key, names, lambda named: [list(map(_hashable, shape.contents(named[key])))], is_text=shape.kind == "str"
    )
    if shape.kind == "str" and any(" " in example[key] for example in examples):
        yield View(f"the list of words in {key}", names, lambda named: [named[key].split()])
    if shape.kind == "list" and shape.item and shape.item.kind in ("list", "str"):
        yield from _views_of_rows(parameter, examples)


def columns_of(parameter: Parameter, examples: Sequence[Named]) -> list[View]:
    """Returns the columns of a list of tuples, or the fields of a list of records."""
    key, shape, names = parameter
    if shape.kind != "list" or not shape.item or shape.item.kind not in ("list", "str"):
        return []
    split = _fields if shape.item.kind == "str" else list
    widths = {len(split(row)) for example in examples for row in example[key]}
    is_fixed = shape.item.kind == "str" or any(
        ends and ends[0] == ends[1] and isinstance(ends[0], int) for ends in (shape.width, shape.item.length)
    )
    if len(widths) != 1 or not 1 < min(widths) <= _MOST_COLUMNS or not (shape.item.columns or is_fixed):
        return []
    if min(widths) > _MOST_COLUMNS_ALIKE and shape.item.kind == "list" and len(set(shape.item.parts)) == 1:
        return []

    def column(at: int) -> View:
        text = f"column {at + 1} of {key}"
        return View(text, names, lambda named: [[_hashable(split(row)[at]) for row in named[key]]])

    return [column(at) for at in range(min(widths))]


def _views_of_rows(parameter: Parameter, examples: Sequence[Named]) -> Iterator[View]:
    key, shape, names = parameter
    if columns := columns_of(parameter, examples):
        yield from columns
        return

    def rows(named: Named) -> list[list[Any]]:
        return [list(map(_hashable, row)) for row in named[key]]

    yield View(f"each {key}[i]", names, rows, is_single=False, is_text=shape.parts[0].kind == "str" and not shape.width)
    if shape.width or shape.parts[0].kind == "list":
        yield View(f"all of {key}", names, lambda named: [[cell for row in rows(named) for cell in row]])
    if shape.width:
        yield View(f"each column of {key}", names, lambda named: list(zip(*rows(named), strict=True)), is_single=False)
    else:
        yield View(f"the list of lengths in {key}", names, lambda named: [list(map(len, named[key]))], is_derived=True)
    if str(shape) == "list[list[int]]":
        yield View(f"the list of sums in {key}", names, lambda named: [list(map(sum, named[key]))], is_derived=True)


def _fields(record: str) -> list[Any]:
    return [int(field) if field.isdecimal() and len(field) < 19 else field for field in forms.split(record)[1::2]]


def _hashable(value: Any) -> Any:
    if isinstance(value, dict):
        return tuple(map(_hashable, map(list, value.items())))
    return tuple(map(_hashable, value)) if isinstance(value, list) else value
