"""One end of the connection between the tests and the submission. The two take turns, as caller and callee do."""

from __future__ import annotations

import _thread
import copy
import io
import os
import pickle
from importlib import import_module
from time import process_time
from typing import Any, Callable, NoReturn

from .codec import Codec
from .proxies import SPECIAL_METHODS

_HEADER_BYTES = 8


class DataOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError("a message holds only plain data")


def _call_special(target: Any, name: str, arguments: tuple[Any, ...], named: tuple[Any, ...]) -> Any:
    """Looks the method up on the class, as Python does."""
    if name not in SPECIAL_METHODS:
        raise AttributeError(name)
    for cls in type(target).__mro__:
        if name in vars(cls):
            member = vars(cls)[name]
            bind = getattr(type(member), "__get__", None)
            return (bind(member, target, type(target)) if bind else member)(*arguments, **dict(named))
    raise TypeError(f"{type(target).__name__!r} object has no {name}")


OPERATIONS: dict[str, Callable[..., Any]] = {
    "getattr": getattr,
    "setattr": setattr,
    "delattr": delattr,
    "dir": dir,
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "call": lambda target, arguments, named: target(*arguments, **dict(named)),
    "special": _call_special,
}


class Bridge:
    def __init__(self, descriptor: int, folder: str, *, is_guarded: bool) -> None:
        self.codec = Codec(self, folder, is_guarded=is_guarded)
        self.operations = dict(OPERATIONS)
        self.cpu_seconds = 0.0  # that this process has spent on messages
        self.has_served = False  # whether the peer has had this process do anything but print
        self._descriptor = descriptor
        self._random: Any = None
        self._random_state = None  # as the peer knows it
        self._reader = open(descriptor, "rb", closefd=False)  # noqa: SIM115 (it lasts as long as the process)
        self._turn = _thread.RLock()  # `threading` would slow each fork.

    def ask(self, operation: str, *arguments: Any) -> Any:
        """Has the peer do something, and serves the peer's own requests until it has."""
        with self._turn:
            started = process_time()
            self._send(operation, self.codec.encode(arguments))
            while True:
                sort, box = self._receive()
                self.cpu_seconds += process_time() - started
                if sort == "return":
                    return box.pop()
                if sort == "raise":
                    raise self.received(*box.pop())
                reply = self._perform(sort, box)
                started = process_time()
                self._reply(reply)

    def serve(self) -> NoReturn:
        """Other threads may ask only while a request is carried out, since the peer listens only then."""
        self._turn.acquire()
        while True:
            sort, box = self._receive()
            self._turn.release()
            reply = self._perform(sort, box)
            self._turn.acquire()
            self._reply(reply)

    def tell(self, operation: str, *scalars: Any) -> None:
        """Sends a request that has no reply."""
        with self._turn:
            self._write((operation, None, scalars))

    def share_random_state(self) -> None:
        """From now on the two processes draw from one sequence, as tests that seed it expect."""
        self._random = import_module("random")

    def call_special(self, proxy: Any, name: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        return self.ask("special", proxy, name, arguments, tuple(named.items()))

    def allow(self, operation: str, arguments: tuple[Any, ...]) -> None:
        """Raises if the peer may not have this done."""

    def remark_on(self, error: BaseException) -> Any:
        """Returns what is sent along with an exception."""

    def received(self, error: BaseException, remark: Any) -> BaseException:
        return error

    def lost(self, is_garbled: bool) -> NoReturn:
        os._exit(0)

    def _perform(self, operation: str, box: list[Any]) -> list[Any]:
        """Values travel in lists that are emptied, so that no frame here keeps a container in use."""
        try:
            self.allow(operation, box[0])
            return ["return", self.operations[operation](*box.pop())]
        except BaseException as error:
            return ["raise", (error, self.remark_on(error))]

    def _reply(self, reply: list[Any]) -> None:
        try:
            encoded = self.codec.encode(reply.pop())
        except Exception as error:
            reply, encoded = ["raise"], self.codec.encode((error, self.remark_on(error)))
        self._send(reply[0], encoded)

    def _send(self, sort: str, encoded: Any) -> None:
        if self._random and (state := self._random.getstate()) != self._random_state:
            self._random_state = state
            self._write(("random", None, (state,)))
        self._write((sort, self.codec.pack(encoded), None))

    def _write(self, message: tuple[Any, ...]) -> None:
        content = pickle.dumps(message, 4)
        data = memoryview(len(content).to_bytes(_HEADER_BYTES, "big") + content)
        try:
            while data:
                data = data[os.write(self._descriptor, data) :]
        except OSError:
            self.lost(False)

    def _receive(self) -> tuple[str, list[Any]]:
        while True:
            try:
                size = int.from_bytes(self._reader.read(_HEADER_BYTES), "big")
                if not size or size >> 32 or len(content := self._reader.read(size)) < size:
                    self.lost(size >> 32 > 0)
                sort, packed, scalars = DataOnly(io.BytesIO(content)).load()
                self.has_served |= sort not in ("return", "raise", "print")
                if packed:
                    return sort, [self.codec.unpack(*packed)]
                if sort == "random":
                    self._random = self._random or import_module("random")
                    self._random.setstate(scalars[0])
                    self._random_state = scalars[0]
                else:
                    self.allow(sort, scalars)
                    self.operations[sort](*scalars)
            except OSError:
                self.lost(False)
            except Exception:
                self.lost(True)
