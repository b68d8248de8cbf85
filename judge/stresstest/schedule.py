"""Chooses the sizes to try, and their order. That depends on the seed, and never on the clock."""

import itertools
import math
import random
from collections.abc import Iterator

from judge.generation.source import MIXED, InputRequest
from judge.stresstest.costs import Allowance

_GROWTH = 1.35
_BATCH_TOTAL_SIZE = 20_000
_SIZE_FACTOR = 4
_MEDIUM_SIZES = (12, 40)  # Room for rare states, at little cost.
_EARLY_SIZES = (4, 5, 6, 7, 8)  # Enough for most bugs, and still within reach of a brute force.


class SmallInputs:
    """Gives endless batches of inputs that are cheap to run, tiny ones first."""

    def __init__(self, seed: int, largest: int, batch: int, *, sizes_are_lengths: bool) -> None:
        self.largest = largest
        self.style = MIXED
        self._rng = random.Random(seed)
        self._batch = batch
        self._sizes_are_lengths = sizes_are_lengths
        self._total_size = _BATCH_TOTAL_SIZE if sizes_are_lengths else float("inf")
        self._ceiling = 1.0

    def next_batch(self, allowance: Allowance | None = None) -> list[InputRequest]:
        largest = min(self.largest, allowance.size) if allowance else self.largest
        style = allowance.style if allowance and self.style == MIXED else self.style
        self._ceiling = ceiling = min(largest, self._ceiling * _GROWTH)
        # Small inputs stay the most frequent: they find most bugs, and cost the least.
        floor = ceiling**0.6 if ceiling < min(largest, 30) else 1
        skew = 1 if floor > 1 else 1.5
        sizes = [round(floor * (ceiling / floor) ** self._rng.random() ** skew) for _ in range(self._batch - 1)]
        if self._sizes_are_lengths and ceiling > 2 * _MEDIUM_SIZES[1]:
            # Otherwise most of the time would go to the few long inputs.
            sizes[::2] = [self._rng.randint(*_MEDIUM_SIZES) for _ in sizes[::2]]
        totals = zip(sizes, itertools.accumulate(sizes), strict=True)
        affordable = [size for size, total in totals if total <= self._total_size]
        last = min(round(ceiling), largest)
        # A runtime that is slow to start gets through only two or three batches.
        early = [size for size in _EARLY_SIZES if last < size <= largest]
        chosen = [*sorted(affordable), last, *early]
        return [InputRequest(self._rng.getrandbits(48), size, style=style) for size in chosen]

    def reach(self, largest: int) -> None:
        self._ceiling = self.largest = largest


def growing_sizes(largest_small: int, largest: int) -> Iterator[int]:
    """Yields growing sizes that end with the largest."""
    size = max(largest_small, 1)
    while 2 * size <= largest:
        yield size
        size *= _SIZE_FACTOR
    yield largest


def predicted_seconds(history: list[tuple[int, float]], size: int) -> float:
    """Predicts the time at a size, assuming that time goes on growing as it last did, and at least linearly."""
    if not history:
        return 0.0
    last_size, last_seconds = history[-1]
    exponent = 1.0
    if len(history) > 1:
        earlier_size, earlier_seconds = history[-2]
        if earlier_seconds > 0 and last_size > earlier_size:
            exponent = max(math.log(max(last_seconds / earlier_seconds, 1), last_size / earlier_size), 1)
    return float(last_seconds * (size / last_size) ** min(exponent, 4))
