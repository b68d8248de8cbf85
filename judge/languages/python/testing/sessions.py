"""The fork server of either process. It reads neither a test nor a submission, and forks once for each session.

On descriptor 3 it gets a session's descriptors, and answers `exited STATUS CLEAN` when the session has ended.
The fork of a side that `MAY_STAY`, which never runs a submission, takes the next session too if its `main` returns.
"""

from __future__ import annotations

import _socket
import gc
import os
import struct
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

_CONTROL = 3
_DESCRIPTORS = struct.Struct("4i")  # standard output and error, the bridge, and the channel to the judge


def main() -> NoReturn:
    side, packages, needed, wanted, folder = sys.argv[1:]
    module: Any = import_module(f"{__package__}.{side}")
    sys.path[0] = packages
    for name in needed.split():
        try:
            import_module(name)
        except ImportError:
            sys.exit(f"the problem's tests need {name}; install it for {sys.executable}")
    for name in wanted.split():
        with suppress(ImportError):
            import_module(name.replace("~", __package__))
    getattr(module, "prepare", lambda _: None)(folder)
    compile("pass", "", "exec")  # The first call makes all the classes of `ast`.
    gc.collect()
    if hasattr(gc, "freeze"):
        gc.freeze()
    control = _socket.socket(fileno=_CONTROL)
    control.send(b"ready\n")
    while True:
        descriptors = _next_session(control)
        if not (child := os.fork()):
            _run_sessions(module, folder, control, descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        _, status = os.waitpid(child, 0)
        with suppress(OSError):  # A child that stayed is the first to learn that the judge has gone.
            control.send(b"exited %d %d\n" % (status, _has_no_children()))


def _next_session(control: Any) -> tuple[int, ...]:
    order, rights, _, _ = control.recvmsg(1, _socket.CMSG_SPACE(_DESCRIPTORS.size))
    if not order:
        os._exit(0)
    return _DESCRIPTORS.unpack(rights[0][2])


def _run_sessions(module: Any, folder: str, control: Any, descriptors: tuple[int, ...]) -> NoReturn:
    try:
        if getattr(module, "MAY_STAY", False):
            os.set_inheritable(_CONTROL, False)
        else:
            control.close()
        while True:
            _run_session(module, folder, *descriptors)
            control.send(b"exited 0 1\n")
            descriptors = _next_session(control)
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(1)


def _run_session(module: Any, folder: str, stdout: int, stderr: int, bridge: int, channel: int) -> None:
    for descriptor, standard in ((stdout, 1), (stderr, 2)):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    for descriptor in (bridge, channel):
        os.set_inheritable(descriptor, False)
    os.chdir(folder)
    if "numpy.random" in sys.modules:  # Unlike `random`, it does not seed itself again after a fork.
        sys.modules["numpy.random"].seed()
    module.main(folder, bridge, channel)
    os.close(bridge)
    os.close(channel)


def _has_no_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return True
    return False
