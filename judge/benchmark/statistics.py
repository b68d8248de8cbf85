"""What samples do and do not show. Nothing here assumes a distribution, or reads a clock."""

import math
from collections.abc import Callable, Sequence
from statistics import NormalDist, linear_regression, median
from typing import NamedTuple

CONFIDENCE = 0.99
# The fewest samples whose range is an interval of that confidence for their median.
FEWEST_SAMPLES = 8
# Memory layout alone moves two copies of one program this far apart.
LEAST_DIFFERENCE = 0.03

_FEWEST_TO_SETTLE = 30
# How far a curve may stray and still be given a class: its exponent, and each point's logarithm.
_EXPONENT_TOLERANCE = 0.25
_POINT_TOLERANCE = 0.25

Samples = Sequence[float]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    is_confident: bool

    def exceeds(self, factor: float) -> bool:
        """For a ratio: it is significantly above 1, and by enough to matter."""
        return self.is_confident and self.low > 1 and self.value > factor


class Standing(NamedTuple):
    rank: int
    ratio: Estimate  # to the fastest


class Fit(NamedTuple):
    exponent: float | None  # None when the sizes are too few or too close
    complexity: str | None  # None when no class is near


def median_of(samples: Samples) -> Estimate:
    """The interval comes from the sign test."""
    ordered = sorted(samples)
    size = len(ordered)
    spread = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * math.sqrt(size)
    outside = max(math.floor((size - 1 - spread) / 2), 0)
    return Estimate(
        value=median(ordered),
        low=ordered[outside],
        high=ordered[-1 - outside],
        is_confident=size >= FEWEST_SAMPLES,
    )


def paired_ratio(samples: Samples, against: Samples) -> Estimate:
    """Samples of one round saw the same machine, so slow drift cancels."""
    return median_of([ours / theirs for ours, theirs in zip(samples, against, strict=True)])


def unpaired_ratio(samples: Samples, against: Samples) -> Estimate:
    ours, theirs = median_of(samples), median_of(against)
    return Estimate(
        value=ours.value / theirs.value,
        low=ours.low / theirs.high,
        high=ours.high / theirs.low,
        is_confident=ours.is_confident and theirs.is_confident,
    )


def ranked(variants: Sequence[Samples]) -> list[Standing]:
    """In the order given. A variant shares a rank until it differs from that rank's best."""
    relative_times = [paired_ratio(samples, variants[0]).value for samples in variants]
    fastest_first = sorted(range(len(variants)), key=lambda index: relative_times[index])
    fastest = variants[fastest_first[0]]

    standings = {}
    rank = 1
    best_of_rank = fastest
    for index in fastest_first:
        samples = variants[index]
        if paired_ratio(samples, best_of_rank).exceeds(1 + LEAST_DIFFERENCE):
            rank += 1
            best_of_rank = samples
        standings[index] = Standing(rank, paired_ratio(samples, fastest))
    return [standings[index] for index in range(len(variants))]


def is_settled(variants: Sequence[Samples]) -> bool:
    """Whether more samples would change little."""
    if len(variants[0]) < _FEWEST_TO_SETTLE:
        return False
    if len(variants) == 1:
        return _log_width(median_of(variants[0])) < LEAST_DIFFERENCE
    return all(_is_ratio_settled(standing.ratio) for standing in ranked(variants))


def _is_ratio_settled(ratio: Estimate) -> bool:
    """Its interval is tight, or small beside the difference that it measures."""
    difference = math.log(max(ratio.value, 1))
    return _log_width(ratio) < LEAST_DIFFERENCE + 0.1 * difference


def _log_width(estimate: Estimate) -> float:
    return math.log(estimate.high / estimate.low)


def noise(samples: Samples) -> float:
    """The median distance from the median, as a share of it."""
    middle = median(samples)
    return median(abs(sample - middle) for sample in samples) / middle


_CLASSES: dict[str, Callable[[float], float]] = {
    "1": lambda n: 1.0,
    "log n": lambda n: math.log(n + 1),
    "n": lambda n: n,
    "n log n": lambda n: n * math.log(n + 1),
    "n²": lambda n: n**2,
    "n³": lambda n: n**3,
}


def growth(sizes: Sequence[float], times: Samples) -> Fit:
    """Fixed costs hide growth, so only the larger sizes count."""
    keep = max(4, math.ceil(len(sizes) / 2))
    sizes, times = sizes[-keep:], times[-keep:]
    if len(sizes) < 3 or sizes[-1] < 3 * sizes[0]:
        return Fit(exponent=None, complexity=None)

    log_sizes = [math.log(size) for size in sizes]
    log_times = [math.log(time) for time in times]
    exponent, intercept = linear_regression(log_sizes, log_times)
    errors = [intercept + exponent * x - y for x, y in zip(log_sizes, log_times, strict=True)]
    is_straight = all(abs(error) < _POINT_TOLERANCE for error in errors)
    if not is_straight:
        return Fit(exponent, complexity=None)
    return Fit(exponent, _class_near(exponent, sizes))


def _class_near(exponent: float, sizes: Sequence[float]) -> str | None:
    """Each class is fitted over the same sizes, since one with a logarithm has no fixed exponent."""
    log_sizes = [math.log(size) for size in sizes]
    distances = {}
    for name, cost in _CLASSES.items():
        log_costs = [math.log(cost(size)) for size in sizes]
        distances[name] = abs(linear_regression(log_sizes, log_costs).slope - exponent)
    nearest = min(distances, key=lambda name: distances[name])
    return nearest if distances[nearest] <= _EXPONENT_TOLERANCE else None
