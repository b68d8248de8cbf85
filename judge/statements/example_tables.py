"""Reads the examples of a Programmers statement. What cannot be read with certainty is refused, not guessed."""

import ast
import csv
import itertools
import json
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from judge.model import values
from judge.model.names import composed
from judge.statements import answer_rules, statement_text

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

Rows = list[list[str]]

NO_EXAMPLES = "no examples in the statement"

_EXAMPLES = r"(입출력(예|예제|예시)|예제입출력|examples?)\d*"
_ANSWER_COLUMN = r"(?i)results?|returns?|answer|출력|결과|정답|리턴값?|반환값?"
_LABEL_COLUMNS = ("no", "no.", "#", "예제", "번호")
_REMARKS = ("설명", "비고", "explanation")
_WITH_THOUSANDS = r"-?[1-9]\d{0,2}(,\d{3})+"


class Unreadable(Exception):
    """The examples cannot be read. The message is the reason, worded so that a summary can count it."""

    def __init__(self, reason: str, cells: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self._cells = cells

    def line_in(self, text: str) -> int | None:
        """Finds the last line that has the cells at fault. The examples come after any table that explains."""
        for number, line in reversed(list(enumerate(text.replace("\xa0", " ").split("\n"), 1))):
            cells = [cell.strip().strip("`") for cell in re.split(r"\t|\||</?t[dhr][^<>]*>", line)]
            if self._cells and set(self._cells) <= set(cells):
                return number
        return None


class Examples(NamedTuple):
    names: list[str] | None  # None for a stdin/stdout problem
    cases: list[tuple[Any, Any]]


def parse_html(text: str) -> "BeautifulSoup":
    """Parses a page in which each <br> has become a line break, as it is in a cell or a block of an example."""
    page = statement_text.parse_html(text)
    for line_break in page.find_all("br"):
        line_break.replace_with("\n")
    return page


def from_page(page: "BeautifulSoup") -> Examples:
    if printed := printed_examples(page):
        return Examples(None, printed)
    if answer_rules.passes_a_function(page.get_text()):
        raise Unreadable("the solution is passed a function, which only the site has")
    tables = [(_heading_of(table), _rows_of(table)) for table in page.find_all("table")]
    chosen = [rows for heading, rows in tables if re.fullmatch(_EXAMPLES, heading) and rows]
    lone = [rows for heading, rows in tables if len(tables) == 1 and not heading and rows]
    chosen = chosen or [rows for rows in lone if re.fullmatch(_ANSWER_COLUMN, rows[0][-1])]
    if not chosen:
        raise Unreadable(NO_EXAMPLES)
    if all(len(row) == 2 for row in chosen[0]) and re.fullmatch(_ANSWER_COLUMN, chosen[0][-1][0]):
        chosen = [_transposed(rows) for rows in chosen]
    header = chosen[0][0]
    return from_rows([header, *(row for rows in chosen if rows[0] == header for row in rows[1:])])


def from_pasted(text: str) -> Examples:
    """Reads a table copied from a browser (tabs) or from Markdown (bars)."""
    lines = [line for line in text.replace("\xa0", " ").splitlines() if line.strip(" \t|:-")]
    lines = _under_the_heading(lines)
    if lines and lines[0].startswith('"'):  # A spreadsheet that quotes every cell.
        return from_rows(list(csv.reader(lines, delimiter="\t")))
    if any("\t" in line for line in lines):
        return from_rows([[cell.strip() for cell in line.strip().split("\t")] for line in lines if "\t" in line])
    cells = (re.split(r"(?<!\\)\|", line.strip().strip("|")) for line in lines if "|" in line)
    return from_rows([[cell.strip().strip("`").replace("\\|", "|") for cell in row] for row in cells])


def _under_the_heading(lines: list[str]) -> list[str]:
    """Returns the table under the examples' heading, since a whole statement may have others. Else it returns all."""

    def is_a_row(line: str) -> bool:
        return "\t" in line.strip() or "|" in line

    for at, line in enumerate(lines):
        if re.fullmatch(_EXAMPLES, re.sub(r"[\s\[\]#:*]", "", composed(line)).lower()):
            below = itertools.dropwhile(lambda line: not is_a_row(line), lines[at + 1 :])
            section = itertools.takewhile(lambda line: not re.match(r"\W*입출력 ?예.{0,6}설명", composed(line)), below)
            if rows := list(section):
                return rows
    return lines


def from_rows(rows: Rows) -> Examples:
    if len(rows) < 2:
        raise Unreadable(NO_EXAMPLES)
    if odd := next((row for row in rows if len(row) != len(rows[0])), None):
        raise Unreadable("the rows of the example table differ in length", odd)
    rows = [list(map(composed, rows[0])), *rows[1:]]
    columns = [(name, cells) for name, *cells in zip(*rows, strict=True) if not _is_label(name, cells)]
    answers = [index for index, (name, _) in enumerate(columns) if re.fullmatch(_ANSWER_COLUMN, name)]
    columns = columns[: answers[-1] + 1] if answers else [column for column in columns if column[0] not in _REMARKS]
    if len(columns) < 2:
        raise Unreadable("the example table has no result column", rows[0])
    cases = zip(*(_read_column(cells) for _, cells in columns), strict=True)
    names = [_name_in(heading) for heading, _ in columns[:-1]]
    return Examples(names, [(arguments, answer) for *arguments, answer in cases])


def _name_in(heading: str) -> str:
    """Some headings say what the parameter is, and give its name in brackets."""
    found = re.fullmatch(r"[가-힣 ]+\(([A-Za-z_]\w*)\)", heading)
    return found[1] if found else heading


def _heading_of(table: "Tag") -> str:
    for element in table.find_all_previous(["h1", "h2", "h3", "h4", "h5", "h6", "p", "strong"]):
        text = re.sub(r"[\s\[\]#:]", "", composed(element.get_text())).lower()
        if element.name[0] == "h" or re.match(_EXAMPLES, text) and len(text) < 12:
            return text
    return ""


def _rows_of(table: "Tag") -> Rows:
    rows = (row.find_all(["th", "td"]) for row in table.find_all("tr"))
    return [[cell.get_text().replace("\xa0", " ").strip() for cell in cells] for cells in rows if cells]


def _transposed(rows: Rows) -> Rows:
    """Transposes the table of one example that has a row for each parameter."""
    named = rows if rows[0][0].isascii() and rows[0][0].lower() not in ("parameter", "name") else rows[1:]
    return [[row[0] for row in named], [row[-1] for row in named]]


def _is_label(name: str, cells: list[str]) -> bool:
    counts_up = [re.sub(r"^(예제?|#)\s*", "", cell) for cell in cells] == [str(i + 1) for i in range(len(cells))]
    return name.lower() in _LABEL_COLUMNS and counts_up


def printed_examples(page: "BeautifulSoup") -> list[tuple[bytes, bytes]]:
    blocks: dict[str, dict[str, bytes]] = {}
    for block in page.find_all("pre"):
        label = block.find_previous(["p", "h4", "h5", "h6", "pre"])
        if found := re.fullmatch(r"(입력|출력) ?#?(\d*)", label.get_text().strip() if label else ""):
            side, number = found.groups()
            blocks.setdefault(number, {}).setdefault(side, block.get_text().replace("\xa0", " ").encode())
    return [(pair.get("입력", b""), pair["출력"]) for pair in blocks.values() if "출력" in pair]


def _read_column(cells: list[str]) -> list[Any]:
    read = [_read_cell(cell) for cell in cells]
    if Ellipsis not in read:
        has_fraction = any(type(value) is float for value in read)
        return [float(value) if has_fraction and type(value) is int else value for value in read]
    # Bare words are strings, but only where no cell of the column looks like anything else.
    if all(value is Ellipsis for value in read) and all(map(_is_bare_text, cells)):
        return list(cells)
    raise Unreadable("a cell of the example table cannot be read with certainty", [cells[read.index(Ellipsis)]])


def _is_bare_text(cell: str) -> bool:
    return bool(re.match(r"\w", cell) and re.search("[A-Za-z]", cell)) and cell.isascii() and "..." not in cell


def _read_cell(cell: str) -> Any:
    """Returns Ellipsis for a cell that is not a literal."""
    if re.fullmatch(_WITH_THOUSANDS, cell):
        return int(cell.replace(",", ""))
    try:
        value = json.loads(cell.replace("\n", ""), strict=False)
        return Ellipsis if values.is_too_deep(value) else value
    except (ValueError, RecursionError):
        pass
    try:
        if "\\" in cell or not re.match(r"[\['\"]|True|False", cell):
            return Ellipsis
        value = ast.literal_eval(cell)
        return value if json.loads(values.encode(value)) == value else Ellipsis
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return Ellipsis
