"""judge bench."""

import math
from dataclasses import replace

import click

from judge.benchmark.baseline import Thresholds
from judge.benchmark.ranking import Bench, BenchOptions
from judge.cli import options
from judge.cli.output import Outputs, Progress, is_in_github_actions
from judge.discovery.history import History
from judge.discovery.plan import Plan
from judge.discovery.search import Discovery
from judge.dispatch import dispatcher
from judge.model.errors import InputError
from judge.report.bench_report import json_format, markdown, terminal
from judge.submission_files import held_back


def _parse_threshold(text: str) -> float:
    try:
        number = float(text.strip().removesuffix("%"))
    except ValueError:
        number = -1
    if not 0 <= number < math.inf:
        raise ValueError(f"cannot read '{text}'; write it like 10%")
    return number if number < 1 and "%" not in text else number / 100


@click.command("bench")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@options.problem
@options.problems
@options.library
@options.seconds(5, "The time budget for each problem.")
@click.option("--scale", is_flag=True, help="Also fit how time and memory grow, up to the largest legal input.")
@click.option("--count", is_flag=True, help="Rank and gate by instructions executed, under valgrind.")
@click.option("--baseline", metavar="OLD.json|REV", help="Exit 1 if slower than in this report or git revision.")
@click.option(
    "--threshold",
    default="10%",
    metavar="PERCENT",
    callback=options.parsed_by(_parse_threshold),
    help="The slowdown to allow.  [default: 10%]",
)
@click.option(
    "--memory-threshold",
    metavar="PERCENT",
    callback=options.parsed_by(_parse_threshold),
    help="With --baseline, also exit 1 if peak memory grows by more.",
)
@options.skip_missing
@options.reports({"json": "JSON", "markdown": "Markdown", "html": "HTML"})
def bench_command(
    paths: tuple[str, ...],
    problem: str | None,
    problems: tuple[str, ...],
    libraries: tuple[str, ...],
    seconds: float,
    scale: bool,
    count: bool,
    baseline: str | None,
    threshold: float,
    memory_threshold: float | None,
    skip_missing: bool,
    **reports: str | None,
) -> int:
    """Rank variants of a solution by speed."""
    if memory_threshold is not None and not baseline:
        raise InputError("--memory-threshold needs a --baseline to compare with")
    if baseline == "":  # as from a variable that is not set
        raise InputError("--baseline is empty; it takes a report or a git revision")
    outputs = Outputs(reports, [*paths, baseline])
    discovery = Discovery(paths, problem, problems, libraries)
    outputs.protect_inputs(discovery)
    choices = BenchOptions(seconds, scale, baseline, Thresholds(threshold, memory_threshold), skip_missing, count)
    job = dispatcher.shared().job(dispatcher.Settings(discovery.hidden_folders))
    with job, Progress("Starting") as progress:
        tasks = Plan.strictly(discovery, job.runners, skip_missing=skip_missing).tasks
        result = Bench(job, choices, progress.say).run(tasks, History(discovery))
    judged = {task.path: (found, task) for found, task in zip(discovery.found, tasks, strict=True)}
    variants = [
        replace(variant, graded=held_back.skipped_if_affected(variant.graded, *judged[variant.path]))
        for variant in result.variants
    ]
    result = replace(result, variants=tuple(variants), warnings=(*result.warnings, *job.notes))

    def render(name: str) -> str:
        if name == "html":
            from judge.report import html_bench

            return html_bench.of_bench(result)
        return json_format.as_json(result) if name == "json" else markdown.as_markdown(result)

    terminal.show(outputs.screen(), result)
    outputs.write(render)
    if is_in_github_actions():
        outputs.tell_github(markdown.annotations(result), render("markdown"))
    return result.exit_code
