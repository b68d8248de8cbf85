"""Declared types, and the function through which a submission is called."""

from typing import Any, NamedTuple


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
