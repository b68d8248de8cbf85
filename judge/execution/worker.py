"""One confined process for one program, and the facts of each case that it runs."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from judge.execution import accounting, buffers, scratch_folder
from judge.execution.accounting import Measured
from judge.execution.facts import Execution, Request
from judge.execution.watchdog import Watchdog
from judge.languages.base import Language, Start
from judge.model.data import Data, Held
from judge.model.rules import MIB, Limits
from judge.sandbox.client import Policy, Process, Sandbox


class Launch(NamedTuple):
    sandbox: Sandbox
    language: Language
    start: Start
    policy: Policy
    limits: Limits
    is_function: bool


class Worker(ABC):
    """The process starts with the first case."""

    def __init__(self, launch: Launch, scratch: str, arguments: Sequence[str] = ()) -> None:
        self._launch = launch
        self._command = [*launch.start.command, *arguments]
        self._process: Process | None = None
        self._descriptors: list[int] = []
        self._stdin = self._new_buffer()
        self._stdout = self._new_buffer()
        self._stderr = self._new_buffer()
        self.scratch = scratch
        self.is_reusable = False

    @abstractmethod
    def run(self, request: Request) -> Execution: ...

    def close(self) -> None:
        if self._process:
            self._process.close()
        while self._descriptors:
            os.close(self._descriptors.pop())

    def _new_buffer(self) -> int:
        self._descriptors.append(self._launch.sandbox.new_buffer())
        return self._descriptors[-1]

    def _spawn(self, *more_streams: int) -> Process:
        streams = [self._stdin, self._stdout, self._stderr, *more_streams]
        self._process = self._launch.sandbox.spawn(self._command, streams, self.scratch, self._launch.policy)
        return self._process

    def _watchdog(self, process: Process, *more_outputs: int, spare_seconds: float = 0.0) -> Watchdog:
        limits = self._launch.limits
        # A heap that its runtime limits may also hold garbage, and lie beside a full stack.
        spare_bytes = limits.memory + 256 * MIB if self._launch.language.limits_own_heap else 128 * MIB
        outputs = [self._stdout, self._stderr, *more_outputs]
        return Watchdog(process, limits, outputs, self.scratch, spare_seconds=spare_seconds, spare_bytes=spare_bytes)

    def _conclude(self, measured: Measured, is_fresh: bool) -> Execution:
        """Adds what the program wrote to what is known of how it ended."""
        language, limits = self._launch.language, self._launch.limits
        stdout_size, stderr_size = buffers.size_of(self._stdout), buffers.size_of(self._stderr)
        stdout: Data
        if self._launch.is_function or stdout_size > limits.output:
            stdout = Held(buffers.take_ends(self._stdout, stdout_size))
        else:
            stdout = buffers.take_all(self._stdout, stdout_size)
        stderr = buffers.take_ends(self._stderr, stderr_size)
        scratch_bytes = scratch_folder.size_of(self.scratch)
        if scratch_bytes:
            self.is_reusable = False
        last_words = language.out_of_memory_text
        measured = measured._replace(
            peak_bytes=None if language.limits_own_heap else measured.peak_bytes,
            written_bytes=max(measured.written_bytes, stdout_size, stderr_size, scratch_bytes),
            is_out_of_memory=bool(measured.status and last_words and last_words in stderr),
        )
        return Execution(
            fault=accounting.fault_of(measured, limits),
            calls=measured.said.calls if self._launch.is_function else (),
            stdout=stdout,
            stderr=stderr,
            cpu_seconds=accounting.charged_seconds(measured),
            memory_kib=measured.peak_bytes // 1024 if measured.peak_bytes else None,
            exit_code=accounting.exit_code(measured),
            is_fresh=is_fresh,
        )


class PlainWorker(Worker):
    """The program itself, started as anyone would start it. It serves one case."""

    def run(self, request: Request) -> Execution:
        buffers.fill(self._stdin, request.payload)
        process = self._spawn()
        watch = self._watchdog(process)
        watch.wait()
        measured = watch.measured()
        if process.exit:
            cpu_seconds = max(process.exit.cpu_seconds, measured.cpu_seconds)
            measured = Measured(process.exit.status, None, cpu_seconds, process.exit.peak_bytes)
        return self._conclude(measured, is_fresh=True)
