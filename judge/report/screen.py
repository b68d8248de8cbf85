"""Writing to a person's terminal, or to a pipe that stands in for it."""

import os
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple, TextIO

from judge.model.results import Verdict
from judge.report.text import gutter, inert, one_line

Span = str | tuple[str, str]  # text, or text and a rich style

VERDICT_STYLES = dict.fromkeys(Verdict, "bold red") | {
    Verdict.AC: "green",
    Verdict.SKIP: "dim",
    Verdict.JE: "bold magenta",
}
_DEFAULT_WIDTH = 80
_LEAST_WIDTH = 40
_LEAST_FLEXIBLE_WIDTH = 12
_COLUMN_GAP = "  "
_DIVIDER = " | "
_OWN_SIGNS = "✓✗µ…"


class _Styled(NamedTuple):
    text: str
    style: str = ""


class Screen:
    """Lines of styled spans. rich is loaded only where there is colour to show, or a letter that may be wide."""

    def __init__(self, stream: TextIO | None = None) -> None:
        self._stream = stream or sys.stdout
        self.is_terminal = self._stream.isatty()
        self.width = max(self._columns(), _LEAST_WIDTH)
        self._console = None
        if self._has_colour():
            from rich.console import Console

            self._console = Console(file=self._stream, soft_wrap=True, highlight=False, markup=False, emoji=False)

    def _columns(self) -> int:
        stated = os.environ.get("COLUMNS", "")
        if stated.isdecimal():
            return int(stated)
        if self.is_terminal:
            return os.get_terminal_size(self._stream.fileno()).columns or _DEFAULT_WIDTH
        return _DEFAULT_WIDTH

    def _has_colour(self) -> bool:
        if os.environ.get("NO_COLOR"):
            return False
        return self.is_terminal or bool(os.environ.get("FORCE_COLOR"))

    def line(self, *spans: Span) -> None:
        styled = [_styled(span) for span in spans]
        text = "".join(span.text for span in styled)
        if text.lstrip().startswith("::"):  # A CI runner would take it for a command.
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
        first, *rest = wrapped(inert(text), self.width - len(gutter()))
        self.labelled_line(label, (first, style))
        for line in rest:
            self.labelled_line("", (line, style))

    def labelled_line(self, label: str, *spans: Span) -> None:
        """Never wrapped, so that a command can be copied whole."""
        self.line((gutter(label), "dim"), *spans)

    def side_by_side(self, left: tuple[str, str], right: tuple[str, str]) -> None:
        """Two labelled texts: in columns where they fit, else one above the other."""
        left_label, left_text = left
        right_label, right_text = right
        left_lines = left_text.expandtabs().split("\n")
        right_lines = right_text.expandtabs().split("\n")
        left_width = _widest([left_label, *left_lines])
        right_width = _widest([right_label, *right_lines])

        are_single_lines = len(left_lines) == len(right_lines) == 1
        width_needed = len(gutter()) + left_width + len(_DIVIDER) + right_width
        if are_single_lines or width_needed > self.width:
            self.labelled(left_label, left_text, "green")
            self.labelled(right_label, right_text, "red")
            return

        def show_pair(ours: str, our_style: str, theirs: str, their_style: str) -> None:
            self.labelled_line("", (_padded(ours, left_width), our_style), (_DIVIDER, "dim"), (theirs, their_style))

        show_pair(left_label, "bold", right_label, "bold")
        for ours, theirs in zip_longest(left_lines, right_lines, fillvalue=""):
            if ours == theirs:
                show_pair(ours, "", theirs, "")
            else:
                show_pair(ours, "green", theirs, "red")

    def table(self, header: Sequence[str], rows: Sequence[Sequence[Span]], *, flexible: int, left: int = 2) -> None:
        """The first `left` columns are aligned left. The `flexible` one loses its start when space is short."""
        grid = [[_Styled(title, "bold") for title in header]]
        for row in rows:
            grid.append([_table_cell(span) for span in row])
        widths = self._column_widths(grid, flexible)
        for cells in grid:
            self._table_row(cells, widths, left)

    def _column_widths(self, grid: Sequence[Sequence[_Styled]], flexible: int) -> list[int]:
        widths = []
        for column in zip(*grid, strict=True):
            widths.append(_widest(cell.text for cell in column))
        gaps = len(_COLUMN_GAP) * (len(widths) - 1)
        excess = max(sum(widths) + gaps - self.width, 0)
        widths[flexible] = max(widths[flexible] - excess, _LEAST_FLEXIBLE_WIDTH)
        return widths

    def _table_row(self, cells: Sequence[_Styled], widths: Sequence[int], left: int) -> None:
        spans: list[Span] = []
        for column, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            if column > 0:
                spans.append(_COLUMN_GAP)
            text = _padded(_fitted(cell.text, width), width, is_right=column >= left)
            spans.append((text, cell.style))
        self.line(*spans)


def wrapped(text: str, width: int) -> list[str]:
    """Broken at spaces where it can be, with wide letters counted as two."""
    lines = []
    for line in text.expandtabs(4).split("\n"):
        while _width_of(line) > width:
            head = _up_to_a_break(line, width)
            lines.append(head.rstrip())
            line = line[len(head) :]
        lines.append(line)
    return lines


def _up_to_a_break(line: str, width: int) -> str:
    head = _start_that_fits(line[: 2 * width], width)  # Measuring all of a very long line each time would be slow.
    last_space = head.rfind(" ")
    if last_space > width // 2:
        return head[: last_space + 1]
    return head


def _start_that_fits(text: str, width: int) -> str:
    if _is_narrow(text):
        return text[:width]
    from rich.cells import chop_cells

    return chop_cells(text, width)[0]


def _width_of(text: str) -> int:
    if _is_narrow(text):
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _is_narrow(text: str) -> bool:
    """Whether each character plainly takes one column, so that rich's tables of widths need not be loaded."""
    return text.isprintable() and (text.isascii() or all(letter in _OWN_SIGNS or letter.isascii() for letter in text))


def _fitted(text: str, width: int) -> str:
    """The end is kept, since that is what tells paths apart."""
    if _width_of(text) <= width:
        return text
    reversed_end = _start_that_fits(text[::-1], width - 1)
    return "…" + reversed_end[::-1]


def _padded(text: str, width: int, is_right: bool = False) -> str:
    padding = " " * (width - _width_of(text))
    return padding + text if is_right else text + padding


def _widest(texts: Iterable[str]) -> int:
    return max(_width_of(text) for text in texts)


def _styled(span: Span) -> _Styled:
    if isinstance(span, str):
        return _Styled(span)
    return _Styled(*span)


def _table_cell(span: Span) -> _Styled:
    text, style = _styled(span)
    return _Styled(one_line(text), style)
