"""How a variant's time grows with the size of generated inputs."""

import random
from collections.abc import Callable, Sequence
from statistics import median

from judge.benchmark import sampling, statistics
from judge.benchmark.results import Growth
from judge.benchmark.sampling import Sampler, Unsteady
from judge.execution.runner import Isolation
from judge.model.problem import Case, Problem
from judge.stresstest.inputs import Draft, Inputs, Request

_STEPS = 8
_INPUTS_A_SIZE = 16
_ROUNDS = 5
_ENOUGH_MS = 300  # of timed calls for one point
_SLOW_MS = 40  # A variant is not given larger inputs once a call takes this long.


def growth_of(
    problem: Problem,
    samplers: Sequence[Sampler],
    is_warm: bool,
    isolation: Isolation,
    on_progress: Callable[[str], None],
) -> list[Growth]:
    cases: dict[int, list[Case]] = {}
    reachable: list[tuple[int, int]] = []  # variant and size
    growing = set(range(len(samplers)))
    with Inputs(problem, isolation) as inputs:
        for asked in _sizes(inputs.largest_size(unless_stated=4096)):
            on_progress(f"Trying size {asked:,}")
            # The same seeds at each size, so that the generator makes the same kinds of input.
            seeds = range(_INPUTS_A_SIZE if asked < 5000 else sampling.FEWEST_WARM_INPUTS)
            drafts = inputs.draw([Request(seed, asked) for seed in seeds], records=False) if growing else []
            if len({draft.payload for draft in drafts}) < (2 if is_warm else 1) or (size := _size_of(drafts)) in cases:
                continue
            cases[size] = sampling.distinct_by_size([Case("", draft.input, None) for draft in drafts])
            for variant in sorted(growing):
                try:
                    is_slow = samplers[variant].sample(cases[size][:4], is_warm) > _SLOW_MS
                    reachable.append((variant, size))
                except Unsteady:
                    is_slow = True
                growing -= {variant} if is_slow else set()
    times: dict[tuple[int, int], list[float]] = {point: [] for point in reachable}
    for number in range(_ROUNDS):
        on_progress(f"Measuring growth: round {number + 1} of {_ROUNDS}")
        for variant, size in random.sample(reachable, len(reachable)):
            known = times[variant, size]
            if sum(known) * len(cases[size]) < _ENOUGH_MS:
                try:
                    known.append(samplers[variant].sample(cases[size], is_warm))
                except Unsteady:
                    continue
    curves = [
        {size: median(times[own, size]) for own, size in sorted(times) if own == variant and times[own, size]}
        for variant in range(len(samplers))
    ]
    return [
        Growth(*statistics.growth(list(curve), list(curve.values())), tuple(curve), tuple(curve.values()))
        for curve in curves
    ]


def _sizes(largest: int) -> list[int]:
    """Steps of two, or smaller ones where the bounds leave little room."""
    factor = min(2.0, max(largest / 4, 1) ** (1 / (_STEPS - 1)))
    return sorted({size for step in range(30) if (size := round(largest / factor**step)) >= min(4, largest)})


def _size_of(drafts: list[Draft]) -> int:
    """The length of the main input, which the generator may have rounded; failing that, the size asked for."""
    asked = drafts[0].size
    if isinstance(drafts[0].input, bytes):
        return asked
    lengths = [
        max((len(value) for value in draft.input if isinstance(value, list | str | dict)), default=0)
        for draft in drafts
    ]
    return length if (length := round(median(lengths))) > 3 else asked
