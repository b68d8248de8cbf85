"""Names stay text in a spreadsheet."""

import csv

import pytest

from judge.model.results import LeftOut, RunResult, SubmissionResult, Verdict
from judge.report import csv_format

INTERPRETED = [
    *("=1+1", " @A1", "＝1", '"=1+1"', "#N/A", "#DIV/0!", "#NV"),
    *("TRUE", "false", "Wahr", "FAUX", "истина"),
    *(
        "mar1",
        "1-Sept",
        "March 1, 2024",
        "Mon Jan 1 2024",
        "1. Okt",
        "dic25",
        "3월 1일",
        "2024年3月",
        "2024-03-01T10:00",
    ),
    *(
        "50%",
        "$5",
        "5 €",
        "₩1,000",
        "R$ 5",
        "5 kr",
        "(5)",
        "1 1/2",
        "½",
        "1,5",
        "1 000",
        ".5",
        "5.",
        "5-",
        " 12",
        "１２",
    ),
    *("9:30", "9am", "9:30 PM", "9 p", "1e5", "1E+5", "007", "123456789012", "3-1"),
]
ORDINARY = [
    *("kim", "김하나", "May", "april", "mario1", "mark2", "sun1", "Truman", "O'Neil", "Lee, Ann", "ann (2)", "#1"),
    *("0", "20241234", "s123", "e1234567", "p1", "1a", "a1-2", "2024_001", "hw1", "1반", "1.py", "a; b"),
]


def rows(name, delimiter=","):
    """With the name as a student's, a problem's and a file's."""
    result = SubmissionResult(path="a.py", problem=name, language="python", verdict=Verdict.AC, student=name)
    run = RunResult((result,), (LeftOut(name, "is not judged", student=name),))
    return [next(csv.reader([line], delimiter=delimiter)) for line in csv_format.of_run(run).splitlines()]


@pytest.mark.parametrize(("names", "mark"), [(INTERPRETED, "'"), (ORDINARY, "")], ids=["interpreted", "ordinary"])
def test_only_what_would_be_interpreted_is_marked_as_text(names, mark):
    for name in names:
        header, row = rows(name)
        assert [header[1], row[0], row[-1]] == [mark + name] * 3


@pytest.mark.parametrize("part", ["=1+1", " =1+1", '"=1+1"', "TRUE", "mar1"])
def test_a_semicolon_starts_no_cell_that_would_be_interpreted(part):
    header, row = rows(f"x;{part};", delimiter=";")
    cells = [cell for cell in header + row if cell.strip("'\" ") == part.strip('" ')]
    assert len(cells) >= 2 and all(cell.startswith("'") for cell in cells)
