"""Reads a clause: by its grammar as a whole, or else, in Korean, its subject and its predicate apart."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from judge.statements.constraints import parsing, phrases, sections, words
from judge.statements.constraints.facts import SAME, Columns, Fact, Reference, references_in
from judge.statements.constraints.sections import KOREAN

_MOST_CUTS = 3
_LONGEST_SUBJECT = 80
# 은 and 는 end a subject, but also a verb that qualifies the next noun.
_SUBJECT_END = r"(?:(?<![하있없되같담작많않])(?<!나타내)(?:에?는|은),?|(?<=[\w\])]) ?:) "
_QUALIFIER_END = r"(?:(?<=[하내있되]는)|(?<=담[은긴])|(?<=[힌된진인한])),? "
_NOUN = r"(?:(?:정수|자연수|문자열|배열|리스트|[1-3]차원) ?)+(?=(?:입니다|이다)?$)"
_A_KIND_OF_NUMBER = r"(?<=(?:이하|미만)[의인] )(?!문자|배열|리스트|알파벳)[가-힣]+(?=입니다$)"
_COUNTER = r"\d ?(?:명|개|대|마리|장|권|곳|그루|척|곡)(?!.*(?:문자|알파벳|숫자))"
_MEANING = (
    r"(.{1,80}?)(?:[을를] (?:나타|의미|뜻|담고)|[이가] (?:\S+ ){0,2}(?:담겨|들어|적혀|저장|포함)|입니다$|이다$|$)"
)
_CHAIN = r"([^≤≦<＜가-힣]+?) ?([≤≦<＜]) ?([^≤≦<＜]{1,80}?) ?([≤≦<＜]) ?([^≤≦<＜]+?)(?:인 정수|입니다)?"
_DIMENSIONS = r"^[A-Za-z\d]+ ⊠ [A-Za-z\d]+ ?크기"
_OPENING_RANGE = r"-?\d[\d,]* ?이상,? ?-?\d[\d,]* ?(?:이하|미만)"
# After a range, these make it one of something else than the subject, or a condition.
_TURNS_A_RANGE = r"이루|이뤄|구성|담[겨긴은고]|들어|포함|원소|배열|리스트|길이|경우|때|면|않|아[니닌닙]|없|수 있"
_SUPPOSES = r"예를 ?들|[이라다으]면,? |경우[에,]* "
_SIDE = r"(?<![A-Za-z\d,^])(?:\d+(?:,\d{3})*|[A-Za-z])(?![A-Za-z\d^]|,\d)"
_PHRASE_AS_A_LIMIT = (
    r"(?:(?<=이상 )|(?<=이상 \())(?!길이|크기)[가-힣][가-힣 ]{1,30}(?:수|길이)(?= ?(?:이하|미만|[-+] ?\d))"
)
_LISTS_THE_INPUT = (
    r"입력으로는? (\w+(?:(?:,|[와과]) \w+)*?)(?:의 [두세네] (?:문자열|정수|배열))?[이가] (?:들어온다|주어진다)"
)
# A limit for all the calls also keeps one that is for each method, however the rest is worded.
_LIMITS_THE_CALLS = (
    r"(?i)(?!.*\b(?:between|per|before|after|with|consecutive|row|least)\b)(?:there (?:will be|are) |a total of )?"
    r"(?:at most|no more than|up to),? ([\d^ *,]+) (?:total )?(?:calls|operations)\b(?!.*\d)"
)
_COLUMN = r"[^\W\d][\w ]{0,30}|\"[^\"]{1,30}\""
_ROW = rf"(?<![\w\]])[\[(] ?((?:{_COLUMN})(?:, ?(?:{_COLUMN}))+)[\])]"


class Reading(NamedTuple):
    subjects: list[Reference]  # none if it goes on about those before
    facts: list[Fact]
    is_complete: bool  # False if it says more than these facts
    hints: tuple[Fact, ...] = ()  # of a remark, which may name the columns that it explains
    meaning: str = ""  # the phrase that it says its subjects stand for


def read(clause: str, language: str, names: Collection[str], *, has_a_topic: bool) -> Reading:
    """Reads a clause. Its facts may be about SAME, which stands for its subjects or else for the previous ones."""
    if language != KOREAN:
        facts = parsing.facts_in(clause, language, names)
        if facts is None and (calls := re.match(_LIMITS_THE_CALLS, clause)):
            facts = parsing.facts_in(f"there are at most {calls[1]} calls", language, names)
        return Reading([], facts or [], facts is not None or sections.is_a_remark(clause, language))
    if listing := re.fullmatch(_LISTS_THE_INPUT, clause):
        listed = re.split("[,와과] ", listing[1])
        if set(listed) <= set(names):
            return Reading(list(map(Reference, listed)), [], is_complete=True)
    if "크기" in clause:
        clause = re.sub(f"({_SIDE})(?: [xX×*] |[×*])({_SIDE})|(\\d+)[xX](\\d+)(?![\\d^])", r"\1\3 ⊠ \2\4", clause)
    cuts = list(_cuts(clause))
    subjects = parsing.subjects_in(cuts[0][0], names) if cuts else []
    if any(subject.name == SAME for subject in subjects):
        if not has_a_topic:  # "The elements", with no list spoken of yet, is a phrase like any other.
            subjects = []
        elif (facts := parsing.facts_in(_with_phrases_as_names(cuts[0][1]), KOREAN, names)) is not None:
            return Reading(subjects, facts, is_complete=True)
    elif (facts := parsing.facts_in(_with_phrases_as_names(clause), KOREAN, names)) is not None:
        return Reading(subjects, facts, is_complete=True)
    reading = _in_parts(clause, subjects, names)
    if sections.is_a_remark(clause, KOREAN):
        return reading._replace(facts=[], is_complete=True, hints=tuple(reading.facts))
    return reading


def columns_in(text: str) -> tuple[str, ...]:
    """Returns the names in the text's first row, such as `[from, to]`."""
    row = re.search(_ROW, text)
    return tuple(name.strip('" ') for name in row[1].split(",")) if row else ()


def _with_phrases_as_names(clause: str) -> str:
    """Marks as names the phrases that stand as the columns of a row, or as a limit."""

    def marked(row: re.Match[str]) -> str:
        return f"[{', '.join(map(words.as_a_name, columns_in(row[0])))}]" if phrases.is_prose(row[0]) else row[0]

    return re.sub(_PHRASE_AS_A_LIMIT, lambda limit: words.as_a_name(limit[0]), re.sub(_ROW, marked, clause))


def _in_parts(clause: str, named: list[Reference], names: Collection[str]) -> Reading:
    cuts = list(_cuts(clause))
    if cuts and re.search(_SUPPOSES, cuts[0][0]):
        return Reading([Reference(cuts[0][0])], [], is_complete=False)
    if named or not cuts:
        predicate = cuts[0][1] if named and cuts else clause
        return _in_pieces(named, predicate, clause, names)
    for subject, predicate in reversed(cuts):
        facts = parsing.facts_in(_with_phrases_as_names(predicate), KOREAN, names) or []
        if any(place.name == SAME for place in references_in(tuple(facts))):
            if found := _named_in(subject, names):
                return Reading(found, facts, is_complete=False)  # What was passed over may have narrowed them.
            return Reading(_as_phrases(subject, predicate), facts, is_complete=True)
    subject, predicate = cuts[0]
    return _in_pieces(_named_in(subject, names) or _as_phrases(subject, predicate), predicate, clause, names)


def _in_pieces(subjects: list[Reference], predicate: str, clause: str, names: Collection[str]) -> Reading:
    facts = _in_qualifiers(predicate, names) + _in_brackets(clause, names)
    if not facts and (limits := re.match(_OPENING_RANGE, predicate)) and not re.search(_TURNS_A_RANGE, predicate):
        facts += parsing.facts_in(limits[0], KOREAN, names) or []
    if size := re.match(_DIMENSIONS, predicate):
        facts += parsing.facts_in(f"{size[0]} 배열", KOREAN, names) or []
    meaning = re.match(_MEANING, predicate) if subjects else None
    return Reading(subjects, facts, is_complete=False, meaning=meaning[1] if meaning else "")


def _cuts(clause: str) -> Iterator[tuple[str, str]]:
    """Yields each way to split a clause into a subject and a predicate."""
    if chain := re.fullmatch(_CHAIN, clause):
        least, low_sign, subject, high_sign, most = chain.groups()
        above, below = "초과" if low_sign in "<＜" else "이상", "미만" if high_sign in "<＜" else "이하"
        yield subject, f"{least} {above} {most} {below}"
    for found in list(re.finditer(_SUBJECT_END, clause))[:_MOST_CUTS]:
        if 0 < found.start() <= _LONGEST_SUBJECT:
            yield clause[: found.start()], clause[found.end() :]


def _named_in(subject: str, names: Collection[str]) -> list[Reference]:
    """Finds the `a의 길이` of "학생의 수(a의 길이)", or of "학생의 수, 즉 a의 길이"."""
    for found in re.finditer(words.IDENTIFIER, subject):
        if found[0] in names:
            rest = re.sub(r"\([^()]*\)|\)$| ?=.*", "", subject[found.start() :])
            return parsing.subjects_in(rest, names)
    return []


def _as_phrases(subject: str, predicate: str) -> list[Reference]:
    """Turns a subject into references by phrase. In "the guests are 1 to 9 people", the subject is their number."""
    is_counted = re.search(_COUNTER, predicate) is not None
    return [
        Reference(f"{text} 수" if is_counted and not phrases.is_a_measure(text) else text)
        for text in phrases.listed_in(subject.replace('"', "").split("=")[0])
    ]


def _in_qualifiers(predicate: str, names: Collection[str]) -> list[Fact]:
    """Reads qualifiers from the last noun backwards.

    It stops at one that is not understood, or that has a noun which those before it may qualify.
    """
    plainer = re.sub(_A_KIND_OF_NUMBER, "정수", predicate)
    *qualifiers, last = re.split(_QUALIFIER_END, plainer)
    facts = parsing.facts_in(last, KOREAN, names)
    if facts is None or not (noun := re.search(_NOUN, last)):
        return facts or []
    for qualifier in reversed(qualifiers):
        if (more := parsing.facts_in(f"{qualifier} {noun[0]}", KOREAN, names)) is None:
            break
        facts += more
        if re.search("문자열|수|배열|원소|값", qualifier):
            break
    return facts


def _in_brackets(clause: str, names: Collection[str]) -> list[Fact]:
    """Reads the names of columns, and comparisons that are made in passing."""
    facts: list[Fact] = []
    if columns := columns_in(clause):
        facts.append(Columns(Reference(SAME), columns))
    for aside in re.findall(r"\(([^()]*[≤≦<][^()]*)\)", clause):
        facts += parsing.facts_in(aside, KOREAN, names) or []
    return facts
