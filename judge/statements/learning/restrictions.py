"""Decides whether a sentence that the grammar did not read may still forbid some input."""

import re
from collections.abc import Collection, Mapping

from judge.statements.constraints import sections
from judge.statements.learning import cues, wording
from judge.statements.learning.open_bounds import SAME_LENGTH
from judge.statements.learning.wording import Sentence

_KEPT_BY_A_RULE = (
    cues.DISTINCT,
    cues.SORTED,
    cues.COMPARED,
    cues.ONCE,
    cues.ACYCLIC,
    cues.TOTAL,
    cues.MULTIPLE,
    cues.POWER_OF_TWO,
    cues.PERMUTATION,
    cues.AS_MANY,
    cues.LEADING_ZERO,
    cues.ROTATED,
    cues.DISJOINT,
)
# These rules narrow the inputs, but are seldom all that a sentence says.
_ONLY_HELP = {cues.INTERVAL, cues.NESTED, cues.TRAIL, cues.ONE_LENGTH, cues.ANAGRAMS}
_SAY_AN_ANSWER_EXISTS = {cues.CONNECTED, cues.RUN_TOTAL, cues.PATH, cues.PARENTS}
# What one rule says may be worded with the cues of others.
_ALSO_ANSWERS = {
    cues.UNEQUAL: {cues.DISTINCT},
    cues.DISTINCT: {cues.ONCE},
    cues.ONCE: {cues.PERMUTATION, cues.DISTINCT},
    cues.PERMUTATION: {cues.ONCE},
    cues.COMPARED: {cues.RANGE},
    cues.SOME: {cues.RANGE, cues.ONCE},
    cues.APART: {cues.DISJOINT, cues.LETTERS},
    cues.AS_MANY: {SAME_LENGTH},
    cues.REFERS: {cues.ONE_OF, cues.LETTERS},
    cues.RUN_TOTAL: {cues.TOTAL},
    cues.CONTAINS: {cues.RANGE},
    cues.ROTATED: {cues.SORTED, cues.RANGE},
    cues.DISJOINT: {cues.DISTINCT},
    cues.REPEATS: {cues.ONCE},
    cues.PIECES: {cues.LETTERS},
    cues.DECIMALS: {cues.RANGE, cues.LETTERS},
    cues.SPACES: {cues.RANGE, cues.ONCE, cues.FORMAT},
    cues.POWER_OF_TWO: {cues.FORMAT, cues.ONE_OF, cues.LETTERS},
    cues.CONNECTED: {cues.FORMAT, cues.ACYCLIC, cues.LETTERS},
}
_EXPLAINS = {
    sections.KOREAN: (
        r"^예를 ?들|(의미|뜻|판단|간주|취급|처리|무시|삭제|계산|표현|표시|구[분별])(합니다|한다|입니다|이다"
        r"|됩니다)$|면 됩니다$"
        r"|담습니다$|return|리턴|반환|배점|수도? 있(습니)?다$|구[분별]을? ?하지 않|상태가 됩니다$"
    ),
    sections.ENGLISH: r"(?i)^(if there (are|is) (multiple|more than|several)|return\b)",
}
_INSTRUCTS = (
    r"^(?!.*(주어[지집]|보장)).*((return|리턴|반환) ?(해 ?주세요|하세요|합니다)"
    r"|(신경 ?쓰지|고려하지|생각하지|정해져 ?있지) 않(습니다|으셔도 됩니다|아도 됩니다))$"
)
_SPEAKS_OF_THE_INPUT = r"주어[지집진]|입력|항상|보장"
_PROMISES = {
    sections.KOREAN: (
        r"주어지지 ?않|만 (입력으로 )?주어|보장|경우(는| 등은) 없|항상.{0,20}(존재|가능|있|작|크|출발|시작)"
        r"|모든.*서로 다른|중복되지|중복 ?없"
    ),
    sections.ENGLISH: "",
}
_PROMISES_NOTHING = (
    r"(?i)if and only if|^if there (are|is)|infinite (number|supply)|represents an? (large |big )?(integer|number)$"
    r"|^assume (?!.*\b(input|always|exactly|no|not|all|only|valid|unique|exists?|every|each)\b)"
    r"|^(given|consider) (?:(?!sorted|distinct|unique|valid|permutation).)*, (sort|remove|rearrange"
    r"|reorder|check|make|convert)\b"
    r"|^consider (a|the) list of all|^an? \w+ \w+ is [\w ]+ if\b"
)
_OF_THE_ANSWER = r"(?i)\b(answers?|results?|outputs?|solutions?)\b|정답|답[이은]|결[과괏]|return ?[가-힣]|리턴|반환"
_LIMITS_A_SIZE = r"(?i)\bfits?\b|exceed|\brange\b|less than|at most|within|<=|\bbit\b|넘지|이하|미만|범위"
_OF_A_SIZE = rf"{_OF_THE_ANSWER}|\b(calls|queries|operations|sum|total|product)\b"
_TELLS_OF_PARTS = r"(?i)(수|경로가|길이) 없|불가능|않[은는을] (노드|정점|경우)|못|-1"


def may_demand_a_form(line: str) -> bool:
    """A limit on the size of the answer, of a sum or of the number of calls forbids no arrangement of values."""
    limits_a_size = re.search(_OF_A_SIZE, line) and re.search(_LIMITS_A_SIZE, line)
    return not limits_a_size or any(re.search(cue, line) for cue in (cues.DISTINCT, cues.ONCE, "at most one"))


def is_of_the_answer(line: str) -> bool:
    """The words of such a line, as in "the answer is unique", say nothing of the input's own values."""
    return re.search(_OF_THE_ANSWER, line) is not None


def may_assume_connected(statement: str) -> bool:
    """Tells whether a statement has a graph, and never says what to do about a node that cannot be reached.

    LeetCode lists every promise among the constraints, but Programmers leaves some to the story.
    """
    is_korean = sections.of(statement).language == sections.KOREAN
    return is_korean and bool(re.search(cues.EDGES, statement)) and not re.search(_TELLS_OF_PARTS, statement)


def may_promise(sentence: Sentence, language: str) -> bool:
    return sentence.has(_PROMISES[language]) and not sentence.has(_PROMISES_NOTHING)


class Restrictions:
    def __init__(self, language: str, declared: Mapping[str, str], guesses: Collection[str]) -> None:
        """`declared` has each parameter's bounds as they are written, with the rules and constraints that name it."""
        self._language = language
        self._declared = declared
        self._guesses = guesses

    def is_in_a_line(self, sentence: Sentence, answered: set[str]) -> bool:
        """A line among the constraints restricts, unless it only explains or all of its cues are answered."""
        if re.match(r"예를 ?들", sentence.line) or sentence.has(_INSTRUCTS):
            return False
        if sentence.has(_EXPLAINS[self._language]) and not sentence.has(_SPEAKS_OF_THE_INPUT):
            # What an explanation says in passing counts, if it is a range or a form.
            is_plain = not list(wording.ranges_in(sentence.stated)) or sentence.has("return|리턴|반환|배점")
            return not is_plain and not self._has_its_numbers(sentence)
        return self._is_open(sentence, answered, by_default=self._language == sections.ENGLISH)

    def is_in_a_promise(self, sentence: Sentence, answered: set[str]) -> bool:
        if not may_promise(sentence, self._language):
            return False
        if self._language == sections.KOREAN and sentence.has(r"return|리턴|반환|작성"):
            return False
        given = sentence._replace(
            text=re.split(r", (?:remove|sort|rearrange|merge|return) | that may contain", sentence.text)[0]
        )
        return self._is_open(given, answered, by_default=True)

    def _is_open(self, sentence: Sentence, answered: set[str], *, by_default: bool) -> bool:
        by_rules = answered - _ONLY_HELP
        by_bounds = {cue: is_kept for cue, is_kept in self._by_bounds(sentence).items() if sentence.has(cue)}
        kept = by_rules.union(*(_ALSO_ANSWERS.get(cue, ()) for cue in by_rules))
        kept |= {cue for cue, is_kept in by_bounds.items() if is_kept}
        if sentence.has(cues.UNKNOWABLE) and (by_rules.isdisjoint(_SAY_AN_ANSWER_EXISTS) or sentence.has("규칙|조건")):
            return True
        if any(cue not in kept for cue in (*filter(sentence.has, _KEPT_BY_A_RULE), *by_bounds)):
            return True
        if by_rules:
            has_an_exception = sentence.has(r"\b(except|unless)\b") and by_rules <= {cues.DISTINCT, cues.SORTED}
            return has_an_exception or sentence.has(r"\b(prime|palindrom)")
        if sentence.has(r"(개수|길이|크기)[는은가] \d") and not self._has_its_numbers(sentence):
            return True
        others = [name for name in sentence.named if by_bounds and name not in sentence.subjects]
        if any(
            not wording.has_word(self._declared[one], other) and not wording.has_word(self._declared[other], one)
            for one in sentence.subjects
            for other in others
        ):
            return True  # It relates parameters that no bound does.
        if self._language == sections.ENGLISH:
            return not by_bounds or sentence.has(
                r"(?i)\b(no|not|only if|consecutive|each|every|sum|total|operations|calls)\b|[a-z_\]] ?[<!=]=? ?[a-z]"
            )
        # A list of letters or words is stressed with "only", and a length with "the same".
        rest = (
            re.sub(r"만 ?(으로|이루|이뤄|구성|주어|들어|담|사용)|만으로|이외.*|등이 없는", "", sentence.stated)
            if by_bounds
            else sentence.stated
        )
        if by_bounds.get(SAME_LENGTH):
            rest = re.sub("같|동일|일치|항상", "", rest)
        return re.search(cues.STRESS, re.sub(r"[<>!]=|\w ?= ?\[", "", rest)) is not None or (
            by_default and not by_bounds
        )

    def _scope_of(self, sentence: Sentence) -> tuple[str, ...]:
        """A parameter that is named only as a limit is not what the sentence is about."""
        is_only_a_limit = bool(sentence.named) and not sentence.subjects
        return tuple(self._declared) if is_only_a_limit or not sentence.topic else sentence.topic

    def _by_bounds(self, sentence: Sentence) -> dict[str, bool]:
        names = self._scope_of(sentence)
        text = " ".join(self._declared[name] for name in names)
        has_letters = not any("letters" in guess and guess.startswith(names) for guess in self._guesses)
        is_shaped = "form:" in text or ("columns:" in text and sentence.has(r"[\[(].*,.*[\])]"))
        return {
            cues.RANGE: self._has_its_numbers(sentence),
            cues.FORMAT: is_shaped or ("width:" in text and sentence.has("사각|격자")),
            cues.LETTERS: has_letters
            and (
                "alphabet:" in text
                or is_shaped
                or "choices:" in text
                or not sentence.has('문자|숫자|알파벳|letter|digit|"')
            ),
            cues.ONE_OF: "form:" in text
            or "choices:" in text
            or (sentence.has(r"\d ?(,|또는) ?\d") and self._has_its_numbers(sentence))
            or (sentence.has(r"['\"].['\"]") and has_letters),
            SAME_LENGTH: re.search(r"(length|width): (len\(\w+\)|[A-Za-z]\w*)[,}]", text) is not None,
        }

    def _has_its_numbers(self, sentence: Sentence) -> bool:
        """Tells whether the bounds have each limit that the sentence mentions."""
        text = " ".join(self._declared[name] for name in self._scope_of(sentence))
        if (clocks := re.findall(r"\d\d:\d\d", sentence.stated)) and not list(wording.ranges_in(sentence.stated)):
            return all(clock in text for clock in clocks)
        if sentence.has(r"최대 (1|한) ?개|at most one"):  # That is a way to say "distinct", which has its own cue.
            return sentence.has(cues.DISTINCT)
        if re.search(wording.QUALIFIES, sentence.stated):
            return False
        declared = set(map(int, re.findall(r"-?\d{1,30}", text)))
        limits = [end for found in wording.ranges_in(sentence.stated) for end in found[:2] if end is not None]
        if limits:
            return declared.issuperset(limits)
        # Otherwise the limits are other parameters, which the bounds must name too.
        symbols = re.findall(
            r"(?:[≤≦<]=? ?|부터 )([A-Za-z]\w*)(?![\w\[.!^]|의)(?! ?[,≤≦<])|([A-Za-z]\w*) ?[개명]? ?(?:이하|미만|까지)",
            sentence.stated,
        )
        numbers = wording.numbers_in(sentence.stated)
        return (
            self._language == sections.KOREAN
            and bool(numbers)
            and declared.issuperset(numbers)
            and all(wording.has_word(text, a or b) for a, b in symbols)
        )
