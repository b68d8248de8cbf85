"""Says which kinds of property a line that the grammar did not read demands, provided that it demands no other."""

import re
from collections.abc import Collection, Iterator
from enum import Enum
from typing import NamedTuple

from judge.statements.constraints import sections
from judge.statements.learning import cues, restrictions, wording

_LARGE = 1000
_NO_LIMIT = 10**18
_MOST_WORDS = 24


class Kind(Enum):
    """Each value matches all the words that state the property, since any that are left may state another."""

    CALLED = r"^At least one call will be made to .*"
    LEGAL_CALLS = (
        r"(?i).*(non-?empty|not (be )?empty|at least \w+ (element|item|number)s? .*(before|when)"
        r"|\bcalls?\b.* (are|is|be) valid).*"
    )
    NEXT_ROW = r"\b[a-z]+_[ij](?:-1 < [a-z]+_[ij]| < [a-z]+_[ij]\+1)\b(?: for a.*)?"
    UNEQUAL = r"(?i)^\w+ != \w+$|cannot \w+ (him|her|it)self|\bno self-?loops|같지 않\S*"
    DISTINCT = (
        r"(?i)\b(unique|distinct)\b|\bno (\w+ ){1,3}more than once|\bno (duplicate|repeated)|at most once"
        r"|((?<![와과] )(같은|동일한)|중복).{0,25}(없|않)\S*|(서로|모두) (다[른릅르]|겹치지 않)\S*|(1|한) ?개만 주어\S*"
    )
    SORTED = (
        r"(?i)(sorted in |in )?(strictly |monotonically |non-?)?((in|de)creasing|(a|de)scending|chronological)( order)?"
        r"|비?[오내][름림] ?차순\S*( 정렬\S*)?"
    )
    FIRST = r"^\w+\[0\]( ==|의 값은 항상) -?\d+(입니다)?$"
    SAME_LENGTH = r"(?i)the same length|길이[는가] (모두 |서로 )?(같|동일)\S*"
    SQUARE = r"\b([A-Za-z]) ?[x×] ?\1(?![A-Za-z])"
    TREE = r"(하나의 )?트리( 형태)?(가 아닌 경우는.*|로 주어\S*)"
    CONNECTED = r"(?i)graph is connected"
    AMONG = r"\b(exists?|are|is)( an? \w+)? (in|from) \w+$"
    PRESENT = (
        r"(?i)at least one (word|digit|letter|operator)$"
        r"|(숫자|단어|연산자)가 (적어도 하나|(하나|한 개) 이상) (포함|존재)\S*|적어도 1개 이상의 연산자를 포함\S*"
    )
    LISTED = r"(\S+, ?)+\S+ ?중 하나\S*|\d(개|가지)의 문자열$"
    LETTERS = (
        r"(?i)(consists?( only)? of|contains? only|only contains?) (\w+ ){0,2}(letters|digits)( only)?$"
        r"|(\d ?~ ?\d(까지)?의? )?([대소영]문자|알파벳|숫자)\S* (이루어|구성|사용)\S*"
    )
    SUBSTRING = r"(?i)is a substring of|부분 문자열(로 주어|입니)\S*"
    SEVERAL = r"(?i)at least two different \w+$"
    NO_LEADING_ZERO = r"(?i)\b(no|without( any)?) leading zero\w*|0(으로 시작|이 선행)하는 (경우|숫자)는 .*(없|않)\S*"
    SPACES = r"시작과 끝에는 공백이 없\S*"
    TRAIL = r"^모든 \S+ (방문|사용)할 수 없는 경우는.*"
    PATH = r"(?i)forms a line without any loop.*"
    POWER_OF_TWO = r"2의 (거듭 ?)?제곱수?( 형태)?"
    IN_ONE_DAY = r"자정을 넘.*"
    AT_MOST = r"(\d+ ?[개명]? 이상,? )?(?<![A-Za-z])([A-Za-z]) ?[개명]? ?(이하|미만|보다 ?(같거나 작|작거나 같|작))\S*"
    SYNTAX = (
        rf"{cues.WELL_FORMED}|\b(balanced|format|the form|unary|operators|separated)\b|형식|연산자|로 구분되|잘못 된"
    )


class Demand(NamedTuple):
    text: str
    kinds: tuple[Kind, ...] = ()
    ranges: tuple[tuple[int, int], ...] = ()
    most_in_all: int | None = None  # a large limit on a sum, or on a count of anything
    is_known: bool = True  # False if it may demand something else too


_IS_FIRM = (
    r"(?i)^(?!return|if )(?!.*(optimally|can always|infinite|unlimited|surrounded))"
    r".*(\b(is|are|it's) (also )?guaranteed|generated (such|so|in such|in a way)|you (may|can) assume)"
    r"|주어|보장|경우(는| 등은) 없"
)
_DEMANDS_NOTHING = (
    r"^예를 ?들|^즉,? [\"“].*처럼|^모든 (?!.*경우).*[이가] 주어지지는? 않|\bcould be used\b"
    r"|^(?!.*(주어[지집]|보장)).*((?<!만족)해야 ?합니다|봅니다|남깁니다|버린다|수도? 있(습니)?다"
    r"|(선택|제거|삭제|이동|무시|간주|판단|처리|계산|취급|의미|뜻)(합니다|한다|됩니다)|나타냅니다"
    r"|경우.*(증가|감소|기입)(합니다|됩니다)|[을를] (\S+ )?\S*[를줄] 수 없습니다)$"
)
_RESTATES = r"즉\b|따라서|That is\b|In other words"
_OF_A_TOTAL = r"(?i)\b(sum|total|number of|depth)\b|합[은이]|개수|깊이"
_AN_UPPER_LIMIT = r"(?i)<=|at most|exceed|less than|이하|넘기?지|미만"
_ONLY_NAMES = (
    r"빈 문자열인 경우는 없\S*|\[[^\]]{1,5}\]|\b[ijk] ?\+ ?1|\d ?(차원|번(?! 이))"
    r"|\(0-indexed\)|= ?(?=[가-힣])|다음과 같\S*|§ or §"
)
_DEMANDS_MORE = (
    r"(?i)\d|[<>≤≦≥≠=!]|\b(no|not|never|cannot|without|except|unless|if|when|where|or|but|by|using|exactly|least|most"
    r"|than|same|equal|valid|before|after|consecutive|adjacent|odd|even|prime|sum|product|difference|number of|absolute"
    r"|answer|solution|one(?! of)|two|first|last|and (is|are|has|have|will|\w+ of))\b"
    r"|없|않|아[닙니닌]|경우|만족|조건|규칙|올바|잘못|유효|이상|이하|미만|초과|이내|보다|최[대소댓솟]|적어도|같|동일|일치"
    r"|[홀짝소배약]수|존재|포함|등장|유일|가능|연결(?![은이] )|순서대로|정렬|[합차곱][은는이]|하나|한 ?[개번]"
    r"|수 있는|형태|조합|한정|사이의 (정|자연)수"
)
_STRESSES = r"항상|반드시|보장|주어(집|진다|지[며고])|(?<!지)만 |\S (이루어|구성)"


def is_firm(promise: str) -> bool:
    """A description mostly defines terms or tells of the task, in the words that a promise would use."""
    return re.search(_IS_FIRM, promise) is not None


def in_line(line: str, names: Collection[str] = ()) -> Iterator[Demand]:
    language = sections.KOREAN if re.search("[가-힣]", line) else sections.ENGLISH
    for position, sentence in enumerate(sections.sentences_in(line)):
        if re.search(_DEMANDS_NOTHING, sentence) or (position and re.match(_RESTATES, sentence)):
            continue
        stated = wording.Sentence(sentence, line, (), ()).stated
        if size := _of_a_size(stated):
            yield size
        elif re.search(Kind.SYNTAX.value, stated):  # The rest of the sentence describes that syntax.
            others = (kind for kind in (Kind.DISTINCT, Kind.SORTED, Kind.PRESENT) if re.search(kind.value, stated))
            yield Demand(stated, (Kind.SYNTAX, *others), _ranges_in(stated))
        else:
            yield from (_in_clause(clause, language, names) for clause in sections.clauses_in(stated, language))


def _of_a_size(sentence: str) -> Demand | None:
    """Reads a large limit on the answer, on what is worked out on the way to it, or on the number of calls."""
    if re.search(r"(?i)\b32[- ]bit\b", sentence) and not restrictions.is_of_the_answer(sentence):
        return Demand(sentence, ranges=((-(2**31), 2**31 - 1),))
    if re.search(r"(?i)\d\d[- ]bit\b|^at most,? [\d^ *]+ calls will be made to", sentence):
        return Demand(sentence)
    is_large = max(wording.numbers_in(sentence), default=0) >= _LARGE
    is_a_limit = restrictions.is_of_the_answer(sentence) and not restrictions.may_demand_a_form(sentence)
    return Demand(sentence) if is_large and is_a_limit else None


def _limit_on_a_total(clause: str) -> int | None:
    largest = max(wording.numbers_in(clause), default=0)
    has_no_least = all((found.low or 0) <= 2 for found in wording.ranges_in(clause))
    is_of_a_total = re.search(_OF_A_TOTAL, clause) and re.search(_AN_UPPER_LIMIT, clause)
    says_more = re.search(Kind.DISTINCT.value, clause) or re.search(r"\b(and|odd|even)\b", clause)
    return largest if largest >= _LARGE and has_no_least and is_of_a_total and not says_more else None


def _ranges_in(text: str) -> tuple[tuple[int, int], ...]:
    """A limit with no lower end, as in "at most 3 roads", is seldom that of a value or of a length."""
    found = list(wording.ranges_in(text))
    ranges = tuple((one.low, one.high) for one in found if one.low is not None)
    return ranges if len(ranges) == len(found) else ()


def _in_clause(clause: str, language: str, names: Collection[str]) -> Demand:
    if most := _limit_on_a_total(clause):
        return Demand(clause, most_in_all=most)
    rest, kinds = clause, []
    for kind in Kind:
        rest, count = re.subn(kind.value, "…", rest)
        kinds += [kind] if count else []
    if ranges := _ranges_in(rest):
        rest = wording.without_ranges(rest)
    if Kind.AT_MOST in kinds and not ranges and (least := re.search(r"(\d+) ?[개명]? 이상", clause)):
        ranges = ((int(least[1]), _NO_LIMIT),)
    rest = re.sub(r"[A-Za-z_]\w*", lambda word: "§" if word[0] in names else word[0], rest)
    is_known = not re.search(_DEMANDS_MORE, re.sub(_ONLY_NAMES, "", rest)) and len(rest.split()) <= _MOST_WORDS
    if not kinds and not ranges:  # Only a Korean list has lines that merely explain.
        is_known &= language == sections.KOREAN and not re.search(_STRESSES, rest)
    return Demand(clause, tuple(kinds), ranges, is_known=is_known)
