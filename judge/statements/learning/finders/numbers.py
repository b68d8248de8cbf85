"""Finds the sums, multiples and fixed values of numbers."""

import re
from collections.abc import Iterator

from judge.bounds.rules import Place, Rule
from judge.model import formula
from judge.statements.learning import cues, wording
from judge.statements.learning.evidence import Evidence, Names
from judge.statements.learning.wording import Sentence


def total(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    lists = evidence.integers(names)
    if sentence.has(r"(?i)짝수|\beven\b"):
        yield from evidence.first_that_holds(Rule("even-total", tuple(lists))) if lists else ()
        return
    totals = [*evidence.numbers(tuple(evidence.parameters)), *wording.numbers_in(sentence.text)]
    if not sentence.has(cues.RANGE):
        yield from (Rule("total", (items, total)) for items in lists for total in totals)


def run_total(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for items in evidence.items(sentence.named):
        yield from (Rule("run-total", (items, total)) for total in evidence.numbers(sentence.named))


def some(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    """Finds counts of which at least one is not 0."""
    for items in evidence.integers(names):
        if formula.ends(evidence.shape(items).range or (1, 1))[0] == 0 and not sentence.has("짝수|홀수|['\"]"):
            yield Rule("some", (items,))


def first(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for first in (Place(name, (0,)) for name in sentence.named if f"{name}[0]" in sentence.text):
        yield from (Rule("among", (first, value)) for value in wording.numbers_in(sentence.text.replace("[0]", "")))


def decimals(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    places = [place for name in names for place in (Place(name), Place(name, (None,))) if evidence.is_of(place, float)]
    for place in places:
        yield from evidence.first_that_holds(*(Rule("decimals", (place, digits)) for digits in range(1, 6)))


def multiple(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    steps = [
        int(step.replace(",", "")) for step in re.findall(r"(\d[\d,]{0,9}) ?(?:의 배수|[가-힣]? ?단위)", sentence.text)
    ]
    steps += map(int, re.findall(r"(?:multiple of|divisible by) (\d{1,9})", sentence.text))
    if sentence.has(r"(?i)짝수|\beven\b") and not sentence.has(r"(?i)합|길이|\bsum\b|length"):
        steps.append(2)
    for name in names:
        places = evidence.named_columns(sentence, name) or evidence.columns(name) or [Place(name), Place(name, (None,))]
        for place in places:
            yield from (Rule("multiple", (place, step)) for step in steps if step > 1 and evidence.is_of(place, int))
