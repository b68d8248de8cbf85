"""Writing to a person's terminal, or to a pipe that stands in for it."""

import os
import re
import sys
from collections.abc import Sequence
from typing import TextIO

from rich.cells import cell_len, chop_cells

from judge.model.results import Verdict
from judge.report.text import inert, one_line

Span = str | tuple[str, str]  # text, or text and a rich style

VERDICT_STYLES = dict.fromkeys(Verdict, "bold red") | {
    Verdict.AC: "green",
    Verdict.SKIP: "dim",
    Verdict.JE: "bold magenta",
}
_LABEL_WIDTH = 8


class Screen:
    """Lines of styled spans. Most of rich is loaded only where there is colour to show."""

    def __init__(self, stream: TextIO | None = None) -> None:
        self._stream = stream or sys.stdout
        self.is_terminal = self._stream.isatty()
        columns = os.environ.get("COLUMNS", "")
        measured = os.get_terminal_size(self._stream.fileno()).columns if self.is_terminal else 0
        self.width = max(int(columns) if columns.isdecimal() else measured or 80, 40)
        self._console = None
        if (self.is_terminal or os.environ.get("FORCE_COLOR")) and not os.environ.get("NO_COLOR"):
            from rich.console import Console

            self._console = Console(file=self._stream, soft_wrap=True, highlight=False, markup=False, emoji=False)

    def line(self, *spans: Span) -> None:
        styled = [(span, "") if isinstance(span, str) else span for span in spans]
        text = "".join(text for text, _ in styled)
        if re.match(r"\s*::", text):  # A CI runner would take it for a command.
            self.line("|", *spans)
        elif self._console:
            from rich.text import Text

            self._console.print(Text.assemble(*styled))
        else:
            self._stream.write(text.rstrip() + "\n")

    def paragraph(self, text: str, style: str = "", indent: str = "") -> None:
        for line in wrapped(inert(text), self.width - len(indent)):
            self.line(indent, (line, style))

    def labelled(self, label: str, text: str, style: str = "") -> None:
        for number, line in enumerate(wrapped(inert(text), self.width - _LABEL_WIDTH - 5)):
            self.line((f"  {label * (number == 0):<{_LABEL_WIDTH}} | ", "dim"), (line, style))

    def side_by_side(self, left: tuple[str, str], right: tuple[str, str]) -> None:
        """Two labelled texts: in columns where they fit, else one above the other."""
        columns = [[label, *text.expandtabs().split("\n")] for label, text in (left, right)]
        widths = [max(map(cell_len, column)) for column in columns]
        if len(columns[0]) == len(columns[1]) == 2 or sum(widths) + _LABEL_WIDTH + 8 > self.width:
            self.labelled(*left, "green")
            self.labelled(*right, "red")
            return
        for row in range(max(map(len, columns))):
            ours, theirs = ("".join(column[row : row + 1]) for column in columns)
            styles = ("bold", "bold") if row == 0 else ("", "") if ours == theirs else ("green", "red")
            gutter = (f"  {'':<{_LABEL_WIDTH}} | ", "dim")
            self.line(gutter, (_padded(ours, widths[0]), styles[0]), (" | ", "dim"), (theirs, styles[1]))

    def table(self, header: Sequence[str], rows: Sequence[Sequence[Span]], *, flexible: int, left: int = 2) -> None:
        """The first `left` columns are aligned left. The `flexible` one loses its start when space is short."""
        cells = [
            [(one_line(span), "") if isinstance(span, str) else (one_line(span[0]), span[1]) for span in row]
            for row in rows
        ]
        cells.insert(0, [(title, "bold") for title in header])
        widths = [max(cell_len(row[column][0]) for row in cells) for column in range(len(header))]
        widths[flexible] = max(
            min(widths[flexible], widths[flexible] + self.width - sum(widths) - 2 * len(widths) + 2), 12
        )
        for row in cells:
            spans: list[Span] = []
            for column, ((text, style), width) in enumerate(zip(row, widths, strict=True)):
                spans += ["  " * bool(column), (_padded(_fitted(text, width), width, column >= left), style)]
            self.line(*spans)


def wrapped(text: str, width: int) -> list[str]:
    """Broken at spaces where it can be, with wide letters counted as two."""
    lines = []
    for line in text.expandtabs(4).split("\n"):
        while cell_len(line) > width:
            head = chop_cells(line[: 2 * width], width)[0]
            head = head[: head.rfind(" ") + 1] if head.rfind(" ") > width // 2 else head
            lines.append(head.rstrip())
            line = line[len(head) :]
        lines.append(line)
    return lines


def _padded(text: str, width: int, is_right: bool = False) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if is_right else text + padding


def _fitted(text: str, width: int) -> str:
    return text if cell_len(text) <= width else "…" + chop_cells(text[::-1], width - 1)[0][::-1]
