"""Finds the words by which an English statement asks for a construction, of which several may be right."""

import re
from collections.abc import Sequence
from itertools import takewhile

_THING = (
    r"(?:array|sequence|subsequence|subset|set|permutation|string|matrix|grid|table|graph|tree|path|route|order(?:ing)?"
    r"|arrangement|assignment|colou?ring|partition|distribution|schedule|way|pair|triple|example|integers|numbers)s?\b"
)
_STEPS = r"(?:operations?|moves?|swaps?|actions?|steps?|commands?)\b"
_CHOSEN = r"(?:chosen|selected|picked|taken|removed|deleted|swapped)\b"
_OF_CHOICES = (
    rf"\b(?:ind(?:ex|ices|exes)|positions?|numbers|elements|integers|vertices|edges)\b.{{0,40}}\b{_CHOSEN}"
    rf"|\b{_CHOSEN} (?:ind(?:ices|exes)|positions|numbers|elements|vertices|edges|{_THING})"
    r"|\b(?:ind(?:ices|exes)|positions|numbers) of\b.{0,50}\b(?:should|must|needs? to|ha(?:s|ve) to|you) "
    r"(?:be |will )?(?:choose|select|pick|take|remove|delete|swap|buy|use)"
    rf"|\b(?:sequence of|descriptions? of|list of|describ\w+|print|output) (?:the |your |these |an? |each )?"
    rf"(?:\S+-th |\S ?)?{_STEPS}|\b{_STEPS} themselves"
    r"|\b(?:not|n't) (?:have|need|required|necessary) to (?:minimi|maximi)[sz]e"
)
_OF_CONDITIONS = (
    r"\b(?:satisf\w+|meets?|meeting|fulfil\w+)\b.{0,40}\b(?:conditions?|requirements?|constraints|properties)"
    r"|\b(?:conditions?|requirements?)\b.{0,40}\b(?:must|should) (?:hold|be (?:met|satisfied))"
    rf"|{_THING}.{{0,60}}\b(?:such|so) that\b|\b(?:an?|one) (?:valid|suitable|possible|correct|optimal|good) {_THING}"
)
_ASKS_FOR_ONE = (
    r"\b(?:find|construct|build|create|restore|come up with|print|output) "
    rf"(?:such )?(?:an?|some|any) (?!single|line)(?:[\w-]+ ){{0,2}}{_THING}"
    r"|\b(?:rearrange|reorder|arrange|split|divide|partition|paint|colou?r|assign|fill)\b.{0,80}"
    r"\b(?:so that|such that|in such a way)\b"
)
_ONE_SUCH_NUMBER = r"\b(?:print|output) an? (?:positive )?(?:integer|number|index) (?:\S+ )?(?:such that|satisfying)"
# What is only counted, or asked about, is not printed.
_NOT_PRINTED = r"\b(?:if|whether|number of|how many|sum of)\b(?:(?!\bthen\b|\bfollowed\b|\bprint\b|\boutput\b)[^,;:—])*"
_BEST_VALUE = r"\b(?:m(?:in|ax)im(?:um|al)|smallest|largest|least|greatest)\b.*"
# AtCoder's explanations follow the section on the output, with no heading between them.
_EXPLAINS_AN_EXAMPLE = r"^(?:For|In) (?:the first|this) (?:test|case|example|sample)"
_SINGLES_ONE_OUT = (
    r"lexicographic|alphabetical|\buniquely\b|\b(?:answer|solution|it)\b[^.]{0,30}(?<!not )\bunique\b"
    r"|\b(?:exactly|only) one (?:such|possible|solution|answer|way|pair)"
)


def sentence_asking_for_one(sentences: Sequence[str], on_output: Sequence[str], outputs: Sequence[bytes]) -> str:
    """`on_output` are the sentences under the output's heading, and `outputs` are those of the examples."""
    if not on_output or re.search(_SINGLES_ONE_OUT, " ".join(sentences), re.IGNORECASE):
        return ""
    on_output = list(takewhile(lambda one: not re.search(_EXPLAINS_AN_EXAMPLE, one), on_output))
    spelled_out = " ".join(on_output).lower()
    lines = [line.strip() for output in outputs for line in output.decode(errors="replace").lower().splitlines()]
    free = [line for line in lines if line.lstrip("-").isdecimal() or line not in spelled_out]  # unlike "YES"
    has_structure = any(not re.fullmatch(r"-?[\d.]+", line) for line in free)
    has_several = has_structure or any(len(output.split()) > 1 for output in outputs)
    cues = [_ONE_SUCH_NUMBER, *[_OF_CHOICES] * has_several, *[_OF_CONDITIONS] * has_structure] if free else []
    searches = [(on_output, cue) for cue in cues] + [(sentences, _ASKS_FOR_ONE)] * has_structure
    unprinted = _NOT_PRINTED if has_structure else f"{_NOT_PRINTED}|{_BEST_VALUE}"
    found = (one for where, cue in searches for one in where if re.search(cue, re.sub(unprinted, "", one.lower())))
    return next(found, "")
