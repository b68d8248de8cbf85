"""Defines a property of an input, and how readily it is taken for a rule."""

import math
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, NamedTuple

from judge.bounds.rules import MISFITS

Named = Mapping[str, Any]  # an input's values


class Prior(Enum):
    """A property counts if its probability of holding in the examples by chance is below one of these.

    The first is for a line that names the parameter or has a word for the property, and the second for any other.
    """

    USUAL = (math.inf, 0.5)  # Statements often demand it, in many words.
    POSSIBLE = (0.1, 0.003)
    HABIT = (0.02, 0.0)  # People write examples like that unasked.
    RARE = (0.0, 0.0)  # It counts only if the line does both.


class Invariant(NamedTuple):
    text: str
    names: frozenset[str]  # by which a line may speak of it
    check: Callable[[Named], Any]
    prior: Prior = Prior.POSSIBLE
    hint: str = ""  # a pattern for the words that may state it
    is_fitted: bool = False  # It has a constant from the examples, so one of them is no evidence.
    other_names: frozenset[str] = frozenset()  # of the second parameter, where it relates two
    chance: float | None = None  # where it can be worked out, and need not be estimated

    def holds(self, named: Named) -> bool:
        try:
            return bool(self.check(named))
        except MISFITS:
            return False
