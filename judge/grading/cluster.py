"""Sends tasks to a Dask cluster. Dask schedules them; this says only which workers are fit for which."""

import logging
import pickle
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from typing import Any

from judge import languages
from judge.grading import fingerprint
from judge.grading.batch import local_toolchain
from judge.grading.grader import grade
from judge.grading.task import Options, Task
from judge.languages.base import Language
from judge.model.errors import InputError, JudgeError
from judge.model.problem import Problem
from judge.model.results import SubmissionResult, Verdict
from judge.sandbox.client import sandbox

_ATTEMPTS = 4
_WAIT_FOR_WORKERS = 20.0


def describe_worker() -> tuple[str, dict[str, str], str | None]:
    available = {name: local_toolchain(languages.named(name)) for name in languages.NAMES}
    return fingerprint.of_judge(), available, sandbox().protections.warning


_unpickle_problem = lru_cache(maxsize=8)(pickle.loads)


def grade_on_worker(judge: str, problem: bytes, work: bytes) -> bytes:
    """Takes and gives bytes, which mean the same to any worker that Dask passes them through."""
    if judge != fingerprint.of_judge():  # It may have been replaced since it was asked.
        raise JudgeError("a worker runs another version of the judge")
    task, options = pickle.loads(work)
    return pickle.dumps(grade(task._replace(problem=_unpickle_problem(problem)), options))


class ClusterExecutor:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--scheduler needs Dask: in the judge's checkout, run pip install '.[cluster]'") from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._client: Any
        try:
            self._client = distributed.Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, RuntimeError) as error:
            raise JudgeError(f"no Dask scheduler answers at {address}: {error}") from None
        self.notes: set[str] = set()
        self._lock = threading.Lock()
        self._workers: dict[str, dict[str, str]] = {}  # each one's toolchains; none if it runs another judge
        self._surveyed_at = float("-inf")
        self._problems: dict[int, Any] = {}
        self._is_shut = False
        self._await_workers()
        self.capacity = min(4 * sum(self._client.nthreads().values()), 512) or 1
        self._pool = ThreadPoolExecutor(self.capacity)

    def submit(self, task: Task, options: Options) -> Future[SubmissionResult]:
        return self._pool.submit(self._grade, task, options)

    def toolchain(self, language: Language) -> str:
        return repr(sorted({tools.get(language.name, "") for tools in self._survey().values()} - {""}))

    def shutdown(self) -> None:
        self._is_shut = True
        self._client.close()
        self._pool.shutdown(cancel_futures=True)

    def _await_workers(self) -> None:
        deadline = time.monotonic() + _WAIT_FOR_WORKERS
        while not self._survey() and time.monotonic() < deadline and not self._is_shut:
            time.sleep(0.2)

    def _survey(self) -> dict[str, dict[str, str]]:
        with self._lock:
            if time.monotonic() - self._surveyed_at > 1:
                alive = self._client.nthreads()
                newcomers = [worker for worker in alive if worker not in self._workers]
                answers = self._client.run(describe_worker, workers=newcomers, on_error="return") if newcomers else {}
                known = self._workers | {
                    worker: self._toolchains_of(worker, answer) for worker, answer in answers.items()
                }
                self._workers = {worker: known[worker] for worker in alive if worker in known}
                self._surveyed_at = time.monotonic()
            return self._workers

    def _toolchains_of(self, worker: str, answer: Any) -> dict[str, str]:
        if not isinstance(answer, tuple) or answer[0] != fingerprint.of_judge():
            self.notes.add(f"The worker {worker} runs another version of the judge, or none, and was given no work")
            return {}
        if answer[2]:
            self.notes.add(f"On the worker {worker}: {answer[2]}")
        return dict(answer[1])

    def _grade(self, task: Task, options: Options) -> SubmissionResult:
        language = languages.of_program(task.program) if task.program else None
        if language is None or task.problem.skip_reason:
            return grade(task, options)  # Nothing is run for these.
        trouble = "its workers kept dying"
        for _ in range(_ATTEMPTS):
            try:
                self._await_workers()
                fit = [worker for worker, tools in self._survey().items() if tools.get(language.name)]
                if not fit:
                    verdict = Verdict.SKIP if options.skip_missing and any(self._workers.values()) else Verdict.JE
                    return task.result(
                        verdict, f"no worker has this version of the judge and {language.title}", language.name
                    )
                if result := self._grade_on(fit, task, options):
                    return result
            except Exception as error:  # Dask passes on whatever went wrong, there or on the way.
                trouble = f"{type(error).__name__}: {error}"
        return task.result(Verdict.JE, f"the cluster could not judge it: {trouble}", language.name)

    def _grade_on(self, workers: list[str], task: Task, options: Options) -> SubmissionResult | None:
        """None when all of these workers are gone."""
        light = task._replace(problem=replace(task.problem, cases=(), checker=None, reference=None, generator=None))
        arguments = (fingerprint.of_judge(), self._shared(task.problem), pickle.dumps((light, options)))
        future = self._client.submit(grade_on_worker, *arguments, workers=workers, pure=False)
        while not self._is_shut and self._survey().keys() & workers:
            try:
                result: SubmissionResult = pickle.loads(future.result(timeout=1))
                return result
            except TimeoutError:
                continue
        future.cancel()
        return None

    def _shared(self, problem: Problem) -> Any:
        """As a task's result, a problem reaches each worker once, and outlives the workers that held it."""
        with self._lock:
            if id(problem) not in self._problems:
                self._problems[id(problem)] = self._client.submit(bytes, pickle.dumps(problem), pure=False)
            return self._problems[id(problem)]
