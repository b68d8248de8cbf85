"""Reads a block of variables, which is how AtCoder shows an input."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from judge.model import values
from judge.statements.example_text import Line
from judge.statements.stdin import notation
from judge.statements.stdin.formats import WORD, Row, Unreadable, Value

_DOTS = "..."
_MOST_LINES = 60
_LONGEST_LINE = 400


class _Item(NamedTuple):
    """An item is one variable, or a run of them along a line, such as `a_{i,1} ... a_{i,n}`."""

    name: str
    indexes: tuple[str, ...]  # other than the one that runs along the line
    span: tuple[str, str] | None = None  # the first and the last of that one
    is_joined: bool = False  # There are no spaces within the run.

    @property
    def outline(self) -> tuple[str, int, bool]:
        return self.name, len(self.indexes), self.span is not None


class _Symbol(NamedTuple):
    name: str
    subscript: str
    follows_closely: bool


def is_a_gap(text: str) -> bool:
    """Tells whether a line stands for the lines that are left out."""
    return re.fullmatch(r"[.:;・ ]+", text) is not None


def rows_in(block: Sequence[Line], indexed: set[str]) -> tuple[Row, ...]:
    """`indexed` are the names that the constraints give a running index, as in `a_i`. Raises Unreadable."""
    if len(block) > _MOST_LINES:
        raise Unreadable(f"its block has more than {_MOST_LINES} lines", block[0].number)
    groups: list[list[list[_Item]]] = []  # of lines that are alike
    gaps: set[int] = set()
    for line in block:
        if is_a_gap(line.text):
            gaps.add(len(groups) - 1)
            continue
        try:
            items = _items_in(line.text, indexed)
        except ValueError:
            raise Unreadable(f"{values.brief(line.text)} is no line of variables", line.number) from None
        if groups and _are_alike(groups[-1][-1], items):
            groups[-1].append(items)
        else:
            groups.append([items])
    try:
        return tuple(row for at, lines in enumerate(groups) for row in _rows_of(lines, at in gaps, indexed))
    except ValueError as error:
        raise Unreadable(str(error), block[0].number) from None


def _symbols_in(text: str) -> Iterator[_Symbol]:
    end = 0
    if len(text) > _LONGEST_LINE:
        raise ValueError
    for found in re.finditer(rf"{notation.VARIABLE}(\d*)|\.\.\.", text):
        if text[end : found.start()].strip(" ,"):
            raise ValueError
        name = found[1] + found[3] if found[1] and not found[2] else found[1] or _DOTS
        yield _Symbol(name, found[2] or "", follows_closely=0 < end == found.start())
        end = found.end()
    if text[end:].strip():
        raise ValueError


def _items_in(text: str, indexed: set[str]) -> list[_Item]:
    """Raises ValueError."""
    runs: list[list[_Symbol]] = []
    for symbol in _symbols_in(text):
        if (
            runs
            and runs[-1][0].subscript
            and (symbol.name == _DOTS or symbol.subscript and symbol.name == runs[-1][0].name)
        ):
            runs[-1].append(symbol)
        elif symbol.name == _DOTS or symbol.follows_closely:
            raise ValueError
        else:
            runs.append([symbol])
    return [item for run in runs for item in _items_of(run, indexed)]


def _items_of(run: list[_Symbol], indexed: set[str]) -> list[_Item]:
    named = [symbol for symbol in run if symbol.name != _DOTS]
    name, each = named[0].name, [notation.indexes_in(symbol.subscript) for symbol in named]
    close = [
        symbol.follows_closely
        for before, symbol in zip(run, run[1:], strict=False)
        if _DOTS not in (before.name, symbol.name)
    ]
    is_joined = all(close or [symbol.follows_closely for symbol in run[1:]] or [False])
    is_counted = all(indexes and indexes[-1].isdecimal() for indexes in each)
    if len(named) == len(run) and not (len(run) > 1 and is_counted and (is_joined or name in indexed)):
        if any(close):
            raise ValueError
        return [_Item(name, tuple(indexes)) for indexes in each]
    first, last = each[0], each[-1]
    if run[-1].name == _DOTS or not first or not last:
        raise ValueError
    if len(first) == 1 and (pair := re.fullmatch(r"(.+)([01])", first[0])) and last[0].startswith(pair[1]):
        first, last = list(pair.groups()), [pair[1], ",".join(last).removeprefix(pair[1]).lstrip(",")]  # as in a_{11}
    if len(first) != len(last) or not last[-1]:
        raise ValueError
    return [_Item(name, tuple(first[:-1]), (first[-1], last[-1]), is_joined)]


def _are_alike(line: list[_Item], other: list[_Item]) -> bool:
    outlines = [item.outline for item in line]
    return outlines == [item.outline for item in other] and all(item.indexes for item in line)


def _count(first: str, last: str) -> str:
    if not re.fullmatch(r"\d{1,4}", first):
        raise ValueError(f"a list starts at {values.brief(first)}, which is no number")
    if re.fullmatch(r"\d{1,9}", last):
        return str(int(last) - int(first) + 1)
    base, shift = re.fullmatch(r"(.*?)([-+]\d{1,4})?", last).groups("0")  # type: ignore[union-attr]
    more = int(shift) + 1 - int(first)
    return f"{base}{more:+}" if more else base


def _value(item: _Item, name: str, first: str = "1") -> Value:
    if not item.span:
        return Value(name, first=int(first))
    count = _count(*item.span)
    if item.is_joined:
        return Value(name, kind=WORD, length="" if f"|{name}|" in count else count, first=int(item.span[0]))
    return Value(name, count, first=int(item.span[0]))


def _rows_of(lines: list[list[_Item]], has_a_gap: bool, indexed: set[str]) -> Iterator[Row]:
    """Raises ValueError."""
    top, bottom = lines[0], lines[-1]
    is_listed = len(lines) > 1 and all(item.name in indexed or item.span for item in top)
    if not has_a_gap and not (is_listed and all(line[0].indexes[0].isdecimal() for line in lines)):
        for line in lines:
            yield Row(tuple(_value(item, notation.identifier("_".join([item.name, *item.indexes]))) for item in line))
        return
    if len(lines) < 2:
        raise ValueError("its block does not show where the lines that are left out end")
    if any(item.span != other.span for item, other in zip(top, bottom, strict=True)):
        raise ValueError("each of its repeated lines has a length of its own")
    # The index that differs between the first line and the last is the one that counts the lines.
    at = next(
        (at for at, pair in enumerate(zip(top[0].indexes, bottom[0].indexes, strict=True)) if len(set(pair)) > 1), 0
    )
    first, times = top[0].indexes[at], _count(top[0].indexes[at], bottom[0].indexes[at])
    row = []
    for name, same in groupby(top, key=lambda item: item.name):
        items = list(same)
        if len(items) > 1 and not any(item.span for item in items):  # as in `x_{i,1} x_{i,2}`
            row.append(Value(name, str(len(items)), first=int(first)))
        else:
            row += [_value(item, name, first) for item in items]
    yield Row(tuple(row), times)
