"""Reads what the prose before the examples says of inputs: names for their parts, and promises."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from judge.model.signature import Shape
from judge.statements.constraints import clauses, facts, phrases, sections
from judge.statements.constraints.facts import Columns, Comparison, Distinct, Fact, Permutation, Reference, Sorted
from judge.statements.constraints.words import IDENTIFIER

_MOST_SENTENCES, _LONGEST_SENTENCE = 100, 600
_COLUMNS = rf"({IDENTIFIER})(?:\[\w\])* ?(?:=+|is|is of the form) ?[\[(]({IDENTIFIER}(?:, ?{IDENTIFIER})+)[\])]"
_DIMENSIONS = rf"(?<![A-Za-z0-9_])({IDENTIFIER})(?: [x×*] |[×*])({IDENTIFIER})"
_LENGTH = (
    r"\b(?:(?:length|size)(?: of| is)?|of|containing|with) ([a-zA-Z])\b(?! ?[-+*x×]\W)|\b([nm]) (?:nodes|elements)"
)
_INTRODUCED = rf"({IDENTIFIER})\)? ?(?:[와과이가을를은는](?![가-힣])|,|(?<= )|$)"
_TWO_LENGTHS = r"\b(?:length|size)s? ([a-z]) and ([a-z]),? respectively"
_LENGTH_KOREAN = r"(?<![A-Za-z])([A-Za-z]) ?(?:개|명)|길이가? ([A-Za-z]) ?인"
_GIVES_KOREAN = r"^(?!.*예를 ?들어).*(주어|매개 ?변수|입력)"
_NOT_OF_THE_INPUT_KOREAN = r"예를 ?들어|return|리턴|반환"
_GIVES = r"(?i)\b(given|you have|there (is|are|exists?)|guarantee\w*|assume|where|represent\w*|consider)\b"
_TASK = (
    r"(?i)\b(return|find|determine|count|your task|you (need|want|can|must|have to|should)|check|we (call|define))\b"
)
# Each is a promise, unless the bounds come to hold it.
_QUALITIES = {
    "sorted": r"(?i)\b(sorted|non-?decreasing|ascending|increasing)\b",
    "distinct": r"(?i)\b(distinct|unique|uniquely|strictly)\b",
    "permutation": r"(?i)\bpermutations?\b",
    "search": r"(?i)\bbinary search trees?\b|\bBSTs?\b",
    "tree": r"(?i)(?<!binary )(?<!search )\btree\b(?=.*\b(nodes|vertices|edges)\b)",
    "connected": r"(?i)\bconnected,? (\w+,? ){0,2}graph|\bgraph is connected",
    "dag": r"(?i)\bacyclic\b|\bDAG\b",
}
_IS_A_PERMUTATION = r"(?i)(?!.*\b(?:if|whether|return)\b)(.{1,40}) is (?:a|some) permutation of\b"
_PROMISES = {
    sections.ENGLISH: r"(?i)\bguarantee|\bassume\b|\bgenerated (such|so|in)\b",
    sections.KOREAN: (
        r"항상|보장|가정합|주어지지 않|만 (입력으로 )?주어|중복되지|중복 ?없|서로 다른|정렬(된|되어)"
        r"|(형식|형태|꼴)(으로|로|의|입)"
    ),
}
_PROMISES_OF_WHAT_IS_GIVEN = (
    r"(?i)\b(valid|well-formed|non-?overlapping|disjoint|rotated|descending|non-?increasing"
    r"|no (two|duplicates?|cycles?)|exactly (one|once|two|twice)|at most one|(complete|perfect|full) binary"
    r"|mountain|format|formatted|in the form"
    r"|of the form|represents? an? (\w+ )?(number|integer|expression|time|date)|sentences?|parent of)\b"
)


class Hints(NamedTuple):
    """Hints help to read the constraints, but are not constraints themselves."""

    facts: list[Fact]
    explained: list[tuple[Reference, str]]  # each place with a phrase that it stands for
    description: str


class Promise(NamedTuple):
    sentence: str
    ways: list[list[Fact]]  # to say it as bounds; it is kept if the examples agree with any one


def _sentences_in(description: str) -> list[str]:
    return [sentence[:_LONGEST_SENTENCE] for sentence in sections.sentences_in(description)[:_MOST_SENTENCES]]


def _definitions(description: str, parameters: Collection[str]) -> Iterator[Fact]:
    for sentence in _sentences_in(description):
        for found in re.finditer(_COLUMNS, sentence):
            yield Columns(Reference(found[1]), tuple(re.findall(IDENTIFIER, found[2])))
        named = _named_in(sentence, parameters)
        for name in re.findall(rf"\bbinary string ({IDENTIFIER})", sentence):
            yield from [facts.MadeOf(Reference(name), ("0", "1"))] if name in parameters else ()
        for found in re.finditer(_DIMENSIONS, sentence):
            grid = Reference(facts.GRID)
            for subject in [*map(Reference, named), grid]:
                yield Comparison(subject.items.length, "==", Reference(found[2]))
                yield Comparison(subject.length, "==", Reference(found[1]))
        if re.search("길이가 (서로 )?같은|같은 길이", sentence):
            yield from _equally_long(named)
        if not re.search(_GIVES, sentence) or re.search(_DIMENSIONS, sentence):
            continue
        if len(named) == 2 and (lengths := re.search(_TWO_LENGTHS, sentence)):
            for name, symbol in zip(named, lengths.groups(), strict=True):
                yield Comparison(Reference(name).length, "==", Reference(symbol))
            continue
        start = 0
        for found in re.finditer(_LENGTH, sentence):
            for name in _named_in(sentence[start : found.start()], parameters):
                if (symbol := found[1] or found[2]) not in ("a", "I"):
                    yield Comparison(Reference(name).length, "==", Reference(symbol))
            start = found.end()
        if re.search(r"\b(same|equal) (length|size)", sentence):
            yield from _equally_long(named)


def with_the_names_of(parameters: Mapping[str, Shape], statement: sections.Sections) -> sections.Sections:
    """Renames the one list that the constraints call by another name than the examples do."""
    listed = "\n".join(line.text for line in statement.lines)
    strangers = set(re.findall(rf"(?<![\w.\]])({IDENTIFIER})\.length", listed)) - set(parameters)
    unnamed = [name for name, shape in parameters.items() if shape.is_sized and not _named_in(listed, [name])]
    if len(strangers) != 1 or len(unnamed) != 1:
        return statement
    (stranger,) = strangers
    if f"{stranger}[i]" not in listed:
        return statement
    renamed = partial(re.sub, rf"\b{stranger}\b", unnamed[0])
    lines = [line._replace(text=renamed(line.text)) for line in statement.lines]
    return statement._replace(description=renamed(statement.description), lines=lines)


def hints_in(statement: sections.Sections, parameters: Mapping[str, Shape]) -> Hints:
    """Collects hints. Some will be wrong, and the examples tell which."""
    sized = [name for name, shape in parameters.items() if shape.is_sized]
    found = Hints(list(_definitions(statement.description, sized)), [], statement.description)
    if statement.language == sections.KOREAN:
        giving = [sentence for sentence in _sentences_in(statement.description) if re.search(_GIVES_KOREAN, sentence)]
        listed = _sentences_in("\n".join(line.text for line in statement.lines))
        found.explained.extend(_introductions(giving + listed, parameters))
        for place, text in found.explained:
            if columns := clauses.columns_in(text):
                found.facts.append(Columns(place, columns))
            if place.name in sized and (length := re.search(_LENGTH_KOREAN, text)):
                found.facts.append(Comparison(place.length, "==", Reference(length[1] or length[2])))
        found.facts.extend(_rows_in(_sentences_in(statement.description), sized))
        found.facts.extend(_rows_in(listed, sized))
    return found


def _rows_in(sentences: list[str], parameters: Collection[str]) -> Iterator[Fact]:
    """Finds rows such as `[from, to]`.

    A row belongs to the lists that its sentence names, or else the sentence before.
    """
    named_before: list[str] = []
    for sentence in sentences:
        named = _named_in(sentence, parameters)
        if (columns := clauses.columns_in(sentence)) and not re.search(_NOT_OF_THE_INPUT_KOREAN, sentence):
            is_ambiguous = len(named) > 1 or (not named and not re.search("[두각] 배열", sentence))
            for name in () if is_ambiguous else named or named_before:
                yield Columns(Reference(name), columns)
        named_before = named


def _introductions(sentences: list[str], parameters: Collection[str]) -> Iterator[tuple[Reference, str]]:
    """The words before a name say what it stands for. A name with none shares those of the one before."""
    for sentence in sentences:
        start, text = 0, ""
        for found in re.finditer(_INTRODUCED, sentence):
            before = re.split("때,? |주어지[고며],? |[≤≦<=]", sentence[start : found.start()])[-1].strip(" ,(")
            if found[1] in parameters or (len(found[1]) == 1 and phrases.of(before).is_a_count):
                start, text = found.end(), before or text
                if text:
                    yield Reference(found[1]), text


def _equally_long(names: list[str]) -> Iterator[Fact]:
    for name in names[1:]:
        yield Comparison(Reference(name).length, "==", Reference(names[0]).length)


def promises(description: str, language: str, parameters: Collection[str]) -> Iterator[Promise]:
    for sentence in _sentences_in(description):
        given = re.split(_TASK, sentence, maxsplit=1)[0] if re.search(_GIVES, sentence) else ""
        if re.search(_PROMISES[language], sentence) or re.search(_PROMISES_OF_WHAT_IS_GIVEN, given):
            yield Promise(sentence, [])
        if not given and (said := re.match(_IS_A_PERMUTATION, sentence)) and (named := _named_in(said[1], parameters)):
            yield Promise(sentence, [[Permutation(Reference(named[0]))]])
        subjects = [Reference(name) for name in _named_in(given, parameters)]
        for quality, pattern in _QUALITIES.items():
            if re.search(pattern, given):
                yield Promise(sentence, _ways_to_say(quality, subjects))


def _ways_to_say(quality: str, subjects: list[Reference]) -> list[list[Fact]]:
    if quality == "search":
        return [[Sorted(Reference(facts.TREE)), Distinct(Reference(facts.TREE))]]
    if quality in ("tree", "connected", "dag"):
        return [[facts.GraphIs(Reference(facts.EDGES), quality)]]
    kinds: dict[str, type[Sorted | Distinct | Permutation]] = {
        "sorted": Sorted,
        "distinct": Distinct,
        "permutation": Permutation,
    }
    return [[kinds[quality](subject)] for subject in subjects or [Reference(facts.LIST)]]


def _named_in(text: str, parameters: Collection[str]) -> list[str]:
    return [word for word in dict.fromkeys(re.findall(IDENTIFIER, text)) if word in parameters]
