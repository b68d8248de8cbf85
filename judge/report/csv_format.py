"""The gradebook for a spreadsheet."""

import csv
import io
import re

from judge.model.results import RunResult
from judge.report import text
from judge.report.gradebook import NOT_HANDED_IN, Gradebook

# What Excel would run as a formula, or change: a leading zero, a long id, a date, an exponent.
_NOT_TAKEN_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|0\d+$|\d{12,}$|\d+([-/:.eE]\d+)+$")


def _as_text(words: str) -> str:
    words = text.one_line(words)
    return f"'{words}" if _NOT_TAKEN_AS_TEXT.match(words) else words


def of_run(run: RunResult) -> str:
    book, sheet = Gradebook.of(run), io.StringIO()
    sheet.write("\ufeff")  # Without this mark, Excel does not read UTF-8.
    writer = csv.writer(sheet)
    writer.writerow(["student", *map(_as_text, book.problems), "total", "files not judged"])
    left_out: dict[str, list[str]] = {}
    for file in run.unmatched:
        left_out.setdefault(file.student if file.student in book.students else "", []).append(file.path)
    for student in book.students:
        row = [_as_text(student)]
        for problem in book.problems:
            best = next(iter(book.cells.get((student, problem), ())), None)
            row.append(
                NOT_HANDED_IN if not best else best.verdict if best.score is None else text.score_text(best.score)
            )
        total = book.total(student)
        writer.writerow(
            [*row, "" if total is None else text.score_text(total), _as_text("; ".join(left_out.get(student, ())))]
        )
    if "" in left_out:
        writer.writerow([""] * (len(book.problems) + 2) + [_as_text("; ".join(left_out[""]))])
    return sheet.getvalue()
