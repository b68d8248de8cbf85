"""A warm runtime, whose driver runs one case after another. docs/architecture.md has the protocol."""

import os
import re
import signal
from collections.abc import Sequence

from judge.execution import accounting, buffers, reply
from judge.execution.accounting import Measured
from judge.execution.facts import Cause, Execution, Fault, Request
from judge.execution.watchdog import Watchdog
from judge.execution.worker import Launch, Worker
from judge.languages.base import Reset
from judge.model.errors import JudgeError
from judge.model.rules import MIB, Limits
from judge.sandbox import meter
from judge.sandbox.client import Process

_START_UP_LIMITS = Limits(time=30.0, memory=2048 * MIB)
_DONE = re.compile(rb"done (\d{1,5}) (-?\d{1,15}) (-?\d{1,15}) ([01])\n")


class DrivenWorker(Worker):
    def __init__(self, launch: Launch, scratch: str, arguments: Sequence[str] = ()) -> None:
        super().__init__(launch, scratch, arguments)
        self._forks = launch.start.reset is Reset.FORK
        self._request = self._new_buffer()
        self._reply = self._new_buffer()
        self._their_go, self._go = os.pipe()  # Holding both ends means that writing to a dead driver is no error.
        self._descriptors += [self._their_go, self._go]
        self._done = -1

    def run(self, request: Request) -> Execution:
        launch = self._launch
        is_fresh = self._forks or self._process is None
        self.is_reusable = False
        if self._process is None and (fault := self._start_driver()):
            return Execution(fault)
        assert self._process
        buffers.fill(self._request if launch.is_function else self._stdin, request.payload)

        # Others than the right answer may be a little longer. One that is padded to win time gains nothing.
        most_answer_bytes = 2 * request.answer_bytes
        most_coded_bytes = request.payload.size + most_answer_bytes if launch.is_function else 0
        measured = self._await_ending(self._process, accounting.codec_seconds(most_coded_bytes))

        reply_size = buffers.size_of(self._reply)
        replied = buffers.take_all(self._reply, reply_size)
        measured = measured._replace(
            written_bytes=reply_size,
            said=reply.parse(replied.read() if reply_size <= launch.limits.output else b""),
            calls_wanted=request.calls if launch.is_function else 0,
            coded_bytes=min(request.payload.size + reply_size, most_coded_bytes),
        )
        execution = self._conclude(measured, is_fresh)
        # A fork server outlives its child's crash; a shared runtime may not have.
        if not self._forks and execution.fault and execution.fault.cause is not Cause.ERROR:
            self.is_reusable = False
        return execution

    def _start_driver(self) -> Fault | None:
        self._done, their_done = os.pipe()
        self._descriptors.append(self._done)
        try:
            process = self._spawn(self._their_go, their_done, self._request, self._reply)
        finally:
            os.close(their_done)
        watch = Watchdog(process, _START_UP_LIMITS, [self._stdout], self.scratch)
        if watch.wait(self._done) == b"ready\n":
            return None
        language = self._launch.language
        if not language.has_runtime and process.exit and process.exit.status == signal.SIGSEGV:
            return accounting.too_large(self._launch.limits)  # Its static arrays could not even be mapped.
        printed = b"".join(buffers.take_ends(out, buffers.size_of(out)) for out in (self._stdout, self._stderr))
        reason = watch.fault.summary if watch.fault else printed.decode(errors="replace").strip()
        raise JudgeError(f"{language.title} did not start: {reason or 'it gave no reason'}")

    def _await_ending(self, process: Process, spare_seconds: float) -> Measured:
        watch = self._watchdog(process, self._reply, spare_seconds=spare_seconds)
        cpu_before = 0.0 if self._forks else meter.own_cpu_seconds(process.pid)
        os.write(self._go, b".")
        message = watch.wait(self._done)
        if watch.fault:
            return watch.measured()
        if process.exit:
            cpu_seconds = 0.0 if self._forks else process.exit.cpu_seconds - cpu_before
            return Measured(process.exit.status, None, max(cpu_seconds, watch.cpu_seconds))
        if not (done := _DONE.fullmatch(message)):
            return Measured(stopped_for=Fault(Cause.ERROR, "wrote on the judge's control channel"))

        status, cpu_microseconds, peak_kib, is_reusable = map(int, done.groups())
        self.is_reusable = bool(is_reusable)
        cpu_seconds = cpu_microseconds / 1e6 if self._forks else meter.own_cpu_seconds(process.pid) - cpu_before
        peak_bytes = peak_kib * 1024 if peak_kib > 0 else None
        runtime_bytes = 0
        if self._launch.language.has_runtime and (peak_bytes or 0) > self._launch.limits.memory:
            runtime_bytes = meter.own_memory_bytes(process.pid)
        return Measured(status, None, max(cpu_seconds, watch.cpu_seconds), peak_bytes, runtime_bytes)
