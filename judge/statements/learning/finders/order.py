"""Finds values that are in order: within a list, or within each row."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from judge.bounds import forms
from judge.bounds.rules import Place, Rule
from judge.statements.learning.evidence import Evidence, Names
from judge.statements.learning.wording import Sentence

_ALLOWS_EQUAL = r"(?i)같거나|거나 같|같을 수|이하|이상|≤|≥|<=|>=|or equal"


def sorted_lists(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    order = (
        "descending" if sentence.has(r"(?i)(?<!비)내림|(?<!non-)decreasing|descending|non-?increasing") else "ascending"
    )
    lists = [name for name in names if evidence.parameters[name].kind == "list"]
    for items in evidence.items(lists or names):
        if evidence.parameters[items.name].width and sentence.has(r"(?i)\b(columns?|top to bottom)\b|(?<![배수자])열"):
            yield Rule("ascending-grid", (Place(items.name),))
            continue
        places = evidence.named_columns(sentence, items.name) or evidence.columns(items.name) or [items]
        yield from evidence.first_that_holds(*(Rule(order, (place,)) for place in places))


def in_order(evidence: Evidence, pair: Sequence[Place], *, may_be_equal: bool) -> list[Rule]:
    if len(pair) != 2 or not all(evidence.is_of(place, int) or evidence.is_a_time(place) for place in pair):
        return []
    return evidence.first_that_holds(*(Rule(name, tuple(pair)) for name in ("less", "at-most")[may_be_equal:]))


def compared(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    pairs = [evidence.numbers(sentence.named)]
    for row in evidence.rows(names):
        times = [place for place in row if evidence.is_a_time(place)]
        pairs.append(evidence.named_columns(sentence, row[0].name) or times or row)
    if sentence.has(r"(?i)최[댓대]|가장 (큰|무거운)|\bmax|largest"):
        scope = sentence.named if len(sentence.named) > 1 else tuple(evidence.parameters)
        pairs += [[items, limit] for items in evidence.integers(scope) for limit in evidence.numbers(scope)]
    for pair in pairs:
        may_be_equal = sentence.has(_ALLOWS_EQUAL)
        yield from in_order(evidence, pair, may_be_equal=may_be_equal) or in_order(
            evidence, pair[::-1], may_be_equal=may_be_equal
        )


def interval(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for row in evidence.rows(names):
        if evidence.parameters[row[0].name].graph or any(
            evidence.shape(place).terms - evidence.parameters[row[0].name].terms for place in row
        ):
            continue
        corners = [rule for at in (0, 1) for rule in in_order(evidence, row[at::2], may_be_equal=False)]
        if len(row) == 4 and len(corners) == 2:
            yield from corners
        elif len(row) == 2 or not sentence.has("노드|정점|도로|간선|node|edge"):
            yield from in_order(evidence, row[:2], may_be_equal=False)


def dates(evidence: Evidence) -> Iterator[Rule]:
    """Finds dates that are never after the one date that stands alone, such as today's."""
    places = [place for name in evidence.parameters for place in (*evidence.columns(name), *evidence.strings([name]))]
    dates = [
        at
        for at in places
        if evidence.is_of(at, str) and all(re.fullmatch(forms.DATE, text) for text in evidence.seen(at))
    ]
    return (Rule("at-most", (one, last)) for one, last in permutations(dates, 2) if one.steps and not last.steps)


def rotated(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    return (Rule("rotated", (items,)) for items in evidence.integers(names))


def mountain(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    return (Rule("mountain", (items,)) for items in evidence.integers(names))


def disjoint(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    return (Rule("disjoint", tuple(row)) for row in evidence.rows(names) if len(row) == 2)
