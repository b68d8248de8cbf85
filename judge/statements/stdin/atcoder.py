"""Reads a statement that shows its input as a block of variables, and lists its constraints, as AtCoder's do."""

import re
from collections.abc import Iterator

from judge.statements.example_text import Line
from judge.statements.stdin import blocks, japanese, notation, page
from judge.statements.stdin.formats import WORD, InputFormat, Row, Unreadable
from judge.statements.stdin.page import Page

_INTRODUCES = r"(?i)(following|this|below) (format|form)\b|format below|as follows|以下の形式|次の形式"
_PROSE = r"[A-Za-z]{2,} [a-z]{2,} |[A-Za-z]{3,}[.:,]$|[ぁ-んァ-ン一-龥]"
_MAY_RESTRICT = (
    r"(?i)[<>]|guarantee|assum|distinct|sorted|order\b|at (most|least)|always|consist|either|between|\bis (an? )?\""
    r"|\b(no two|never|different|unique|exactly)\b"
    r"|保証|仮定|異な|以上|以下[^の]|未満|[昇降]順|ない|のみ|いずれか|からなる|必ず"
)
_PROMISES = (
    r"(?i)\bis guaranteed that\b|保証され"
    r"|^(?!.*\b(?:prove[dn]?|shown?|constraints|if|whether)\b).*\b(?:answer is uniquely determined|there was exactly)\b"
)
_GIVES_A_KIND = r"(?i)\b(graph|tree|edges|directed|one-way|permutation|distinct|sorted|strings? \w+,? of length)\b"
_SUPPOSES = r"(?i)assum|guarantee|figure|for example|\bformat\b|\bvalid\b|exactly (one|two)"
_SPEAKS_OF_DIRECTION = r"(?i)(?<![\w-])(directed|unidirectional|one-way|one direction)\b"
_CONNECTED = "The graph is connected"
_ALL_ARE_REACHED = (
    r"(?i)(?:(?:any|every) \w+ (?:can be reached|is reachable) from (?:any|every)(?: other)? \w+"
    r"|(?:one can|it is possible to) (?:travel|get|go) "
    r"(?:between (?:any|every) two \w+|from any \w+ to any(?: other)? \w+))"
    r"(?: (?:by|using|via|through)(?: [a-z]+){1,4})?"
)
_DISTINCT_POINTS = (
    r"(?i)(?:(?:all|the|given|n) )*(?:points|coordinates) are (?:all |pairwise )?(?:distinct|different)"
    r"|no two (?:given )?points (?:coincide|have the same coordinates)"
)
_NO_EDGE_TWICE = r"No two \w+ connect the same pair of \w+"
_A_HUGE_NUMBER = (
    r"1 <= ([A-Za-z]) <=? 10\^([3-9]\d\d|\d{4,7})"
    r"|([A-Za-z]) is an integer between 1 and 10\^([3-9]\d\d|\d{4,7})(?: \(inclusive\))?"
)
_NAMES_A_TEST = r"(?i)(test_?)?case|test|t"


def formats(statement: Page) -> Iterator[InputFormat]:
    """Yields nothing if the input is not shown as a block. Raises Unreadable."""
    found, prose = _blocks_in(statement.input)
    if not found:
        return
    told = [line.text for line in page.sentences(page.paragraphs(statement.story))]
    remarks = [line.text for line in page.sentences(page.paragraphs(prose))]
    conditions = [
        *(japanese.in_english(line.text) for line in page.sentences(statement.constraints)),
        *(japanese.in_english(text) for text in remarks if re.search(_MAY_RESTRICT, text)),
        *(text for text in told if re.search(_PROMISES, text)),
    ]
    # The list of constraints is meant to be complete, but it may leave the kind of a graph or a list to the story.
    story = "\n".join(text for text in told if re.search(_GIVES_A_KIND, text) and not re.search(_SUPPOSES, text))
    running = re.findall(notation.VARIABLE, "\n".join(conditions))
    indexed = {name for name, subscript in running if re.match(r"_\{?[ijk]", subscript)}
    rows, tests = blocks.rows_in(found[0], indexed), ""
    if len(found) == 2 and _counts_tests(rows):
        rows, tests = blocks.rows_in(found[1], indexed), rows[0].values[0].name
    elif any(re.fullmatch(r"(?i)query|op(eration)?", value.name) for row in rows for value in row.values):
        raise Unreadable("its queries have formats of their own", found[0][0].number)
    is_undirected = not re.search(_SPEAKS_OF_DIRECTION, " ".join(told))
    if is_undirected and any(row.times and len(row.values) > 1 for row in rows):
        conditions = [_CONNECTED if re.fullmatch(_ALL_ARE_REACHED, text) else text for text in conditions]
    layout = InputFormat(rows, [more for text in conditions for more in _plainer(text, rows)], tests, story)
    yield layout
    # Some blocks have spaces between the characters of a string.
    yield layout._replace(rows=tuple(_as_a_string(row) if row.times else row for row in rows))
    yield layout._replace(rows=tuple(map(_as_a_string, rows)))


def _counts_tests(rows: tuple[Row, ...]) -> bool:
    count, *others = ([value.name for value in row.values] for row in rows)
    names_tests = [len(names) == 1 and re.fullmatch(_NAMES_A_TEST, names[0]) is not None for names in others]
    return len(count) == 1 and not rows[0].times and all(names_tests)


def _as_a_string(row: Row) -> Row:
    value, *others = row.values
    if others or not value.items:
        return row
    return row._replace(values=(value._replace(items="", kind=WORD, length=value.items),))


def _plainer(condition: str, rows: tuple[Row, ...]) -> list[str]:
    """Restates what takes the input's layout to understand."""
    tables = [row.values for row in rows if row.times and len(row.values) > 1]
    if len(tables) == 1 and re.fullmatch(_DISTINCT_POINTS, condition):
        return [f"({tables[0][0].name}_i, {tables[0][1].name}_i) are distinct"]
    if len(tables) == 1 and re.fullmatch(_NO_EDGE_TWICE, condition):
        start, end = (value.name for value in tables[0][:2])
        return [f"{{{start}_i, {end}_i}} != {{{start}_j, {end}_j}}"]
    if found := re.fullmatch(_A_HUGE_NUMBER, condition):
        name, digits = found[1] or found[3], found[2] or found[4]
        return [f"1 <= |{name}| <= {digits}", f"{name} consists of digits", f'{name}_1 is "1" to "9"']
    return [condition]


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
