"""The submission's process. It holds nothing of the tests, and does what their process asks."""

from __future__ import annotations

import builtins
import io
import os
import pickle
import sys
from importlib import import_module
from types import CodeType, ModuleType
from typing import Any, NoReturn

from . import loading
from .bridge import Bridge

_bridge: SubmissionSide
_streams: list[Any]


class SubmissionSide(Bridge):
    def __init__(self, descriptor: int, folder: str) -> None:
        super().__init__(descriptor, folder, is_guarded=False)
        self._folder = folder
        self.pid = 0  # of the session's process
        self._code: CodeType | None = None
        self.operations.update(
            {
                "compile": self._compile,
                "load": self._load,
                "call_with_copies": _call_with_copies,
                "import": import_module,
                "public_names": loading.public_names,
                "own_functions": loading.own_functions,
            }
        )

    def connect(self, descriptor: int) -> None:
        os.dup2(descriptor, self._descriptor, inheritable=False)
        os.close(descriptor)
        self.pid = os.getpid()

    def remark_on(self, error: BaseException) -> Any:
        return loading.trace_of(error, self._folder)

    def _compile(self, path: str) -> str | None:
        sys.argv = [path]
        try:
            self._code = loading.compiled(path)
        except loading.NotCompiled as error:
            return str(error)
        return None

    def _load(self, module: ModuleType | None) -> ModuleType:
        """With a module, this is a reload."""
        assert self._code
        module = module or loading.new_module(self._code.co_filename)
        exec(self._code, vars(module))
        return module


class _DataPickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> NoReturn:
        raise pickle.PicklingError("it is no plain data")


def _call_with_copies(function: Any, arguments: bytes) -> tuple[bool, Any]:
    """Where no changes need following, a pickle is far quicker than the codec. It also says if the answer is one."""
    answer, packed = function(*pickle.loads(arguments)), io.BytesIO()
    try:
        _DataPickler(packed, 4).dump(answer)
    except (pickle.PicklingError, RecursionError):
        return False, answer
    return True, packed.getvalue()


class _Output(io.RawIOBase):
    """Prints go to whatever the tests have in `sys.stdout` or `sys.stderr` at that moment."""

    def __init__(self, bridge: SubmissionSide, descriptor: int) -> None:
        self._bridge, self._descriptor = bridge, descriptor

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, content: Any) -> int:
        if os.getpid() != self._bridge.pid:  # A child that the submission forked has no part in the connection.
            return os.write(self._descriptor, content)
        self._bridge.tell("print", self._descriptor, bytes(content))
        return len(content)


class _Input(io.TextIOBase):
    def __init__(self, bridge: Bridge, *, is_binary: bool = False) -> None:
        self._bridge, self._is_binary = bridge, is_binary
        if not is_binary:
            self.buffer = _Input(bridge, is_binary=True)

    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1) -> Any:
        return self._text("read", size)

    def readline(self, size: int | None = -1) -> Any:
        return self._text("readline", size)

    def __next__(self) -> Any:
        if not (line := self.readline()):
            raise StopIteration
        return line

    def _text(self, operation: str, size: int | None) -> Any:
        text = self._bridge.ask(operation, size)
        return text.encode() if self._is_binary else text


def prepare(folder: str) -> None:
    """Does in the server all that is the same for each session."""
    global _bridge, _streams
    _bridge = SubmissionSide(os.open(os.devnull, os.O_RDWR), folder)
    outputs: list[Any] = [_Output(_bridge, 1), _Output(_bridge, 2)]
    _streams = [
        _Input(_bridge),
        *(io.TextIOWrapper(it, "utf-8", "surrogateescape", write_through=True) for it in outputs),
    ]


def main(folder: str, descriptor: int, unused: int) -> NoReturn:
    os.close(unused)
    _bridge.connect(descriptor)
    sys.path.insert(0, folder)
    sys.stdin, sys.stdout, sys.stderr = _streams
    vars(builtins)["input"] = lambda *prompt: _bridge.ask("input", *prompt)
    _bridge.serve()
