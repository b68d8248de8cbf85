"""Finds what a sentence mentions without parsing it: parameters, ranges of numbers, letters and listed words."""

import re
import string
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from judge.statements.constraints import sections
from judge.statements.constraints.words import IDENTIFIER

_MOST_SENTENCES, _LONGEST_SENTENCE = 150, 600
_NUMBER = r"(?<![A-Za-z\d_.:^])-?(?:\d{1,3} ?[*x×] ?)?(?:\d{1,2}\^\d{1,2}|\d{1,3}(?:,\d{3}){1,6}|\d{1,19})(?![\d:^])"
_UNIT = r" ?[가-힣]{0,3}? ?"
_RANGES = (
    rf"(?P<low>{_NUMBER}){_UNIT}이상(?:이고|이며)?,? ?(?P<high>{_NUMBER}){_UNIT}(?:이하|(?P<open>미만))",
    rf"(?P<low>{_NUMBER}) ?(?:[≤≦]|<=|(?P<above><))[^≤≦<]{{1,60}}(?:[≤≦]|<=|(?P<open><)) ?(?P<high>{_NUMBER})",
    rf"(?P<low>{_NUMBER}){_UNIT}(?:부터|에서|~) ?(?P<high>{_NUMBER})",
    rf"(?:range \[|between |from )(?P<low>{_NUMBER})(?:, | and | to )(?P<high>{_NUMBER})",
    rf"(?:최대[가-힣 ]{{0,10}}|at most |not exceed )(?P<high>{_NUMBER})",
    rf"(?P<high>{_NUMBER}){_UNIT}(?:이하|이내|(?P<open>미만)|[을를] 넘기?지)",
)
_CLASSES = {
    r"(?i)소문자|lower[- ]?case": string.ascii_lowercase,
    r"(?i)대문자|upper[- ]?case|capital": string.ascii_uppercase,
    r"(?i)대,? ?소문자|영문자|알파벳(?! ?[대소])|(?<!case )english letters": string.ascii_letters,
    r"(?i)숫자|digit": string.digits,
}
_NAMES_OF_SIGNS = {
    " ": r"(?i)공백|띄어|\bspaces?\b",
    "()": r"(?i)괄호|parenthes|brackets",
    "[]{}": r"(?i)[대중]괄호|(square|curly) brac",
    ",": r"(?i)쉼표|콤마|\bcommas?\b",
    ".": r"(?i)마침표|온점|\b(dots?|periods?)\b",
    "-": r"(?i)빼기|하이픈|\b(hyphen|dash|minus)",
    "_": r"(?i)밑줄|언더 ?(바|스코어)|underscore",
}
_ANY_SIGN = r"(?i)특수 ?(문자|기호)|special characters|symbols|punctuation"
_ILLUSTRATES = r"(?i)예를 ?들|\(ex\b|\(예|for example|e\.g\."

# With these, a range is of only some values, of something worked out from them, or a condition.
QUALIFIES = (
    r"(?i)가장|번째 (원소|값)[은는]|서로 다른 \S+의|경우|때|[이라으]면|차[는이가]|\d ?자리|중복|낱말|한 \S+에"
    r"|깊이|\d ?[x×] ?\d"
    r"|의 원소는 \d+ ?개|\b(for|if|when|unless|consecutive)\b|\^\d+\^|\w! ?이|\.length"
)


class Measure(Enum):
    VALUE = "of a number"
    COUNT = "of a list's length"
    LETTERS = "of a string's length"


class Range(NamedTuple):
    low: int | None
    high: int
    measures: frozenset[Measure]  # what it may be of


class Sentence(NamedTuple):
    text: str
    line: str  # that it is a part of
    named: tuple[str, ...]  # the parameters in it
    topic: tuple[str, ...]  # those, or else the ones of the line or of the line that it is nested under

    def has(self, pattern: str) -> bool:
        return re.search(pattern, self.text) is not None

    def may_be_about(self, name: str) -> bool:
        return not self.topic or name in self.topic

    @property
    def subjects(self) -> tuple[str, ...]:
        """Returns the parameters that it names before its predicate, as far as Korean marks that."""
        subject = re.split(r"[은는] ", self.text, maxsplit=1)[0]
        return tuple(name for name in self.named if has_word(subject, name))

    @property
    def stated(self) -> str:
        """Returns the text before any illustration."""
        return re.split(_ILLUSTRATES, self.text, maxsplit=1)[0]


def sentences_of(lines: Sequence[sections.Line], parameters: Collection[str]) -> list[Sentence]:
    found: list[Sentence] = []
    topics: dict[int, tuple[str, ...]] = {}
    for line in lines:
        topics[line.depth] = _named_in(line.text, parameters) or topics.get(line.depth - 1, ())
        for text in sections.sentences_in(line.text[:_LONGEST_SENTENCE]):
            named = _named_in(text, parameters)
            found.append(Sentence(text, line.text, named, named or topics[line.depth]))
    return found[:_MOST_SENTENCES]


def _named_in(text: str, parameters: Collection[str]) -> tuple[str, ...]:
    return tuple(word for word in dict.fromkeys(re.findall(IDENTIFIER, text)) if word in parameters)


def numbers_in(text: str) -> list[int]:
    return list(map(_number, re.findall(_NUMBER, text)))


def _number(text: str) -> int:
    *factors, last = re.split("[*x×]", text.lstrip("-").replace(",", ""))
    base, _, power = last.partition("^")
    size: int = int(factors[0] if factors else 1) * int(base) ** int(power or 1)
    return -size if text.startswith("-") else size


def ranges_in(text: str) -> Iterator[Range]:
    for pattern in () if re.search(QUALIFIES, text) else _RANGES:
        for found in re.finditer(pattern, text):
            parts = found.groupdict()
            low = _number(parts["low"]) + bool(parts.get("above")) if "low" in parts else None
            context = re.split(r"이며|이고|으며", text[: found.start()])[-1] + found[0] + text[found.end() :][:6]
            if not re.search(r"합|\bsum\b|total", context):
                yield Range(low, _number(parts["high"]) - bool(parts.get("open")), _measures(context))
        text = re.sub(pattern, "…", text)


def without_ranges(text: str) -> str:
    for pattern in _RANGES:
        text = re.sub(pattern, "…", text)
    return text


def _measures(context: str) -> frozenset[Measure]:
    if re.search(r"\d ?(글자|자(?![연리])|개 이하의 (알파벳|영|문자(?!열)))", context):
        return frozenset([Measure.LETTERS])
    if re.search(r"길이|length", context):
        return frozenset([Measure.LETTERS, Measure.COUNT])
    if re.search(
        r"\d ?([개명대장곳권곡척]|마리|그루|종류|가지)|개수|(의|[가-힣]{2}) 수[는가]|배열의 크기|number of", context
    ):
        return frozenset([Measure.COUNT])
    return frozenset([Measure.VALUE, Measure.COUNT] if "크기" in context else [Measure.VALUE])


def range_around(seen: Sequence[int], measure: Measure, sentences: Iterable[Sentence]) -> tuple[int, int] | None:
    """Returns what all the mentioned ranges that hold these numbers have in common. One of them is likely theirs."""
    least, most = min(seen), max(seen)
    around = [
        found
        for sentence in sentences
        for found in ranges_in(sentence.stated)
        if measure in found.measures and most <= found.high and (found.low is None or found.low <= least)
    ]
    if not around:
        return None
    low = max((found.low for found in around if found.low is not None), default=min(least, 1))
    return low, min(found.high for found in around)


def letters_around(seen: set[str], sentences: Iterable[Sentence]) -> set[str] | None:
    """Returns the fewest letters that one sentence allows and that include those seen."""
    options = []
    for sentence in sentences:
        text = sentence.stated
        classes = [run for pattern, run in _CLASSES.items() if re.search(pattern, text) and seen.intersection(run)]
        letters = set("".join(classes))
        if re.search("1 ?[-~] ?9|1부터 9", text) and "0" not in seen:
            letters.discard("0")
        quoted = set(re.findall(r"['\"‘“](.)['\"’”]", text))
        letters |= quoted & seen if classes else quoted
        letters |= {letter for letter in seen if not letter.isalnum() and letter in text}
        for signs, name in _NAMES_OF_SIGNS.items():
            letters |= seen.intersection(signs) if re.search(name, text) else set()
        lists_no_sign = not set(text) & set(string.punctuation) - set(",.")
        if re.search(_ANY_SIGN, text) and lists_no_sign and len(seen & set(string.punctuation)) > 2:
            letters.update(string.punctuation)
        if seen <= letters and (classes or quoted):
            options.append(letters)
    return min(options, key=len, default=None)


def words_around(seen: set[str], sentences: Sequence[Sentence]) -> list[str] | None:
    """Returns the shortest list of words that includes those seen."""
    word = r"""["'“‘]?(?:[A-Za-z0-9_]+|[^\w\s,"'“”‘’])["'”’]?"""
    joint = r"(?:,? (?:또는|혹은|or|and) |[와과] |이?나 |, ?)"
    runs = (run for sentence in sentences for run in re.findall(rf"{word}(?:{joint}{word})+", sentence.stated))
    # An article starts what follows the list, as in "C, D, or an integer".
    written = (
        [item for item in re.split(joint, run) if item in seen or item not in ("a", "an", "the")] for run in runs
    )
    lists = ([item.strip("\"'“”‘’") for item in items] for items in written)
    defined = [found[1] for sentence in sentences if (found := re.match(r"\W?(\w+)\W? ?: ", sentence.text))]
    return min((items for items in (*lists, defined) if seen <= set(items)), key=len, default=None)


def has_word(text: str, word: str) -> bool:
    return re.search(rf"(?<![A-Za-z0-9_]){re.escape(word)}(?![A-Za-z0-9_])", text) is not None
