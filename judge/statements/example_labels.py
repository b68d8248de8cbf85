"""Finds the lines with which sites head an example's input and its output."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple

from judge.statements.example_text import COPY_BUTTON, Line, outside_fences


class Side(Enum):
    INPUT = auto()
    OUTPUT = auto()
    BOTH = auto()
    DIALOGUE = auto()


class Label(NamedTuple):
    line: Line
    side: Side
    number: str
    has_no_remarks: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.line.text.strip("#*_: \t").split())

    @property
    def is_markdown(self) -> bool:
        return self.line.text.startswith(("#", "**"))


# All are matched against a line in lower case, without its spaces and decoration.
_EXAMPLE = r"(?:sample|example|예제|예시|样例|樣例|例)"
_INPUT = r"(?:input|입력|入力|输入|輸入)"
_OUTPUT = r"(?:output|출력|出力|输出|輸出)"
_NUMBER = r"(?P<number>\d{0,4})"
_END = rf"(?:\(file[^)]*\))?(?:{COPY_BUTTON})*"
_NAMED = {
    Side.INPUT: rf"(?:{_EXAMPLE}{_INPUT}|{_INPUT}{_EXAMPLE}){_NUMBER}{_END}",
    Side.OUTPUT: rf"(?:{_EXAMPLE}{_OUTPUT}|{_OUTPUT}(?:for(?:the)?)?{_EXAMPLE}(?:input)?){_NUMBER}{_END}",
    Side.BOTH: rf"{_EXAMPLE}{_INPUT}{_NUMBER}{_END}{_EXAMPLE}{_OUTPUT}\d*{_END}",
    Side.DIALOGUE: rf"(?:read)?sampleinteraction{_NUMBER}(?:write)?",
}
_BARE = {Side.INPUT: rf"{_INPUT}{_NUMBER}{_END}", Side.OUTPUT: rf"{_OUTPUT}{_NUMBER}{_END}"}
_EXAMPLES_HEADING = rf"(?:{_EXAMPLE}s?|입출력예)\d*"
_DESCRIBES_AN_INPUT = r"(?i)\b(?:lines?|input)\b.{0,80}\b(?:contains?|consists?|given)\b"
_LONGEST = 120


def labels_in(lines: list[Line]) -> list[Label]:
    short = (line for line in outside_fences(lines) if len(line.text) <= _LONGEST)
    keyed = [(line, key) for line in short if (key := _key(line.text))]
    return _matching(keyed, _NAMED) or _bare_labels(keyed, lines)


def with_named_fences_labelled(lines: list[Line]) -> list[Line]:
    """Hydro names a code block `input1` or `output1`. Each gets a label, which has the number of the block's line."""
    if labels_in(lines):
        return lines
    labelled, seen = [], set()
    for line in lines:
        found = re.fullmatch(r"`{3,}(input|output)(\d{1,4})\s*", line.text)
        if found and found.groups() not in seen:  # A second one shows another right answer.
            seen.add(found.groups())
            labelled.append(line._replace(text=f"Sample {found[1].title()} {found[2]}"))
        labelled.append(line)
    return labelled


def lookalikes_in(lines: list[Line], labels: list[Label]) -> list[Line]:
    """Finds lines that name an example, but that hold more than a label does and are not sentences."""
    taken = {label.line for label in labels}
    short = (line for line in outside_fences(lines) if len(line.text) <= _LONGEST // 2 and line not in taken)
    named = (line for line in short if re.search(rf"{_EXAMPLE}(?:{_INPUT}|{_OUTPUT})\d", _key(line.text)))
    return [line for line in named if not line.text.rstrip().endswith((".", "。"))]


def _bare_labels(keyed: list[tuple[Line, str]], lines: list[Line]) -> list[Label]:
    """A lone "Input" also heads a part of the statement, so something else must show where the examples begin."""
    labels = _matching(keyed, _BARE)
    if not any(label.side is Side.OUTPUT for label in labels):
        return []
    headings = [line.number for line, key in keyed if re.fullmatch(_EXAMPLES_HEADING, key)]
    # The story may have such a heading too, before the section that describes the input.
    first = labels[0].line.number
    opening = next((line.text for line in lines[first:] if not line.is_blank), "")
    later = [number for number in headings if number > first] if re.search(_DESCRIBES_AN_INPUT, opening) else []
    heading = next(iter(later or headings), None)
    buttons = {line.number for line, key in keyed if re.search(f"(?:{COPY_BUTTON})$", key)}

    def has_button(label: Label) -> bool:
        return bool({label.line.number, label.line.number + 1} & buttons)

    if any(map(has_button, labels)):
        return [label._replace(has_no_remarks=not label.number) for label in labels if has_button(label)]
    if heading is not None:
        return [label for label in labels if label.line.number > heading]
    if numbered := [label for label in labels if label.number]:
        return numbered
    first_line, _ = keyed[0]
    after_it = keyed[1][0].text
    is_only_examples = labels[0].line == first_line and not (len(after_it.split()) > 3 and after_it.endswith("."))
    return labels if is_only_examples else []


def _matching(keyed: list[tuple[Line, str]], patterns: dict[Side, str]) -> list[Label]:
    found = ((line, side, re.fullmatch(pattern, key)) for line, key in keyed for side, pattern in patterns.items())
    return [Label(line, side, match["number"]) for line, side, match in found if match]


def _key(text: str) -> str:
    return re.sub(r"[\s#*_:\[\]<>【】\u200b\ufeff-]", "", unicodedata.normalize("NFKC", text)).lower()
