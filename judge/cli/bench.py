from dataclasses import replace

import click

from judge.benchmark.ranking import Bench, Choices
from judge.cli import options
from judge.cli.output import Outputs, Progress, is_in_github_actions
from judge.discovery.plan import Plan
from judge.discovery.search import Discovery
from judge.dispatch import dispatcher
from judge.report import bench_report


def _parse_threshold(text: str) -> float:
    try:
        number = float(text.strip().removesuffix("%"))
    except ValueError:
        number = -1
    if not 0 <= number < 1e6:
        raise ValueError(f"cannot read '{text}'; write it like 10%")
    return number if number < 1 and "%" not in text else number / 100


@click.command("bench")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@options.problem
@options.problems
@options.seconds(5, "The time budget for each problem.")
@click.option("--scale", is_flag=True, help="Also fit how time grows, up to the largest legal input.")
@click.option("--baseline", metavar="OLD.json|REV", help="Exit 1 if slower than in this report or git revision.")
@click.option(
    "--threshold",
    default="10%",
    metavar="PERCENT",
    callback=options.parsed_by(_parse_threshold),
    help="The slowdown to allow.  [default: 10%]",
)
@options.skip_missing
@options.reports({"json": "JSON", "markdown": "Markdown", "html": "HTML"})
def bench_command(
    paths: tuple[str, ...],
    problem: str | None,
    problems: tuple[str, ...],
    seconds: float,
    scale: bool,
    baseline: str | None,
    threshold: float,
    skip_missing: bool,
    **reports: str | None,
) -> int:
    """Rank variants of a solution by speed."""
    outputs = Outputs(reports, paths)
    discovery = Discovery(paths, problem, problems)
    choices = Choices(seconds, scale, baseline, threshold, skip_missing)
    job = dispatcher.shared().job(dispatcher.Settings(discovery.hidden_folders))
    with job, Progress("Starting") as progress:
        result = Bench(job, choices, progress.say).run(Plan.strictly(discovery, job.runners).tasks)
    result = replace(result, warnings=(*result.warnings, *job.notes))

    def render(name: str) -> str:
        if name == "html":
            from judge.report import html_bench

            return html_bench.of_bench(result)
        return bench_report.as_json(result) if name == "json" else bench_report.as_markdown(result)

    bench_report.show(outputs.screen(), result)
    outputs.write(render)
    if is_in_github_actions():
        outputs.tell_github(bench_report.annotations(result), render("markdown"))
    return result.exit_code
