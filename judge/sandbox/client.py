"""The judge's side of the sandbox."""

import _socket
import atexit
import itertools
import marshal
import os
import struct
import sys
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

from judge.model.errors import JudgeError

PACKAGE_FOLDER = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))

# fmt: off
_SYSTEM_FILES = (
    "/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include",
    "/usr/local/lib", "/usr/local/include", "/usr/share/zoneinfo", "/etc/ld.so.cache", "/etc/localtime",
    "/dev/zero", "/dev/random", "/dev/urandom", "/sys/devices/system/cpu",
    "/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat",
)
# fmt: on

_START_SPAWNER = """
import sys
sys.path.append(sys.argv[1])
from judge.sandbox.spawner import serve
serve(*sys.argv[2:])
"""


class Policy(NamedTuple):
    """What one program may use, beside the system's libraries and its scratch folder."""

    readable: Sequence[str]
    hidden: Sequence[str]  # real paths that stay unreadable even inside a readable folder
    environment: dict[str, str]
    file_bytes: int
    stack_bytes: int
    data_bytes: int


class Protections(NamedTuple):
    landlock: int  # its ABI version, or 0
    seccomp: bool
    namespaces: bool
    scoped_signals: bool

    @property
    def warning(self) -> str | None:
        """One line on what a submission is not kept from doing here."""
        is_kept_from = {
            "read and write your files": self.landlock,
            "change the permissions and dates of your files": self.seccomp or not self.landlock,
            "use the network": self.seccomp or self.namespaces,
            "reach local sockets": self.seccomp or not self.namespaces,
            "signal your other processes": self.scoped_signals,
            "leave processes running": sys.platform == "linux",
        }
        gaps = [deed for deed, is_kept in is_kept_from.items() if not is_kept]
        return f"Sandbox incomplete: a submission could {'; '.join(gaps)}. See judge doctor." if gaps else None


class Process:
    """A confined program. Closing it ends all that it started and removes its scratch folder."""

    def __init__(self, link: _socket.socket) -> None:
        self._link = link
        self._unread = b""
        self.pid = 0
        self.status: int | None = None  # as from wait()
        self.cpu_seconds = 0.0  # of its whole life, known once it has ended

    def fileno(self) -> int:
        """Readable when `update` has something to learn."""
        return self._link.fileno()

    def update(self) -> None:
        if not (news := self._link.recv(4096)):
            raise JudgeError("the sandbox ended unexpectedly; run judge doctor")
        *lines, self._unread = (self._unread + news).split(b"\n")
        for line in lines:
            event, _, details = line.decode().partition(" ")
            if event == "failed":
                raise JudgeError(f"a program could not be started: {details}")
            if event == "started":
                self.pid = int(details)
            else:
                self.status, self.cpu_seconds = int(details.split()[0]), float(details.split()[1])

    def end(self) -> None:
        with suppress(OSError):
            self._link.shutdown(_socket.SHUT_WR)

    def close(self) -> None:
        self.end()
        with suppress(OSError):
            while self._link.recv(4096):
                pass
        self._link.close()


class Sandbox:
    """The spawner process, and a temporary folder that it removes when the judge ends in any way."""

    def __init__(self) -> None:
        self.folder = _make_temporary_folder()
        self._names = itertools.count()
        self._owner = os.getpid()
        self._running: weakref.WeakValueDictionary[int, Process] = weakref.WeakValueDictionary()
        self._is_halted = False
        self._socket, theirs = _socket.socketpair()
        without = os.environ.get("JUDGE_SANDBOX_WITHOUT", "")
        start = [sys.executable, "-ISX", "utf8", "-c", _START_SPAWNER]
        self._spawner = os.posix_spawn(
            sys.executable,
            [*start, os.path.dirname(PACKAGE_FOLDER), self.folder, without],
            library_path(),
            file_actions=[(os.POSIX_SPAWN_DUP2, theirs.fileno(), 0), (os.POSIX_SPAWN_DUP2, 2, 1)],
            setpgroup=0,  # Ctrl-C must not reach it: it tidies up after the judge.
        )
        theirs.close()
        atexit.register(self._close)

    @cached_property
    def protections(self) -> Protections:
        try:
            landlock, *others = self._socket.recv(4, _socket.MSG_PEEK | _socket.MSG_WAITALL)
        except (OSError, ValueError):
            raise JudgeError("the sandbox could not be started") from None
        return Protections(landlock, *map(bool, others))

    def new_folder(self) -> str:
        folder = f"{self.folder}/{next(self._names)}"
        os.mkdir(folder, 0o700)
        return folder

    def new_buffer(self) -> int:
        """A descriptor of an empty file that has no name."""
        if hasattr(os, "memfd_create"):
            return os.memfd_create("judge")
        if sys.platform == "linux":  # Some builds of Python lack the call. Landlock bars reopening a real file.
            from judge.sandbox import kernel

            return kernel.call("memfd_create", b"judge", kernel.MFD_CLOEXEC)
        path = f"{self.folder}/{next(self._names)}"
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
        os.unlink(path)
        return descriptor

    def spawn(self, command: Iterable[str], streams: Sequence[int], scratch: str, policy: Policy) -> Process:
        """Start a program in `scratch`, with `streams` as its descriptors 0, 1, 2 and so on."""
        environment = {"PATH": "/usr/bin:/bin", "HOME": scratch, "TMPDIR": scratch, "LANG": "C.UTF-8"}
        request = {
            "command": list(command),
            "environment": environment | library_path() | policy.environment,
            "scratch": scratch,
            "readable": [*_SYSTEM_FILES, *policy.readable],
            "hidden": [self.folder, PACKAGE_FOLDER, *policy.hidden],
            "limits": {
                "RLIMIT_CORE": 0,
                "RLIMIT_NOFILE": 1024,
                "RLIMIT_FSIZE": policy.file_bytes,
                "RLIMIT_STACK": policy.stack_bytes,
                "RLIMIT_DATA": policy.data_bytes,
            },
        }
        ours, theirs = _socket.socketpair()
        request_file = self.new_buffer()
        try:
            os.write(request_file, marshal.dumps(request))
            descriptors = struct.pack(f"{len(streams) + 2}i", theirs.fileno(), request_file, *streams)
            self._socket.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, descriptors)])
        except OSError as error:
            raise JudgeError(f"the sandbox could not be reached: {error.strerror}") from None
        finally:
            os.close(request_file)
            theirs.close()
        process = self._running[next(self._names)] = Process(ours)
        if self._is_halted:
            process.end()
        while not process.pid:
            process.update()
        return process

    @contextmanager
    def halted(self) -> Iterator[None]:
        """End every program, and each that starts meanwhile, so that the threads that wait on them return."""
        self._is_halted = True
        for reference in self._running.valuerefs():
            if process := reference():
                process.end()
        try:
            yield
        finally:
            self._is_halted = False

    def _close(self) -> None:
        if os.getpid() == self._owner:
            with self.halted(), suppress(OSError):
                self._socket.shutdown(_socket.SHUT_WR)
                os.waitpid(self._spawner, 0)


def library_path() -> dict[str, str]:
    """The one inherited variable: some interpreters find their own shared libraries by it."""
    return {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}


def _make_temporary_folder() -> str:
    for parent in filter(None, (os.environ.get("TMPDIR"), "/tmp", "/var/tmp")):
        try:
            os.mkdir(folder := f"{os.path.realpath(parent)}/judge-{os.urandom(8).hex()}", 0o700)
            return folder
        except OSError:
            continue
    raise JudgeError("no temporary folder can be written; set TMPDIR to one")


_shared: list[Sandbox] = []
_starting = threading.Lock()
os.register_at_fork(after_in_child=_shared.clear)


def sandbox() -> Sandbox:
    """This process's sandbox. It starts in the background, so an early call hides its start-up."""
    with _starting:
        if not _shared:
            _shared.append(Sandbox())
        return _shared[0]
