"""Finds the sentences that say what a line holds, and lists the rows that each may mean."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.statements.stdin import notation
from judge.statements.stdin.formats import ANY_NUMBER, TEXT, WORD, Row, Value
from judge.statements.stdin.notation import COMPARATOR, SUBSCRIPT, VARIABLE
from judge.statements.stdin.prose.phrases import ADJECTIVES, ASIDE, CHARACTERS, FORMULA, Sentence, without_quoted

_ORDINAL = (
    r"(?:first|second|third|fourth|fifth|sixth|last|final|next|following|only|single|one|sole|same|\d(?:st|nd|rd|-?th))"
)
_ONE_LINE = (
    rf"\b{_ORDINAL}(?: input| output)? line\b|\b(?:second|third) one\b|^the (?:first|second|third) (?=contains)"
    r"|(?:(?<=of )|(?<=with )|(?<=is )|(?<=contains ))a line\b"
)
_MANY_LINES = rf"(?P<times>{FORMULA}) (?:(?:more|subsequent|following|next|separate|input|non-empty) )?(?:lines|rows)\b"
_EACH_LINE = (
    r"\b(?:each|every|[ijk]-th)(?: of)?(?: the| these| those| such)?(?: next| following| subsequent)? "
    r"(?:lines?|rows?)\b"
    r"|\b(?:each|[ijk]-th)(?: one)? of (?:them|these|those|which)\b|, each\b|\b[ijk]-th (?:one )?(?=contains)"
    r"|^(?:each|the [ijk]-th) (?:\w+ ){1,3}"
    r"(?:is (?:described|given|represented|denoted)|consists|contains|starts|begins)"
)
_A_TEST = (
    r"^(?:each|every|a|the) (?:test(?: case)?|query|case|set)(?: description)? (?:contains|consists|is|starts|begins)\b"
)
_NO_LINE = (
    r"^(?:the )?input(?: data| files?)? (?:will )?(?:contains?|consists?|is|has)\b|^you(?: are given|'ve got| have)"
    rf"|{_A_TEST}"
    r"|^(?:then|next|after that|finally),? (?:follows?|there|go|come)|^the (?:first|second) (?:number|integer)\b"
    rf"|^the (?:following|next)(?= {FORMULA} (?:numbers|integers))"
)
_ANY_MARK = rf"(?i){_MANY_LINES}|(?P<each>{_EACH_LINE})|(?P<one>{_ONE_LINE})|{_NO_LINE}"
_NEXT_LINE = rf"(?i)(?:[,;] (?:and |while )?| and )(?=(?:in |on )?the (?!only){_ORDINAL}(?: line| one| contains| —))"
_OF_THE_INPUT = r"(?i) (?:of|in|for) (?:the |each |a |every )?(?:input(?: data| file)?|test(?: case)?|query)s?\b"
_HOLDS = (
    r"(?i)\b(?:contain|consist|ha(?:s|ve)\b|is\b|are\b|follow|give|describ|represent|show|hold|includ|start|got\b)|—"
)
_NUMBERS = r"(?:integers?|numbers?(?! of)|values|elements|digits?)\b"
_STRINGS = r"(?:strings?|words?|line (?=[a-z]\b)|names?|text|(?:bracket|binary) sequence)\b"
_NOUN = (
    rf"(?:(?<!string )(?<!word )(?P<count>{FORMULA}) {ADJECTIVES})?"
    rf"\b(?:{CHARACTERS}|(?P<numbers>{_NUMBERS})|{_STRINGS})"
)
_NAME = rf"(?<![\w'|^{{-])[A-Za-z]+(?:{SUBSCRIPT})?(?![\w'|}}]|-th)"
_RUN = (
    rf"(?<![A-Za-z])(?P<name>[A-Za-z]+)(?P<start>{SUBSCRIPT})(?:[ ,<=>]{{0,4}}(?P=name){SUBSCRIPT}){{0,5}}"
    rf"[ ,<=>]{{0,4}}\.\.\.(?:[ ,<=>]{{0,4}}(?P=name)(?P<end>{SUBSCRIPT})){{1,3}}"
)
_DESCRIPTION = r" — |, the |,? (?:where|which|denot\w+|represent\w+|describ\w+|indicat\w+|showing|meaning|saying)\b"
_NO_NAME = r"hh|mm|ss|min|max|sum|abs|floor|ceil|is|are|for|if|and|or|all|the|that"
_LISTED_NAMES = r"(?<![\w'])[A-Za-z](?:_\w)?(?:, [A-Za-z]{1,3}(?:_\w)?)+(?:,|,? and) $"  # as in "n, k, nl, "
_SAME_AGAIN = r"(?i)\b(?:same|similar) (?:format|way|manner|form)\b|\bsimilarly\b"
_OF_THE_STRINGS = r"(?:The|All|All the|These) (?:given )?(?:strings|words) (?:consist|contain|have)\b"
_MOST_TOKENS = 6  # on a line of which the prose says nothing that is understood


class Part(NamedTuple):
    """A part of the input is what one clause describes."""

    sentence: int  # its position
    choices: list[tuple[Row, ...]]  # the likeliest first
    may_continue_a_line: bool
    is_vague: bool  # The clause names no number or string, as with "the second line describes the board".


class Describer:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        chains = " ; ".join(aside for sentence in sentences for aside in sentence.asides)
        compared = rf"{COMPARATOR} \|?([A-Za-z]+)|([A-Za-z]+)(?:{SUBSCRIPT})?\|?(?:,| {COMPARATOR})"
        words = (one or other for one, other in re.findall(compared, chains))
        self._long_names = {word for word in words if not re.fullmatch(_NO_NAME, word)}
        prose = re.sub(r"\ba (?=[a-z]{3})", "", " ".join(sentence.text for sentence in sentences))
        self._spelled = set(re.findall(r"(?<![\w'])[A-Za-z](?![A-Za-z])", f"{chains} {prose}"))
        self._taken: list[str] = []
        self._times = ""  # of lines that were announced, and not yet described
        self._parts: list[Part] = []
        self._is_provisional = False  # The last part has no names, and the next sentence may give them.
        self._last: list[Value] = []

    def parts(self) -> list[Part]:
        for position, sentence in enumerate(self._sentences):
            for clause in re.split(_NEXT_LINE, without_quoted(sentence.text)):
                if part := self._part(position, clause):
                    self._parts.append(part)
        if not self._parts and self._sentences and self._sentences[0].asides:  # "Two integers n and k (...)"
            return list(filter(None, [self._part(0, f"The only line: {without_quoted(self._sentences[0].text)}")]))
        return self._parts

    def _part(self, position: int, clause: str) -> Part | None:
        if self._times and not self._is_provisional and re.match(_OF_THE_STRINGS, clause):
            clause = "Each line contains a string"  # The lines were only announced.
        marks = list(re.finditer(_ANY_MARK, clause))
        if not marks or re.match(r"(?i)if\b|it is guaranteed|note\b|please\b", clause):
            return None
        times = next((mark["times"] for mark in marks if mark["times"] not in (None, "1")), "")
        is_one_line = any(mark["one"] for mark in marks) and not times
        is_of_each = any(mark["each"] for mark in marks)
        text = re.sub(_OF_THE_INPUT, "", re.sub(_ANY_MARK, " ", clause))
        if is_of_each and not (times or self._times or len(marks) > 1 or re.match(_A_TEST, clause, re.IGNORECASE)):
            return None
        times, announced = times or (self._times if is_of_each else ""), self._times
        readings = self._readings(text, self._sentences[position], is_repeated=bool(times))
        is_vague = not readings
        if is_vague and (times or not is_one_line or not re.search(_HOLDS, text)):
            self._times = times or announced
            return None
        if is_vague:
            readings = self._vague_readings(text)
        is_named = any(re.search(rf"\b{value.name}(?![a-z]| [a-z]{{3}})", clause) for value in readings[0])
        if self._is_provisional and is_of_each and times == announced:
            if not is_named:
                return None
            self._parts.pop()
        self._is_provisional = bool(times) and not is_named
        self._times, announced = (times, "") if self._is_provisional else ("", announced)
        self._last = readings[0]
        self._taken += [value.name for value in readings[0]]
        choices = [rows for values in readings for rows in _as_rows(values, times)]
        if times == "2" and not is_named and [value.kind for value in readings[0]] == [WORD]:
            pair = (readings[0][0], readings[0][0]._replace(name=self._invented("stuvw")))
            choices.insert(0, tuple(Row((value,)) for value in pair))  # Conditions can then relate the two.
        if announced and not times and not re.search(r"(?i)\b(?:first|second|third) line", clause):
            choices += [(Row(tuple(readings[0]), announced),)]
        choices += [()] * (is_vague or not is_named or not is_one_line)
        return Part(position, list(dict.fromkeys(choices)), not is_one_line or "same line" in clause, is_vague)

    def _vague_readings(self, text: str) -> list[list[Value]]:
        name = self._invented("stuvw")
        if re.search(_SAME_AGAIN, text) and len(self._last) == 1:
            return [[self._last[0]._replace(name=name)]]
        return [
            [Value(name)],
            *([Value(name, str(count))] for count in range(2, _MOST_TOKENS)),
            [Value(name, kind=TEXT)],
        ]

    def _readings(self, text: str, sentence: Sentence, *, is_repeated: bool) -> list[list[Value]]:
        nouns = [noun for noun in re.finditer(_NOUN, text) if not re.search(r"(?i)number of $", text[: noun.start()])]
        described = re.search(_DESCRIPTION, text[nouns[0].end() :] if nouns else text)
        end = described.start() + (nouns[0].end() if nouns else 0) if described else len(text)
        count = next((noun["count"] for noun in nouns if noun["count"] not in (None, "a", "A")), "")
        named = list(self._names_in(text, nouns, is_repeated=is_repeated))
        if not named:
            inside = (self._names_in(aside, [], is_repeated=is_repeated) for aside in sentence.asides)
            named = [(0, value) for own in inside for _, value in own if not self._is_a_length(value.name, text)]
        values = list({value.name: value for _, value in named}.values())
        if not values:
            before = text[: nouns[0].start()].replace("represents", "") if nouns else ""
            is_in_a_description = re.search(_DESCRIPTION, before) and not re.search(
                r"line consists of [a-z ]*$", before
            )
            if not nouns or (is_in_a_description and is_repeated and not count):
                return []
            first = next((noun for noun in nouns if noun["count"] == count), nouns[0])
            values = [Value(self._invented("abcde" if first["numbers"] else "stuvw"), ANY_NUMBER * (count != "1"))]
            if not count and nouns[0][0].endswith("s") and first["numbers"] and not self._taken:
                return []
            if not count and not nouns[0][0].endswith("s"):
                values = [values[0]._replace(items="")]
            named = [(first.end(), values[0])]
        early = list({value.name: value for at, value in named if at <= end}.values())
        is_few = count.isdecimal() and len(count) < 3
        counted = values[: int(count)] if is_few else values[:1]
        lists = [counted, early, values] if is_few and len(early) <= int(count) else [early, values, counted]
        places = {value.name: at for at, value in reversed(named)}
        readings = []
        for own in filter(None, lists):
            kinds = [_with_a_kind(value, places[value.name], nouns, self._counts(), len(own)) for value in own]
            readings += [[one[min(turn, len(one) - 1)] for one in kinds] for turn in range(max(map(len, kinds)))]
        return readings

    def _names_in(self, text: str, nouns: list[re.Match[str]], *, is_repeated: bool) -> Iterator[tuple[int, Value]]:
        """Yields each name that is new, with its place. A list whose length is not in its name counts ANY_NUMBER."""
        for found in re.finditer(rf"{_RUN}|{_NAME}", text.replace("|", " ") if not nouns else text):
            if found["name"]:
                value = _run_of(found)
            else:
                letters, subscript = re.fullmatch(VARIABLE, found[0]).groups("")  # type: ignore[union-attr]
                if not subscript and not self._is_a_name(letters, text[: found.start()], text[found.end() :]):
                    continue
                indexes = "".join(notation.indexes_in(subscript))
                runs = re.fullmatch(r"[ijk]{1,2}", indexes) is not None
                is_a_list = runs and len(indexes) > is_repeated
                value = Value(letters if runs else notation.identifier(found[0]), ANY_NUMBER * is_a_list)
            is_a_count = any(noun.start("count") <= found.start() < noun.end("count") for noun in nouns)
            is_known = value.name in self._taken or (not found["name"] and found[0].partition("_")[0] in self._lists())
            if not is_known and not is_a_count and not self._is_a_length(value.name, text):
                yield found.start(), value

    def _lists(self) -> list[str]:
        return [value.name for value in self._last if value.items]

    def _counts(self) -> list[str]:
        return self._taken[:2]

    def _is_a_name(self, word: str, before: str, after: str) -> bool:
        if len(word) > 1:
            is_listed = re.search(_LISTED_NAMES, before) and re.match(rf"$|[,:;]| (?:{ASIDE}|—|and\b)", after)
            return word in self._long_names or bool(is_listed and len(word) < 4 and not re.fullmatch(_NO_NAME, word))
        if word.isupper() and re.search(r"\b(?:of (?:the )?point|(?:capital|uppercase) letter) $", before):
            return False  # It names something in the story.
        if word in "aAI":
            return (
                re.match(rf"$|[,:;)]| ?(?:{ASIDE}|—|{COMPARATOR}|(?:and|is|of|consisting|which)\b)", after) is not None
            )
        return word not in "ij" or (
            re.search(r"(?:,|and|integers?) $", before) is not None and word in self._long_names
        )

    @staticmethod
    def _is_a_length(name: str, text: str) -> bool:
        told = rf"\b(?:string|word)\b[^—]*\blength {name}\b|\b{name} (?:{ASIDE} )?{ADJECTIVES}{CHARACTERS}"
        return re.search(told, text) is not None and not re.search(
            rf"(?:string|word|line|integer|number) {name}\b", text
        )

    def _invented(self, usual: str) -> str:
        free = (name for name in (*usual, *"fghpqrxyz") if name not in self._taken and name not in self._spelled)
        return next(free, f"line{len(self._taken)}")


def _run_of(found: re.Match[str]) -> Value:
    """Reads `a_1, a_2, ..., a_n`."""
    start, end = (notation.indexes_in(found[side]) or [""] for side in ("start", "end"))
    if len(start) == 1 and re.fullmatch(r"[ijk]\d", start[0]):
        start, end = [start[0][1:]], [end[0][1:]]
    first = int(start[-1] != "0")
    count = end[-1] if first else end[-1][:-2] if end[-1].endswith("-1") else f"{end[-1]}+1"
    if re.fullmatch(r"\d{1,3}", start[-1]) and int(start[-1]) > 1:
        first, count = int(start[-1]), f"{count}-{int(start[-1]) - 1}"
    return Value(found["name"], count, first=first)


def _with_a_kind(value: Value, place: int, nouns: list[re.Match[str]], numbers: list[str], others: int) -> list[Value]:
    """Returns what a value may be, by the nearest noun before its name."""
    before = [noun for noun in nouns if noun.start() <= place] or nouns[:1]
    noun = before[-1] if before else None
    counted = next((one["count"] for one in (*reversed(before), *nouns) if one["count"] not in (None, "a", "A")), "")
    is_alone_of_many = others == 1 and counted not in ("", "1") and not value.items
    counts = [value.items]
    if value.items == ANY_NUMBER:
        counts = [counted] if counted else numbers
    elif value.items and counted and not counted.isdecimal():
        counts = [counted, value.items]
    elif is_alone_of_many:
        counts = [counted, ""]
    listed = [value._replace(items=count) for count in counts] or [value._replace(items="")]
    if not noun or noun["numbers"]:
        return listed + [value._replace(items="", kind=WORD)] * bool(noun and noun[0].endswith("digits"))
    whole = value._replace(items="", kind=WORD, first=1)
    as_words = [one._replace(kind=WORD) for one in listed]
    if noun[0].endswith(("digit", "digits")):
        return [*listed, whole] if noun[0].endswith("digit") else [whole, *listed]
    return [whole, *as_words, *[whole._replace(kind=TEXT)] * (others == 1)]


def _as_rows(values: list[Value], times: str) -> Iterator[tuple[Row, ...]]:
    yield (Row(tuple(values), times),)
    if times.isdecimal() and len(times) == 1 and (lines := int(times)) and len(values) % lines == 0:
        each = len(values) // lines
        yield tuple(Row(tuple(values[at : at + each])) for at in range(0, len(values), each))
    elif not times and len(values) > 1:
        yield tuple(Row((value,)) for value in values)
    if len(values) == 1 and values[0].items and not times:
        yield (Row((values[0]._replace(items=""),), values[0].items),)
    if times.isdecimal() or not times:
        yield (Row(tuple(values)),)
