"""The one way to run code: build a program, then run inputs on it from any number of threads."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Self

from judge import languages
from judge.execution import build
from judge.execution.facts import Cause, CompileError, Execution
from judge.execution.worker import Launch, Worker
from judge.languages import toolchains
from judge.languages.base import Language, Target, stack_bytes
from judge.model import files
from judge.model.errors import InputError, JudgeError
from judge.model.problem import MIB, Limits, Problem
from judge.model.program import STAND_IN_NAME, Program
from judge.sandbox.client import Policy, sandbox

_BORDERLINE = 1.1


class Isolation(NamedTuple):
    hidden: tuple[str, ...] = ()  # folders to keep unreadable, wherever they lie
    process_per_case: bool = False


def language_of(program: Program) -> Language:
    if language := languages.of_program(program):
        return language
    titles = ", ".join(languages.named(name).title for name in languages.NAMES)
    raise InputError.at(program.path, None, f"is in none of the languages that are judged: {titles}")


def _is_disk_full(folder: str) -> bool:
    disk = os.statvfs(folder)
    return disk.f_blocks > 0 and disk.f_bavail == 0  # A tmpfs with no size limit reports no blocks at all.


class Runner:
    """Raises CompileError if the program does not build, and MissingToolchain if nothing can build it."""

    def __init__(
        self, program: Program, function: str | None, arity: int, limits: Limits, isolation: Isolation
    ) -> None:
        self.program = program = languages.with_entry_first(program)
        self.limits = limits
        self.language = language = language_of(program)
        self.process_per_case = isolation.process_per_case
        self._idle: list[Worker] = []
        toolchain = toolchains.find(language)
        target = Target(program, function, arity, toolchain, build.toolkit(language, toolchain))
        hidden = [*isolation.hidden, os.path.realpath(files.cache_folder())]
        recipes = language.recipes(target)
        self._is_staged, self._folder = not recipes, ""
        try:
            self._folder = build.compiled(recipes, target, hidden) if recipes else build.stage(dict(program.files))
        except CompileError as error:
            raise CompileError(self.with_own_names(language.explain(str(error), target))) from None
        policy = Policy(
            readable=[*toolchain.readable, target.toolkit, self._folder],
            hidden=hidden,
            environment=language.environment,
            file_bytes=limits.output + 1,
            stack_bytes=stack_bytes(limits),
            data_bytes=16 * limits.memory + 16384 * MIB,  # Only a backstop: it counts untouched reservations.
        )
        self._launch = Launch(language, language.command(target, self._folder, limits), policy, limits, bool(function))

    @classmethod
    def for_problem(cls, program: Program, problem: Problem, isolation: Isolation) -> Self:
        if included := dict(problem.included):
            extra = dict(included.get(language_of(program).name, included.get("default", ())))
            program = program._replace(files=tuple((dict(program.files) | extra).items()))
        return cls(program, problem.function_name, problem.arity, problem.limits, isolation)

    def run(self, payload: bytes, *, calls: int = 1, fresh: bool = False) -> Execution:
        execution = self._run_once(payload, calls, fresh)
        if self._is_doubtful(execution):
            execution = self._run_once(payload, calls, fresh=True)
        if fault := execution.fault:
            if fault.cause is Cause.ERROR and _is_disk_full(sandbox().folder):
                raise JudgeError(f"the disk that holds {sandbox().folder} is full")
            named = fault._replace(summary=self.with_own_names(fault.summary), trace=self.with_own_names(fault.trace))
            return execution._replace(fault=named)
        return execution

    @contextmanager
    def started_with(self, arguments: Sequence[str], given_files: dict[str, bytes]) -> Iterator[Worker]:
        """A new worker with command-line arguments, and these files in its scratch folder."""
        worker = Worker(self._launch, build.stage(given_files), arguments)
        try:
            yield worker
        finally:
            worker.close()

    def with_own_names(self, text: str) -> str:
        """A compiler's or a runtime's words, with the user's file in place of the judge's copy."""
        if self._folder:
            text = text.replace(f"{self._folder}/", "")
        name = os.path.basename(self.program.path)
        return re.sub(rf"(\./)?{STAND_IN_NAME}\.[\w+]+", lambda _: name, text)

    def _new_worker(self) -> Worker:
        return Worker(self._launch, sandbox().new_folder())

    def _run_once(self, payload: bytes, calls: int, fresh: bool) -> Execution:
        try:
            worker = self._new_worker() if fresh else self._idle.pop()
        except IndexError:
            worker = self._new_worker()
        try:
            return worker.run(payload, calls)
        finally:
            if worker.is_reusable and not (fresh or self.process_per_case):
                self._idle.append(worker)
            else:
                worker.close()

    def _is_doubtful(self, execution: Execution) -> bool:
        """Whether a limit was passed narrowly, or perhaps through what earlier cases left behind."""
        cause = execution.fault and execution.fault.cause
        if cause in (Cause.TIME, Cause.MEMORY) and not execution.is_fresh:
            return True
        return cause is Cause.TIME and 1 < (execution.cpu_seconds or 0) / self.limits.time < _BORDERLINE

    def retire_workers(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def close(self) -> None:
        self.retire_workers()
        if self._is_staged:
            self._is_staged = False
            build.unstage(self._folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
