"""The gradebook for a spreadsheet."""

import io
import re
from collections.abc import Iterator

from judge.model.results import RunResult, SubmissionResult
from judge.report import text
from judge.report.gradebook import NOT_HANDED_IN, Gradebook

# What Excel would run, or change.
_NOT_TAKEN_AS_TEXT = (
    r"\s*[=+\-@＝＋－＠]"  # a formula
    r"|0\d+$"  # a leading zero
    r"|\d{12,}$"  # a long id
    r"|\d+([-/:.eE]\d+)+$"  # a date or an exponent
)
_NOBODY = ""


def of_run(run: RunResult) -> str:
    import csv

    sheet = io.StringIO()
    sheet.write("\ufeff")  # Without this mark, Excel does not read UTF-8.
    csv.writer(sheet).writerows(_rows(run))
    return sheet.getvalue()


def _rows(run: RunResult) -> Iterator[list[str]]:
    book = Gradebook.of(run)
    left_out = _left_out_by_student(run, book)
    problems = [_as_text(problem) for problem in book.problems]
    yield ["student", *problems, "total", "files not judged"]
    for student in book.students:
        scores = [_score_cell(book.best(student, problem)) for problem in book.problems]
        total = _total_cell(book.total(student))
        yield [_as_text(student), *scores, total, _paths_cell(left_out.get(student, []))]
    if _NOBODY in left_out:
        no_scores = [""] * len(book.problems)
        yield [_NOBODY, *no_scores, "", _paths_cell(left_out[_NOBODY])]


def _left_out_by_student(run: RunResult, book: Gradebook) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for file in run.unmatched:
        owner = file.student if file.student in book.students else _NOBODY
        paths.setdefault(owner, []).append(file.path)
    return paths


def _score_cell(best: SubmissionResult | None) -> str:
    if best is None:
        return NOT_HANDED_IN
    if best.score is None:
        return best.verdict
    return text.score_text(best.score)


def _total_cell(total: float | None) -> str:
    return "" if total is None else text.score_text(total)


def _paths_cell(paths: list[str]) -> str:
    return _as_text("; ".join(paths))


def _as_text(words: str) -> str:
    words = text.one_line(words)
    return f"'{words}" if re.match(_NOT_TAKEN_AS_TEXT, words) else words
