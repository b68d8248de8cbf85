"""Puts the steps together: sentences, the parts that they describe, a layout that fits, and its conditions."""

import re
from collections.abc import Iterator
from itertools import islice

from judge.statements.stdin.formats import InputFormat, Unreadable
from judge.statements.stdin.page import Page
from judge.statements.stdin.parameters import require_printable
from judge.statements.stdin.prose import fitting, meanings, phrases
from judge.statements.stdin.prose.layout import Describer
from judge.statements.stdin.prose.reading import Reading

_MOST_FITS = 3
_SAYS_THERE_IS_ONE = r"exist|there (?:is|are|will)|possible|at least|unique|input|divisible|integer"
# The rest of a story tells of the task, with much that it only asks the reader to assume.
_GIVES = r"(?i)^(?!.*(?:\bassum|guarant))(?:.*\b(?:you are given|you have|given an?)\b|.*\b(?:un)?directed\b)"
_GUARANTEES = (
    r"(?i)(?:\bis (?:also )?|^)guaranteed\b"
    r"|\b(?:inputs?|tests?|data|cases) (?:is|are) (?:generated|chosen) (?:in such|such|so that)"
)
_THE_ANSWER = r"It is guaranteed,? that (?:the |an? )?(?:\w+ )?(?:answer|solution)(?: to the problem)?"
_IS_ALWAYS_WHOLE = rf"{_THE_ANSWER} (?:is always|will always be) (?:an |the )?integer"
_EXISTS = rf"{_THE_ANSWER} (?:always )?exists"
_OF_THE_OUTPUT = r"(?i)\b(?:print|output|your (?:answer|program|solution))\b"


def formats(statement: Page) -> Iterator[InputFormat]:
    """Yields nothing if no sentence describes a line. Raises Unreadable."""
    sentences = phrases.sentences_in([*statement.input, *statement.constraints])
    told = phrases.sentences_in(statement.story)
    story = "\n".join(sentence.quoted for sentence in told)
    given = "\n".join(sentence.quoted for sentence in told if re.search(_GIVES, sentence.text))
    on_answers = [one for one in phrases.sentences_in(statement.output) if re.search(_SAYS_THERE_IS_ONE, one.text)]
    elsewhere = [one._replace(asides=()) for one in (*told, *on_answers) if _is_a_guarantee(one.text)]
    parts = list(Describer(sentences).parts())
    if not parts or not statement.examples:
        return
    if phrases.is_too_long([*statement.input, *statement.constraints]):
        raise Unreadable("its description is too long")
    for fit in islice(fitting.fits(parts, sentences, statement.examples), _MOST_FITS):
        require_printable(fit.layout)
        # A setter who meant these to restrict would have put them under Input.
        implied = [one.text for one in elsewhere if re.fullmatch(_IS_ALWAYS_WHOLE, one.text)]
        implied += [one.text for one in on_answers if re.fullmatch(_EXISTS, one.text) and _is_one_number(fit)]
        others = [one for one in elsewhere if one.text not in implied]
        layout = meanings.with_conditions(Reading(fit, [*sentences, *others], story))
        yield layout._replace(story=given, promises=implied)


def _is_one_number(fit: fitting.Fit) -> bool:
    """Where there are several values, "the answer exists" often relates them."""
    value, *others = (value for row in fit.layout.rows for value in row.values)
    seen = [test[value.name] for test in fit.tests]
    return not others and not value.kind and all(isinstance(token, str) and token.isdecimal() for token in seen)


def _is_a_guarantee(text: str) -> bool:
    return bool(re.search(_GUARANTEES, text)) and not re.search(_OF_THE_OUTPUT, text)
