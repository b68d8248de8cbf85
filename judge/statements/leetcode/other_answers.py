"""Infers whether a statement allows other answers than the expected one, and what all of them must have in common."""

import re
from collections.abc import Iterator
from typing import Any

from judge.casefiles import written_values
from judge.model import values
from judge.model.inference import Inference, Strength
from judge.model.rules import Freedom
from judge.statements.leetcode import answer_size, order
from judge.statements.leetcode.wording import Wording, first_with, values_in

_ANY = r"any\b(?! (\w+ )?order)"
_OFFERS_A_CHOICE = (
    rf"\b(return|output|print)(ing)?( the (index|position|size|length) (to|of))? ({_ANY}|either\b)"
    rf"|\b(multiples?|several|many|more than one)\b.{{0,40}}\b(answers?|solutions?|results)\b.{{0,80}}\b{_ANY}"
    rf"|\b(answers?|solutions?)\b.{{0,20}}\bnot (be )?unique\b|\bfind {_ANY}.{{0,60}}\band return\b(?! true)"
    r"|^explanation: either\b.{0,20}\bor\b"
)
# Where the answer is a number, these speak of ways to reach it.
_OFFERS_A_CHOICE_OF_OBJECTS = r"\breturn\b.{0,40} any (matrix|array|list|string|grid|\w*sequence) (that|which)\b"
_ACCEPTS_ANY = (
    rf"\b{_ANY}(?!.{{0,40}}\b(error|within)\b).{{0,80}}\b(accepted|acceptable|will do|considered (as )?correct)\b"
)
_NAMES_ANOTHER = (
    r"\balso\b.{0,40}\b(accepted|acceptable|(valid|correct|possible) (answer|solution|output))"
    r"|\b(another|other|(?<!only )(?<!exactly )(?<!most )(?<!least )(?<!than )one) "
    r"(valid|possible|accepted|acceptable|correct) (answer|solution|output)s?\b"
)
_MAY_NAME_ANOTHER = r"\b(is|are) also (valid|correct)\b"  # or one of the things that an explanation counts
_BY_CHANCE = r"\brandom(ly|ized)?\b|\bequal(ly)? (probability|likely)\b"
_REARRANGES = r"\b(re-?(arrang|order|format)|permut|arrangement)\w*|\b(sort|move)\b"
_ASKS_FOR_AN_ARRANGEMENT = r"\bre-?(arrange|order)\b(?!.*\b(\w+est|minim\w+|maxim\w+)\b).{0,60}\b(such|so) that\b"
_EMPTY = r"\b(return|or) (an?|the) empty (2-?d )?(?P<type>array|list|matrix|string)\b"
_IS_A_CONDITION = r"\b(if|otherwise|in case)\b"


def doubt_in(wording: Wording, freed: set[Freedom]) -> Inference[Freedom] | None:
    """Returns a doubt if other answers are allowed. One that differs only in the `freed` orders does not count."""
    if not (sentence := _allowing_others(wording, freed)):
        return None
    if first_with(_REARRANGES, wording.description) and _rearranges_an_argument(wording):
        return Inference(Freedom.ORDER, Strength.LIKELY, sentence)
    return Inference(answer_size.freedom_left(wording, no_answer(wording)), Strength.LIKELY, sentence)


def inner_reorderings(wording: Wording) -> Iterator[Inference[bool]]:
    """Yields the explanations that accept the expected answer with only its inner lists in another order."""
    for sentence in wording.remarks:
        if first_with(_NAMES_ANOTHER, [sentence]) and (named := list(values_in(sentence))):
            are_new = not any(_is_an_answer(value, wording, {Freedom.ORDER}) for value in named)
            if are_new and all(_is_an_answer(value, wording, {Freedom.INNER_ORDER}) for value in named):
                yield Inference(True, Strength.LIKELY, sentence)


def no_answer(wording: Wording) -> str:
    """Returns, as JSON, the result for an input that has no answer. It is "" if the statement does not say."""
    if wording.signature.methods:
        return ""
    for sentence in wording.description:
        if first_with(_IS_A_CONDITION, [sentence]):
            for marker in _markers_in(sentence):
                if type(marker) is type(wording.results[0]):
                    return values.encode(marker)
    return ""


def _markers_in(sentence: str) -> Iterator[Any]:
    if empty := re.search(_EMPTY, sentence, re.IGNORECASE):
        yield "" if empty["type"].lower() == "string" else []
    if written := re.search(r'(?i)\breturn (""|-1\b|\[(-1(, ?-1)*)?\])', sentence):
        yield written_values.read_one(written[1])[0]


def _allowing_others(wording: Wording, freed: set[Freedom]) -> str:
    results = wording.results
    if all(isinstance(result, bool) for result in results):
        return ""
    if wording.signature.methods and (sentence := first_with(_BY_CHANCE, wording.description)):
        return sentence
    if sentence := first_with(_OFFERS_A_CHOICE, wording.sentences):
        return sentence
    # A rule that some inputs cannot meet is a condition on the answer, which seldom leaves only one.
    if no_answer(wording) and (sentence := first_with(_ASKS_FOR_AN_ARRANGEMENT, wording.description)):
        return sentence
    unexplained = [sentence for sentence in wording.sentences if not _names_only(sentence, wording, freed)]
    if not isinstance(results[0], list | str):
        return first_with(_ACCEPTS_ANY, wording.description)
    if sentence := first_with(f"{_OFFERS_A_CHOICE_OF_OBJECTS}|{_ACCEPTS_ANY}|{_NAMES_ANOTHER}", unexplained):
        return sentence
    reorderings = [sentence for sentence in unexplained if _names_only(sentence, wording, set(Freedom))]
    return first_with(_MAY_NAME_ANOTHER, reorderings)


def _names_only(sentence: str, wording: Wording, freed: set[Freedom]) -> bool:
    """Tells whether a sentence names answers, each of which is an example's apart from the `freed` orders."""
    named = [value for value in values_in(sentence) if type(value) is type(wording.results[0])] if freed else []
    return bool(named) and all(_is_an_answer(value, wording, freed) for value in named)


def _is_an_answer(value: Any, wording: Wording, freed: set[Freedom]) -> bool:
    return any(_normal(value, freed) == _normal(result, freed) for result in wording.results)


def _normal(value: Any, freed: set[Freedom]) -> list[str]:
    if not isinstance(value, list | str):
        return [repr(value)]
    items = list(map(order.in_one_order if Freedom.INNER_ORDER in freed else repr, value))
    return sorted(items) if Freedom.ORDER in freed else items


def _rearranges_an_argument(wording: Wording) -> bool:
    if wording.signature.methods or wording.signature.answer.kind not in ("list", "str"):
        return False
    marker = no_answer(wording)
    answered = [example for example in wording.examples if values.encode(example.answer) != marker]
    return bool(answered) and any(
        all(_normal(one.arguments[at], {Freedom.ORDER}) == _normal(one.answer, {Freedom.ORDER}) for one in answered)
        for at in range(len(answered[0].arguments))
    )
