"""Defines a property of an input, and how readily it is taken for a rule."""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, NamedTuple

from judge.bounds.rules import MISFITS

Named = Mapping[str, Any]  # an input's values


class Prior(Enum):
    """Gives the greatest probability of holding in the examples by chance at which a property still counts.

    The first is for a line that names the parameter, and the second for one that names none.
    """

    USUAL = (1.0, 0.5)  # Statements often demand it, in many words.
    POSSIBLE = (0.1, 0.01)
    HABIT = (0.02, 0.0)  # People write examples like that unasked.


class Invariant(NamedTuple):
    text: str
    names: frozenset[str]  # by which a line may speak of it
    check: Callable[[Named], Any]
    prior: Prior = Prior.POSSIBLE
    hint: str = ""  # a pattern for the words that may state it
    is_fitted: bool = False  # It has a constant from the examples, so one of them is no evidence.
    other_names: frozenset[str] = frozenset()  # of the second parameter, where it relates two

    def holds(self, named: Named) -> bool:
        try:
            return bool(self.check(named))
        except MISFITS:
            return False
