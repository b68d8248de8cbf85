"""Gives each value of a format its place in a parameter, as the `stdin` key of problem.yaml has them."""

import keyword
import re
from collections.abc import Sequence
from typing import Any

from judge.model.signature import Shape
from judge.statements.constraints.facts import Each, MadeOf, Reference
from judge.statements.stdin import samples
from judge.statements.stdin.formats import ANY_NUMBER, INT, WORD, InputFormat, Row, Unreadable, Value
from judge.statements.stdin.samples import Test
from judge.statements.stdin.variables import Variable, with_places

EDGES = "edges"

_MOST_VALUES = 60
_MOST_SENTENCES, _LONGEST_SENTENCE = 100, 500
_SPEAKS_OF_A_GRAPH = r"(?i)\b(graph|tree|edges|self-loops?)\b"
_USED_BY_FORMULAS = r"len|min|max|sum|abs|all|set|range|width|math|sorted|repr|zip|list|tuple|frozenset|map|str"


class Parameters:
    def __init__(self, layout: InputFormat, tests: Sequence[Test]) -> None:
        """Raises Unreadable."""
        self._tests = tests
        self._said = "\n".join(text[:_LONGEST_SENTENCE] for text in layout.conditions[:_MOST_SENTENCES])
        self._names = [value.name for row in layout.rows for value in row.values]
        self._has_a_graph = re.search(_SPEAKS_OF_A_GRAPH, f"{self._said}\n{layout.story}") is not None
        self.shapes: dict[str, Shape] = {}
        self.examples: list[dict[str, Any]] = [{} for _ in tests]
        self.variables: dict[str, Variable] = {}
        self.columns: dict[str, tuple[str, ...]] = {}  # the names, for each list of rows
        self.forms: dict[Reference, tuple[str, ...]] = {}
        self.alphabets: list[MadeOf] = []
        self.lines: list[str] = []
        self._lengths: list[tuple[str, str]] = []  # each place with its formula
        for row in layout.rows:
            self._add_row(row)

    @property
    def lengths(self) -> list[str]:
        """Returns an equation for each length that the layout gives."""
        told = ((place, formula) for place, formula in self._lengths if formula not in ("", ANY_NUMBER))
        return [f"{place}.length == {with_places(text, self.variables, is_a_formula=True)}" for place, text in told]

    def _add_row(self, row: Row) -> None:
        kinds = [
            samples.kind_of(value, self._tests, is_called_a_string=self._is_called_a_string(value, row))
            for value in row.values
        ]
        is_a_table = row.times and len(row.values) > 1 and not any(value.items for value in row.values)
        if is_a_table and set(kinds) == {INT}:
            self._add_table(row)
            return
        for value, kind in zip(row.values, kinds, strict=True):
            counts = [count for count in (row.times, value.items) if count]
            shape = Shape("str" if kind == WORD else kind)
            for _ in counts:
                shape = Shape("list", shape)
            name = value.name + "_" * bool(re.fullmatch(_USED_BY_FORMULAS, value.name) or keyword.iskeyword(value.name))
            self._add(name, shape, [samples.typed(test[value.name], kind) for test in self._tests])
            self.variables[value.name] = Variable(name, len(counts), None, value.first, kind == WORD)
            if value.form:
                self.forms[Reference(name, (Each(),) * len(counts))] = value.form
            if value.alphabet:
                self.alphabets.append(MadeOf(Reference(name, (Each(),) * len(counts)), tuple(value.alphabet)))
            self._lengths += zip((name, f"{name}[i]", f"{name}[i][j]"), [*counts, value.length], strict=False)
        names = " ".join(self.variables[value.name].parameter for value in row.values)
        self.lines.append(f"{names}..." if row.times else names)

    def _add_table(self, row: Row) -> None:
        """Whole numbers on repeated lines are the columns of one list, so that a bound can relate them."""
        columns = tuple(value.name for value in row.values)
        is_of_edges = self._has_a_graph and EDGES not in (*self.shapes, *self._names) and self._may_be_edges(row)
        name = EDGES if is_of_edges else "_".join(columns)
        tables = [list(map(list, zip(*(test[column] for column in columns), strict=True))) for test in self._tests]
        self._add(name, Shape("list", Shape("list", Shape("int"))), samples.typed(tables, INT))
        for position, value in enumerate(row.values):
            self.variables[value.name] = Variable(name, 1, position, value.first)
        self.columns[name] = columns
        self._lengths.append((name, row.times))
        self.lines.append(name)

    def _may_be_edges(self, row: Row) -> bool:
        """The ends of an edge are numbered no higher than some count, such as that of the nodes."""
        ends = [value.name for value in row.values[:2]]
        numbers = [name for name, shape in self.shapes.items() if shape.kind == "int"]
        pairs = list(zip(self._tests, self.examples, strict=True))
        return any(
            all(0 <= int(node) <= example[count] for test, example in pairs for end in ends for node in test[end])
            for count in numbers
        )

    def _add(self, name: str, shape: Shape, seen: list[Any]) -> None:
        if name in self.shapes:
            raise Unreadable(f"{name} stands for two things")
        self.shapes[name] = shape
        for example, value in zip(self.examples, seen, strict=True):
            example[name] = value

    def _is_called_a_string(self, value: Value, row: Row) -> bool:
        """Digits alone do not show that a value is a string."""
        is_a_list = bool(row.times or value.items)
        name = rf"(?<![\w\"]){re.escape(value.name)}" + (r"(?:_\w|_\{[\w,]+\})" if is_a_list else "") + r"(?![\w\"])"
        is_measured = re.search(rf"\|{name}\|", self._said) and not re.search(
            rf"{name}[^\n]*\binteger|(?<![=<] )\|{name}\|(?:, \|\w+\|)* <", self._said
        )
        others = r"(?:(?:,| and) \w+)*"
        described = rf"{name}{others} (?:consists? of|(?:is|are) (?:an? )?(?:[\w-]+ ){{0,2}}strings?\b)"
        has_letters = rf"(?:length of|(?:character|letter|digit)s? (?:of|in)) {name}"
        has_a_subscript = not is_a_list and re.search(rf"(?<!\w){re.escape(value.name)}_[ij]\b", self._said)
        return bool(is_measured or has_a_subscript or re.search(f"{described}|{has_letters}", self._said))


def require_printable(layout: InputFormat) -> None:
    """Raises Unreadable for a format that `stdin` cannot declare."""
    names = [value.name for row in layout.rows for value in row.values] + [layout.tests] * bool(layout.tests)
    if not 0 < len(names) - bool(layout.tests) <= _MOST_VALUES or not all(row.values for row in layout.rows):
        raise Unreadable(f"it names no values, or more than {_MOST_VALUES}")
    for name in names:
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,30}", name):
            raise Unreadable(f"'{name[:40]}' cannot be the name of a parameter")
        if names.count(name) > 1:
            raise Unreadable(f"{name} stands for two things")
    for row in layout.rows:
        own = {value.name for value in row.values}
        if row.times and any(own & set(re.findall(r"[A-Za-z]+", value.items)) for value in row.values):
            raise Unreadable("each of its repeated lines has a length of its own")
