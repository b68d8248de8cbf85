"""Reads the examples' inputs by a format, which fits only if it accounts for every token on every line."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from judge.bounds import formulas
from judge.model import units, values
from judge.statements.stdin import variables
from judge.statements.stdin.formats import ANY_NUMBER, FLOAT, INT, TEXT, WORD, InputFormat, Row, Unreadable, Value

Test = dict[str, Any]  # each value by its name

_INTEGER = r"0|-?[1-9]\d{0,299}"
_DECIMAL = r"-?(0|[1-9]\d{0,14})(\.\d{1,15})?"


def read(layout: InputFormat, inputs: Sequence[str]) -> list[list[Test]]:
    """Returns the tests of each input, with every token still a string. Raises Unreadable."""
    examples = []
    for number, text in enumerate(inputs, 1):
        reader = _Reader(text)
        try:
            examples.append(reader.tests(layout))
        except ValueError as error:
            raise Unreadable(f"line {reader.number} of example {number} {error}") from None
    return examples


def kind_of(value: Value, tests: Sequence[Test], *, is_called_a_string: bool) -> str:
    """A token is a number only if it is printed as the judge would print that number."""
    tokens = [token for test in tests for token in tokens_in(test[value.name])]
    if not tokens:
        raise Unreadable(f"no example shows {value.name}")
    if value.kind in (WORD, TEXT) or value.length or value.form or (is_called_a_string and not value.kind):
        return WORD
    if all(re.fullmatch(_INTEGER, token) for token in tokens):
        return INT  # Where fractions are allowed too, nothing shows how they are written.
    decimals = {len(token.partition(".")[2]) for token in tokens}
    has_fixed_decimals = len(decimals) == 1 and decimals != {1}
    return FLOAT if all(re.fullmatch(_DECIMAL, token) for token in tokens) and not has_fixed_decimals else WORD


def typed(tokens: Any, kind: str) -> Any:
    if isinstance(tokens, list):
        return [typed(item, kind) for item in tokens]
    return int(tokens) if kind == INT else float(tokens) if kind == FLOAT else tokens


def tokens_in(whole: Any) -> Iterator[str]:
    if isinstance(whole, list):
        for item in whole:
            yield from tokens_in(item)
    else:
        yield whole


class _Reader:
    """Its methods raise ValueError, with the words that follow "line 2 of example 1"."""

    def __init__(self, text: str) -> None:
        self._lines = text.rstrip().split("\n")
        self._size = len(text)
        self.number = 0  # of the line that was read last

    def tests(self, layout: InputFormat) -> list[Test]:
        count = 1
        if layout.tests:
            count = self._count(layout.tests, self._line(Row((Value(layout.tests),)), {}))
        tests = [self._test(layout) for _ in range(count)]
        if self.number < len(self._lines):
            self.number += 1
            raise ValueError("comes after all that the statement describes")
        return tests

    def _test(self, layout: InputFormat) -> Test:
        test: Test = {}
        for row in layout.rows:
            if not row.times:
                test |= self._line(row, test)
                continue
            times = len(self._lines) - self.number if row.times == ANY_NUMBER else self._count(row.times, test)
            lines = [self._line(row, test) for _ in range(times)]
            test |= {value.name: [line[value.name] for line in lines] for value in row.values}
        return test

    def _line(self, row: Row, before: Test) -> Test:
        self.number += 1
        text = self._lines[self.number - 1].strip() if self.number <= len(self._lines) else ""
        tokens = [text] if [value.kind for value in row.values] == [TEXT] else text.split()
        found: Test = {}
        taken = 0
        for value in row.values:
            known = before | found
            count = len(tokens) - taken if value.items == ANY_NUMBER else self._count(value.items or "1", known)
            own = tokens[taken : taken + count]
            if len(own) < count:
                raise ValueError(f"has {units.count(len(tokens), 'value')}, and so ends before {value.name} does")
            if value.length and any(len(token) != self._count(value.length, known) for token in own):
                raise ValueError(f"does not have {value.length} characters for {value.name}")
            if value.kind in (INT, FLOAT) and not all(re.fullmatch(r"[-+]?[\d.]+", token) for token in own):
                raise ValueError(f"has no number for {value.name}")
            found[value.name] = own if value.items else own[0]
            taken += count
        if taken < len(tokens):
            raise ValueError(f"has {values.brief(tokens[taken])} after {' '.join(found)}")
        return found

    def _count(self, formula: str, known: Test) -> int:
        def extent_of(term: str) -> tuple[int, int]:
            value = known.get(term.removeprefix("len(").removesuffix(")"))
            if term.startswith("len(") and value is not None:
                return len(value), len(value)
            if not isinstance(value, str) or not re.fullmatch(_INTEGER, value):
                raise ValueError(f"{term} is no whole number that comes before it")
            return int(value), int(value)

        try:
            worked_out = int(formula) if formula.isdecimal() else formulas.read(_as_a_bound(formula, known), extent_of)
        except ValueError as error:
            raise ValueError(f"cannot be counted by {values.brief(formula)}: {error}") from None
        count: int = getattr(worked_out, "lowest", worked_out)
        if not 0 <= count <= self._size:
            raise ValueError(f"cannot hold {formula} values")
        return count


def _as_a_bound(formula: str, known: Test) -> str:
    names = {name: variables.Variable(name) for name in known}
    written = variables.with_places(formula, names, is_a_formula=True)
    # Python's parser prints a warning for a number that runs into a word.
    return re.sub(r"\|(\w+)\|", r"len(\1)", re.sub(r"\b([\d.]+)(?=[A-Za-z])", r"\1 * ", written))
