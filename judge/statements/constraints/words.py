"""Cuts a sentence into the words, numbers and signs that a grammar knows."""

import re
from collections.abc import Collection, Iterator
from itertools import islice, product
from typing import NamedTuple

from judge.statements.constraints.facts import NotUnderstood

NAME, NUMBER, TEXT, WORD, KEYWORD = "NAME", "NUMBER", "TEXT", "WORD", "KEYWORD"

IDENTIFIER = r"[A-Za-z_][A-Za-z0-9_]*"

_MOST_WORDS = 90
_MOST_READINGS = 8
_MOST_DIGITS = 40
_SIGNS = str.maketrans(
    {"≤": "<=", "≦": "<=", "≥": ">=", "≠": "!=", "×": "*", "·": "*", "−": "-", "–": "-", "∈": " is "}
    | {"‘": "'", "’": "'", "“": '"', "”": '"', "＜": "<", "＝": "=", "～": "~"}
)
_QUOTED = r"""(?:(?<![\w'])|(?<=either))'(?:\\.|[^'\\]){1,40}?'|"[^"]{0,40}"|⟦[^⟧]{1,80}⟧|'''"""
# Each is applied to what lies outside quotes.
_SPELLINGS = (
    (r"(?i)\bit's\b", "it is"),
    (r"(?<=\w)'s\b", ""),
    (r"\bis guaranteed to (?!be\b)", "will "),
    (r"\bcan't\b", "cannot"),
    (r"\bwon't\b", "will not"),
    (r"n't\b", " not"),
    (r"(?i)\b(non|self)[- ](?=[a-z]{4})", r"\1"),
    (r"(?i)\b(lower|upper)[- ]case", r"\1case"),
    (r"(?i)\b(Tree|List)?Node\.val\b", "node value"),
    (r"\.val\b", "[i]"),
    (r"\b(min|max) ?\{([^{}]*)\}", r"\1(\2)"),
    (r"(?<=,)_ ", " "),
    (r"(?<=\d) ?x ?(?=\d)|(?<=\b[A-Za-z]) x (?=[A-Za-z](?![A-Za-z]))", " * "),
    (r"(?<=길이) x ", " * "),
    # What it stands for, as in "a의 길이 = 학생 수 <= 9".
    (r"\( ?= ?[가-힣 ]+\)|(?<![<>])= ?[가-힣][가-힣 ]*(?==|<)", ""),
    (r"의 각 (?!길이|크기|[행열]의|문자열)[가-힣]+(?=(?:[은는]|에는) |의 길이|$)", "의 원소"),
    # A unit.
    (r"(?<=\d)(?:k?g|[kc]m|%|(?![천만억배개명자을를]|글자|번째)[가-힣]{1,2})(?= ?(?:이[상하]|미만|초과))", ""),
    (r"컬럼|칼럼", "열"),
    (r"로우", "행"),
    (r"갯수", "개수"),
    (r"의 자리 ?수", "의 자릿수"),
    (r"주어진다", "주어집니다"),
    (r"(?<![\d.,^])2의 ?(?:거듭 ?제곱|지수 ?승)", "이의거듭제곱"),
    (r"\((이의거듭제곱수?)으?로 주어지므로 [가-힣 ]+\.?\)", r" \1"),  # What follows from it says no more.
    (r"\((?:row|column)\)", ""),
    (r"(각|각각의|모든) 행의 (길이|크기)", "원소의 길이"),
    (r"(?<![가-힣])(원소|요소|행|열|문자열)들?의? 수(?![가-힣]{2})", r"\1의 개수"),
    (r"([대소]문자) 알파벳", r"알파벳 \1"),
    (r"최대 ?값", "최댓값"),
    (r"최소 ?값", "최솟값"),
    (r"정사각(?!형)", "정사각형"),
    (r"(?<![가-힣])행의 (길이|크기)", "행의 개수"),  # It stands opposite 열의 길이, which is the width.
    (r"(?<![\w^])(\d+)([a-z])(?![A-Za-z0-9_])", r"\1 * \2"),
    (r"(?<=\d)[,'](?=\d{3}(?!\d))", ""),
    (r"(?<![\w.])[1-3] ?차원", ""),
    (r"\( ?(=[^()]{1,20})\)", r"\1"),
    (r"(?<!이상 )(?<![<=] )\([^()\d<=]*[가-힣][^()\d<=]*\)", ""),  # an aside, unless a limit is due
    (r"(?<![<>!=])=+|(?<=[<>!]=)=+", "=="),
)
_PIECE = re.compile(
    r"(?P<neighbour>[A-Za-z]\w*_[a-z][+-]\d)"
    r"|(?P<number>\d+(?:\.\d+)?)(?P<times>[천만억](?= ?(?:이[상하]|미만|[개명]|$)))?"
    rf"|(?P<latin>{IDENTIFIER})|(?P<hangul>[가-힣]+)|[<>!=]=|\S"
)
_TIMES = {"천": 1000, "만": 10**4, "억": 10**8}
_COMPARATORS = ("<", "<=", "==", "!=", ">", ">=")
_LONGEST_MORPHEME = 6
_WITH_A_PARTICLE = re.compile("(.{2,}?|.(?=의$))([의은는와과])")


class Word(NamedTuple):
    kind: str
    value: str | int | float


def as_a_name(phrase: str) -> str:
    """Marks a phrase so that it stays one token."""
    return f"⟦{phrase}⟧"


def readings(sentence: str, vocabulary: Collection[str], names: Collection[str]) -> Iterator[tuple[Word, ...]]:
    """Yields the ways to tokenise a sentence.

    There are several where a parameter is called `words` or `a`, and those that take it as a name come first.
    """
    pieces = list(islice(_pieces(sentence, vocabulary), _MOST_WORDS + 1))
    if len(pieces) > _MOST_WORDS:
        raise NotUnderstood
    choices = [_meanings_of(pieces, position, vocabulary, names) for position in range(len(pieces))]
    return islice(product(*choices), _MOST_READINGS)


def _meanings_of(pieces: list[Word], position: int, vocabulary: Collection[str], names: Collection[str]) -> list[Word]:
    word = pieces[position]
    keyword = Word(KEYWORD, str(word.value).lower())
    if word.kind != NAME or keyword.value not in vocabulary:
        return [word]
    before, after = (pieces[at].value if 0 <= at < len(pieces) else "" for at in (position - 1, position + 1))
    if before == ".":
        return [keyword]
    is_compared = before in _COMPARATORS or after in _COMPARATORS
    if after in ("[", ".") and word.value in names:
        return [word]
    if word.value in names:
        return [word, keyword]
    return [keyword, word] if is_compared else [keyword]


def _pieces(sentence: str, vocabulary: Collection[str]) -> Iterator[Word]:
    for position, part in enumerate(re.split(f"({_QUOTED})", sentence.translate(_SIGNS))):
        if position % 2 and part.startswith("⟦"):
            yield Word(NAME, part[1:-1])
            continue
        if position % 2:
            yield Word(TEXT, part[1:-1].replace("\\n", "\n").replace("\\t", "\t").replace("\\\\", "\\"))
            continue
        for pattern, spelling in _SPELLINGS:
            part = re.sub(pattern, spelling, part)
        for found in _PIECE.finditer(part):
            yield from _words_in(found, vocabulary)


def _words_in(found: re.Match[str], vocabulary: Collection[str]) -> list[Word]:
    if digits := found["number"]:
        if len(digits) > _MOST_DIGITS:
            raise NotUnderstood
        number = float(digits) if "." in digits else int(digits)
        return [Word(NUMBER, number * _TIMES.get(found["times"], 1))]
    if found["latin"]:
        return [Word(NAME, found[0])]
    if found["hangul"]:
        if morphemes := _morphemes(found[0], vocabulary):
            return [Word(KEYWORD, morpheme) for morpheme in morphemes]
        if (noun := _WITH_A_PARTICLE.fullmatch(found[0])) and noun[2] in vocabulary:
            return [Word(WORD, noun[1]), Word(KEYWORD, noun[2])]
        return [Word(WORD, found[0])]
    if found["neighbour"] or found[0] not in vocabulary:  # In `a_i+1`, the 1 belongs to the subscript.
        raise NotUnderstood
    return [Word(KEYWORD, found[0])]


def _morphemes(run: str, vocabulary: Collection[str]) -> list[str]:
    """Returns the fewest morphemes that spell the text, or none if it has a part that is not known."""
    best: dict[int, list[str]] = {0: []}
    for end in range(1, len(run) + 1):
        starts = range(max(end - _LONGEST_MORPHEME, 0), end)
        ways = [[*best[start], run[start:end]] for start in starts if start in best and run[start:end] in vocabulary]
        if ways:
            best[end] = min(ways, key=len)
    return best.get(len(run), [])
