"""What the judge needs to know of a language. The protocol that drivers speak is in docs/architecture.md."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from judge.model.problem import MIB, Limits, Shape
from judge.model.program import Program


class Toolchain(NamedTuple):
    executable: str
    version: str
    readable: Sequence[str]  # its own files
    import_path: Sequence[str] = ()
    flags: Sequence[str] = ()  # given by the user
    stamp: str = ""  # changes when the executable does


class Recipe(NamedTuple):
    """Files, and the commands that turn them into the products worth keeping."""

    files: dict[str, bytes]
    commands: Sequence[Sequence[str]]
    products: Sequence[str]
    speed_ups: Sequence[Sequence[str]] = ()  # further commands, which may fail
    only_after: str = ""  # words that an earlier recipe's error must hold for this one to be worth trying


class Target(NamedTuple):
    """One program to build and start."""

    program: Program
    function: str | None  # None to run it on standard input and output
    arity: int
    toolchain: Toolchain
    toolkit: str  # the folder with the products of Language.toolkit


class Language(ABC):
    name: str
    title: str
    extensions: tuple[str, ...]
    variable: str  # in the environment, to choose the toolchain
    executables: tuple[str, ...]
    how_to_install: str
    self_test: str  # a program that prints "ok"

    flags: tuple[str, ...] = ()
    environment: dict[str, str] = {}
    telltale: str | None = None  # a pattern that only its source shows, for a file with no telling extension
    has_functions = True
    # A driver either forks for each case, or shares one garbage-collected runtime among the cases.
    forks = True
    has_runtime = True  # whose own memory is not charged
    warm_up_calls = 30
    out_of_memory_text: bytes | None = None  # on standard error, from a runtime that dies of it

    @abstractmethod
    def probe(self, executable: str) -> Toolchain:
        """Ask an executable what it is. Raises OSError or ValueError if it will not do."""

    def own_toolchain(self) -> Toolchain | None:
        """A toolchain that needs no search."""
        return None

    @abstractmethod
    def toolkit(self, toolchain: Toolchain) -> Recipe:
        """The driver, and whatever else is built once for all programs."""

    def recipes(self, target: Target) -> list[Recipe]:
        """Ways to compile a program, tried in order; the last one's error is shown. None if it runs as it is."""
        return []

    def explain(self, compiler_output: str, target: Target) -> str:
        return compiler_output

    @abstractmethod
    def command(self, target: Target, folder: str, limits: Limits) -> list[str]:
        """Starts the driver on the products, or else the sources, in `folder`."""

    def why_not_judged(self, program: Program) -> str | None:
        """Set for a dialect that this toolchain would misjudge."""
        return None

    @abstractmethod
    def spell(self, shape: Shape) -> str:
        """A declared type in this language."""

    @abstractmethod
    def literal(self, value: Any, shape: Shape) -> str:
        """A value as source code."""

    def starter(self, function: str | None, parameters: dict[str, Shape], returns: Shape) -> str:
        """A file to begin a solution in, from the folder's `starter.txt` or `starter_stdio.txt`."""
        from string import Template

        if function is None:
            return self.resource("starter_stdio.txt").decode()
        empty = {"int": 0, "float": 0.0, "bool": False, "str": "", "list": [], "dict": {}}.get(returns.kind, 0)
        return Template(self.resource("starter.txt").decode()).substitute(
            function=function,
            parameters=", ".join(self.declare(name, shape) for name, shape in parameters.items()),
            returns=self.spell(returns),
            answer=self.literal(empty, returns),
        )

    def declare(self, name: str, shape: Shape) -> str:
        return f"{self.spell(shape)} {name}"

    def resource(self, name: str) -> bytes:
        return Path(str(sys.modules[type(self).__module__].__file__)).with_name(name).read_bytes()

    def resources(self, *names: str) -> dict[str, bytes]:
        return {name: self.resource(name) for name in names}


def stack_bytes(limits: Limits) -> int:
    """The stack may take all of the memory limit, as on contest sites."""
    return min(max(limits.memory, 64 * MIB), 1024 * MIB)


def needs_64_bits(shape: Shape) -> bool:
    return shape.range is not None and max(map(abs, shape.range)) >= 2**31
