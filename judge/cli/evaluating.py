"""judge eval."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from judge.cli import options
from judge.cli.output import Outputs, Progress
from judge.discovery.privacy import hidden_folders
from judge.dispatch import dispatcher
from judge.evaluation import judging, records
from judge.evaluation.records import Records
from judge.evaluation.sample_set import SampleSet
from judge.grading.preparation.preparing import Overrides
from judge.report import eval_report


def _parse_ks(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not words or not all(word.isdecimal() and len(word) < 10 and int(word) for word in words):
        raise ValueError(f"{text!r} is no list of positive numbers, such as 1,10")
    return list(map(int, words))


@click.command("eval")
@click.argument("samples", type=click.Path(exists=True, dir_okay=False))
@click.option("--tasks", required=True, type=click.Path(exists=True, dir_okay=False), help="The benchmark's own file.")
@click.option(
    "-k", "ks", metavar="K,...", callback=options.parsed_by(_parse_ks), help="[default: 1,10,100, as far as there are]"
)
@options.jobs
@options.time_limit
@options.memory_limit
@options.resume
@options.scheduler
@options.reports({"results": "each sample with its result", "json": "JSON"})
def eval_command(
    samples: str,
    tasks: str,
    ks: list[int] | None,
    jobs: int | None,
    time_limit: float | None,
    memory_limit: int | None,
    resume: bool,
    scheduler: str | None,
    **reports: str | None,
) -> int:
    """Judge model-written SAMPLES, and report pass@k."""
    outputs = Outputs(reports, [samples, tasks])
    overrides = Overrides(time_limit, memory_limit)
    with Progress("Reading"):
        sample_set = SampleSet(Records.in_file(Path(samples)), Records.in_file(Path(tasks)), overrides)
    ks = judging.possible_ks(sample_set, ks)
    settings = dispatcher.Settings(
        hidden_folders([], [samples, tasks]), False, jobs, scheduler, resume, has_short_tasks=True
    )
    try:
        with dispatcher.shared().job(settings) as job, Progress("Judging", sample_set.distinct) as progress:
            evaluation = judging.evaluate(job, sample_set, ks, progress.advance)
    except KeyboardInterrupt:
        kept = "the same command goes on from here" if resume else "with --resume, results are kept as they come"
        print(f"Interrupted, and no report was written; {kept}.", end="", file=sys.stderr)
        raise

    def render(name: str) -> str | Iterable[str | bytes]:
        if name == "json":
            return eval_report.as_json(evaluation)
        lines = (json.dumps(record) + "\n" for record in evaluation.records())
        return records.gzipped(lines) if outputs.wanted[name].lower().endswith(".gz") else lines

    try:
        outputs.write(render)
    finally:  # A report that cannot be written must not cost the results too.
        eval_report.show(outputs.screen(), evaluation)
    return 3 if evaluation.obstacles else 0
