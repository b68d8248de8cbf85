"""Writes and reads the input of a stdin problem, by the declaration of which parameters are on which lines."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from judge.bounds import declarations
from judge.bounds.shapes import OutOfBounds
from judge.model import formula, values
from judge.model.errors import suggestion
from judge.model.signature import Repeats, Shape
from judge.yaml_io.yaml_nodes import Node

KEYS = ("parameters", "lines", "tests", "total")
_DOWNWARD = "..."
_TOKENS = {"int": int, "float": float, "str": str}


class Line(NamedTuple):
    names: tuple[str, ...]
    is_repeated: bool  # once for each item of its lists

    def __str__(self) -> str:
        return " ".join(self.names) + _DOWNWARD * self.is_repeated


class InputLines(NamedTuple):
    parameters: dict[str, Shape]
    lines: tuple[Line, ...]
    repeats: Repeats | None

    def write(self, tests: list[list[Any]]) -> bytes:
        printed = [str(len(tests))] if self.repeats else []
        for arguments in tests:
            named = dict(zip(self.parameters, arguments, strict=True))
            for line in self.lines:
                parts = [named[name] for name in line.names]
                if line.is_repeated:
                    printed += map(_joined, zip(*parts, strict=True))
                else:
                    printed.append(_joined(parts))
        return "".join(f"{line}\n" for line in printed).encode()

    def read(self, content: bytes) -> list[list[Any]]:
        """Returns the arguments of each test, of the declared types. Raises OutOfBounds."""
        text = _Text(content.decode(errors="replace"))
        try:
            (count,) = _parts_of(text.next_line(), [Shape("int")], {}) if self.repeats else (1,)
            if count > len(content):
                raise OutOfBounds(f"it cannot hold {count:,} tests")
            tests = [self._read_test(text) for _ in range(count)]
            text.require_end()
        except OutOfBounds as error:
            raise OutOfBounds(f"line {text.number}: {error}") from None
        return tests

    def _read_test(self, text: "_Text") -> list[Any]:
        found: dict[str, Any] = {}
        known: dict[str, Any] = {}
        for line in self.lines:
            shapes = [self.parameters[name] for name in line.names]
            if line.is_repeated:
                items = [shape.parts[0] for shape in shapes]
                rows = [_parts_of(row, items, known) for row in text.next_lines(_length_of(shapes[0], known))]
                parts = [[row[index] for row in rows] for index in range(len(shapes))]
            else:
                parts = _parts_of(text.next_line(), shapes, known, line.names)
            found.update(zip(line.names, parts, strict=True))
            known |= formula.known_from(line.names, parts)
        return [found[name] for name in self.parameters]


def read(declaration: Node) -> InputLines:
    fields = declaration.fields("stdin", KEYS)
    if "parameters" not in fields or not (parameters := declarations.read_parameters(fields["parameters"])):
        raise declaration.error("stdin needs parameters")
    for name, shape in parameters.items():
        if not _can_be_printed(shape):
            raise fields["parameters"].error(f"{name} is {shape}, but only int, float, str and their lists are printed")
    each_alone = declaration._replace(value=[declaration._replace(value=name) for name in parameters])
    place = fields.get("lines", each_alone)
    lines = tuple(_read_line(node, parameters) for node in _line_nodes(place))
    printed = [name for line in lines for name in line.names]
    for name in parameters:
        if printed.count(name) != 1:
            raise place.error(f"lines must print each parameter once, but {name} is there {printed.count(name)} times")
    layout = InputLines(parameters, lines, _read_repeats(fields, parameters))
    if endless := _with_unknown_end(layout):
        raise place.error(f"a reader cannot tell where {endless} ends; give it a length that is printed before it")
    return layout


def _line_nodes(place: Node) -> list[Node]:
    """Returns a node for each line, whether the lines are given as a list or as a block of text."""
    if isinstance(place.value, str):
        return [place._replace(value=line) for line in place.value.splitlines() if line.strip()]
    return place.items()


def _read_line(node: Node, parameters: dict[str, Shape]) -> Line:
    text = node.text("a line").replace("…", _DOWNWARD)
    names = tuple(text.replace(_DOWNWARD, " ").replace(",", " ").split())
    if not names:
        raise node.error("a line names no parameter")
    for name in names:
        if name not in parameters:
            raise node.error(f"'{name}' is no parameter; {suggestion(name, parameters)}")
    shapes = [parameters[name] for name in names]
    is_repeated = _DOWNWARD in text or any(shape.width or (shape.item and shape.item.item) for shape in shapes)
    if is_repeated and any(shape.kind != "list" for shape in shapes):
        raise node.error(f"'{text}' takes a line for each item, so it can hold only lists")
    is_exact = shapes[0].length and shapes[0].length[0] == shapes[0].length[1]
    if is_repeated and len(shapes) > 1 and not (is_exact and len({shape.length for shape in shapes}) == 1):
        raise node.error(f"the lists in '{text}' must all have the same length, such as n")
    return Line(names, is_repeated)


def _read_repeats(fields: dict[str, Node], parameters: dict[str, Shape]) -> Repeats | None:
    if "tests" not in fields:
        if "total" in fields:
            raise fields["total"].error("total is a sum over tests, and tests is not declared")
        return None
    fewest, most = declarations.read_interval(fields["tests"], "int", "tests")
    if fewest < 0:
        raise fields["tests"].error("tests cannot be negative")
    terms = [f"len({name})" if shape.is_sized else name for name, shape in parameters.items()]
    totals = {}
    declared = fields["total"].mapping("total") if "total" in fields else {}
    for term, node in declared.items():
        if term not in terms:
            raise node.error(f"'{term}' cannot be added up; {suggestion(term, terms)}")
        totals[term] = declarations.read_interval(node, "int", "total")[1]
    return Repeats((fewest, most), totals)


def _can_be_printed(shape: Shape, depth: int = 0) -> bool:
    if shape.kind == "list":
        return depth < 2 and all(_can_be_printed(part, depth + 1) for part in shape.parts)
    return shape.kind in _TOKENS


def _with_unknown_end(layout: InputLines) -> str | None:
    """Finds a list whose end a reader could not tell.

    A list needs no known length if it ends its line or, where it takes a line for each item, if it ends the input.
    """
    printed: set[str] = set()
    for line in layout.lines:
        for name in line.names:
            shape = layout.parameters[name]
            is_told = shape.kind != "list" or bool(shape.columns) or _is_told_by(shape, printed)
            ends_the_input = line is layout.lines[-1] and not layout.repeats
            is_last = ends_the_input if line.is_repeated else name == line.names[-1]
            if not is_told and not is_last:
                return name
            printed.add(name)
    return None


def _is_told_by(shape: Shape, printed: set[str]) -> bool:
    if shape.length and shape.length[0] == shape.length[1]:
        return set(map(formula.name_in, formula.terms_of(shape.length))) <= printed
    is_a_tree = shape.graph is not None and shape.graph.kind == "tree"
    return is_a_tree and set(map(formula.name_in, shape.terms)) <= printed


def _length_of(shape: Shape, known: dict[str, Any]) -> int | None:
    if shape.columns:
        return len(shape.columns)
    if not _is_told_by(shape, set(map(formula.name_in, known))):
        return None
    if shape.length and shape.length[0] == shape.length[1]:
        return max(int(formula.ends(shape.length, known)[0]), 0)
    assert shape.graph
    first, last = formula.ends(shape.graph.nodes, known)
    return max(int(last - first), 0)


def _joined(part: Any) -> str:
    if isinstance(part, list | tuple):
        return " ".join([_joined(item) for item in part if item != []])
    if isinstance(part, float) and "e" in repr(part):
        return f"{part:.20f}".rstrip("0").removesuffix(".")
    return str(part)


def _parts_of(line: str, shapes: list[Shape], known: dict[str, Any], names: tuple[str, ...] = ()) -> list[Any]:
    if len(shapes) == 1 and shapes[0].kind == "str":
        return [line if " " in (shapes[0].alphabet or "") else line.strip()]
    tokens = iter(line.split())
    parts = []
    for index, shape in enumerate(shapes):
        parts.append(_part(tokens, shape, known))
        if names:
            _record(known, names[index], parts[-1], shape)
    if extra := next(tokens, None):
        declared = f", which is {' '.join(names)}" if names else ""
        raise OutOfBounds(f"{values.brief(extra)} is more than is declared there{declared}")
    return parts


def _record(known: dict[str, Any], name: str, value: Any, shape: Shape) -> None:
    """Records a value once it is checked against its range, since later lengths are computed from it."""
    if shape.range:
        lowest, highest = formula.ends(shape.range)
        if not lowest <= value <= highest:
            raise OutOfBounds(
                f"{name} is out of bounds: {values.brief(value)} is outside the range {[lowest, highest]}"
            )
    known |= formula.measures(name, value)


def _part(tokens: Iterator[str], shape: Shape, known: dict[str, Any]) -> Any:
    if shape.columns:
        return [_token(next(tokens, None), column) for column in shape.parts]
    if not shape.item:
        return _token(next(tokens, None), shape)
    if (length := _length_of(shape, known)) is None:
        return [_token(token, shape.item) for token in tokens]
    return [_token(next(tokens, None), shape.item) for _ in range(length)]


def _token(token: str | None, shape: Shape) -> Any:
    if token is None:
        raise OutOfBounds("it ends before all that is declared there")
    try:
        return _TOKENS[shape.kind](token)
    except ValueError:
        raise OutOfBounds(f"{values.brief(token)} is no {shape.kind}") from None


class _Text:
    def __init__(self, text: str) -> None:
        self._lines = text.rstrip("\n").split("\n")
        self.number = 0  # of the line that was read last

    def next_line(self) -> str:
        """Returns "" past the end, since editors drop the blank line of an empty list there."""
        self.number += 1
        return self._lines[self.number - 1] if self.number <= len(self._lines) else ""

    def next_lines(self, count: int | None) -> Iterator[str]:
        """Yields that many lines, or with no count, all that are left."""
        for _ in range(len(self._lines) - self.number if count is None else count):
            yield self.next_line()

    def require_end(self) -> None:
        for line in self.next_lines(None):
            if line.strip():
                raise OutOfBounds("it comes after all that is declared")
