"""What happened when a program ran."""

from enum import StrEnum
from typing import Any, NamedTuple


class Cause(StrEnum):
    TIME = "time"
    MEMORY = "memory"
    OUTPUT = "output"
    STACK = "stack"
    ERROR = "error"
    COMPILE = "compile"


class Fault(NamedTuple):
    cause: Cause
    summary: str
    trace: str = ""


class Call(NamedTuple):
    value: Any
    nanoseconds: int
    clock_nanoseconds: int  # what reading the clock adds to that


class Execution(NamedTuple):
    fault: Fault | None
    calls: tuple[Call, ...] = ()
    stdout: bytes = b""
    stderr: bytes = b""
    cpu_seconds: float | None = None
    memory_kib: int | None = None
    exit_code: int | None = None
    is_fresh: bool = True  # False when an earlier case could have left its mark on the runtime

    @property
    def answer(self) -> Any:
        """What a function returned, or else what a program printed."""
        return self.calls[0].value if self.calls else self.stdout


class CompileError(Exception):
    """A program could not be built; the message is the compiler's."""
