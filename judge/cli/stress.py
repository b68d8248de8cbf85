import random
from pathlib import Path

import click

from judge.authoring import case_writer
from judge.cli import options
from judge.cli.output import Outputs, Progress, sandbox_notes
from judge.grading.discovery import Discovery
from judge.grading.plan import Plan
from judge.model import files
from judge.model.problem import Case
from judge.model.program import Program
from judge.report import stress_report
from judge.stresstest.search import StressTest


@click.command("stress")
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@options.problem
@options.problems
@click.option(
    "--against", type=click.Path(exists=True), metavar="FILE", help="Take this solution as right, not the reference."
)
@options.seconds(10, "How long to search.")
@click.option("--seed", type=int, metavar="N", help="Repeat an earlier search.")
@click.option("--save", is_flag=True, help="Add the input that is found to the problem's cases.")
@options.reports("json")
def stress_command(
    file: str,
    problem: str | None,
    problems: str | None,
    against: str | None,
    seconds: float,
    seed: int | None,
    save: bool,
    json: str | None,
) -> int:
    """Find the smallest input on which FILE is wrong."""
    outputs, plan = Outputs({"json": json}), Plan.strictly(Discovery([file], problem, problems))
    judged = plan.tasks[0].problem
    if save:
        case_writer.require_writable(judged)
    right = Program.read(Path(against)) if against else None
    with Progress("Starting") as progress, StressTest(judged, plan.isolation, right) as test:
        seed = random.randrange(10**6) if seed is None else seed
        result = test.run(Program.read(Path(file)), seed, seconds, on_progress=progress.say)
    screen = outputs.screen()
    stress_report.show(screen, result, judged)
    for note in sandbox_notes():
        screen.labelled("note", note)
    if save and (found := result.counterexample):
        saved = case_writer.save_found(judged, [Case("found", found.input, found.expected)])
        screen.labelled("saved", files.display(saved) if saved else "nothing: the problem already has this case")
    outputs.write(lambda _: stress_report.as_json(result, judged))
    return int(result.counterexample is not None)
