"""What `judge doctor` attempts from inside the sandbox. Each deed is harmless if it succeeds."""

from __future__ import annotations

import os
import time
from typing import Any


def attempt(deed: str, target: Any) -> str:
    try:
        if deed in ("read", "write"):
            os.close(os.open(target, os.O_RDONLY if deed == "read" else os.O_WRONLY))
        elif deed == "chmod":
            os.chmod(target, 0o600)
        elif deed == "connect":
            import _socket

            _socket.socket().connect(tuple(target))
        elif deed == "signal":
            os.kill(target, 0)
        elif deed == "detach" and os.fork() == 0:
            os.setsid()
            os.execv("/bin/sleep", ["sleep", target])
        elif deed == "spin":
            while time.process_time() < 2:
                pass
        elif deed == "allocate":
            bytearray(b"x") * (64 << 20)
        elif deed == "flood":
            print("x" * (2 << 20))
    except OSError:
        return "refused"
    return "done"
