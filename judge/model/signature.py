"""Declared types, and the function through which a submission is called."""

from typing import Any, NamedTuple

from judge.model.formula import Interval, terms_of


class Graph(NamedTuple):
    kind: str  # one of formats.graphs.KINDS
    nodes: Interval  # the first and the last node's number


class Shape(NamedTuple):
    """A declared type with its bounds."""

    kind: str  # int, float, bool, str, list, dict or any
    item: "Shape | None" = None
    range: Interval | None = None
    length: Interval | None = None
    distinct: bool = False
    sorted: bool = False
    alphabet: str | None = None
    choices: tuple[Any, ...] = ()
    width: Interval | None = None  # of every item alike
    columns: "tuple[tuple[str, Shape], ...]" = ()  # of a list that is a tuple
    graph: Graph | None = None  # of which a list holds the edges

    @property
    def is_sized(self) -> bool:
        return self.kind in ("list", "str", "dict")

    @property
    def parts(self) -> "list[Shape]":
        if self.columns:
            return [column for _, column in self.columns]
        return [self.item] if self.item else []

    @property
    def terms(self) -> frozenset[str]:
        """What its bounds name, at any depth, other than its own columns."""
        own = terms_of(self.range, self.length, self.width)
        return own.union(*(part.terms for part in self.parts)) - {name for name, _ in self.columns}

    def __str__(self) -> str:
        if self.kind == "list":
            return f"list[{self.item}]"
        if self.kind == "dict":
            return f"dict[str, {self.item}]"
        return self.kind


ANY = Shape("any")


class Signature(NamedTuple):
    name: str
    parameters: dict[str, Shape]
    returns: Shape = ANY
    is_declared: bool = True  # False when the parameters were only counted, and their names made up

    @classmethod
    def undeclared(cls, name: str, arity: int, returns: Shape = ANY) -> "Signature":
        parameters = {f"argument{position + 1}": ANY for position in range(arity)}
        return cls(name, parameters, returns, is_declared=False)


class Repeats(NamedTuple):
    """An input that holds several tests, each with all the parameters."""

    times: tuple[int, int]
    totals: dict[str, int]  # the most that a term may add up to, over all of them
