"""The functions that `import judge` offers."""

import os
import random
from collections.abc import Iterable
from pathlib import Path

from judge.benchmark.ranking import Bench, Settings
from judge.benchmark.results import BenchResult as BenchResult
from judge.benchmark.results import Variant as Variant
from judge.execution.runner import Isolation
from judge.grading import batch
from judge.grading.preparation import prepare
from judge.grading.task import Options, Task
from judge.model import files
from judge.model.errors import JudgeError as JudgeError
from judge.model.problem import Problem as Problem
from judge.model.program import Program
from judge.model.results import CaseResult as CaseResult
from judge.model.results import SubmissionResult as SubmissionResult
from judge.model.results import Verdict as Verdict
from judge.problems import catalog
from judge.stresstest.search import Counterexample as Counterexample
from judge.stresstest.search import StressResult as StressResult
from judge.stresstest.search import StressTest


def load_problem(name_or_folder: str | Path) -> Problem:
    """A problem by name, alias or folder, as `-p` finds it. Raises JudgeError if it is missing or broken."""
    folder = catalog.Catalog().find(name_or_folder)
    return prepare(catalog.read(folder), Isolation((os.path.realpath(folder),)))


def grade(path: str | Path, problem: Problem | str | Path) -> SubmissionResult:
    """Run a file on the problem's cases."""
    tasks, isolation = _tasks([path], problem)
    return batch.grade_locally(tasks, Options(isolation))[0]


def stress(
    path: str | Path,
    problem: Problem | str | Path,
    *,
    against: str | Path | None = None,
    seconds: float = 10,
    seed: int | None = None,
) -> StressResult:
    """Look for the smallest input on which a file disagrees with the reference, or with `against`."""
    (task,), isolation = _tasks([path], problem)
    assert task.program
    with StressTest(task.problem, isolation, Program.read(Path(against)) if against else None) as test:
        return test.run(task.program, random.randrange(10**6) if seed is None else seed, seconds)


def bench(
    paths: Iterable[str | Path], problem: Problem | str | Path, *, seconds: float = 5, scale: bool = False
) -> BenchResult:
    """Rank files by speed, the fastest first."""
    tasks, isolation = _tasks(list(paths), problem)
    return Bench(isolation, Settings(seconds, scale)).run(tasks)


def _tasks(paths: list[str | Path], problem: Problem | str | Path) -> tuple[list[Task], Isolation]:
    loaded = problem if isinstance(problem, Problem) else load_problem(problem)
    private = {os.path.dirname(os.path.realpath(path)) for path in (loaded.folder, *paths)}
    return [Task(files.display(path), loaded, program=Program.read(Path(path))) for path in paths], Isolation(
        tuple(private)
    )
