"""The result of a stress test, for a person and for a script."""

from typing import Any

from judge.model import units
from judge.problems.problem import Problem
from judge.report import json_format, terminal, text
from judge.report.screen import Screen
from judge.stresstest.results import Counterexample, StressResult

_LONGEST_CALL_SHOWN = 10_000


def show(screen: Screen, result: StressResult) -> None:
    path = text.one_line(result.path)
    effort = f"{units.count(result.tried, 'input')} in {result.seconds:.1f} s"
    if found := result.counterexample:
        screen.paragraph(f"{found.verdict} {path}: {found.verdict.meaning}", "bold red")
        terminal.show_evidence(screen, found.details)
        if found.call and len(found.call) <= _LONGEST_CALL_SHOWN:
            screen.labelled_line("call", text.one_line(found.call))
        shrunk = "shrunk until no simpler input fails" if found.is_minimal else "shrunk as far as time allowed"
        screen.labelled("seed", f"{result.seed}; found after {effort}, {shrunk}")
    else:
        screen.paragraph(f"No counterexample for {path} among {effort} (seed {result.seed})", "green")
    for note in result.notes:
        screen.labelled("note", note)


def as_json(result: StressResult, problem: Problem) -> str:
    document = {
        **json_format.header("stress"),
        "path": result.path,
        "problem": problem.name,
        "problem_folder": problem.folder,
        "seed": result.seed,
        "tried": result.tried,
        "counterexample": _counterexample(result.counterexample),
        "notes": result.notes,
    }
    return json_format.dumps(document) + "\n"


def _counterexample(found: Counterexample | None) -> dict[str, Any] | None:
    if found is None or found.details.evidence is None:
        return None
    return {
        **json_format.of_evidence(found.details.evidence),
        "verdict": found.verdict,
        "message": found.message,
        "is_minimal": found.is_minimal,
    }
