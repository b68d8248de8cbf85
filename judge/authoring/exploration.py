"""Looks for small inputs that take the solutions through branches and states that no other input has reached.

It goes by counts of inputs and steps, never by the clock, so it finds the same on any machine.
"""

import random
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

from judge.authoring.screening import Screen, Trial, Unscreenable
from judge.dispatch.dispatcher import Job
from judge.generation.inputs import Inputs
from judge.generation.source import Draft, Order

_ROUNDS = 20
_ORDERS_A_ROUND = 300
_FRESH_ROUNDS = 3
_FRESH_SHARE = 0.3  # in the later rounds
_DULL_ROUND = 3  # One that finds fewer new features ends the search.
_STEPS_AN_INPUT = 5000
_STEPS_A_SOLUTION = 600_000
_SMALL_SIZE = 36
_SMALL_NESTED_SIZE = 12
_LARGER_SHARE = 0.03
_LARGER_FACTOR = 6


class Pool(NamedTuple):
    drafts: dict[bytes, Draft]  # by payload: first those that reach something of their own, each part smallest first
    trials: dict[Screen, dict[bytes, Trial]]  # lacking the inputs that a solution was not traced on


class _Tracer:
    """What is known of one solution."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.trials: dict[bytes, Trial] = {}
        self.shortest_with: dict[str, bytes] = {}
        self._lengths: dict[str, int] = {}
        self._steps_left = _STEPS_A_SOLUTION

    def trace(self, payloads: list[bytes]) -> int:
        """Returns how many features are new."""
        before = len(self.shortest_with)
        try:
            for trial, features in self.screen.traced(payloads, _STEPS_AN_INPUT, self._lengths) if self.is_on else ():
                self.trials[trial.payload] = trial
                self.shortest_with.update(dict.fromkeys(features, trial.payload))
                self._steps_left -= trial.steps
        except Unscreenable:
            self._steps_left = 0
        return len(self.shortest_with) - before

    @property
    def is_on(self) -> bool:
        return self._steps_left > 0


def explore(inputs: Inputs, screens: Sequence[Screen], job: Job, on_progress: Callable[[str], None]) -> Pool:
    rng = random.Random(0)
    tracers = [_Tracer(screen) for screen in screens]
    drafts: dict[bytes, Draft] = {}
    telling: list[bytes] = []
    for number in range(_ROUNDS):
        parents = [drafts[payload] for payload in telling] if number >= _FRESH_ROUNDS else []
        drawn = inputs.draw([_order(inputs, parents, rng) for _ in range(_ORDERS_A_ROUND)])
        new = {draft.payload: draft for draft in drawn if draft.payload not in drafts}
        drafts |= new
        gain = _trace_all(tracers, sorted(new, key=_smallness), job)
        telling = sorted({payload for tracer in tracers for payload in tracer.shortest_with.values()}, key=_smallness)
        on_progress(f"traced {len(drafts):,} inputs")
        if number >= _FRESH_ROUNDS and gain < _DULL_ROUND:
            break
    in_order = {payload: drafts[payload] for payload in (*telling, *sorted(drafts, key=_smallness))}
    return Pool(in_order, {tracer.screen: tracer.trials for tracer in tracers})


def _trace_all(tracers: list[_Tracer], payloads: list[bytes], job: Job) -> int:
    with closing(job.map(lambda tracer: tracer.trace(payloads), tracers)) as gains:
        return sum(gain for _, gain in gains)


def _smallness(payload: bytes) -> tuple[int, bytes]:
    return len(payload), payload


def _order(inputs: Inputs, parents: list[Draft], rng: random.Random) -> Order:
    if parents and rng.random() > _FRESH_SHARE:
        return inputs.source.varied(rng.choice(parents), rng)
    small = _SMALL_NESTED_SIZE if inputs.sizes.is_nested and inputs.is_from_bounds else _SMALL_SIZE
    if rng.random() > _LARGER_SHARE:
        return Order(rng.getrandbits(48), rng.randint(1, max(min(small, inputs.largest_to_order), 1)))
    largest = inputs.largest_to_order
    if inputs.sizes_are_lengths:
        largest = min(largest, _LARGER_FACTOR * small)
    return Order(rng.getrandbits(48), round(max(largest, 1) ** rng.uniform(0.5, 1)))
