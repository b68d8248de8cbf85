"""The gradebook as one page: a sortable grid whose cells open their failures."""

from typing import NamedTuple

from judge.model.results import RunResult, SubmissionResult, Verdict
from judge.report import page, text
from judge.report.gradebook import NOT_HANDED_IN, Gradebook

_HARDEST_SHOWN = 15


class _Cell(NamedTuple):
    verdict: Verdict
    score: str  # empty when it has none
    credit: str  # a class in page.css
    is_reused: bool
    details: str


class _Row(NamedTuple):
    student: str
    cells: list[_Cell | None]  # None where nothing was handed in
    total: float | None


def of_run(run: RunResult) -> str:
    book = Gradebook.of(run)
    hardest = book.hardest_cases()[:_HARDEST_SHOWN]
    return page.render(
        "gradebook.html",
        script_file="gradebook.js",
        summary=text.summary(run.submissions),
        problems=book.problems,
        rows=[_row(book, student) for student in book.students],
        not_handed_in=NOT_HANDED_IN,
        hardest_cases=[(case.problem, case.name, f"{case.failed} of {case.ran}") for case in hardest],
        left_out=[f"{file.path} {file.reason}" for file in run.unmatched],
        errors=run.errors,
        notes=run.notes,
    )


def _row(book: Gradebook, student: str) -> _Row:
    cells = [_cell(book.handed_in(student, problem)) for problem in book.problems]
    return _Row(student, cells, book.total(student))


def _cell(results: list[SubmissionResult]) -> _Cell | None:
    if not results:
        return None
    best = results[0]
    return _Cell(
        verdict=best.verdict,
        score="" if best.score is None else text.score_text(best.score),
        credit=_credit(best),
        is_reused=best.reused,
        details="\n\n".join(_details(result) for result in results),
    )


def _credit(result: SubmissionResult) -> str:
    if result.score is None:
        return "none"
    if result.score == result.max_score:
        return "full"
    if result.score == 0:
        return "zero"
    return "part"


def _details(result: SubmissionResult) -> str:
    figures = text.figures(result)
    lines = [
        text.explanation(result),
        "",
        f"Passed {figures.passed}; slowest case {figures.time}; memory {figures.memory}",
        f"{result.problem_folder}; {result.toolchain}",
    ]
    return "\n".join(lines)
