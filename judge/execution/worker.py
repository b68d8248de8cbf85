"""One warm runtime for one program, and the facts of each case that it runs."""

import os
import re
import signal
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.execution import reply, watchdog
from judge.execution.facts import Cause, Execution, Fault
from judge.languages.base import Language, stack_bytes
from judge.model.errors import JudgeError
from judge.model.problem import MIB, Limits
from judge.sandbox import meter
from judge.sandbox.client import Policy, sandbox

_START_UP_LIMITS = Limits(time=30.0, memory=2048 * MIB)
_DONE = re.compile(rb"done (\d{1,5}) (-?\d{1,15}) (-?\d{1,15}) ([01])\n")
_KEPT_PRINT_BYTES = 2000
# The most that a driver may claim to have spent on decoding and encoding.
_CODEC_SECONDS_A_BYTE = 2e-7


class Launch(NamedTuple):
    language: Language
    command: Sequence[str]
    policy: Policy
    limits: Limits
    is_function: bool


class _Ending(NamedTuple):
    fault: Fault | None = None  # why the watchdog stopped it
    status: int = 0
    cpu_seconds: float = 0.0
    memory_kib: int | None = None
    is_reusable: bool = False


class Worker:
    """Input and output pass through nameless files, so that neither side ever blocks on the other."""

    def __init__(self, launch: Launch, scratch: str, arguments: Sequence[str] = ()) -> None:
        self._launch, self.scratch = launch, scratch
        self._is_ready = False
        self._cases_run = 0
        self.is_reusable = True
        buffers = [sandbox().new_buffer() for _ in range(5)]
        self._stdin, self._stdout, self._stderr, self._request, self._reply = buffers
        (their_go, self._go), (self._done, their_done) = os.pipe(), os.pipe()
        # Holding the reading end too means that writing to a dead driver is no error.
        self._descriptors = [*buffers, their_go, self._go, self._done]
        streams = [*buffers[:3], their_go, their_done, *buffers[3:]]
        try:
            self._process = sandbox().spawn([*launch.command, *arguments], streams, scratch, launch.policy)
        except BaseException:
            self._close_descriptors()
            raise
        finally:
            os.close(their_done)

    def run(self, payload: bytes, calls: int = 1) -> Execution:
        launch = self._launch
        self.is_reusable = False
        _fill(self._request if launch.is_function else self._stdin, payload)
        if not self._is_ready and (fault := self._await_start()):
            return Execution(fault)
        is_fresh = launch.language.forks or not self._cases_run
        self._cases_run += 1
        ending = self._await_ending(len(payload) * _CODEC_SECONDS_A_BYTE * launch.is_function)

        scratch_bytes = watchdog.folder_bytes(self.scratch)
        stdout, stdout_size = _drain(self._stdout, _KEPT_PRINT_BYTES if launch.is_function else launch.limits.output)
        stderr, stderr_size = _drain(self._stderr, _KEPT_PRINT_BYTES)
        answer, answer_size = _drain(self._reply, launch.limits.output)
        is_too_wordy = max(stdout_size, stderr_size, answer_size, scratch_bytes) > launch.limits.output
        said = reply.parse(b"" if is_too_wordy else answer)

        allowance = (len(payload) + answer_size) * _CODEC_SECONDS_A_BYTE * launch.is_function
        aside = min(allowance, said.aside_seconds) if said.calls else allowance
        cpu_seconds = ending.cpu_seconds - aside if aside < ending.cpu_seconds else ending.cpu_seconds / 100
        is_incomplete = launch.is_function and len(said.calls) != calls
        fault = self._worst_fault(ending, said.fault, cpu_seconds, is_too_wordy, stderr)
        fault = fault or _early_end(ending.status, is_incomplete)

        # A fork server outlives its child's crash; a shared runtime may not have.
        is_unharmed = launch.language.forks or fault is None or fault.cause is Cause.ERROR
        self.is_reusable = ending.is_reusable and is_unharmed and not scratch_bytes
        exit_code = os.WEXITSTATUS(ending.status) if os.WIFEXITED(ending.status) and not ending.fault else None
        returned = said.calls if launch.is_function else ()
        return Execution(fault, returned, stdout, stderr, cpu_seconds or None, ending.memory_kib, exit_code, is_fresh)

    def close(self) -> None:
        self._process.close()
        self._close_descriptors()

    def _close_descriptors(self) -> None:
        while self._descriptors:
            os.close(self._descriptors.pop())

    def _await_start(self) -> Fault | None:
        language = self._launch.language
        event = watchdog.Watchdog(self._process, _START_UP_LIMITS, [self._stdout], self.scratch).wait(self._done)
        self._is_ready = event == b"ready\n"
        if self._is_ready:
            return None
        if not language.has_runtime and self._process.status == signal.SIGSEGV:
            return watchdog.too_large(self._launch.limits)  # Its static arrays could not even be mapped.
        printed = b"".join(_drain(output, _KEPT_PRINT_BYTES)[0] for output in (self._stdout, self._stderr))
        reason = event.summary if isinstance(event, Fault) else printed.decode(errors="replace").strip()
        raise JudgeError(f"{language.title} did not start: {reason or 'it gave no reason'}")

    def _await_ending(self, spare_seconds: float) -> _Ending:
        process, limits, forks = self._process, self._launch.limits, self._launch.language.forks
        # A collected heap is limited by its runtime; here it may also hold garbage and a full stack.
        spare_bytes = 128 * MIB if forks else limits.memory + 256 * MIB
        outputs = (self._stdout, self._stderr, self._reply)
        watch = watchdog.Watchdog(
            process, limits, outputs, self.scratch, spare_seconds=spare_seconds, spare_bytes=spare_bytes
        )
        cpu_before = 0.0 if forks else meter.own_cpu_seconds(process.pid)
        os.write(self._go, b".")
        event = watch.wait(self._done)
        if event is None:
            cpu_seconds = 0.0 if forks else process.cpu_seconds - cpu_before
            return _Ending(None, process.status or 0, max(cpu_seconds, watch.cpu_seconds))
        if isinstance(event, Fault):
            return _Ending(event, 0, watch.cpu_seconds, watch.memory_bytes // 1024 if forks else None)
        if not (done := _DONE.fullmatch(event)):
            return _Ending(Fault(Cause.ERROR, "wrote on the judge's control channel"))
        status, cpu_us, memory_kib, is_reusable = map(int, done.groups())
        cpu_seconds = cpu_us / 1e6 if forks else meter.own_cpu_seconds(process.pid) - cpu_before
        memory = memory_kib if forks and memory_kib > 0 else None
        return _Ending(None, status, max(cpu_seconds, watch.cpu_seconds), memory, bool(is_reusable))

    def _worst_fault(
        self, ending: _Ending, said: Fault | None, cpu_seconds: float, is_too_wordy: bool, stderr: bytes
    ) -> Fault | None:
        limits, fault = self._launch.limits, ending.fault or said
        cause = fault and fault.cause
        if cause in (Cause.TIME, Cause.STACK):
            return fault  # A stack that overflows has filled memory, and taken time to: those are symptoms.
        if cpu_seconds > limits.time:
            return watchdog.too_slow(limits)
        if not fault and ending.status == signal.SIGSEGV and (ending.memory_kib or 0) << 10 > stack_bytes(limits):
            return Fault(Cause.STACK, "stack overflow")
        if cause is Cause.MEMORY or self._ran_out_of_memory(ending, stderr):
            return watchdog.too_large(limits)._replace(trace=fault.trace if fault else "")
        return watchdog.too_wordy(limits) if is_too_wordy else fault

    def _ran_out_of_memory(self, ending: _Ending, stderr: bytes) -> bool:
        language, excess = (self._launch.language, ((ending.memory_kib or 0) << 10) - self._launch.limits.memory)
        if excess > 0:
            return not language.has_runtime or excess > meter.own_memory_bytes(self._process.pid)
        return bool(ending.status and language.out_of_memory_text and language.out_of_memory_text in stderr)


def _early_end(status: int, is_incomplete: bool) -> Fault | None:
    if os.WIFSIGNALED(status):
        name = f"signal {os.WTERMSIG(status)}"
        with suppress(ValueError):
            name = signal.Signals(os.WTERMSIG(status)).name
        return Fault(Cause.ERROR, f"was killed by {name}")
    if status or is_incomplete:
        return Fault(Cause.ERROR, f"exited with status {os.WEXITSTATUS(status)}" + " before returning" * is_incomplete)
    return None


def _fill(buffer: int, content: bytes) -> None:
    os.ftruncate(buffer, len(content))
    written = os.pwrite(buffer, content, 0)
    while written < len(content):
        written += os.pwrite(buffer, memoryview(content)[written:], written)
    os.lseek(buffer, 0, os.SEEK_SET)


def _drain(buffer: int, keep: int) -> tuple[bytes, int]:
    """Empty a buffer. Returns its size, and its content or, past `keep` bytes, both ends of it."""
    if not (size := os.lseek(buffer, 0, os.SEEK_END)):
        return b"", 0
    if size <= keep:
        content = os.pread(buffer, size, 0)
    else:
        half = _KEPT_PRINT_BYTES // 2
        content = b"%s\n...(%d bytes in all)...\n%s" % (
            os.pread(buffer, half, 0),
            size,
            os.pread(buffer, half, max(size - half, 0)),
        )
    os.ftruncate(buffer, 0)
    os.lseek(buffer, 0, os.SEEK_SET)
    return content, size
