"""Defines what a line of constraints can say. Nothing here knows a problem's parameters."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

# What a statement speaks of without naming it.
TREE, LINKED_LIST, NODES = "<tree>", "<linked list>", "<nodes>"
EDGES, GRID, LIST, STRINGS = "<edges>", "<grid>", "<list>", "<strings>"
SAME = "<the subject before>"
# With these templates, the first operand has only values of the second.
IS_A_MEMBER, REARRANGES = "{0} in {1}", "sorted({0}) == sorted({1})"

Part = TypeVar("Part")


@dataclass(frozen=True)
class Each:
    """This step stands for any position, as the `i` of `nums[i]` does. It has no name in "the values of nums"."""

    index: str = ""


EACH_STRING = Each("<string>")  # however deep the strings lie
# As a last step, each of these is the place itself, provided that it is such a thing.
IF_A_FLAT_LIST, IF_A_STRING, IF_SIZED = Each("<if a flat list>"), Each("<if a string>"), Each("<if sized>")


@dataclass(frozen=True)
class Reference:
    name: str
    steps: "tuple[Each | Expression, ...]" = ()
    is_length: bool = False

    @property
    def items(self) -> "Reference":
        return replace(self, steps=(*self.steps, Each()))

    @property
    def length(self) -> "Reference":
        return replace(self, is_length=True)

    @property
    def container(self) -> "Reference":
        return Reference(self.name, self.steps[:-1])


@dataclass(frozen=True)
class Operation:
    sign: str  # + - * / % ^, min, max, abs or sum; count, of a value in a list; or row, of some columns
    operands: "tuple[Expression, ...]"

    @property
    def is_over_a_list(self) -> bool:
        return self.sign in ("sum", "min", "max") and len(self.operands) == 1


Expression = int | float | str | Reference | Operation


@dataclass(frozen=True)
class Comparison:
    left: Expression
    sign: str  # <, <=, == or !=
    right: Expression


@dataclass(frozen=True)
class MadeOf:
    """The subject's letters, or its items, are among these options."""

    subject: Reference
    options: tuple[int | float | str, ...]
    is_only_of_text: bool = False  # Korean has one word for the digits of a string and the numbers of a list


@dataclass(frozen=True)
class OneOf:
    subject: Reference
    options: tuple[int | float | str, ...]


@dataclass(frozen=True)
class Distinct:
    subject: Reference

    @property
    def is_within_each_row(self) -> bool:
        """This is true of "the values of rows[i]", and false of "all rows[i][j]"."""
        *outer, last = self.subject.steps or (None,)
        return last == Each() and any(isinstance(step, Each) and step.index for step in outer)


@dataclass(frozen=True)
class Sorted:
    subject: Reference


@dataclass(frozen=True)
class Permutation:
    """The subject is a permutation of the numbers from 0 or from 1, as the examples show."""

    subject: Reference


@dataclass(frozen=True)
class GraphIs:
    subject: Reference
    quality: str  # tree, connected, dag, simple, or loopless


@dataclass(frozen=True)
class Columns:
    """The subject's columns have names, as in `edges[i] = [u, v]`."""

    subject: Reference
    names: tuple[str, ...]


@dataclass(frozen=True)
class Holds:
    """This is a condition that no bound can express, written as Python with a numbered gap for each operand."""

    template: str
    operands: tuple[Expression, ...]


@dataclass(frozen=True)
class Calls:
    most: int


Fact = Comparison | MadeOf | OneOf | Distinct | Sorted | Permutation | GraphIs | Columns | Holds | Calls


class NotUnderstood(Exception):
    pass


def parts_of(whole: Any) -> Iterator[Any]:
    """Yields a fact or an expression, and all that is inside it."""
    yield whole
    if isinstance(whole, tuple):
        for part in whole:
            yield from parts_of(part)
    elif is_dataclass(whole):
        for field in fields(whole):
            yield from parts_of(getattr(whole, field.name))


def references_in(whole: Any) -> list[Reference]:
    return [part for part in parts_of(whole) if isinstance(part, Reference)]


def free_references_in(whole: Any) -> list[Reference]:
    """Returns the references, except those that a sum, a minimum or a maximum runs over."""
    bound = references_in(
        tuple(part for part in parts_of(whole) if isinstance(part, Operation) and part.is_over_a_list)
    )
    return [place for place in references_in(whole) if not any(place is other for other in bound)]


def rewritten(whole: Part, change: Callable[[Reference], Any]) -> Part:
    """Applies a change to each reference, and first to those in its steps."""
    result: Any = whole
    if isinstance(whole, tuple):
        result = tuple(rewritten(part, change) for part in whole)
    elif is_dataclass(whole):
        result = type(whole)(*(rewritten(getattr(whole, field.name), change) for field in fields(whole)))  # type: ignore[misc]
    changed: Part = change(result) if isinstance(result, Reference) else result
    return changed
