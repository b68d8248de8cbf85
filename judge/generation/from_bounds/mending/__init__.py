"""Changes a draft of an input so that it keeps the rules. The caller checks whether that has worked.

Each rule has a function of its name, which takes the draft and the rule's operands.
"""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress

from judge.bounds import rules
from judge.bounds.rules import Arguments, Rule
from judge.generation.from_bounds.mending import graphs, grids, numbers, order, references, repetition, strings
from judge.generation.from_bounds.mending.draft import Draft, Redraw

_ROUNDS = 4
_KINDS = (graphs, grids, numbers, order, references, repetition, strings)


def mend(arguments: Arguments, kept: Sequence[Rule], rng: random.Random, redraw: Redraw) -> None:
    draft = Draft(arguments, rng, redraw)
    unchecked = len(kept)
    for rule in list(kept) * _ROUNDS:  # Mending one rule may break another.
        if not unchecked:
            return
        if not rule.holds(arguments):
            unchecked = len(kept)
            mender = mender_of(rule.name)
            with suppress(*rules.MISFITS):  # The draft has no room for it.
                mender(draft, *rule.operands)
        unchecked -= 1


def mender_of(rule_name: str) -> Callable[..., None]:
    name = rule_name.replace("-", "_")
    mender: Callable[..., None] = next(getattr(kind, name) for kind in _KINDS if hasattr(kind, name))
    return mender
