"""Tells the sentences that restrict an input from those that only explain it."""

import re

from judge.statements.stdin.notation import COMPARATOR
from judge.statements.stdin.prose.phrases import without_quoted

GUARANTEES = r"(?i)guarant|\bassum|\bensured\b|additional constraint|\bchosen (?:in )?such"

_OF_NO_INPUT = (
    r"(?i)%lld|%I64d|\bpre-?tests?\b|\bhack|64-bit|long long|\bsubproblem|\bsubtask|points for|\bsee the (?:sample|example|note)"
    r"|\b(?:can|could) be (?:shown|proved|proven)|under (?:the |these |such )?(?:given |problem'?s? )?(?:constraints|limit|restrict)"
    r"|\bfast(?:er)? (?:input|i/?o)|\b(?:answer|result)\b[^,]{0,40}\b(?:fits?|exceed|at most|less than|greater than)"
    r"|^please,? (?!note)|^(?:note|pay attention|please|obviously)\b.*\balways\b|\bno (?:\w+ )?(?:limit|constraint|bound|restriction)s? on|\bnot forget|\bblank line|\bempty line|\b(?:denotes?|means|represents|is) the length of|^[^,]{0,40}\bdescriptions?\b[^,]{0,40}\bfollows?$"
)
_ALLOWS = (
    r"(?i)\bnot necessar\w+ (?:be )?(?:\w+ ){0,2}?\w+|\b(?:not|no) guarant.*"
    r"|(?:\b(?:may|might|can|could)\b(?! (?:only|assume|contain only|be (?:obtained|reached)|get|reach|\w+ (?:to|from) any))"
    r"|\b(?:it is|is also|are also) (?:also )?(?:possible|allowed)\b(?! to)|\bpossibly\b).*"
)
_EXPLAINS = (
    r"(?i)^(?:then,? )?(?:if|otherwise|for example|in other words|that is|here|i\.e|remember|consider)\b"
    r"|\b(?:numbered|indexed|enumerated)\b|\b(?:denotes?|means?|shows?|represents?|stands? for|corresponds? to|indicates?)\b"
    r"|\b(?:equals?|is|contains)\b.*\b(?:if|otherwise)\b"
)
# These restrict wherever they stand, even in the words that say what a value is for.
_RESTRICTS_A_NUMBER = rf"{GUARANTEES}|\[formula\]|\b(?:is|are|be) (?:an? |always )?(?:even|odd|prime|divisible|multiple)\b"
_RESTRICTS = (
    rf"{_RESTRICTS_A_NUMBER}|\b(?:valid|(?<!the )correct(?! \w+s\b)|legal|permutation|sorted|(?:in|de)creasing(?! in)|ascending|descending)\b"
    r"|\b(?:are|be|all|pairwise) (?:\w+ )?(?:distinct|different|unique)\b|\bno 2\b|\bformat(?:ted)?\b(?<!same format)"
)
_MAY_RESTRICT = (
    rf"(?i){COMPARATOR}|∈|\b(?:always|exists?|distinct|different|differs?|unique|coincides?|at (?:least|most)|exactly|exceed\w*"
    r"|than|even|odd|prime|divisible|multiple of|neither|either|one of|same|equal|once|between|range"
    r"|palindrom\w+|(?:starts?|ends?|begins?) with|connected|tree|regular|balanced|convex|such that|satisf\w+|must)\b"
    r"|\b(?:no|never)\b|^(?=.*\b(?:not|cannot)\b).*(?:\b(?:number|integer|value|string|word|line|letter|character|digit|point"
    r"|edge|graph|input|contain|lie|intersect|overlap|repeat|occur|appear|both|all|any)s?\b|(?<![\w'])[b-z]\b|\d|_)"
)
_NOTHING_NEW = (
    r"(?i)\b(?:not (?:contain|have)|no|without|with no) (?:any |extra )?(?:leading (?:zero|0)s?|(?:white)?spaces)"
    r"|\b(?:same|similar) (?:format|way|manner|line|order)|\bexactly (?=\d+ |[a-z] |one line)|\b(?:is|are) not empty|\b(?:can)?not be (?:\w+ ){0,3}empty"
    r"|\b(?:not|no|cannot) (?:contain )?(?:any )?other (?:characters|symbols).*|\b(?:following|this) format\b"
)
_DESCRIPTION = r" — |; |,? (?:where|which|that|denot\w+|represent\w+|describ\w+|indicat\w+|show\w+|meaning|saying)\b"


def says_nothing_of_the_input(text: str) -> bool:
    return re.search(_OF_NO_INPUT, text) is not None


def may_restrict(rest: str, *, describes_a_line: bool, is_of_numbers: bool) -> bool:
    """`rest` is a sentence without the phrases that were read. `is_of_numbers` says that it is about single ones."""
    text = re.sub(_NOTHING_NEW, " ", without_quoted(rest))
    if re.search(GUARANTEES, text) and not re.search(r"(?i)\b(?:not|no) guarant|numbered|indexed", text):
        return not _is_spent(text)
    text = re.sub(_ALLOWS, "", text)
    if describes_a_line:
        head = re.split(_DESCRIPTION, text)[0]
        in_passing = _RESTRICTS_A_NUMBER if is_of_numbers else _RESTRICTS
        return bool(re.search(in_passing, text) or re.search(_RESTRICTS, head) or re.search(_MAY_RESTRICT, head))
    if re.search(_EXPLAINS, text):
        return re.search(r"\[formula\]", text) is not None and not re.search(r"(?i)^if\b", text)
    return bool(re.search(_RESTRICTS, text) or re.search(_MAY_RESTRICT, text))


_FILLERS = set(
    "it is are be will also that the a an all both each every of and or in this these given input its their them they"
    " guaranteed to you may can assume additional constraint on only consist consists consisting contain contains have has"
    " string strings line lines word words character characters letter letters symbol symbols digit digits number numbers"
    " integer integers value values element elements sequence array length lengths lowercase uppercase small capital latin"
    " english alphabet from set one either positive non negative empty there".split()
)


def _is_spent(text: str) -> bool:
    """Tells whether a guarantee has only such words left as the phrases that were read leave behind."""
    words = re.findall(r"[a-z]{2,}|[<>=\d]|\[formula", re.sub(r"\w+_\S+", "", text.lower()))
    return _FILLERS.issuperset(words)
