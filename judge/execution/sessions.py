"""One run of a problem's Python tests on a submission: its events, and what the submission used for each case.

The tests' process writes one line of JSON for each event. After `ready` and `result` it waits, so that the judge can
measure. `judge/languages/python/testing/` is the other end.
"""

import json
import os
import pickle
import select
import socket
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from judge.execution import accounting, buffers, scratch_folder
from judge.execution.accounting import Measured
from judge.execution.facts import Cause, Execution, Fault
from judge.execution.process_pairs import ProcessPair, Server
from judge.execution.runner import Runners
from judge.execution.watchdog import LONGEST_GAP, LOOK_EVERY, Watchdog
from judge.model.data import InMemory
from judge.model.errors import JudgeError
from judge.model.rules import MIB, Limits
from judge.sandbox import meter

Event = dict[str, Any]
TESTS_TOO_SLOW = Fault(Cause.TIME, "the test did not end in time")
_GARBLED = Fault(Cause.ERROR, "wrote on the channel that connects it to the tests")
# The submission's process spends about as long on each message as the tests' does. That time is not charged.
_ALLOWANCE = 1.5
_LEAST_SECONDS_FOR_TESTS = 8.0
_SPARE_BYTES = 256 * MIB
_LONGEST_EVENT = 16 * MIB
_HIGH_PEAK_BYTES = 64 * MIB


class Session:
    """The pair's folders must be filled already. Closing the session gives the pair back to the job."""

    def __init__(self, runners: Runners, pair: ProcessPair, plan: Mapping[str, Any], limits: Limits) -> None:
        self._runners, self._pair = runners, pair
        self._is_shared = plan["is_shared"]
        self._limits = self._usual_limits = limits
        self._least_seconds_for_tests = plan.get("seconds_for_tests", _LEAST_SECONDS_FOR_TESTS)
        self._most_written = limits.output + scratch_folder.size_of(pair.scratch)
        self._token = os.urandom(8).hex().encode()
        self._unread = b""
        self._outputs = [runners.sandbox.new_buffer(), runners.sandbox.new_buffer()]
        self._channel, their_channel = socket.socketpair()
        self._is_sound = False
        self._child = 0
        self._cpu_before = self._bridge_seconds_before = 0.0
        try:
            with their_channel:
                self._subject = self._fork(their_channel.fileno())
            self._channel.sendall(pickle.dumps({**plan, "token": self._token}, 4))
        except BaseException:
            self.close()
            raise
        self._is_sound = True
        self._start_watching()

    def next_event(self) -> Event:
        """A run that is stopped, or that breaks off, gives the event `fault`, and has no more."""
        events = select.poll()
        for source in (self._channel, self._subject.control, self._subject.process):
            events.register(source, select.POLLIN)
        while b"\n" not in self._unread:
            ready = dict(events.poll(LOOK_EVERY * 1000))
            if fault := self._broken_limit():
                return self._fault(fault)
            if self._channel.fileno() in ready:
                if not (news := self._receive()):
                    return self._fault(self._why_ended(self._pair.tests))
                self._unread += news
            elif self._subject.process.fileno() in ready and not self._subject.process.exit:
                self._subject.process.update()
            elif ready or self._subject.process.exit:
                return self._fault(self._why_ended(self._subject))
            if len(self._unread) > _LONGEST_EVENT:
                return self._fault(_GARBLED)
        line, _, self._unread = self._unread.partition(b"\n")
        if not line.startswith(self._token):
            return self._fault(_GARBLED)
        event: Event = json.loads(line[len(self._token) :])
        if event["event"] == "lost":
            return self._fault(_GARBLED if event["is_garbled"] else self._why_ended(self._subject))
        return event

    def measure(self, event: Event) -> Execution:
        """Returns what happened since the last `go_on`. Its fault is that of a limit, or of the event."""
        measured = Measured(cpu_seconds=self._charged_by_watchdog(), stopped_for=event.get("fault"))
        if event["event"] in ("ready", "result"):
            measured = self._measured_exactly(event.get("bridge_seconds", 0.0))
        sizes = [buffers.size_of(output) for output in self._outputs]
        in_folder = scratch_folder.size_of(self._pair.scratch) - (self._most_written - self._limits.output)
        measured = measured._replace(written_bytes=max(*sizes, in_folder))
        stdout, stderr = map(self._take_prints, self._outputs, sizes)
        return Execution(
            accounting.fault_of(measured, self._limits),
            stdout=InMemory(stdout),
            stderr=stderr,
            cpu_seconds=measured.cpu_seconds or None,
            memory_kib=measured.peak_bytes // 1024 or None,
        )

    def go_on(self, more_seconds: float = 0.0) -> None:
        """`more_seconds` are added to the time limit until the next `go_on`."""
        self._limits = self._usual_limits._replace(time=self._usual_limits.time + more_seconds)
        self._start_watching()
        with suppress(OSError):  # The next event shows why it has ended.
            self._channel.send(b"+")

    def close(self) -> None:
        self._channel.close()
        while self._outputs:
            os.close(self._outputs.pop())
        if self._is_sound and not self._runners.process_per_case and self._pair.reset():
            self._runners.process_pairs.release(self._pair)
        else:
            self._pair.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _fork(self, channel: int) -> Server:
        """Returns the server whose child runs the submission."""
        pair = self._pair
        submission = None if self._is_shared else pair.start_submission()
        one, other = socket.socketpair()
        with one, other:
            pair.tests.fork([*self._outputs, one.fileno(), channel])
            if submission:
                submission.fork([*self._outputs, other.fileno(), other.fileno()])
        return submission or pair.tests

    def _receive(self) -> bytes:
        try:
            return self._channel.recv(1 << 16)
        except ConnectionError:
            return b""

    def _start_watching(self) -> None:
        limits, scratch = self._limits._replace(output=self._most_written), self._pair.scratch
        patient = limits._replace(time=max(4 * limits.time, self._least_seconds_for_tests), memory=4 * limits.memory)
        self._last_look = time.monotonic()
        self._tests_watch = Watchdog(
            self._pair.tests.process, patient, self._outputs, scratch, spare_bytes=_SPARE_BYTES
        )
        self._watch = Watchdog(
            self._subject.process,
            limits,
            self._outputs,
            scratch,
            spare_seconds=0 if self._is_shared else 2 * _ALLOWANCE * patient.time,
            spare_bytes=_SPARE_BYTES,
        )

    def _broken_limit(self) -> Fault | None:
        if (elapsed := time.monotonic() - self._last_look) < LOOK_EVERY:
            return None
        self._last_look += elapsed
        elapsed = min(elapsed, LONGEST_GAP)
        self._watch.observe()
        self._watch.look(elapsed, is_excused=not self._is_shared and any(self._tests_watch.observe()))
        if self._is_shared or self._watch.fault:
            return self._watch.fault
        if self._charged_by_watchdog() > self._limits.time * accounting.GRACE:
            return accounting.too_slow(self._limits)
        self._tests_watch.look(elapsed, is_excused=True)
        if (fault := self._tests_watch.fault) and fault.cause is Cause.MEMORY:
            return accounting.too_large(self._limits)
        return TESTS_TOO_SLOW if fault and fault.cause is Cause.TIME else fault

    def _charged_by_watchdog(self) -> float:
        return max(self._watch.cpu_seconds - _ALLOWANCE * self._tests_watch.cpu_seconds, 0.0)

    def _measured_exactly(self, bridge_seconds: float) -> Measured:
        server = self._subject.process.pid
        self._child = self._child or next(iter(meter.children_of(server)), 0)
        cpu_seconds, peak_bytes = meter.own_cpu_seconds(self._child), meter.own_peak_bytes(self._child)
        allowed = _ALLOWANCE * (bridge_seconds - self._bridge_seconds_before)
        charged = max(cpu_seconds - self._cpu_before, self._watch.cpu_seconds)
        if charged > self._limits.time:
            charged = max(cpu_seconds - self._cpu_before - allowed, self._charged_by_watchdog(), 1e-6)
        self._cpu_before, self._bridge_seconds_before = cpu_seconds, bridge_seconds
        if peak_bytes > _HIGH_PEAK_BYTES:  # It would hide that of the next case.
            meter.forget_peak(self._child)
        runtime_bytes = meter.own_memory_bytes(server) if peak_bytes > self._limits.memory else 0
        return Measured(cpu_seconds=charged, peak_bytes=peak_bytes, runtime_bytes=runtime_bytes)

    def _take_prints(self, buffer: int, size: int) -> bytes:
        if self._runners.keeps_all_prints and size <= self._limits.output:
            return buffers.take_all(buffer, size).read()
        return buffers.take_ends(buffer, size)

    def _why_ended(self, server: Server) -> Fault:
        self._runners.sandbox.raise_if_cancelled()
        server.await_exit()
        if server is not self._subject and not self._is_shared:
            printed = buffers.take_ends(self._outputs[1], buffers.size_of(self._outputs[1])).decode(errors="replace")
            raise JudgeError(f"the process of the tests ended unexpectedly\n{printed}".strip())
        if server.status is None:
            return Fault(Cause.ERROR, "closed the channel that connects it to the tests")
        return accounting.fault_of(Measured(server.status, calls_wanted=1), self._limits) or _GARBLED

    def _fault(self, fault: Fault) -> Event:
        self._is_sound = False
        return {"event": "fault", "fault": fault}
