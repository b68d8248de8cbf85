"""One launch: confine the program, say how it ended, and leave nothing of it behind.

The link with the judge carries `started PID`, then `confined CPU_SECONDS` or `failed WHY`, and at last
`exited STATUS CPU_SECONDS PEAK_BYTES`.
When the link closes, as it does when the judge is killed, the program is ended and its scratch folder removed.
"""

from __future__ import annotations

import fcntl
import os
import resource
import select
import signal
import sys
import time

from judge.sandbox import kernel, landlock, seccomp
from judge.sandbox.removal import remove_tree

TYPE_CHECKING = False  # Importing `typing` would slow the spawner's start, and each of its forks.
if TYPE_CHECKING:
    from typing import Any, NoReturn

_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Protections:
    """What this kernel offers, less what JUDGE_SANDBOX_WITHOUT turns off."""

    def __init__(self, without: list[str]) -> None:
        self.landlock = 0 if "landlock" in without else landlock.version()
        if "scopes" in without:
            self.landlock = min(self.landlock, landlock.FIRST_WITH_SCOPES - 1)
        self.seccomp = "seccomp" not in without and seccomp.is_supported() and _works(_try_seccomp)
        self.namespaces = "namespaces" not in without and _works(self.enter_namespaces)
        self.scopes = self.namespaces or self.landlock >= landlock.FIRST_WITH_SCOPES
        self.filter = b""
        if self.seccomp:
            self.filter = seccomp.build_filter(
                has_own_process_tree=self.namespaces, unscoped_from=() if self.scopes else (os.getppid(), os.getpid())
            )

    def enter_namespaces(self) -> None:
        # A network namespace is slow to make and to free, and seccomp already refuses every socket.
        kernel.enter_namespaces(network=not self.seccomp)


def _try_seccomp() -> None:
    kernel.drop_privileges()
    seccomp.restrict(seccomp.build_filter(has_own_process_tree=True, unscoped_from=()))


def _works(attempt: Any) -> bool:
    if (child := os.fork()) == 0:
        try:
            attempt()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


def supervise(request: dict[str, Any], link: int, streams: list[int], protections: Protections) -> None:
    woken, waker = os.pipe()
    os.set_blocking(waker, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)
    first_in_namespace = None
    if protections.namespaces:
        protections.enter_namespaces()
        if (first_in_namespace := os.fork()) == 0:
            _hold_namespace_open([link, *streams])
    if (program := os.fork()) == 0:
        _become_program(request, link, streams, protections)
    try:
        for stream in streams:
            os.close(stream)
        os.write(link, b"started %d\n" % program)
        while link not in select.select([link, woken], [], [])[0]:
            os.read(woken, 4096)
            ended, status, usage = os.wait4(program, os.WNOHANG)
            if ended:
                _end_everything(program, first_in_namespace)
                program = 0
                cpu_seconds = usage.ru_utime + usage.ru_stime
                os.write(link, b"exited %d %f %d\n" % (status, cpu_seconds, usage.ru_maxrss * _MAXRSS_UNIT))
                os.read(link, 1)
                break
    except OSError:
        pass  # The judge is gone.
    finally:
        if program:
            _end_everything(program, first_in_namespace)
        remove_tree(request["scratch"])


def _hold_namespace_open(inherited: list[int]) -> NoReturn:
    """Be process 1, whose death ends all in the namespace."""
    try:
        kernel.prctl(kernel.PR_SET_PDEATHSIG, signal.SIGKILL)
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        for descriptor in inherited:
            os.close(descriptor)
        while True:
            signal.pause()
    finally:
        os._exit(0)


def _become_program(request: dict[str, Any], link: int, streams: list[int], protections: Protections) -> NoReturn:
    try:
        os.setsid()
        link, *moved = (fcntl.fcntl(old, fcntl.F_DUPFD_CLOEXEC, 64) for old in (link, *streams))
        for number, stream in enumerate(moved):
            os.dup2(stream, number)
        os.closerange(len(moved), 64)
        os.chdir(request["scratch"])
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        kernel.prctl(kernel.PR_SET_PDEATHSIG, signal.SIGKILL)
        kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)
        kernel.drop_privileges()
        if protections.landlock:
            writable = [request["scratch"], os.devnull]
            landlock.restrict(protections.landlock, request["readable"], writable, request["hidden"])
        for name, value in request["limits"].items():
            _lower_limit(getattr(resource, name), value)
        if protections.seccomp:
            seccomp.restrict(protections.filter)
        os.write(link, b"confined %f\n" % time.process_time())
        os.execve(request["command"][0], request["command"], request["environment"])
    except Exception as error:
        os.write(link, f"failed {ascii(str(error))[1:-1]}\n".encode())
    finally:
        os._exit(127)


def _lower_limit(which: int, value: int) -> None:
    ceiling = resource.getrlimit(which)[1]
    value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
    try:
        resource.setrlimit(which, (value, value))
    except (OSError, ValueError):
        if sys.platform == "linux":  # Elsewhere some limits cannot be set, and the watchdog must do.
            raise


def _end_everything(program: int, first_in_namespace: int | None) -> None:
    victims = [first_in_namespace] if first_in_namespace else [-program, *_children()]
    while True:
        for victim in victims:
            try:  # noqa: SIM105 (contextlib is slow to import)
                os.kill(victim, signal.SIGKILL)
            except OSError:
                pass
        try:
            os.wait()
        except ChildProcessError:
            return
        # As a subreaper, this process inherits the children of each one that it ends.
        victims = [] if first_in_namespace else _children()


def _children() -> list[int]:
    try:
        with open(f"/proc/self/task/{os.getpid()}/children", "rb") as listing:
            return [int(pid) for pid in listing.read().split()]
    except OSError:
        return []
