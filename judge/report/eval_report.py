"""Shows the result of `judge eval`."""

from collections.abc import Sequence

from judge.evaluation.judging import Evaluation
from judge.model import units
from judge.model.results import Verdict
from judge.report import json_format, text
from judge.report.screen import VERDICT_STYLES, Screen, Span

_MOST_NAMED = 5


def show(screen: Screen, evaluation: Evaluation) -> None:
    samples = evaluation.samples
    rows: list[list[Span]] = [
        [(verdict, VERDICT_STYLES[verdict]), verdict.meaning, f"{number:,}", f"{number / len(samples.originals):.1%}"]
        for verdict, number in _verdicts(evaluation).items()
    ]
    screen.table(["Verdict", "Meaning", "Samples", "Share"], rows, flexible=1)
    screen.line()
    for reason, number in evaluation.obstacles.most_common(_MOST_NAMED):
        screen.labelled("warning", f"{units.count(number, 'sample')} {reason}", "yellow")
    if not_judged := evaluation.tasks_not_judged:
        screen.labelled("warning", f"not counted, as not every sample was judged: {_named(not_judged)}", "yellow")
    if empty := samples.tasks_without_samples:
        screen.labelled("note", f"not counted, as there are no samples: {_named(empty)}")
    for note in evaluation.notes:
        screen.labelled("note", note)
    reused = f", {evaluation.reused:,} reused" if evaluation.reused else ""
    counted = f"{units.count(len(samples.originals), 'sample')} ({samples.distinct:,} distinct{reused})"
    screen.line(text.one_line(f"{counted} of {units.count(len(samples.counts), 'task')}"))
    for k, (share, low, high) in evaluation.pass_at_k.items():
        base = f"; {evaluation.base_pass_at_k[k].share:.1%} on the base tests" if evaluation.base_pass_at_k else ""
        screen.line((f"pass@{k} {share:.1%}", "bold"), f" (95% interval {low:.1%} to {high:.1%}){base}")


def _named(tasks: Sequence[str]) -> str:
    named = ", ".join(tasks[:_MOST_NAMED]) + (", ..." if len(tasks) > _MOST_NAMED else "")
    return f"{units.count(len(tasks), 'task')} ({named})"


def as_json(evaluation: Evaluation) -> str:
    samples = evaluation.samples
    document = {
        **json_format.header("eval"),
        "tasks": len(samples.counts),
        "tasks_without_samples": len(samples.tasks_without_samples),
        "tasks_not_judged": len(evaluation.tasks_not_judged),
        "samples": len(samples.originals),
        "pass_at_k": {str(k): estimate.share for k, estimate in evaluation.pass_at_k.items()},
        "pass_at_k_interval": {str(k): [low, high] for k, (_, low, high) in evaluation.pass_at_k.items()},
        "verdicts": _verdicts(evaluation),
        "notes": evaluation.notes,
    }
    if evaluation.base_pass_at_k:
        document["base_pass_at_k"] = {str(k): estimate.share for k, estimate in evaluation.base_pass_at_k.items()}
    return json_format.dumps(document) + "\n"


def _verdicts(evaluation: Evaluation) -> dict[Verdict, int]:
    return {verdict: evaluation.verdicts[verdict] for verdict in Verdict if evaluation.verdicts[verdict]}
