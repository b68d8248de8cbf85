"""Grades many tasks on an executor: this machine's cores, or a cluster."""

import os
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Protocol

from judge import languages
from judge.grading.grader import grade
from judge.grading.task import Options, Task
from judge.languages import toolchains
from judge.languages.base import Language
from judge.model.errors import InputError, MissingToolchain
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.sandbox.client import sandbox

if TYPE_CHECKING:
    from concurrent.futures import Future

    from judge.grading.record import Record


class Executor(Protocol):
    capacity: int  # how many tasks to keep submitted

    def submit(self, task: Task, options: Options) -> "Future[SubmissionResult]": ...

    def toolchain(self, language: Language) -> str:
        """Identifies whatever will build and run this language."""

    def shutdown(self) -> None:
        """End whatever is still running."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalExecutor:
    """A core a submission. Cores that no submission needs are lent to those still running, for their cases."""

    def __init__(self, jobs: int, on_case: Callable[[], None] | None = None) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self.capacity = 2 * jobs
        self._pool, self._on_case = ThreadPoolExecutor(jobs), on_case
        self._cores = threading.Semaphore(jobs)
        self._may_lend = jobs > 1
        self._futures: list[Future[SubmissionResult]] = []

    def submit(self, task: Task, options: Options) -> "Future[SubmissionResult]":
        future = self._pool.submit(self._grade, task, options)
        self._futures = [*(earlier for earlier in self._futures if not earlier.done()), future]
        return future

    def _grade(self, task: Task, options: Options) -> SubmissionResult:
        with self._cores:
            return grade(task, options, self._cores if self._may_lend else None, self._on_case)

    def toolchain(self, language: Language) -> str:
        return local_toolchain(language)

    def shutdown(self) -> None:
        # Halting ends every program of this process, other callers' too, so it is only for an interruption.
        with nullcontext() if all(future.done() for future in self._futures) else sandbox().halted():
            self._pool.shutdown(cancel_futures=True)


def local_toolchain(language: Language) -> str:
    """Empty when there is none. Installing a package changes it, as that may change a verdict."""
    try:
        toolchain = toolchains.find(language)
    except MissingToolchain:
        return ""
    installed = {folder: os.stat(folder).st_mtime_ns for folder in toolchain.import_path if os.path.isdir(folder)}
    return repr((toolchains.describe(language, toolchain), toolchain.stamp, installed))


def grade_all(
    tasks: Sequence[Task], options: Options, executor: Executor, record: "Record | None" = None
) -> Generator[tuple[int, SubmissionResult], None, None]:
    """Each task's position and result, as it ends. Closing the iterator ends the rest."""
    ended: SimpleQueue[Future[SubmissionResult]] = SimpleQueue()
    running: dict[Future[SubmissionResult], tuple[int, str | None]] = {}

    def next_result() -> tuple[int, SubmissionResult]:
        position, key = running.pop(future := ended.get())
        if record and key:
            record.keep(key, future.result())
        return position, future.result()

    try:
        for position, task in enumerate(tasks):
            with suppress(InputError):  # Grading tells of a file that cannot be read.
                task = task._replace(program=task.program or Program.read(Path(task.path)))
            language = languages.of_program(task.program) if task.program else None
            key = record.key(task, options, executor.toolchain(language)) if record and language else None
            if record and key and (known := record.recall(key, task)):
                yield position, known
                continue
            future = executor.submit(task, options)
            running[future] = position, key
            future.add_done_callback(ended.put)
            while len(running) >= executor.capacity or not ended.empty():
                yield next_result()
        while running:
            yield next_result()
    finally:
        executor.shutdown()


def grade_locally(tasks: Sequence[Task], options: Options) -> list[SubmissionResult]:
    """On all of this machine's cores; the results are in the order of the tasks."""
    return [result for _, result in sorted(grade_all(tasks, options, LocalExecutor(usable_cores())))]
