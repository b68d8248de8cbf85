"""The tests' end of the bridge. It trusts nothing that comes from the submission."""

from __future__ import annotations

import builtins
import sys
import types
from contextlib import suppress
from typing import Any, Callable, Collection, NoReturn

from . import copies, equality
from .bridge import Bridge
from .proxies import OPERATORS

# Any other special attribute, such as `__globals__`, could lead to the tests' own data.
_READABLE = frozenset("__name__ __qualname__ __doc__ __module__ __annotations__ __dict__ __enter__ __exit__".split())
_SEALED_TYPES = (types.ModuleType, types.FrameType, types.CodeType, types.TracebackType)
_SEALED_MODULES = ("_pytest", "pluggy", "unittest.case", __package__)
_CONVERTIBLE = (int, float, complex, str, bytes, list, tuple, set, frozenset, dict)


class TestsSide(Bridge):
    def __init__(self, descriptor: int, folder: str, on_loss: Callable[[bool], NoReturn], *, is_strict: bool) -> None:
        """If it `is_strict`, the submission's objects are never shown a value that they are compared with."""
        super().__init__(descriptor, folder, is_guarded=True)
        self.traces: dict[int, str] = {}  # by the id of each exception that left the submission
        self.compared_classes: Collection[str] = ()  # whose own `==` the tests check
        self._truths: dict[int, dict[str, Any]] = {}  # by the id of each object that was the answer to a comparison
        self._on_loss = on_loss
        self._is_strict = is_strict
        self._streams: dict[str, Callable[..., Any]] = {
            "print": _print,
            "input": lambda *prompt: builtins.input(*prompt),
            "read": lambda size: sys.stdin.read(size),
            "readline": lambda size: sys.stdin.readline(size),
        }
        self.operations.update(self._streams)

    def lost(self, is_garbled: bool) -> NoReturn:
        self._on_loss(is_garbled)

    def received(self, error: BaseException, remark: Any) -> BaseException:
        if BaseException not in type(error).__mro__:
            self.lost(True)
        self.traces[id(error)] = str(remark)
        return error

    def allow(self, operation: str, arguments: tuple[Any, ...]) -> None:
        if operation in self._streams:
            return
        target, name = (*arguments, "")[:2]
        is_class = type in type(target).__mro__
        is_open = self.codec.was_sent(target) and not _is_sealed(target)
        is_open = is_open and not (is_class and self.codec.is_from_library(target))
        if operation in ("getattr", "setattr", "delattr"):
            is_special = type(name) is not str or (name.startswith("__") and name.endswith("__"))
            if operation == "getattr":
                is_open = is_open and (not is_special or (name in _READABLE and not (is_class and name == "__dict__")))
            else:
                is_open = is_open and not is_special and not is_class
            if not is_open:
                raise AttributeError(f"{type(target).__name__!r} object has no attribute {name!r} for a submission")
        elif not is_open:
            raise TypeError(f"a submission cannot use the tests' {type(target).__name__}")

    def call_special(self, proxy: Any, name: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        def ask(operand: Any) -> Any:
            answer = Bridge.call_special(self, proxy, name, (operand,), {})
            if name in ("__eq__", "__ne__") and self.codec.is_proxy(answer):
                self._truths.setdefault(id(answer), {})
            return answer

        if name in ("__bool__", "__len__") and id(proxy) in self._truths:
            return self._settled_truth(proxy, name)
        if name == "__contains__" and self._is_strict:
            return arguments[0] in list(proxy)
        if name not in OPERATORS or len(arguments) != 1:
            return super().call_special(proxy, name, arguments, named)
        (operand,) = arguments
        if self.codec.is_proxy(operand):
            return equality.operate(name, proxy, ask, operand, must_hold=False)
        if self._is_strict:
            return self._as_plain_value(proxy, name, operand)
        if name in ("__eq__", "__ne__") and not copies.is_plain(operand) and equality.overrides(operand, "__eq__"):
            return NotImplemented  # The test's own object decides, as `approx` and `ANY` must.
        must_hold = not equality.is_under_test(proxy, self.compared_classes)
        return equality.operate(name, proxy, ask, operand, must_hold=must_hold)

    def _settled_truth(self, answer: Any, name: str) -> Any:
        """An answer may not be false while it is checked, and true for the test."""
        known = self._truths[id(answer)]
        if name not in known:
            try:
                known[name] = super().call_special(answer, name, (), {})
            except Exception as error:
                known[name] = error
        if BaseException in type(known[name]).__mro__:
            raise known[name]
        return known[name]

    def _as_plain_value(self, proxy: Any, name: str, operand: Any) -> Any:
        """Has the object say which plain value it equals, and lets that value take its place."""
        cls = type(operand)
        for convert in (int, float) if cls in (bool, int, float) else (cls,) if cls in _CONVERTIBLE else ():
            with suppress(Exception):
                plain = convert(proxy)
                if Bridge.call_special(self, proxy, "__eq__", (plain,), {}) is True:
                    is_int_beside_float = convert is int and cls is float
                    return getattr(float(plain) if is_int_beside_float else plain, name)(operand)
        return NotImplemented


def _is_sealed(target: Any) -> bool:
    classes = type(target).__mro__
    return any(cls in _SEALED_TYPES or str(cls.__module__).startswith(_SEALED_MODULES) for cls in classes)


def _print(descriptor: int, content: bytes) -> None:
    with suppress(OSError, ValueError):  # The stream may be full or closed, and the submission does not wait to hear.
        (sys.stdout if descriptor == 1 else sys.stderr).write(content.decode(errors="replace"))
