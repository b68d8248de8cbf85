"""The one way to run code: build a program, then run requests on it from any number of threads."""

import os
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Self

from judge import languages
from judge.execution import scratch_folder
from judge.execution.build import Builder
from judge.execution.build_cache import Products
from judge.execution.driven_worker import DrivenWorker
from judge.execution.facts import Cause, CompileError, Execution, Request
from judge.execution.worker import Launch, PlainWorker, Worker
from judge.languages import toolchains
from judge.languages.base import Language, Reset, Target, stack_bytes
from judge.model.data import Data
from judge.model.errors import InputError, JudgeError
from judge.model.program import STAND_IN_NAME, Program
from judge.model.rules import MIB, Limits
from judge.model.signature import Signature
from judge.sandbox.client import Policy, Sandbox

# The cache may be deleted at any moment. Whatever fails while a build is damaged is done again, this often.
_REBUILDS = 3


class Runners:
    """Makes the runners of one job."""

    def __init__(self, sandbox: Sandbox, *, process_per_case: bool = False) -> None:
        self.sandbox = sandbox
        self.builder = Builder(sandbox)
        self.process_per_case = process_per_case

    def open(self, program: Program, signature: Signature | None, limits: Limits) -> "Runner":
        """Raises CompileError if the program does not build, and MissingToolchain if nothing can build it."""
        return Runner(self, program, signature, limits)


def language_of(program: Program) -> Language:
    if language := languages.of_program(program):
        return language
    titles = ", ".join(languages.named(name).title for name in languages.NAMES)
    raise InputError.at(program.path, None, f"is in none of the languages that are judged: {titles}")


class _Built(NamedTuple):
    launch: Launch
    folder: str
    products: list[Products]

    def is_intact(self) -> bool:
        return all(products.are_intact() for products in self.products)


class Runner:
    def __init__(self, runners: Runners, program: Program, signature: Signature | None, limits: Limits) -> None:
        self.program = languages.with_entry_first(program)
        self.language = language_of(self.program)
        self.limits = limits
        self.process_per_case = runners.process_per_case
        self._runners = runners
        self._signature = signature
        self._idle: list[Worker] = []
        self._lock = threading.Lock()
        self._sources_folder = ""
        self._built = self._build()

    def run(self, request: Request, *, fresh: bool = False) -> Execution:
        """`fresh` asks for a process that has run nothing else."""
        for _ in range(_REBUILDS):
            built = self._built
            try:
                execution = self._run_once(built.launch, request, fresh or self.process_per_case)
                if not execution.fault or built.is_intact():
                    return self._explained(execution)
            except JudgeError:
                if built.is_intact():
                    raise
            self._rebuild(built)
        raise _cache_keeps_vanishing()

    @contextmanager
    def run_with(
        self, request: Request, arguments: Sequence[str], files: Mapping[str, bytes | Data]
    ) -> Iterator[tuple[Execution, str]]:
        """Run once with command-line arguments, and files in the scratch folder, which is kept for the block."""
        if not self._built.is_intact():
            self._rebuild(self._built)
        worker = _new_worker(self._built.launch, scratch_folder.make(self._runners.sandbox, files), arguments)
        try:
            yield self._explained(worker.run(request)), worker.scratch
        finally:
            worker.close()

    def retire_workers(self) -> None:
        while worker := self._take_idle():
            worker.close()

    def close(self) -> None:
        self.retire_workers()
        if self._sources_folder:
            scratch_folder.remove(self._sources_folder)
            self._sources_folder = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run_once(self, launch: Launch, request: Request, fresh: bool) -> Execution:
        worker = None if fresh else self._take_idle()
        worker = worker or _new_worker(launch, launch.sandbox.new_folder())
        try:
            return worker.run(request)
        finally:
            if worker.is_reusable and not fresh and launch is self._built.launch:
                self._idle.append(worker)
            else:
                worker.close()

    def _take_idle(self) -> Worker | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _explained(self, execution: Execution) -> Execution:
        if execution.stderr:
            stderr = self._with_own_names(execution.stderr.decode(errors="replace"))
            execution = execution._replace(stderr=stderr.encode(errors="replace"))
        if not (fault := execution.fault):
            return execution
        temporary_folder = self._runners.sandbox.spawner.folder
        if fault.cause is Cause.ERROR and not scratch_folder.free_bytes(temporary_folder):
            raise JudgeError(f"the disk that holds {temporary_folder} is full")
        fault = fault._replace(summary=self._with_own_names(fault.summary), trace=self._with_own_names(fault.trace))
        return execution._replace(fault=fault)

    def _with_own_names(self, text: str) -> str:
        """A runtime's words, with the user's file in place of the judge's copy."""
        return self._with_own_file_name(text.replace(f"{self._built.folder}/", ""))

    def _with_own_file_name(self, text: str) -> str:
        name = os.path.basename(self.program.path)
        return re.sub(rf"(\./)?{STAND_IN_NAME}\.[\w+]+", lambda _: name, text)

    def _rebuild(self, damaged: _Built) -> None:
        with self._lock:
            if self._built is damaged:
                self._built = self._build()
                self.retire_workers()

    def _build(self) -> _Built:
        language, builder = self.language, self._runners.builder
        toolchain = toolchains.find(language)
        for _ in range(_REBUILDS):
            toolkit = builder.toolkit(language, toolchain)
            target = Target(self.program, self._signature, toolchain, toolkit.folder)
            recipes = language.recipes(target)
            try:
                products = builder.program(recipes, target) if recipes else Products(self._staged_sources(), {})
                return _Built(self._launch_of(target, products.folder), products.folder, [toolkit, products])
            except CompileError as error:
                if toolkit.are_intact():
                    raise CompileError(self._with_own_file_name(language.explain(str(error), target))) from None
        raise _cache_keeps_vanishing()

    def _staged_sources(self) -> str:
        if not self._sources_folder:
            self._sources_folder = scratch_folder.make(self._runners.sandbox, dict(self.program.files))
        return self._sources_folder

    def _launch_of(self, target: Target, folder: str) -> Launch:
        limits = self.limits
        policy = Policy(
            readable=[path for path in (*target.toolchain.readable, target.toolkit, folder) if path],
            environment=self.language.environment | target.toolchain.environment,
            file_bytes=limits.output + 1,
            stack_bytes=stack_bytes(limits),
            data_bytes=16 * limits.memory + 16384 * MIB,  # Only a backstop: it counts untouched reservations.
        )
        start = self.language.start(target, folder, limits)
        return Launch(self._runners.sandbox, self.language, start, policy, limits, self._signature is not None)


def _new_worker(launch: Launch, scratch: str, arguments: Sequence[str] = ()) -> Worker:
    worker_type = PlainWorker if launch.start.reset is Reset.NEW_PROCESS else DrivenWorker
    return worker_type(launch, scratch, arguments)


def _cache_keeps_vanishing() -> JudgeError:
    return JudgeError("builds keep being removed from the cache while they are in use; set JUDGE_CACHE elsewhere")
