"""One confined process for one program, and the facts of each case that it runs."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from judge.execution import accounting, buffers, scratch_folder
from judge.execution.accounting import Measured
from judge.execution.facts import Cause, Execution, Fault, Request
from judge.execution.watchdog import Watchdog
from judge.languages.base import Language
from judge.model import values
from judge.model.data import Data, Held
from judge.model.rules import MIB, Limits
from judge.sandbox.client import Policy, Process, Sandbox


class Launch(NamedTuple):
    sandbox: Sandbox
    language: Language
    folder: str  # of the program
    command: Sequence[str]
    policy: Policy
    limits: Limits
    is_function: bool

    def with_environment(self, variables: dict[str, str]) -> "Launch":
        return self._replace(policy=self.policy._replace(environment=self.policy.environment | variables))

    def with_arguments(self, *arguments: str) -> "Launch":
        return self._replace(command=[*self.command, *arguments])


class StartUp(NamedTuple):
    """What a runtime takes to start and end with nothing to do."""

    cpu_seconds: float = 0.0
    peak_bytes: int = 0


class Worker(ABC):
    """The process starts with the first case."""

    def __init__(self, launch: Launch, scratch: str) -> None:
        self._launch = launch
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
        return self._spawn_on([self._stdin, self._stdout, self._stderr, *more_streams])

    def _spawn_on(self, streams: Sequence[int]) -> Process:
        launch = self._launch
        self._process = launch.sandbox.spawn(launch.command, streams, self.scratch, launch.policy)
        return self._process

    def _watchdog(self, process: Process, *more_outputs: int, spare_seconds: float = 0.0) -> Watchdog:
        limits = self._launch.limits
        # A heap that its runtime limits may also hold garbage, and lie beside a full stack.
        spare_bytes = limits.memory + 256 * MIB if self._launch.language.limits_own_heap else 128 * MIB
        outputs = [self._stdout, self._stderr, *more_outputs]
        return Watchdog(process, limits, outputs, self.scratch, spare_seconds=spare_seconds, spare_bytes=spare_bytes)

    def _conclude(self, measured: Measured, is_fresh: bool) -> Execution:
        """Adds what the program wrote to what is known of how it ended."""
        launch = self._launch
        stdout_size, stderr_size = buffers.size_of(self._stdout), buffers.size_of(self._stderr)
        stdout: Data
        if launch.is_function or stdout_size > launch.limits.output:
            stdout = Held(buffers.take_ends(self._stdout, stdout_size))
        else:
            stdout = buffers.take_all(self._stdout, stdout_size)
        last_words = None
        if measured.status and not measured.said.fault:
            last_words, stderr = self._take_last_words(measured.status, stderr_size)
        else:
            stderr = buffers.take_ends(self._stderr, stderr_size)
        scratch_bytes = scratch_folder.size_of(self.scratch)
        if scratch_bytes:
            self.is_reusable = False
        written_bytes = max(measured.written_bytes, stdout_size, stderr_size, scratch_bytes)
        measured = measured._replace(written_bytes=written_bytes, last_words=last_words)
        has_a_figure = measured.peak_bytes and not launch.language.limits_own_heap
        return Execution(
            fault=accounting.fault_of(measured, launch.limits),
            calls=measured.said.calls,
            stdout=stdout,
            stderr=stderr,
            cpu_seconds=accounting.charged_seconds(measured),
            memory_kib=measured.peak_bytes // 1024 if has_a_figure else None,
            exit_code=accounting.exit_code(measured),
            is_fresh=is_fresh,
        )

    def _take_last_words(self, status: int, stderr_size: int) -> tuple[Fault | None, bytes]:
        """What the runtime said of the failure, and the ends of what else is on standard error."""
        tail = buffers.tail(self._stderr, stderr_size)
        words = self._launch.language.last_words(tail.decode(errors="surrogateescape"), status, self._launch.folder)
        if words and words.before is not None:
            stderr_size -= len(tail) - len(words.before.encode(errors="surrogateescape"))
        stderr = buffers.take_ends(self._stderr, stderr_size)
        buffers.clear(self._stderr)
        if not words:
            return None, stderr
        return Fault(Cause(words.cause), values.shorten(words.summary, 2000), values.shorten(words.trace, 3000)), stderr


class PlainWorker(Worker):
    """The program itself, started as anyone would start it. It serves one case."""

    def __init__(self, launch: Launch, scratch: str, start_up: StartUp) -> None:
        super().__init__(launch, scratch)
        self._start_up = start_up
        self.limits = launch.limits

    def run(self, request: Request) -> Execution:
        buffers.fill(self._stdin, request.payload)
        process, watch = self.start(self._stdin, self._stdout)
        watch.wait()
        return self.conclude(process, watch)

    def start(self, stdin: int, stdout: int) -> tuple[Process, Watchdog]:
        process = self._spawn_on([stdin, stdout, self._stderr])
        return process, self._watchdog(process, spare_seconds=self._start_up.cpu_seconds)

    def conclude(self, process: Process, watch: Watchdog) -> Execution:
        measured = watch.measured()
        if process.exit:
            cpu_seconds = max(process.exit.cpu_seconds, measured.cpu_seconds)
            measured = Measured(process.exit.status, None, cpu_seconds, process.exit.peak_bytes)
        start_up_seconds, runtime_bytes = self._start_up
        measured = measured._replace(start_up_seconds=start_up_seconds, runtime_bytes=runtime_bytes)
        language = self._launch.language
        if language.limits_own_heap and language.uncounted_heap_bytes:
            measured = measured._replace(runtime_bytes=language.uncounted_heap_bytes)
        elif language.limits_own_heap:
            measured = measured._replace(peak_bytes=0)
        return self._conclude(measured, is_fresh=True)
