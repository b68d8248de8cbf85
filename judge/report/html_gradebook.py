"""The gradebook as one page: a sortable grid whose cells open their failures."""

from judge.model.results import RunResult, SubmissionResult
from judge.report import page, text
from judge.report.gradebook import NOT_HANDED_IN, Gradebook

_HARDEST_SHOWN = 15


def of_run(run: RunResult) -> str:
    book = Gradebook.of(run)
    header = "".join(f"<th><button>{page.escaped(name)}</button></th>" for name in ("Student", *book.problems, "Total"))
    rows = "\n".join(_row(book, student) for student in book.students)
    hardest = [
        (problem, case, f"{failed} of {ran}") for problem, case, failed, ran in book.hardest_cases()[:_HARDEST_SHOWN]
    ]
    body = [
        f"<p>{text.summary(run.submissions)}. Click a heading to sort, or a cell for its details.</p>",
        f'<div class="scrolls"><table id="grid"><thead><tr>{header}</tr></thead><tbody>\n{rows}</tbody></table></div>',
        f"<h2>Cases that most people failed</h2>{page.table(['Problem', 'Case', 'Failed'], hardest, 2)}"
        * bool(hardest),
        page.bullets("Files that were not judged", (f"{file.path} {file.reason}" for file in run.unmatched)),
        page.bullets("Broken problems", run.errors),
        page.bullets("Notes", run.notes),
        '<dialog><pre></pre><form method="dialog"><button>Close</button></form></dialog>',
    ]
    return page.page("Gradebook", "\n".join(body), page.asset("gradebook.js"))


def _row(book: Gradebook, student: str) -> str:
    cells = "".join(_cell(book.cells.get((student, problem), [])) for problem in book.problems)
    total = book.total(student)
    total_cell = (
        f'<td data-score="{-1 if total is None else total}">{"?" if total is None else text.score_text(total)}</td>'
    )
    return f'<tr><th scope="row">{page.escaped(student)}</th>{cells}{total_cell}</tr>'


def _cell(results: list[SubmissionResult]) -> str:
    if not results:
        return f'<td class="none" data-score="-2">{NOT_HANDED_IN}</td>'
    best = results[0]
    kind = (
        "none" if best.score is None else "full" if best.score == best.max_score else "part" if best.score else "zero"
    )
    score = "" if best.score is None else text.score_text(best.score)
    label = f"{score} <small>{best.verdict}{' (reused)' * best.reused}</small>"
    details = page.escaped("\n\n".join(map(_details, results)))
    return f'<td class="{kind}" data-score="{score or -1}"><button>{label}</button><template>{details}</template></td>'


def _details(result: SubmissionResult) -> str:
    passed, time, memory = text.figures(result)
    figures = f"Passed {passed}; slowest case {time}; memory {memory}"
    return f"{text.explanation(result)}\n\n{figures}\n{result.problem_folder}; {result.toolchain}"
