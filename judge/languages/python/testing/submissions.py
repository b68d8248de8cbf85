"""The three ways in which tests reach a submission: in another process, in their own, or by a stand-in for one."""

from __future__ import annotations

import os
import sys
from abc import ABC, abstractmethod
from importlib.machinery import PathFinder
from itertools import islice
from types import ModuleType, SimpleNamespace
from typing import Any, Iterable, Iterator, NoReturn

from . import loading
from .proxies import SPECIAL_METHODS
from .tests_side import TestsSide

_MODULE_FIELDS = ("__name__", "__loader__", "__package__", "__spec__", "__path__", "__file__", "__cached__")
_MOST_USES_OF_A_STAND_IN = 2000
_TEXT_OF_A_STAND_IN = "stand-in"
_LONGEST_PATH = 4096


class Submission(ABC):
    has_withheld_items = False  # A stand-in is empty where a submission need not be.
    bridge_seconds = 0.0

    def __init__(self, plan: SimpleNamespace) -> None:
        self._plan = plan

    def has_module(self, name: str) -> bool:
        return name.partition(".")[0] in (*self._plan.aliases, *self._plan.other_modules)

    @abstractmethod
    def new_module(self) -> ModuleType:
        """Returns the module that tests import, before any of its code has run."""

    @abstractmethod
    def execute(self, module: ModuleType) -> None: ...

    def other_module(self, name: str) -> ModuleType | None:
        """Returns another module of the submission, unless Python is to import that in the usual way."""
        return None

    def public_names(self, module: ModuleType) -> list[str]:
        return loading.public_names(module)

    def own_functions(self, module: ModuleType) -> list[str]:
        return loading.own_functions(module)

    def raised(self, error: BaseException) -> bool:
        """Says whether the exception began in the submission."""
        files = [file for file, _, _ in loading.frames_of(error)]
        own = [file for file in files if file.startswith(self._plan.folder) or file in self._plan.texts]
        return bool(own) and own[-1] not in self._plan.texts

    def trace_of(self, error: BaseException) -> str:
        return loading.trace_of(error, self._plan.folder)

    def was_given(self, path: str) -> bool:
        """Says whether a test has passed it the name of this file, or of its folder. Only a stand-in knows."""
        return False

    def may_make(self, path: str) -> bool:
        """Says whether it could know the name of a file from the tests, or could have chosen it."""
        return True

    def start_case(self) -> None:  # noqa: B027 (only a stand-in has anything to do)
        pass


class Shared(Submission):
    def __init__(self, plan: SimpleNamespace) -> None:
        super().__init__(plan)
        self._code = loading.compiled(plan.entry)
        # Its folder comes last, so that none of its files can replace a library that the tests use.
        sys.path.append(os.path.join(plan.folder, os.curdir))

    def new_module(self) -> ModuleType:
        return loading.new_module(self._plan.entry)

    def execute(self, module: ModuleType) -> None:
        exec(self._code, vars(module))


class Apart(Submission):
    def __init__(self, plan: SimpleNamespace, bridge: TestsSide) -> None:
        super().__init__(plan)
        self._bridge = bridge
        self._real: dict[int, Any] = {}  # by the id of the module that stands for it
        self._facade = self._facade_class()
        if error := bridge.ask("compile", plan.entry):
            raise loading.NotCompiled(error)

    @property
    def bridge_seconds(self) -> float:  # type: ignore[override]
        return self._bridge.cpu_seconds

    def new_module(self) -> ModuleType:
        module = self._facade(os.path.basename(self._plan.entry)[:-3])
        module.__file__ = self._plan.entry
        self._real.pop(id(module), None)
        return module

    def execute(self, module: ModuleType) -> None:
        self._real[id(module)] = self._bridge.ask("load", self._real.get(id(module)))

    def other_module(self, name: str) -> ModuleType | None:
        folder = os.path.join(self._plan.folder, *name.split(".")[:-1])
        if not (spec := PathFinder.find_spec(name, [os.path.join(folder, os.curdir)])):
            return None
        module = self._facade(name)
        self._real[id(module)] = self._bridge.ask("import", name)
        module.__file__ = spec.origin
        if spec.submodule_search_locations is not None:
            module.__path__ = []
        return module

    def public_names(self, module: ModuleType) -> list[str]:
        return list(self._bridge.ask("public_names", self._real[id(module)]))

    def own_functions(self, module: ModuleType) -> list[str]:
        return list(self._bridge.ask("own_functions", self._real[id(module)]))

    def raised(self, error: BaseException) -> bool:
        return self._bridge.codec.came_from_peer(error)

    def trace_of(self, error: BaseException) -> str:
        return self._bridge.traces.get(id(error), "")

    def _facade_class(self) -> type[ModuleType]:
        real, public_names = self._real, self.public_names

        class Facade(ModuleType):
            def __getattribute__(self, name: str) -> Any:
                if name in _MODULE_FIELDS or name == "__class__" or id(self) not in real:
                    return super().__getattribute__(name)
                return public_names(self) if name == "__all__" else getattr(real[id(self)], name)

            def __setattr__(self, name: str, value: Any) -> None:
                if name in _MODULE_FIELDS:
                    super().__setattr__(name, value)
                elif type(value) is not Facade:  # Python sets each submodule on its package, and so did the peer.
                    setattr(real[id(self)], name, value)

            def __delattr__(self, name: str) -> None:
                delattr(real[id(self)], name)

            def __dir__(self) -> list[str]:
                return dir(real[id(self)])

        return Facade


class StandIn(Shared):
    """It has every name and allows every use. With it, pytest can collect the tests of a problem with no reference."""

    def __init__(self, plan: SimpleNamespace) -> None:
        super().__init__(plan)
        self._uses = 0
        self._texts: set[str] = set()  # that it was given

        def use(value: Any) -> Any:
            def method(*arguments: Any, **named: Any) -> Any:
                self._remember([*arguments, *named.values()])
                self._count_a_use()
                return anything if value is ... else value

            return method

        def attribute(_: Any, name: str) -> Any:
            if name.startswith(("_", "pytest")):
                raise AttributeError(name)
            return use(...)()

        def no_items(_: Any) -> Iterator[Any]:
            self._count_a_use()
            self.has_withheld_items = True
            return iter(())

        plain = {"bool": True, "len": 0, "hash": 0, "int": 0, "index": 0, "float": 0.0, "complex": 0j, "bytes": b""}
        plain.update(dict.fromkeys(("str", "repr", "format", "fspath"), _TEXT_OF_A_STAND_IN), eq=False, exit=False)
        members = {name: use(plain.get(name[2:-2], ...)) for name in SPECIAL_METHODS - {"__get__", "__set__"}}
        members.update(__getattr__=attribute, __iter__=no_items, __mro_entries__=lambda *_: (object,))
        anything = self._anything = type("StandIn", (), members)()

    def was_given(self, path: str) -> bool:
        path = os.path.abspath(path)
        stem = os.path.splitext(os.path.basename(path))[0]
        return any(text == stem or f"{path}/".startswith(f"{os.path.abspath(text)}/") for text in self._texts)

    def may_make(self, path: str) -> bool:
        path = path[: -len(" not found.")] if path.endswith(" not found.") else path  # NumPy gives only a sentence.
        return _TEXT_OF_A_STAND_IN in path or self.was_given(path)

    def execute(self, module: ModuleType) -> None:
        def give(name: str) -> Any:
            if name.startswith("__"):
                raise AttributeError(name)
            return self._anything

        vars(module)["__getattr__"] = give

    def public_names(self, module: ModuleType) -> list[str]:
        return list(self._plan.words)

    def start_case(self) -> None:
        self._uses = 0

    def _remember(self, values: Iterable[Any], depth: int = 2) -> None:
        for value in islice(values, _MOST_USES_OF_A_STAND_IN):
            if value is not self._anything and (type(value) is str or hasattr(type(value), "__fspath__")):
                if 0 < len(text := os.fsdecode(value)) < _LONGEST_PATH:
                    self._texts.add(text)
            elif depth and type(value) in (list, tuple, dict):
                self._remember(value.values() if type(value) is dict else value, depth - 1)

    def _count_a_use(self) -> None:
        self._uses += 1
        if self._uses > _MOST_USES_OF_A_STAND_IN:
            self._give_up()

    def _give_up(self) -> NoReturn:
        raise GeneratorExit  # A test may be waiting for a right answer, and `except Exception` does not stop this.
