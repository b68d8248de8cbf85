"""A problem, whichever layout it was read from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from judge.model import values
from judge.model.program import Program

MIB = 1 << 20


class Limits(NamedTuple):
    time: float = 2.0  # CPU seconds
    memory: int = 256 * MIB
    output: int = 8 * MIB


class Shape(NamedTuple):
    """A declared type with its bounds."""

    kind: str  # int, float, bool, str, list, dict or any
    item: "Shape | None" = None
    range: tuple[Any, Any] | None = None
    length: tuple[int, int] | None = None
    distinct: bool = False
    sorted: bool = False
    alphabet: str | None = None

    def __str__(self) -> str:
        return {"list": f"list[{self.item}]", "dict": f"dict[str, {self.item}]"}.get(self.kind, self.kind)


ANY = Shape("any")


class Signature(NamedTuple):
    name: str = "solution"
    parameters: dict[str, Shape] | None = None
    returns: Shape = ANY


class Comparison(NamedTuple):
    unordered: bool = False
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    # The rest concern printed output only.
    case_sensitive: bool = True
    space_sensitive: bool = False
    exact_integers: bool = True


class Checker(NamedTuple):
    program: Program
    convention: Literal["function", "oj", "kattis"] = "function"


class Generation(NamedTuple):
    seed: int
    cases: int
    sizes: tuple[int, int]


class Group(NamedTuple):
    generate: Generation | None = None
    points: float | None = None
    all_or_nothing: bool = True
    hidden: bool = False


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    input: Any  # the arguments in call order, or the bytes of standard input
    expected: Any
    place: str = ""  # file and line
    validator_flags: tuple[str, ...] = ()
    comparison: Comparison | None = None  # where it differs from the problem's

    @property
    def group(self) -> str:
        return self.name.partition("/")[0]

    @cached_property
    def payload(self) -> bytes:
        return payload_of(self.input)

    @cached_property
    def shown(self) -> tuple[values.Shown, values.Shown]:
        return values.show(self.input), values.show(self.expected)


def payload_of(case_input: Any) -> bytes:
    """An input as a driver receives it."""
    return case_input if isinstance(case_input, bytes) else values.encode(case_input).encode() + b"\n"


@dataclass(frozen=True, eq=False)
class Problem:
    name: str
    folder: str
    function: Signature | None  # None for a stdin/stdout problem
    cases: tuple[Case, ...] = ()
    title: str = ""
    source: str = ""
    aliases: tuple[str, ...] = ()
    statement: str = ""
    constraints: tuple[str, ...] = ()
    limits: Limits = Limits()
    comparison: Comparison = Comparison()
    checker: Checker | None = None
    reference: Program | None = None
    generator: Program | None = None
    groups: tuple[tuple[str, Group], ...] = ()
    layout: str = "judge"
    # With no stated time limit, it is this many times the slowest of these programs.
    time_from: tuple[float, tuple[Program, ...]] | None = None
    included: tuple[tuple[str, tuple[tuple[str, bytes], ...]], ...] = ()  # files added to submissions, by language
    may_have_other_answers: bool = False  # so that a different answer proves nothing
    skip_reason: str = ""  # why it cannot be judged
    notes: tuple[str, ...] = ()

    @property
    def function_name(self) -> str | None:
        return self.function.name if self.function else None

    @property
    def parameter_names(self) -> tuple[str, ...] | None:
        """Empty where none are declared; None for a stdin/stdout problem."""
        return tuple(self.parameters or ()) if self.function else None

    @property
    def arity(self) -> int:
        if self.parameters is not None:
            return len(self.parameters)
        return len(self.cases[0].input) if self.function and self.cases else 0

    @property
    def parameters(self) -> dict[str, Shape] | None:
        return self.function.parameters if self.function else None
