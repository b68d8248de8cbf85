"""What a statement's own words say about how answers are judged, in Korean, English and Japanese."""

import re

from judge.model.names import composed
from judge.model.rules import Answers, Comparison

_SEVERAL_ANSWERS = (
    r"아무\s?(거나|것이나|것을|순서)|어떤 (것을|답을|순서로).{0,20}(해도|하여도|무방)"
    r"|(순서는|순서에|순서와) ?(상관|관계) ?없"
    r"|여러 ?(개|가지)[^.\n]{0,30}중 ?(아무|임의의 )?(하나|한 ?(가지|개))[를만]? ?(return|리턴|반환|출력)"
    r"|(어느|어떤|임의의) [^.\n]{0,20}(출력|리턴|반환|return) ?(해도|하여도|하더라도)"
    r"|(?i:\b(print|output|return|display) any\b(?! (extra|additional|leading|trailing|spaces?|blank|other)\b)"
    r"|\bin any (order|case)\b|\bany\b[^.\n]{0,80}\b(accepted|acceptable|will do|considered (as )?correct)\b)"
    r"|(?i:\b(answer|solution)s?\b[^.\n]{0,20}\bnot\b[^.\n]{0,15}\bunique)"
    r"|(どれ|いずれ)を出力しても"
)
_ALLOWS_AN_ERROR = (
    r"오차.{0,40}(허용(?!하지|되지)|정답|인정|이하|이내)|誤差"
    r"|(?i:\b(absolute|relative) (error|difference|precision|tolerance)|\baccurate (to|within)\b)"
)
# It promises that rounding does no harm, and allows nothing.
_IS_A_PROMISE = r"주어지지 않"
# Copying flattens a power: 10^{-6} arrives as 10-6, or with each part on a line of its own.
_SMALL_NUMBER = r"(?<![\d.])(?:(?:10\s*\^?\s*[{(]?|1[eE])\s*[-−–]\s*(?P<digits>\d\d?)(?!\d)|(?P<decimal>0\.0*[1-9]\d*))"
_INTERACTIVE = (
    r"(?i)\b(this is an|is an?) interactive (problem|task)|\b(problem|task) is interactive|인터랙티브|インタラクティブ"
)


def answers_in(statement: str) -> Answers:
    """For printed answers. Where an error is allowed but its size cannot be read, a difference proves nothing."""
    text = composed(statement)
    has_several = allows_several(text)
    sentences = re.split(r"(?<=\.)\s|。", text)
    on_errors = [line for line in sentences if re.search(_ALLOWS_AN_ERROR, line) and not re.search(_IS_A_PROMISE, line)]
    for sentence in on_errors:
        if found := re.search(_SMALL_NUMBER, sentence):
            size = float(found["decimal"] or f"1e-{found['digits']}")
            relative = size if re.search("(?i)relative|상대|相対", sentence) else None
            comparison = Comparison(absolute_tolerance=size, relative_tolerance=relative)
            return Answers(comparison, may_have_others=has_several)
    return Answers(may_have_others=has_several or bool(on_errors))


def allows_several(statement: str) -> bool:
    return re.search(_SEVERAL_ANSWERS, composed(statement)) is not None


def is_interactive(statement: str) -> bool:
    return re.search(_INTERACTIVE, composed(statement)) is not None


def passes_a_function(statement: str) -> bool:
    """As when "a function submit is given" for the solution to call. The examples then leave that argument out."""
    text = composed(statement)
    given = re.findall(r"\b([A-Za-z_][A-Za-z_0-9]*) ?함수[가도] ?(?:매개변수로 |인자로 )?(?:주어|전달)", text)
    return any(name != "solution" and re.search(rf"{name} ?(함수)?[를을] ?호출", text) for name in given)
