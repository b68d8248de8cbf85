"""Keeps the rules that a statement hints at, and leaves as caveats only what may still forbid an input."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from judge.bounds.rules import Rule
from judge.model.signature import Shape
from judge.statements.constraints import sections
from judge.statements.learning import cues, wording
from judge.statements.learning.finders import repetition
from judge.statements.learning.properties import Properties
from judge.statements.learning.restrictions import Restrictions, may_promise

# Few random inputs meet such a constraint, so a rule builds them even where the line was read.
_HARD_TO_DRAW = (cues.UNEQUAL, cues.MULTIPLE, cues.AS_MANY, cues.TOTAL, cues.CONTAINS, cues.DISTINCT)


class Reading(NamedTuple):
    """What the grammar made of a statement."""

    parameters: Mapping[str, Shape]
    declared: Mapping[str, str]
    constraints: Sequence[str]
    unread: Sequence[str]
    promises: Sequence[str]
    guesses: Sequence[str]


class Learned(NamedTuple):
    rules: tuple[Rule, ...]
    unread: tuple[str, ...]
    promises: tuple[str, ...]


def learn(statement: sections.Sections, reading: Reading, examples: Sequence[dict[str, Any]]) -> Learned:
    listed = wording.sentences_of(statement.lines, reading.parameters)
    promised = wording.sentences_of([sections.Line(text, 0) for text in reading.promises], reading.parameters)
    unread = [sentence for sentence in listed if sentence.line in reading.unread]
    properties = Properties(reading.parameters, examples)
    whole = "\n".join([statement.description, *(line.text for line in statement.lines)])
    # Korean statements leave much to the story, even where every constraint was read.
    has_doubts = bool(unread or promised or reading.guesses) or statement.language == sections.KOREAN
    properties.keep_evident(whole, has_doubts=has_doubts)
    if statement.language == sections.KOREAN:
        properties.keep(repetition.keys(properties))
    answered = {sentence: properties.keep_for(sentence) for sentence in unread}
    for sentence in promised:
        is_a_task = (
            statement.language == sections.KOREAN and sentence.has("return|리턴|반환") and not sentence.has("주어")
        )
        given = sentence._replace(text=sentence.text.partition("주어질 때")[0])
        answered[sentence] = set() if is_a_task or not _may_hint(given, statement) else properties.keep_for(given)
    for sentence in listed:  # Bounds cannot speak of a diagonal, even where the grammar reads the line.
        properties.keep_for(sentence, [cues.MATRIX])
    for sentence in listed if reading.constraints else ():
        if any(
            wording.has_word(text, name)
            for text in reading.constraints
            for name in sentence.topic or reading.parameters
        ):
            properties.keep_for(sentence, _HARD_TO_DRAW if sentence.topic else _HARD_TO_DRAW[:3])

    held = [*reading.constraints, *map(str, properties.rules)]
    declared = {
        name: " ".join([text, *(one for one in held if wording.has_word(one, name))])
        for name, text in reading.declared.items()
    }
    restrictions = Restrictions(statement.language, declared, reading.guesses)
    examined = {sentence.line for sentence in (*unread, *promised) if sentence.line.rstrip(".").endswith(sentence.text)}
    open_lines = {one.line for one in unread if restrictions.is_in_a_line(one, answered[one])}
    open_lines |= {one.line for one in promised if restrictions.is_in_a_promise(one, answered[one])}

    def left(lines: Sequence[str]) -> tuple[str, ...]:
        return tuple(line for line in dict.fromkeys(lines) if line in open_lines or line not in examined)

    in_doubt = {*left(reading.unread), *left(reading.promises)}
    properties.keep_in_doubt([one for one in (*unread, *promised) if one.line in in_doubt], whole)
    rules = sorted(properties.rules, key=lambda rule: rule.name == "in-turn")  # It depends on the final order.
    return Learned(tuple(rules), left(reading.unread), left(reading.promises))


def for_a_constructor(
    lines: Sequence[str], parameters: Mapping[str, Shape], examples: Sequence[dict[str, Any]]
) -> list[Rule]:
    """Returns the rules that these open lines hint at. A line that names no parameter may be about the methods."""
    properties = Properties(parameters, examples)
    for sentence in wording.sentences_of([sections.Line(text, 0) for text in lines], parameters):
        if sentence.named:
            properties.keep_for(sentence)
    return properties.rules


def _may_hint(sentence: wording.Sentence, statement: sections.Sections) -> bool:
    """A description mostly tells of the task, whose words must not narrow the search."""
    return may_promise(sentence, statement.language) or (
        statement.language == sections.KOREAN and (bool(sentence.named) or sentence.has("정렬(된|되어)|트리"))
    )
