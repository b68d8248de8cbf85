"""Two confined fork servers with one folder: one runs a problem's Python tests, and the other a submission.

Neither server reads a test or a submission, so one pair serves session after session. A pair is used again only if a
session has left no process behind.
"""

import os
import select
import socket
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.execution import buffers
from judge.execution.driven_worker import START_UP_LIMITS, DidNotStart
from judge.execution.watchdog import Watchdog
from judge.sandbox import removal
from judge.sandbox.client import Policy, Sandbox

_MOST_IDLE = 32
_MILLISECONDS_TO_EXIT = 2000


class PairLaunch(NamedTuple):
    """Pairs that are started alike can stand in for each other."""

    of_tests: Sequence[str]  # Each command gets the shared folder as one more argument.
    of_submission: Sequence[str]
    policy: Policy


class Server:
    def __init__(self, sandbox: Sandbox, command: Sequence[str], scratch: str, policy: Policy) -> None:
        self.control, theirs = socket.socketpair()
        self.status: int | None = 0  # of its last child, as from wait(); None while one runs
        self._is_clean = True
        self._is_ready = False
        self._scratch = scratch
        self._log = sandbox.new_buffer()
        try:
            with theirs, open(os.devnull, "rb") as nothing:
                streams = [nothing.fileno(), self._log, self._log, theirs.fileno()]
                self.process = sandbox.spawn(command, streams, scratch, policy)
        except BaseException:
            self.control.close()
            os.close(self._log)
            raise

    def fork(self, descriptors: Sequence[int]) -> None:
        """Starts a session's process. It raises DidNotStart."""
        if not self._is_ready:
            watch = Watchdog(self.process, START_UP_LIMITS, [self._log], self._scratch)
            if watch.wait(self.control.fileno()) != b"ready\n":
                printed = buffers.take_ends(self._log, buffers.size_of(self._log)).decode(errors="replace").strip()
                raise DidNotStart(f"Python did not start: {watch.fault.summary if watch.fault else printed}")
            self._is_ready = True
        self.status = None
        socket.send_fds(self.control, [b"+"], descriptors)

    def await_exit(self) -> bool:
        """Sets `status` if the child ends soon. It returns whether the server can serve another session."""
        if self.status is None:
            events = select.poll()
            events.register(self.control, select.POLLIN)
            with suppress(OSError, ValueError):
                if events.poll(_MILLISECONDS_TO_EXIT):
                    _, status, is_clean = self.control.recv(100).split()
                    self.status, self._is_clean = int(status), is_clean == b"1"
        return self.status is not None and self._is_clean

    def close(self) -> None:
        self.process.close()
        self.control.close()
        os.close(self._log)


class ProcessPair:
    def __init__(self, sandbox: Sandbox, launch: PairLaunch) -> None:
        self.launch = launch
        self.scratch = sandbox.new_folder()
        self.folder = f"{self.scratch}/cases"  # the current folder of both
        self.private_folder = sandbox.new_folder()  # Only the tests can read it.
        self._sandbox = sandbox
        policy = launch.policy._replace(readable=[*launch.policy.readable, self.private_folder])
        self.tests = Server(sandbox, [*launch.of_tests, self.folder], self.scratch, policy)
        self.submission: Server | None = None

    def start_submission(self) -> Server:
        """Tests that share their process with the submission never need this."""
        command = [*self.launch.of_submission, self.folder]
        self.submission = self.submission or Server(self._sandbox, command, self.scratch, self.launch.policy)
        return self.submission

    def has_died(self) -> bool:
        """An idle server says nothing, unless it was killed."""
        events = select.poll()
        for server in filter(None, [self.tests, self.submission]):
            events.register(server.control, select.POLLIN)
        return bool(events.poll(0))

    def reset(self) -> bool:
        """Prepares for another session, and returns whether that worked."""
        protections = self._sandbox.spawner.protections
        if self.launch.policy.tmp_bytes or not (protections.subreaper and protections.landlock and protections.seccomp):
            return False
        if not all(server.await_exit() for server in filter(None, [self.tests, self.submission])):
            return False
        try:
            removal.empty_folder(self.scratch)
            removal.empty_folder(self.private_folder)
        except OSError:
            return False
        return True

    def close(self) -> None:
        for server in filter(None, [self.submission, self.tests]):
            server.close()
        removal.remove_tree(self.private_folder)


class ProcessPairs:
    """Keeps the idle pairs of one job."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._lock = threading.Lock()
        self._idle: list[ProcessPair] = []
        self._is_closed = False

    def acquire(self, launch: PairLaunch) -> ProcessPair:
        while pair := self._take(launch):
            if not pair.has_died():  # Its death would be blamed on the next submission.
                return pair
            pair.close()
        return ProcessPair(self._sandbox, launch)

    def release(self, pair: ProcessPair) -> None:
        """Takes back a pair that was `reset`."""
        with self._lock:
            self._idle.append(pair)
            surplus = self._idle.pop(0) if self._is_closed or len(self._idle) > _MOST_IDLE else None
        if surplus:
            surplus.close()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            idle, self._idle = self._idle, []
        for pair in idle:
            pair.close()

    def _take(self, launch: PairLaunch) -> ProcessPair | None:
        with self._lock:
            for position in reversed(range(len(self._idle))):
                if self._idle[position].launch == launch:
                    return self._idle.pop(position)
        return None
