from collections.abc import Iterable
from contextlib import ExitStack, closing
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from judge.cli import options
from judge.cli.output import Outputs, Progress, complain, sandbox_notes
from judge.grading import batch
from judge.grading.discovery import Discovery
from judge.grading.plan import Plan
from judge.grading.preparation import Overrides
from judge.grading.task import Options
from judge.model import units
from judge.model.errors import InputError
from judge.model.program import Program
from judge.model.results import RunResult, SubmissionResult
from judge.problems import own_layout
from judge.report import terminal
from judge.sandbox.client import sandbox

_WRITERS = {
    "json": "json_format",
    "junit": "junit",
    "markdown": "markdown",
    "csv": "csv_format",
    "html": "html_gradebook",
}
_REPEATED_IN_A_RERUN = ("problem", "problems", "time_limit", "memory_limit", "tolerance", "checker", "isolation")


@click.command("run")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@options.problem
@options.problems
@options.jobs
@click.option(
    "--case", "case_patterns", multiple=True, metavar="PATTERN", help="Only cases with this name, group or glob."
)
@click.option("--fail-fast", is_flag=True, help="End each submission at its first failing case.")
@click.option("--all", "run_all", is_flag=True, help="Run every case, even after three time-outs.")
@click.option(
    "--time-limit", metavar="TIME", callback=options.parsed_by(units.parse_seconds), help="Such as 2s or 500ms."
)
@click.option("--memory-limit", metavar="SIZE", callback=options.parsed_by(units.parse_bytes), help="Such as 256MiB.")
@click.option("--tolerance", type=click.FloatRange(0), metavar="X", help="Compare floats within this error.")
@click.option("--checker", metavar="FILE", help="Let this program decide the answers.")
@click.option("--isolation", type=click.Choice(["warm", "process"]), help="process: a new process for each case.")
@options.skip_missing
@click.option("--show-hidden", is_flag=True, help="Report the inputs and prints of hidden groups too.")
@click.option("--resume", is_flag=True, help="Record results, and reuse those that still hold.")
@click.option("--scheduler", metavar="ADDRESS", help="Judge on this Dask cluster.")
@click.option("--watch", is_flag=True, help="Judge again whenever a file is saved.")
@options.reports(*_WRITERS)
def run_command(**given: Any) -> int:
    """Grade files or folders; with no path, submissions/."""
    sandbox()
    outputs = Outputs({name: given[name] for name in _WRITERS})
    is_gradebook = "csv" in outputs.wanted or "html" in outputs.wanted
    if given["fail_fast"] and given["run_all"]:
        raise InputError("--fail-fast and --all contradict each other")
    if is_gradebook and given["case_patterns"]:
        raise InputError("a score needs every case: --case cannot go with --csv or --html")

    def discover() -> Discovery:
        return Discovery(given["paths"], given["problem"], given["problems"], is_class=is_gradebook)

    def run_once(discovery: Discovery) -> int:
        run = _grade(discovery, given, is_gradebook)
        _report(run, outputs, given, is_gradebook)
        return run.exit_code

    if given["watch"]:
        from judge.cli.watch import watch

        watch(discover, run_once, outputs)
    return run_once(discover())


def _grade(discovery: Discovery, given: dict[str, Any], is_gradebook: bool) -> RunResult:
    checker = own_layout.checker_of(Program.read(Path(given["checker"]))) if given["checker"] else None
    overrides = Overrides(
        given["time_limit"], given["memory_limit"], given["tolerance"], checker, given["case_patterns"]
    )
    with Progress("Reading the problems"):
        plan = Plan.of(discovery, overrides, process_per_case=given["isolation"] == "process")
    choices = Options(
        plan.isolation,
        give_up_after_timeouts=None if given["run_all"] or is_gradebook else 3,
        fail_fast=given["fail_fast"] and not is_gradebook,
        show_hidden=given["show_hidden"],
        skip_missing=given["skip_missing"],
        is_scored=not given["case_patterns"],
    )
    results, notes = _grade_tasks(plan, choices, given)
    students = discovery.students if is_gradebook else ()
    return RunResult(
        results, tuple(discovery.left_out), students, tuple(plan.errors), (*plan.notes, *notes), given["skip_missing"]
    )


def _grade_tasks(plan: Plan, choices: Options, given: dict[str, Any]) -> tuple[tuple[SubmissionResult, ...], list[str]]:
    results: dict[int, SubmissionResult] = {}
    record = cluster = None
    with ExitStack() as cleanup:
        progress = cleanup.enter_context(Progress("Judging", sum(len(task.problem.cases) for task in plan.tasks)))
        if given["resume"]:
            from judge.grading.record import Record

            record = cleanup.enter_context(closing(Record()))
        if given["scheduler"]:
            from judge.grading.cluster import ClusterExecutor

            cluster = ClusterExecutor(given["scheduler"])
        executor = cluster or batch.LocalExecutor(given["jobs"] or batch.usable_cores(), progress.advance)
        cases_ended = failures = 0
        for position, result in cleanup.enter_context(closing(batch.grade_all(plan.tasks, choices, executor, record))):
            results[position] = result
            cases_ended, failures = cases_ended + result.total, failures + result.is_failure
            progress.done = max(progress.done, cases_ended)
            progress.say(f"Judged {len(results)} of {len(plan.tasks)}" + f", {failures} failed" * bool(failures))
    notes = sorted(cluster.notes) if cluster else sandbox_notes()
    return tuple(result for _, result in sorted(results.items())), notes + (
        [record.trouble] if record and record.trouble else []
    )


def _report(run: RunResult, outputs: Outputs, given: dict[str, Any], is_gradebook: bool) -> None:
    def render(name: str) -> str | Iterable[str]:
        content: str | Iterable[str] = import_module(f"judge.report.{_WRITERS[name]}").of_run(run)
        return content

    rerun_options = [
        word
        for name in _REPEATED_IN_A_RERUN
        if given[name] is not None
        for word in (
            "-p" if name == "problem" else f"--{name.replace('_', '-')}",
            f"{given[name]}{'B' * (name == 'memory_limit')}",
        )
    ] + ["--show-hidden"] * given["show_hidden"]
    try:
        outputs.write(render)
    finally:  # A report that cannot be written must not cost the results too.
        terminal.show_run(outputs.screen(), run, rerun_options, with_scores=is_gradebook)
    outputs.tell_github(
        lambda: import_module("judge.report.github").annotations(run), lambda: "".join(render("markdown"))
    )
    outputs.stream.flush()
    for error in run.errors:
        complain(error)
    if run.exit_code == 2 and not run.errors:
        complain("nothing was judged")
