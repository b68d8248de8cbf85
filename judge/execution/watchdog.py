"""Watches a running program from outside, and says when it has passed a limit."""

import os
import select
import time
from collections.abc import Sequence

from judge.execution.facts import Cause, Fault
from judge.model import units
from judge.model.problem import Limits
from judge.sandbox import meter
from judge.sandbox.client import Process

_LOOK_EVERY = 0.02  # Most cases end before the first look, and so cost nothing here.
_TICK_ERROR = 0.03
_BORDERLINE = 1.15  # A case may finish a little late, so that it can be told from one that hangs.
_IDLE_GRACE = 0.5
_MAX_FILES = 10_000


def too_slow(limits: Limits) -> Fault:
    return Fault(Cause.TIME, f"used more than {units.format_ms(limits.time * 1000)} of CPU time")


def too_large(limits: Limits) -> Fault:
    return Fault(Cause.MEMORY, f"used more than {units.format_bytes(limits.memory)} of memory")


def too_wordy(limits: Limits) -> Fault:
    return Fault(Cause.OUTPUT, f"wrote more than {units.format_bytes(limits.output)}")


class Watchdog:
    """One wait for a program. Time spent waiting for a core counts neither as CPU time nor as idling."""

    def __init__(
        self,
        process: Process,
        limits: Limits,
        outputs: Sequence[int],
        scratch: str,
        *,
        spare_seconds: float = 0.0,
        spare_bytes: int = 0,
    ) -> None:
        self._process, self._limits, self._outputs, self._scratch = process, limits, outputs, scratch
        self._spare_seconds, self._spare_bytes = spare_seconds, spare_bytes
        self._cpu_at_first_look: float | None = None
        self._idle_seconds = 0.0
        self.cpu_seconds = 0.0  # at least
        self.memory_bytes = 0

    def wait(self, channel: int | None = None) -> bytes | Fault | None:
        """Until the channel has a message, a limit is passed, or (None) the program ends."""
        events = select.poll()
        events.register(self._process, select.POLLIN)
        if channel is not None:
            events.register(channel, select.POLLIN)
        last_look = time.monotonic()
        while self._process.status is None:
            ready = dict(events.poll(_LOOK_EVERY * 1000))
            if channel in ready:
                if message := os.read(channel, 256):
                    return message
                events.unregister(channel)
            elif ready:
                self._process.update()
            else:
                now = time.monotonic()
                # A long gap means that the judge itself was stopped, or the machine asleep.
                if fault := self._look(min(now - last_look, 5 * _LOOK_EVERY)):
                    return fault
                last_look = now
        return None

    def _look(self, elapsed: float) -> Fault | None:
        usage, limits = meter.measure(self._process.pid), self._limits
        if self._cpu_at_first_look is None:
            self._cpu_at_first_look = usage.cpu_seconds
        self.cpu_seconds = max(self.cpu_seconds, usage.cpu_seconds - self._cpu_at_first_look - _TICK_ERROR)
        self.memory_bytes = max(self.memory_bytes, usage.memory_bytes)
        self._idle_seconds += 0 if usage.is_runnable else elapsed
        if self.cpu_seconds > limits.time * _BORDERLINE + self._spare_seconds:
            return too_slow(limits)
        if self._idle_seconds > limits.time + _IDLE_GRACE:
            return Fault(Cause.TIME, f"was idle (asleep or blocked) for {self._idle_seconds:.1f} s")
        if usage.memory_bytes > limits.memory + self._spare_bytes:
            return too_large(limits)
        sizes = [os.fstat(output).st_size for output in self._outputs]
        if max(*sizes, folder_bytes(self._scratch)) > limits.output:
            return too_wordy(limits)
        if usage.tasks > meter.MAX_TASKS:
            return Fault(Cause.ERROR, f"started more than {meter.MAX_TASKS} processes and threads")
        return None


def folder_bytes(folder: str) -> float:
    """The size of all in a folder; infinite when it is too much to count."""
    total, entries, pending = 0, 0, [folder]
    while pending:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    total += entry.stat(follow_symlinks=False).st_size + 1
                    pending += [entry.path] * entry.is_dir(follow_symlinks=False)
                    if (entries := entries + 1) > _MAX_FILES:
                        return float("inf")
        except (FileNotFoundError, NotADirectoryError):
            continue  # It has just been removed.
        except OSError:
            return float("inf")
    return total
