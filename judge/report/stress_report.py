"""The result of a stress test, for a person and for a script."""

from judge.model.problem import Problem
from judge.report import json_format, terminal, text
from judge.report.screen import Screen
from judge.stresstest.search import StressResult


def show(screen: Screen, result: StressResult, problem: Problem) -> None:
    effort = f"{result.tried:,} input{'s' * (result.tried != 1)} in {result.seconds:.1f} s"
    if found := result.counterexample:
        screen.paragraph(f"{found.verdict} {text.one_line(result.path)}: {found.verdict.meaning}", "bold red")
        terminal.show_evidence(screen, found.details, problem.parameter_names)
        if 0 < len(found.call) <= 10_000:
            screen.line((f"  {'call':<8} | ", "dim"), text.one_line(found.call))
        shrunk = "shrunk until no simpler input fails" if found.is_minimal else "shrunk as far as time allowed"
        screen.labelled("seed", f"{result.seed}; found after {effort}, {shrunk}")
    else:
        screen.paragraph(
            f"No counterexample for {text.one_line(result.path)} among {effort} (seed {result.seed})", "green"
        )
    for note in result.notes:
        screen.labelled("note", note)


def as_json(result: StressResult, problem: Problem) -> str:
    counterexample = None
    if (found := result.counterexample) and found.details.evidence:
        facts = {"verdict": found.verdict, "message": found.message, "is_minimal": found.is_minimal}
        counterexample = json_format.of_evidence(found.details.evidence) | facts
    document = {
        "path": result.path,
        "problem": problem.name,
        "problem_folder": problem.folder,
        "seed": result.seed,
        "tried": result.tried,
    }
    return (
        json_format.dumps(
            json_format.header("stress") | document | {"counterexample": counterexample, "notes": result.notes}
        )
        + "\n"
    )
