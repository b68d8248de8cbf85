"""Cuts a contest statement into its sections, in plain notation."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.statements.example_text import Line
from judge.statements.stdin import copying, notation

_MOST_LINES = 5000
_ENGLISH = {
    "story": r"Problem Statement|Statement|Problem|Description|Legend",
    "input": r"Inputs?(?: (?:[Ff]ormat|[Ss]pecification|[Dd]ata))?|INPUT",
    "constraints": r"(?:Input )?[Cc]onstraints?|Limits|CONSTRAINTS",
    "output": r"Outputs?(?: (?:[Ff]ormat|[Ss]pecification|[Dd]ata))?|OUTPUT",
    "": r"Notes?|Examples?|Samples?|Scoring|Sub(?:task|score)s?|Partial (?i:scores?|points?)|Hints?|Interaction",
}
_JAPANESE = {
    "story": "問題文?",
    "input": "入力(?:形式)?",
    "constraints": "制約",
    "output": "出力(?:形式)?",
    "": "部分点|注記|注意",
}
_NAMES_A_FILE = r"standard (input|output)|stdin|stdout|\w+\.(txt|in|out)"
_SENTENCE_END = r"""(?:(?<=[\w)"'\]|])|(?<=[\w+][+#%]))(?<!\b[a-z]\.[a-z])\.\s+(?=[A-Z]|[a-z][_ ])|。"""


class Page(NamedTuple):
    """A line's number is its line in the file. The fences of code blocks are lines too."""

    story: list[Line]
    input: list[Line]
    constraints: list[Line]  # one for each item of the list
    output: list[Line]
    notes: list[str]  # on what had to be restored
    examples: Sequence[str] = ()  # their inputs


def of(lines: Sequence[Line], *, is_copied: bool) -> Page:
    """`lines` are those outside the examples. A page in two languages is read in English."""
    kept = list(lines[:_MOST_LINES])
    if is_copied:
        kept = _without_markup(kept)
        kept = copying.rejoined(
            kept, lambda text: _heading(text, _ENGLISH | {"+": "|".join(_JAPANESE.values())}) != "?"
        )
    filled = [line for line in kept if not line.is_blank]
    found = _sections(filled, _ENGLISH)
    if "input" not in found and "input" in (in_japanese := _sections(filled, _JAPANESE)):
        found = in_japanese
    listed = found.get("constraints", [])
    if all(re.match(r"\s*[-*•] ", line.text) for line in listed):
        found["constraints"] = [line._replace(text=line.text.lstrip()[2:]) for line in listed]
    story, given, listed, output = (
        [line._replace(text=text) for line in found.get(name, []) if (text := notation.plain(line.text))]
        for name in ("story", "input", "constraints", "output")
    )
    notes = []
    if is_copied and not any("$" in line.text or "\\le" in line.text for line in filled):
        restored, powers = copying.with_flattened_restored([*given, *listed])
        given, listed = restored[: len(given)], restored[len(given) :]
        notes = [f"copying drops superscripts, so {', '.join(powers)}"] if powers else []
    return Page(story, given, listed, output, notes)


def _without_markup(lines: list[Line]) -> list[Line]:
    """Markdown may have its title in HTML, and its block of variables as a quotation."""
    is_quoted = any(line.text.startswith("> $") for line in lines)
    markup = r"^<h(\d)\b.*</h\1>\s*$|<br ?/?>$" + "|^>(?: |$)" * is_quoted
    return [line._replace(text=re.sub(markup, "", line.text)) for line in lines]


def _heading(text: str, headings: dict[str, str]) -> str:
    """Returns the name of the section that the line heads, or a question mark."""
    title = text.strip("#*_-: \t") if len(text) < 60 else "?"
    return next((name for name, pattern in headings.items() if re.fullmatch(pattern, title)), "?")


def _sections(lines: list[Line], headings: dict[str, str]) -> dict[str, list[Line]]:
    """What comes before the first heading is the story, unless that has a heading of its own."""
    found: dict[str, list[Line]] = {}
    current = opening = list[Line]()
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        name = _heading(line.text, headings)
        if name == "?" or (after and re.fullmatch(_NAMES_A_FILE, after.text.strip())):
            current.append(line)
        else:
            current = []
            if not found.get(name):
                found[name] = current
    return {"story": opening} | found


def paragraphs(lines: Sequence[Line]) -> list[Line]:
    """Joins the lines of prose that break off within a sentence."""
    joined: list[Line] = []
    for line in lines:
        before = joined[-1].text if joined else "."
        if re.search(r"""[.:;!?。]["')]?$""", before[-2:]) and not re.match(r"[.,)]", line.text) or len(before) > 5000:
            joined.append(line)
        elif joined:
            gap = "" if re.match(r"[.,):;]|-th\b", line.text) or before.endswith("(") else " "
            joined[-1] = joined[-1]._replace(text=before + gap + line.text)
    return joined


def sentences(lines: Sequence[Line]) -> list[Line]:
    """Splits each line into its sentences, without their full stops. A dot that stands alone is a character."""
    parts = ((line, part.strip()) for line in lines for part in re.split(_SENTENCE_END, line.text))
    return [line._replace(text=re.sub(r"(?<=\S)[.;]$", "", part)) for line, part in parts if part]
