from functools import partial
from pathlib import Path

import click

from judge.authoring import case_writer
from judge.cli import options
from judge.cli.output import Outputs, Progress, on_all_cores
from judge.discovery.plan import Plan
from judge.discovery.search import Discovery
from judge.dispatch import dispatcher
from judge.model import names
from judge.model.program import Program
from judge.problems import input_code, layouts
from judge.problems.problem import Problem
from judge.report import stress_report
from judge.stresstest.results import Counterexample
from judge.stresstest.search import StressTest

_EXIT_CODES = {"clear": 0, "found": 1, "inconclusive": 2}
_LONG_INPUT_BYTES = 10_000


@click.command("stress")
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@options.problem
@options.problems
@click.option(
    "--against", type=click.Path(exists=True), metavar="FILE", help="Take this solution as right, not the reference."
)
@click.option(
    "--generator", type=click.Path(exists=True), metavar="FILE", help="A program that prints an input for a seed."
)
@click.option(
    "--validator", type=click.Path(exists=True), metavar="FILE", help="A program that exits 0 or 42 on a legal input."
)
@options.seconds(10, "How long to search.")
@click.option("--seed", type=int, metavar="N", help="Repeat an earlier search.")
@click.option("--save", is_flag=True, help="Add the input that is found to the problem's cases.")
@options.reports({"json": "JSON"})
def stress_command(
    file: str,
    problem: str | None,
    problems: tuple[str, ...],
    against: str | None,
    generator: str | None,
    validator: str | None,
    seconds: float,
    seed: int | None,
    save: bool,
    json: str | None,
) -> int:
    """Find the smallest input on which FILE is wrong."""
    outputs = Outputs({"json": json})
    discovery = Discovery([file], problem, problems)
    right = Program.read(Path(against)) if against else None
    job = dispatcher.shared().job(dispatcher.Settings(discovery.hidden_folders))
    with job, Progress("Starting") as progress:
        judged = _problem_of(discovery, job, progress, needs_none=bool(against or generator))
        program = Program.read(Path(file))
        judged = input_code.chosen_for(judged, program, generator, validator)
        if save:
            case_writer.require_writable(judged)
        with StressTest(judged, job.runners, right, cores=job.cores) as test:
            result = test.run(program, seed, seconds, on_progress=progress.say)
    screen = outputs.screen()
    remarks = [("note", note) for note in dispatcher.shared().protections.notes]
    if save and result.counterexample:
        remarks.append(("saved", _saved(judged, result.counterexample)))
    elif result.counterexample and judged.places.cases and _is_too_long_to_show(result.counterexample):
        remarks.append(("note", "the input is too long to show whole; --save writes it to the problem's cases"))
    stress_report.show(screen, result, remarks)
    outputs.write(lambda _: stress_report.as_json(result, judged))
    return _EXIT_CODES[result.outcome]


def _problem_of(discovery: Discovery, job: dispatcher.Job, progress: Progress, *, needs_none: bool) -> Problem:
    if needs_none and discovery.matches_no_problem:
        folder = discovery.found[0].problem_folder if discovery.found else discovery.paths[0].parent
        return layouts.read_without_tests(folder)
    return Plan.strictly(discovery, job.runners, partial(on_all_cores, job, progress)).tasks[0].problem


def _is_too_long_to_show(found: Counterexample) -> bool:
    return found.details.evidence is not None and found.details.evidence.input_size > _LONG_INPUT_BYTES


def _saved(problem: Problem, found: Counterexample) -> str:
    if not found.details.evidence or not found.details.evidence.expected:
        return "nothing: the right answer to this input is not known"
    saved = case_writer.save_found(problem, [found])
    return names.display(saved) if saved else "nothing: the problem already has this case"
