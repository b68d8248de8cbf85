"""A run, as a person reads it."""

from collections import Counter
from collections.abc import Sequence

from judge.model import units
from judge.model.results import CaseResult, RunResult, SubmissionResult, Verdict
from judge.report import text
from judge.report.screen import VERDICT_STYLES, Screen, Span

_MOST_EXPLAINED = 20
_MOST_ROWS_WITH_SKIPS = 60


def show_run(screen: Screen, run: RunResult, rerun_options: Sequence[str] = (), *, with_scores: bool = False) -> None:
    results = run.submissions
    listed = [
        result for result in results if result.verdict is not Verdict.SKIP or len(results) <= _MOST_ROWS_WITH_SKIPS
    ]
    if listed:
        _show_table(screen, listed, with_scores)
    # A lone submission is explained even when it fails as expected: that is why it was run.
    failures = [
        result for result in results if result.is_failure or (len(results) == 1 and result.verdict.is_rejection)
    ]
    explained = [result for result in failures if result.verdict is not Verdict.JE]
    for result in explained[:_MOST_EXPLAINED]:
        screen.line()
        show_failure(screen, result, rerun_options)
    if len(explained) > _MOST_EXPLAINED:
        screen.paragraph(
            f"\n{len(explained) - _MOST_EXPLAINED} more failures are not shown; run one alone, or use --html."
        )
    screen.line()
    for verdict in (Verdict.JE, Verdict.SKIP):
        for reason, number in Counter(result.message for result in results if result.verdict is verdict).most_common():
            screen.labelled(f"{number} {verdict}", text.clip(reason, 24, 600))
    for file in run.unmatched:
        screen.labelled("left out", f"{text.one_line(file.path)} {file.reason}")
    for note in run.notes:
        screen.labelled("note", note)
    folders = list(dict.fromkeys(result.problem_folder for result in listed))
    if 0 < len(folders) <= 8:
        screen.labelled("problem" + "s" * (len(folders) > 1), ", ".join(map(text.one_line, folders)))
    if results:
        screen.paragraph(text.summary(results), "bold green" if run.exit_code == 0 else "bold red")


def _show_table(screen: Screen, results: Sequence[SubmissionResult], with_scores: bool) -> None:
    rows = []
    for result in results:
        style = "green" if result.as_expected else VERDICT_STYLES[result.verdict]
        mark = "✓" if result.as_expected else "✗" if result.is_failure else "-"
        style = "bold red" if result.is_failure and result.verdict is Verdict.AC else style
        row: list[Span] = [
            (f"{mark} {result.verdict}", style),
            result.path + " (reused)" * result.reused,
            *text.figures(result),
        ]
        rows.append(row + ["-" if result.score is None else text.score_text(result.score)] * with_scores)
    screen.table(["Verdict", "Submission", "Cases", "Time", "Memory"] + ["Score"] * with_scores, rows, flexible=1)


def show_failure(screen: Screen, result: SubmissionResult, rerun_options: Sequence[str]) -> None:
    screen.paragraph(f"{result.verdict} {text.one_line(result.path)}: {text.headline(result)}", "bold red")
    if case := result.smallest_failure:
        failed = sum(other.verdict is result.verdict for other in result.cases)
        screen.labelled(
            "case", text.one_line(case.name) + f" (the smallest of {units.count(failed, 'failure')})" * (failed > 1)
        )
        show_evidence(screen, case, result.parameter_names)
        screen.line((f"  {'rerun':<8} | ", "dim"), text.rerun_command(result, case, rerun_options))
    elif result.message:
        screen.labelled("why", text.clip(result.message, 24, 300))


def show_evidence(screen: Screen, case: CaseResult, parameter_names: Sequence[str] | None) -> None:
    screen.labelled("why", text.clip(case.message, 12, 600), "bold")
    details = dict(text.details(case, parameter_names))
    for label, detail in details.items():
        if label == "expected" and "actual" in details:
            screen.side_by_side((label, detail), ("actual", details["actual"]))
        elif label != "actual" or "expected" not in details:
            screen.labelled(label, detail)
