"""The functions that `import judge` offers. Each call is a job of its own, so none can end another."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.benchmark.ranking import Bench, BenchOptions
from judge.benchmark.results import BenchResult as BenchResult
from judge.benchmark.results import Variant as Variant
from judge.discovery.links import Links
from judge.discovery.other_solutions import OtherSolutions
from judge.discovery.privacy import hidden_folders
from judge.discovery.search import Discovery
from judge.dispatch import dispatcher
from judge.grading.preparation.preparing import prepare
from judge.grading.task import Options, Task
from judge.model import names
from judge.model.case import Snapshot, Store
from judge.model.errors import InputError
from judge.model.errors import JudgeError as JudgeError
from judge.model.program import Program
from judge.model.results import CaseResult as CaseResult
from judge.model.results import SubmissionResult as SubmissionResult
from judge.model.results import Verdict as Verdict
from judge.problems import layouts
from judge.problems.catalog import Catalog
from judge.problems.problem import Problem as Problem
from judge.stresstest import one_file
from judge.stresstest.results import Counterexample as Counterexample
from judge.stresstest.results import StressResult as StressResult
from judge.submission_files import held_back
from judge.submission_files.submission import Submission
from judge.submission_files.submitted import IS_A_LINK


def load_problem(name_or_folder: str | Path) -> Problem:
    """A problem by name, alias or folder, as `-p` finds it. Raises JudgeError if it is missing or broken."""
    return _loaded(name_or_folder, Snapshot())


def grade(path: str | Path, problem: Problem | str | Path) -> SubmissionResult:
    """Run a file on the problem's cases."""
    problem = _loaded(problem, Store())
    task = _task(path, problem)
    with _job(problem.folder, [path]) as job:
        (result,) = job.grade_in_order([task], Options())
    return _skipped_if_affected(result, task)


def stress(
    path: str | Path,
    problem: Problem | str | Path,
    *,
    against: str | Path | None = None,
    generator: str | Path | None = None,
    validator: str | Path | None = None,
    seconds: float = 10,
    seed: int | None = None,
) -> StressResult:
    """Look for the smallest input on which a file disagrees with the reference, or with `against`."""
    if against and not isinstance(problem, Problem) and not layouts.is_problem(folder := Catalog().find(problem)):
        problem = layouts.read_without_tests(folder)
    problem = _loaded(problem, Store())
    other_solutions = (
        Discovery([path], problem.folder).other_solutions_for(Path(path))
        if os.path.isdir(problem.folder)
        else OtherSolutions()
    )
    with _job(problem.folder, [path]) as job:
        return one_file.search(
            job,
            _read(path),
            problem,
            other_solutions,
            one_file.StressOptions(seconds, seed, against, generator, validator),
        )


def bench(
    paths: Iterable[str | Path], problem: Problem | str | Path, *, seconds: float = 5, scale: bool = False
) -> BenchResult:
    """Rank files by speed, the fastest first."""
    paths = list(paths)
    problem = _loaded(problem, Store())
    tasks = [_task(path, problem) for path in paths]
    with _job(problem.folder, paths) as job:
        result = Bench(job, BenchOptions(seconds, scale)).run(tasks)
    by_path = {task.path: task for task in tasks}
    variants = [replace(one, graded=_skipped_if_affected(one.graded, by_path[one.path])) for one in result.variants]
    return replace(result, variants=tuple(variants))


def evaluate(samples: Iterable[Mapping[str, Any]], tasks: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Judge model-written samples, as `judge eval` does. Returns each with `passed`, `result` and `verdict`."""
    from judge.evaluation import warm

    return warm.evaluate(samples, tasks)


def _skipped_if_affected(result: SubmissionResult, task: Task) -> SubmissionResult:
    found = Submission(names.absolute(task.path), names.absolute(task.problem.folder), task.expected, "")
    return held_back.skipped_if_affected(result, found, task)


def _loaded(problem: Problem | str | Path, store: Store) -> Problem:
    if isinstance(problem, Problem):
        return problem
    folder = Catalog().find(problem)
    with _job(folder) as job:
        return prepare(layouts.read(folder, store), job.runners)


def _job(problem_folder: Path | str, paths: Sequence[str | Path] = ()) -> dispatcher.Job:
    return dispatcher.shared().job(dispatcher.Settings(hidden_folders([problem_folder], paths)))


def _task(path: str | Path, problem: Problem) -> Task:
    task = Task.of_file(Path(path), problem)
    return task._replace(program=task.program or _read(path))


def _read(path: str | Path) -> Program:
    """A link that was handed in could stand for another's work, or for the reference."""
    whole = names.absolute(path)
    if link := Links(whole.parent).refused_in(whole):
        raise InputError.at(names.display(link), None, IS_A_LINK)
    return Program.read(Path(path))
