"""Makes inputs that keep the likely invariants, by changing the examples again and again."""

import random
from collections.abc import Iterator

from judge.generation.from_bounds import variations
from judge.generation.from_bounds.arguments import ArgumentSource
from judge.generation.inputs import Inputs
from judge.generation.source import Candidate, InputRequest
from judge.stresstest.invariants.likely import LikelyInvariants

_MOST_ROUNDS = 25
_CHANGES_A_ROUND = 120
_MOST_INPUTS = 800


def from_examples(inputs: Inputs, invariants: LikelyInvariants, seed: int) -> Iterator[list[Candidate]]:
    """Yields the new inputs of each round. Later rounds get further from the examples."""
    rng = random.Random(f"{seed}/walk")
    reached = {example.payload: example for example in invariants.examples}
    for _ in range(_MOST_ROUNDS if invariants.required else 0):
        starts = rng.choices(list(reached.values()), k=_CHANGES_A_ROUND)
        drawn = inputs.draw_with_true_sizes([_changed(inputs, start, rng) for start in starts])
        new = {one.payload: one for one in drawn if one.payload not in reached and invariants.are_kept_by(one)}
        reached |= new
        yield list(new.values())
        if len(reached) > _MOST_INPUTS:
            return


def _changed(inputs: Inputs, start: Candidate, rng: random.Random) -> InputRequest:
    if isinstance(inputs.source, ArgumentSource) and start.recipe and start.recipe[0] and rng.random() < 0.8:
        return start.remade_from([variations.near(start.recipe[0], rng)])
    return inputs.source.varied(start, rng)
