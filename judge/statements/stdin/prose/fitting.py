"""Chooses, among the rows that the prose may mean, those by which every example can be read."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from judge.statements.stdin import samples
from judge.statements.stdin.formats import InputFormat, Row, Unreadable
from judge.statements.stdin.prose.layout import Part
from judge.statements.stdin.prose.phrases import Sentence
from judge.statements.stdin.samples import Test

_MOST_TRIED = 400
_MOST_PARTS = 16
_MOST_BYTES = 2_000_000  # of examples that are read, over all the tries
_COUNTS_TESTS = (
    r"(?i)\b(?:number|amount|count) of (?:the )?(?:\w+ )?"
    r"(?:test cases|tests|cases|queries|(?:data ?)?sets|scenarios|games|requests)"
    r"|\btest cases\b"
)


class Fit(NamedTuple):
    layout: InputFormat
    tests: list[Test]  # of all the examples
    sentences: dict[str, int]  # for each value, the position of the sentence that brings it in
    vague: set[str]  # the values of which the prose does not say what they are


def fits(parts: Sequence[Part], sentences: Sequence[Sentence], inputs: Sequence[str]) -> Iterator[Fit]:
    """Raises Unreadable if there is none, with the reason why the likeliest does not fit."""
    if len(parts) > _MOST_PARTS:
        raise Unreadable(f"it has more than {_MOST_PARTS} parts", sentences[parts[_MOST_PARTS].sentence].line)
    failures = []
    tries = min(_MOST_TRIED, 1 + _MOST_BYTES // (1 + sum(map(len, inputs))))
    # The fewer of its choices are not the first, the likelier a reading is.
    chosen = sorted(islice(product(*(range(len(part.choices)) for part in parts)), 20 * _MOST_TRIED), key=sum)
    readings = ([part.choices[at] for part, at in zip(parts, choice, strict=True)] for choice in chosen)
    layouts = ((rows, layout) for rows in readings for layout in _layouts(parts, rows, sentences, inputs[0]))
    for rows, layout in islice(layouts, tries):
        owners = {
            value.name: part for part, own in zip(parts, rows, strict=True) for row in own for value in row.values
        }
        try:
            tests = [test for tests in samples.read(layout, inputs) for test in tests]
            _require_sense(layout, tests, {name: sentences[part.sentence].text for name, part in owners.items()})
        except Unreadable as failure:
            failures.append(failure)
            continue
        vague = {name for name, part in owners.items() if part.is_vague}
        yield Fit(layout, tests, {name: part.sentence for name, part in owners.items()}, vague)
    if failures:
        raise Unreadable(str(failures[0]), sentences[parts[0].sentence].line)


def _require_sense(layout: InputFormat, tests: Sequence[Test], said: dict[str, str]) -> None:
    """Raises Unreadable if a value fits the examples only as something other than its sentence says it is."""
    values = [value for row in layout.rows for value in row.values]
    counts = " ".join([*(row.times for row in layout.rows), *(value.items for value in values)])
    for name in (value.name for value in values):
        text = said.get(name, "")
        tokens = samples.tokens_in([test[name] for test in tests])
        if re.search(rf"\binteger {name}\b", text) and not all(re.fullmatch(r"[-+]?[\d.]+", one) for one in tokens):
            raise Unreadable(f"an example has no integer for {name}")
        counts_tests = re.search(rf"\b{name}\W+(?:the )?number of (?:\w+ )?test cases", text)
        if counts_tests and name not in re.findall(r"[A-Za-z]\w*", counts):
            raise Unreadable(f"the examples do not have {name} test cases of the form that it describes")


def _layouts(
    parts: Sequence[Part], chosen: list[tuple[Row, ...]], sentences: Sequence[Sentence], example: str
) -> Iterator[InputFormat]:
    rows = [row for own in chosen for row in own]
    joined: list[Row] = []
    for part, own in zip(parts, chosen, strict=True):
        if part.may_continue_a_line and joined and len(own) == 1 and not own[0].times and not joined[-1].times:
            joined[-1] = Row(joined[-1].values + own[0].values)
        else:
            joined += own
    for one in dict.fromkeys(map(tuple, (rows, joined, _broken_as_in(example, rows)))):
        if len(one) > 1 and len(one[0].values) == 1 and _counts_tests(parts, chosen, sentences):
            name = one[0].values[0].name
            if sum(row.times == name for row in one) == (len(one) == 2 and bool(one[1].times == name)):
                yield InputFormat(
                    tuple(row._replace(times="") if row.times == name else row for row in one[1:]), tests=name
                )
        if one:
            yield InputFormat(one)


def _counts_tests(parts: Sequence[Part], chosen: list[tuple[Row, ...]], sentences: Sequence[Sentence]) -> bool:
    first = next(part for part, own in zip(parts, chosen, strict=True) if own)
    return any(re.search(_COUNTS_TESTS, sentence.text) for sentence in sentences[: first.sentence + 2])


def _broken_as_in(example: str, rows: list[Row]) -> list[Row]:
    """Prose often names single values in their order, and leaves it to the example to show where the lines end."""
    values = [value for row in rows for value in row.values]
    counts = [len(line.split()) for line in example.strip().split("\n", len(values))]
    if sum(counts) != len(values) or any(row.times for row in rows) or any(value.items for value in values):
        return rows
    rest = iter(values)
    return [Row(tuple(islice(rest, count))) for count in counts]
