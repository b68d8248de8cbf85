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

Samples = Sequence[float]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    is_confident: bool

    def exceeds(self, factor: float) -> bool:
        """For a ratio: it is significantly above 1, and by enough to matter."""
        return self.is_confident and self.low > 1 and self.value > factor


def median_of(samples: Samples) -> Estimate:
    """The interval comes from the sign test."""
    ordered, size = sorted(samples), len(samples)
    spread = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * math.sqrt(size)
    outside = max(math.floor((size - 1 - spread) / 2), 0)
    return Estimate(median(ordered), ordered[outside], ordered[-1 - outside], size >= FEWEST_SAMPLES)


def paired_ratio(samples: Samples, against: Samples) -> Estimate:
    """Samples of one round saw the same machine, so slow drift cancels."""
    return median_of([ours / theirs for ours, theirs in zip(samples, against, strict=True)])


def unpaired_ratio(samples: Samples, against: Samples) -> Estimate:
    ours, theirs = median_of(samples), median_of(against)
    return Estimate(
        ours.value / theirs.value,
        ours.low / theirs.high,
        ours.high / theirs.low,
        ours.is_confident and theirs.is_confident,
    )


def ranked(variants: Sequence[Samples]) -> list[tuple[int, Estimate]]:
    """Each one's rank, and its ratio to the fastest. It shares a rank until it differs from that rank's best."""
    order = sorted(range(len(variants)), key=lambda index: paired_ratio(variants[index], variants[0]).value)
    ranks, rank, leader = {}, 1, order[0]
    for index in order:
        if paired_ratio(variants[index], variants[leader]).exceeds(1 + LEAST_DIFFERENCE):
            rank, leader = rank + 1, index
        ranks[index] = rank
    return [(ranks[index], paired_ratio(samples, variants[order[0]])) for index, samples in enumerate(variants)]


def is_settled(variants: Sequence[Samples]) -> bool:
    """Whether more samples would change little: each interval is tight, or small beside the difference."""
    estimates = [ratio for _, ratio in ranked(variants)] if len(variants) > 1 else [median_of(variants[0])]
    slack = [0.1 * math.log(max(estimate.value, 1)) if len(variants) > 1 else 0 for estimate in estimates]
    widths = (math.log(estimate.high / estimate.low) for estimate in estimates)
    return len(variants[0]) >= 30 and all(
        width < LEAST_DIFFERENCE + extra for width, extra in zip(widths, slack, strict=True)
    )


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


def growth(sizes: Sequence[float], times: Samples) -> tuple[float | None, str | None]:
    """The exponent, and the nearest class if one is near. Fixed costs hide growth, so only larger sizes count."""
    keep = max(4, (len(sizes) + 1) // 2)
    sizes, times = sizes[-keep:], times[-keep:]
    if len(sizes) < 3 or sizes[-1] < 3 * sizes[0]:
        return None, None
    xs, ys = [math.log(size) for size in sizes], [math.log(time) for time in times]
    slope, intercept = linear_regression(xs, ys)
    distances = {
        name: abs(linear_regression(xs, [math.log(curve(size)) for size in sizes]).slope - slope)
        for name, curve in _CLASSES.items()
    }
    nearest = min(distances, key=distances.__getitem__)
    is_straight = all(abs(intercept + slope * x - y) < 0.25 for x, y in zip(xs, ys, strict=True))
    return slope, nearest if is_straight and distances[nearest] <= 0.25 else None
