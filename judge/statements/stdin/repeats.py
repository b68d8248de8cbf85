"""Reads what is said of the number of tests in an input, and of sums over them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.statements.constraints import facts
from judge.statements.constraints.facts import Comparison, Reference
from judge.statements.stdin import conditions
from judge.statements.stdin.parameters import Parameters
from judge.statements.stdin.variables import Variable
from judge.statements.to_bounds.lines import ParsedLine

_OVER_TESTS = (
    r"(?i),? ?\b(?:over|across|for|in|among|on) (?:all|each|the|a single|one)(?: of)?(?: the)? "
    r"(?:test ?cases|tests|cases|sets)\b(?: in (?:a|one|the|each)(?: single)? (?:input|test|file)(?: file)?)?,?"
)
_A_SUM = (
    r"(?i)(?:.{0,40}(?:guaranteed,? that|constraint on the input:) )?"
    r"(?:the )?(?:total )?(?P<what>sum|length) of (?P<terms>.{1,80}?) "
    r"(?:(?:does|do|will)(?: not|n't) exceed|won't exceed|(?:is|are) (?:at most|no[t]? (?:greater|more) than)|<=) "
    r"(?P<most>[\d^* ]*\d)(?: \(.{1,40}\))?"
)
_FILLERS = r"(?i)\b(?:the|all|values?|sum|of|strings?|given)\b"


class Repeats(NamedTuple):
    tests: tuple[int, int]
    totals: dict[str, int]  # by the term that is added up
    lines: list[ParsedLine]  # all the conditions, with only the facts that are about one test
    guesses: list[str]


def read(name: str, sentences: Sequence[str], parameters: Parameters, counts: Sequence[int]) -> Repeats:
    """`name` is that of the number of tests, and `counts` are its values in the examples."""
    variables = {**parameters.variables, name: Variable(name)}
    totals: dict[str, int] = {}
    others, lines = [], []
    for sentence in sentences:
        if not re.search(_OVER_TESTS, sentence) or not re.search(r"(?i)\b(sum|total)\b", sentence):
            others.append(sentence)
            continue
        found, for_each = _totals_in(" ".join(re.sub(_OVER_TESTS, " ", sentence).split()), parameters, counts)
        totals |= found
        own = [fact for line in conditions.read(for_each, variables) for fact in line.facts]
        lines.append(ParsedLine(sentence, own, is_understood=bool(found)))
    lows, highs = [], []
    for line in conditions.read(others, variables):
        for fact in list(line.facts):
            match fact:
                case Comparison(int(low), "<" | "<=" as sign, Reference(own_name, ())) if own_name == name:
                    lows.append(low + (sign == "<"))
                case Comparison(Reference(own_name, ()), "<" | "<=" as sign, int(high)) if own_name == name:
                    highs.append(high - (sign == "<"))
                case _:
                    line.is_understood &= Reference(name) not in facts.references_in(fact)
        line.facts = [fact for fact in line.facts if Reference(name) not in facts.references_in(fact)]
        lines.append(line)
    fewest, most = min(max([1, *lows]), *counts), max(min(highs, default=0), *counts)
    return Repeats((fewest, most), totals, lines, [] if highs else [f"{name} is from {fewest} to {most}"])


def _totals_in(sentence: str, parameters: Parameters, counts: Sequence[int]) -> tuple[dict[str, int], list[str]]:
    """Returns the totals, if all can be declared. What limits a sum also limits each test, which is returned too."""
    if not (found := re.fullmatch(_A_SUM, sentence)):
        return {}, []
    is_of_lengths = found["what"].lower() == "length" or re.search(r"\blengths?\b", found["terms"])
    listed = re.split(r",? and |, ", re.sub(rf"{_FILLERS}|\blengths?\b", "", found["terms"]))
    written = [f"|{term.strip(' |')}|" if is_of_lengths else term.strip() for term in listed]
    for_each = [f"{term} <= {found['most']}" for term in written]
    totals = {}
    for line in conditions.read(for_each, parameters.variables):
        match line.facts:
            case [Comparison(Reference(name, (), is_length), "<=", int(most))] if name in parameters.shapes:
                shape, seen = parameters.shapes[name], iter(parameters.examples)
                if is_length != shape.is_sized or shape.kind == "float":
                    return {}, for_each
                inputs = ([next(seen)[name] for _ in range(count)] for count in counts)
                if all(sum(map(len, own) if is_length else own) <= most for own in inputs):
                    totals[f"len({name})" if is_length else name] = most
    return totals if len(totals) == len(for_each) else {}, for_each
