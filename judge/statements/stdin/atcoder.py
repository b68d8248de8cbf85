"""Reads a statement that shows its input as a block of variables, and lists its constraints, as AtCoder's do."""

import re
from collections.abc import Iterator

from judge.statements.example_text import Line
from judge.statements.stdin import blocks, notation, page
from judge.statements.stdin.formats import InputFormat, Row, Unreadable
from judge.statements.stdin.page import Page

_INTRODUCES = r"(?i)(following|this|below) (format|form)\b|format below|as follows|以下の形式|次の形式"
_PROSE = r"[A-Za-z]{2,} [a-z]{2,} |[A-Za-z]{3,}[.:,]$|[ぁ-んァ-ン一-龥]"
_MAY_RESTRICT = (
    r"(?i)[<>]|guarantee|assum|distinct|sorted|order\b|at (most|least)|always|consist|either|between|\bis (an? )?\""
)
_NAMES_A_TEST = r"(?i)(test_?)?case|test|t"


def formats(statement: Page) -> Iterator[InputFormat]:
    """Yields nothing if the input is not shown as a block. Raises Unreadable."""
    found, prose = _blocks_in(statement.input)
    if not found:
        return
    remarks = [one for one in page.sentences(page.paragraphs(prose)) if re.search(_MAY_RESTRICT, one.text)]
    conditions = [line.text for line in (*page.sentences(statement.constraints), *remarks)]
    story = "\n".join(line.text for line in page.paragraphs(statement.story))
    running = re.findall(notation.VARIABLE, "\n".join(conditions))
    indexed = {name for name, subscript in running if re.match(r"_\{?[ijk]", subscript)}
    rows, tests = blocks.rows_in(found[0], indexed), ""
    if len(found) == 2 and _are_tests(rows):
        rows, tests = blocks.rows_in(found[1], indexed), rows[0].values[0].name
    elif any(re.fullmatch(r"(?i)query|op(eration)?", value.name) for row in rows for value in row.values):
        raise Unreadable("its queries have formats of their own", found[0][0].number)
    yield InputFormat(rows, conditions, tests, story)


def _are_tests(rows: tuple[Row, ...]) -> bool:
    names = [[value.name for value in row.values] for row in rows]
    is_counted = list(map(len, names)) == [1, 1] and rows[1].times == names[0][0]
    return is_counted and re.fullmatch(_NAMES_A_TEST, names[1][0]) is not None


def _blocks_in(lines: list[Line]) -> tuple[list[list[Line]], list[Line]]:
    """Returns the blocks, and the prose around them. Copied text has no fences, so a block ends where prose begins."""
    found: list[list[Line]] = []
    prose: list[Line] = []
    has_fences = any(line.text.startswith("```") for line in lines)
    is_inside = False
    for line in lines:
        if has_fences and line.text.startswith("```"):
            is_inside = not is_inside
            found += [[]] * is_inside
        elif is_inside and (has_fences or not re.search(_PROSE, line.text)):
            found[-1].append(line)
        else:
            prose.append(line)
            is_inside = not has_fences and re.search(_INTRODUCES, line.text) is not None
            found += [[]] * is_inside
    return [block for block in found if block], prose
