"""Holds an input while it is mended, and reads and writes its places."""

import random
from collections.abc import Callable, Iterable
from typing import Any

from judge.bounds.rules import Arguments, Place

Redraw = Callable[[Place, int], list[Any]]  # about so many new values for a place, within its bounds


class Draft:
    def __init__(self, arguments: Arguments, rng: random.Random, redraw: Redraw) -> None:
        self.arguments = arguments
        self.rng = rng
        self.redraw = redraw

    def get(self, operand: Any) -> list[Any]:
        return operand.values(self.arguments) if isinstance(operand, Place) else [operand]

    def put(self, place: Place, values: Iterable[Any]) -> None:
        place.put(self.arguments, list(values))

    def change(self, place: Place, change: Callable[[Any], Any]) -> None:
        self.put(place, map(change, self.get(place)))

    def keep_rows(self, place: Place, is_kept: Iterable[bool]) -> None:
        whole = Place(place.name)
        self.set_rows(whole, [row for row, kept in zip(self.get(whole)[0], is_kept, strict=True) if kept])

    def set_rows(self, whole: Place, items: list[Any]) -> None:
        self.put(whole, ["".join(items) if isinstance(self.get(whole)[0], str) else items])

    def different(self, place: Place, count: int) -> list[Any]:
        """Returns so many different values, or fewer if they are hard to find."""
        return list(dict.fromkeys([*self.get(place), *self.redraw(place, 2 * count + 10)]))[:count]
