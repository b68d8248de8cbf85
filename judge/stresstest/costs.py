"""Keeps small inputs cheap where the solutions are too slow for as many as a clear result needs.

It goes by their CPU time, and not by the clock, so a busy machine does not make a search easier.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from judge.generation.source import MIXED, SMALL_NUMBERS, Candidate

FREE_SECONDS = 3.0  # that the solutions spend on small inputs of every kind
_SECONDS_AN_INPUT = 0.001  # on average, from then on
_LEAST_SIZE = 4
_ROOMY_SIZE = 12  # Up to here, longer inputs show more bugs than larger numbers do.


class Allowance(NamedTuple):
    size: int
    style: str


class Costs:
    def __init__(self, *, sizes_are_lengths: bool) -> None:
        self._sizes_are_lengths = sizes_are_lengths
        self._total = 0.0
        self._of_all: dict[int, list[float]] = defaultdict(list)  # by size
        self._of_small_numbers: dict[int, list[float]] = defaultdict(list)
        self._style = MIXED  # of the latest allowance

    @property
    def are_high(self) -> bool:
        return self._total >= FREE_SECONDS

    def add(self, tried: Candidate, seconds: float) -> None:
        self._total += seconds
        self._of_all[tried.size].append(seconds)
        if self._style == SMALL_NUMBERS or not self._has_large_numbers(tried):
            self._of_small_numbers[tried.size].append(seconds)

    def add_overrun(self, batch: Sequence[Candidate]) -> None:
        """A batch that ran out of time may not say where. Its large numbers get the blame, or else its longest."""
        largest = max(one.size for one in batch)
        suspects = list(filter(self._has_large_numbers, batch)) or [one for one in batch if one.size == largest]
        for suspect in suspects:
            self.add(suspect, FREE_SECONDS / len(suspects))
        self._total = max(self._total, FREE_SECONDS)

    def allowance(self) -> Allowance:
        mixed, modest = _largest_cheap(self._of_all), _largest_cheap(self._of_small_numbers)
        if not self._sizes_are_lengths or mixed >= min(modest, _ROOMY_SIZE):
            return Allowance(max(mixed, _LEAST_SIZE), MIXED)
        self._style = SMALL_NUMBERS
        return Allowance(max(modest, _LEAST_SIZE), SMALL_NUMBERS)

    def _has_large_numbers(self, candidate: Candidate) -> bool:
        return self._sizes_are_lengths and re.search(rb"\d{3}", candidate.payload) is not None


def _largest_cheap(by_size: dict[int, list[float]]) -> int:
    """Returns the largest size up to which the inputs were cheap on average. If they all were, it goes further."""
    largest, spare = 0, 0.0
    for size, costs in sorted(by_size.items()):
        if (spare := spare + _SECONDS_AN_INPUT * len(costs) - sum(costs)) >= 0:
            largest = size
    return largest if spare < 0 else max(2 * largest, _LEAST_SIZE)
