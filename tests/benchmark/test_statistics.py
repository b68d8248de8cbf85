"""The statistics, on synthetic samples."""

import math
import random

import pytest

from judge.benchmark import statistics


def rounds(rng, factors, count=60):
    """Samples with drift that all share, noise of their own, and rare spikes."""
    drift = [1 + 0.3 * math.sin(number / 9) for number in range(count)]
    spike = lambda: 3 if rng.random() < 0.05 else 1  # noqa: E731
    return [[factor * level * rng.lognormvariate(0, 0.05) * spike() for level in drift] for factor in factors]


def ranks(samples):
    return [rank for rank, _ in statistics.ranked(samples)]


def test_equal_variants_tie_and_a_tenth_more_is_told_apart():
    rng = random.Random(7)
    assert sum(ranks(rounds(rng, [1, 1])) == [1, 1] for _ in range(200)) >= 196
    assert sum(ranks(rounds(rng, [1.1, 1])) == [2, 1] for _ in range(200)) >= 196
    assert ranks(rounds(rng, [5, 1, 2, 1])) == [3, 1, 2, 1]


def test_too_few_samples_show_nothing():
    assert ranks([[1] * 7, [9] * 7]) == [1, 1]
    assert ranks([[1] * 8, [9] * 8]) == [1, 2]


@pytest.mark.parametrize("size", [8, 12, 30, 200])
def test_the_interval_covers_the_true_median(size):
    rng = random.Random(size)
    estimates = [statistics.median_of([rng.expovariate(1) for _ in range(size)]) for _ in range(2000)]
    assert sum(estimate.low <= math.log(2) <= estimate.high for estimate in estimates) >= 1970


@pytest.mark.parametrize(
    ("cost", "named"),
    [
        (lambda n: 50 + n, "n"),
        (lambda n: n * math.log(n), "n log n"),
        (lambda n: 900 + n * n, "n²"),
        (lambda n: 4, "1"),
        (lambda n: n**1.55, None),
        (lambda n: n * (9 if n == 1024 else 1), None),
    ],
)
def test_growth_names_a_class_only_when_one_fits(cost, named):
    sizes = [2**power for power in range(3, 13)]
    assert statistics.growth(sizes, [cost(size) for size in sizes])[1] == named
