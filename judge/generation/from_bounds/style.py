"""Decides how the values of one input are drawn.

One style for a whole input makes duplicates and near misses common.
"""

import math
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from judge.generation.source import SMALL_NUMBERS


class WorstCase(NamedTuple):
    pattern: str  # of each list's values
    graph: str  # the outline of each graph
    tree: str  # of each binary tree
    is_dense: bool = False  # the first count is small beside the others, as that of nodes in a complete graph


class TreeStyle(NamedTuple):
    outline: str
    filling: str  # how its values are placed


# Common algorithms and data structures do worst on these.
WORST_CASES = {
    "random": WorstCase("random", "random", "random"),
    "highest": WorstCase("highest", "shuffled path", "left chain"),
    "ascending": WorstCase("ascending", "path", "right chain"),
    "lowest": WorstCase("lowest", "star", "complete"),
    "descending": WorstCase("descending", "reversed path", "deep"),
    "alternating": WorstCase("alternating", "broom", "zigzag"),
    "mostly one": WorstCase("mostly one", "binary", "comb"),
    "dense": WorstCase("random", "random", "balanced", is_dense=True),
}
_PATTERNS = ("ascending", "descending", "highest", "lowest", "alternating", "mostly one")
_OUTLINES = ("random", "random", "random", "deep", "deep", "path", "shuffled path", "star", "broom", "binary")
_TREE_OUTLINES = {
    "random": 8,
    "balanced": 2,
    "complete": 2,
    "full": 2,
    "deep": 2,
    "left chain": 1,
    "right chain": 1,
    "zigzag": 1,
    "comb": 1,
}
_TREE_FILLINGS = {"by levels": 7, "in order": 1, "nearly in order": 1, "mirrored": 1}
_FEW = 4  # With no more values than this, as in a maze, their shares are varied.
_SHARES = (0.5, 0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9)


class Style:
    def __init__(self, rng: random.Random, size: int, name: str, *, has_lengths: bool) -> None:
        """Where nothing has a length, the size is that of the numbers, which the work is likely to grow with."""
        self.rng = rng
        self.size = size
        self.shared: dict[Any, Any] = {}  # what the parts of one input have agreed on, such as the time of day
        self.worst_case = WORST_CASES.get(name)
        self._may_be_large = has_lengths and name != SMALL_NUMBERS
        self._spreads: list[int | None] = [2, size + 2, 4 * size + 6, size * size + 10]
        if not has_lengths:
            self._spreads = [size] if self.worst_case else [size, size, size, 2, math.isqrt(size)]
        if self._may_be_large:
            self._spreads += [None, None, 10 ** rng.randint(2, 6)]
        self._spread = None if self.worst_case and has_lengths else rng.choice(self._spreads)
        self._letters = rng.choice([2, 2, 3, 5, None])

    def varied(self) -> "Style":
        """Returns a style that repeats values as little as possible."""
        return Style(self.rng, self.size, "random", has_lengths=True)

    def outline(self) -> str:
        return self.worst_case.graph if self.worst_case else self.rng.choice(_OUTLINES)

    def tree(self) -> TreeStyle:
        if self.worst_case:
            return TreeStyle(
                self.worst_case.tree, "in order" if self.worst_case.pattern == "ascending" else "by levels"
            )
        return TreeStyle(by_weight(_TREE_OUTLINES, self.rng), by_weight(_TREE_FILLINGS, self.rng))

    def node(self, level_by_level: Sequence[Any]) -> Any:
        """Chooses a node. In a worst case it is the one that a search reaches last."""
        if self.worst_case and self.worst_case.pattern != "random":
            return level_by_level[-1]
        return self.rng.choice(level_by_level)

    def number(self, low: int, high: int) -> int:
        """Chooses a number that stands alone, such as a target or the length of a window."""
        if not self.worst_case:
            return self.numbers(low, high, 1)[0]
        low, high = near_zero(low, high, self._spread)
        chosen = {"highest": high, "lowest": low, "random": self.rng.randint(low, high)}
        return chosen.get(self.worst_case.pattern, (low + high) // 2)

    def often_one_of(self, node_values: Sequence[int], otherwise: int, allowed: range) -> int:
        """A number that comes with a linked list or a tree is mostly one to look for in it."""
        if not self.worst_case and self.rng.randrange(2) and (value := self.rng.choice(node_values)) in allowed:
            return value
        return otherwise

    def later_column(self, low: int, high: int) -> int:
        """Chooses a number whose bounds name an earlier column, such as the end of a range."""
        if self.worst_case and self.worst_case.pattern != "random":
            return high
        if high - low > 4 * self.size + 6 and self._spread:
            return self.rng.randint(*near_zero(low, high, self._spread))
        return self.rng.randint(low, high)

    def numbers(self, low: int, high: int, count: int, *, distinct: bool = False) -> list[int]:
        pattern = self._pattern()
        if pattern in ("random", "ascending", "descending") or not self._may_be_large:
            low_here, high_here = self._window(low, high, at_least=count if distinct else 1)
        else:
            low_here, high_here = low, high
        if distinct:
            return self._distinct(low_here, high_here, count, pattern)
        if high_here - low_here < _FEW:
            return self._arranged(range(low_here, high_here + 1), count, pattern)
        numbers = self._between(low_here, high_here, count, pattern)
        if pattern == "random" and self._may_be_large and not self.worst_case and self.rng.random() < 0.2:
            for position in self.rng.choices(range(count), k=min(count, 1 + count // 4)):
                numbers[position] = self.rng.choice([low, high, low + 1, high - 1])
        return numbers

    def picks(self, options: Sequence[Any], count: int) -> list[Any]:
        """Chooses letters, or members of a declared set."""
        if len(options) > _FEW and self._letters and not self.worst_case:
            options = options[: self._letters] if self.rng.random() < 0.7 else self._some(options, self._letters)
        return self._arranged(options, count, self._pattern())

    def _some(self, options: Sequence[Any], count: int) -> list[Any]:
        return [options[index] for index in sorted(self.rng.sample(range(len(options)), min(count, len(options))))]

    def _pattern(self) -> str:
        if self.worst_case:
            return self.worst_case.pattern
        return self.rng.choice(_PATTERNS) if self.rng.random() < 0.2 else "random"

    def _window(self, low: int, high: int, at_least: int) -> tuple[int, int]:
        """Chooses the part of a range that one list keeps to."""
        spread = self._spread
        if not self.worst_case:
            if high - low <= 4 * self.size + 6 and self.rng.random() < 0.7:
                return low, high  # Such as positions, or the numbers of nodes.
            if self.rng.random() < 0.3:
                spread = self.rng.choice(self._spreads)
            if spread and self._may_be_large and self.rng.random() < 0.05:
                return max(low, high - max(spread, at_least)), high
        return near_zero(low, high, spread and max(spread, at_least))

    def _between(self, low: int, high: int, count: int, pattern: str) -> list[int]:
        if pattern not in ("random", "ascending", "descending"):
            return self._arranged([low, high], count, pattern)
        if high - low < 2**32:  # `choices` is far quicker, but has only a float's precision.
            return _in_order(self.rng.choices(range(low, high + 1), k=count), pattern)
        return _in_order([self.rng.randint(low, high) for _ in range(count)], pattern)

    def _arranged(self, options: Sequence[Any], count: int, pattern: str) -> list[Any]:
        if pattern in ("highest", "lowest"):
            return [options[-1 if pattern == "highest" else 0]] * count
        if pattern == "alternating":
            return [options[-(position % 2)] for position in range(count)]
        weights = None
        if pattern == "mostly one" or (len(options) <= _FEW and not self.worst_case):
            share = 0.95 if pattern == "mostly one" else self.rng.choice(_SHARES)
            weights = [(1 - share) / max(len(options) - 1, 1)] * len(options)
            weights[self.rng.randrange(len(options))] = share
        positions = self.rng.choices(range(len(options)), weights, k=count)
        return [options[position] for position in _in_order(positions, pattern)]

    def _distinct(self, low: int, high: int, count: int, pattern: str) -> list[int]:
        if pattern == "highest":
            low = high - count + 1
        elif pattern == "lowest":
            high = low + count - 1
        if high - low < 2**62:
            numbers = self.rng.sample(range(low, high + 1), count)
        else:
            numbers = [low + step * ((high - low) >> 62) for step in self.rng.sample(range(2**62), count)]
        if pattern == "alternating":
            numbers.sort()
            return [numbers[-1 - position // 2 if position % 2 else position // 2] for position in range(count)]
        return _in_order(numbers, pattern)


def by_weight(weights: dict[str, int], rng: random.Random) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def near_zero(low: int, high: int, spread: int | None) -> tuple[int, int]:
    if spread is None:
        return low, high
    origin = min(max(0, low), high)
    return max(low, origin - spread), min(high, origin + spread)


def _in_order(numbers: list[int], pattern: str) -> list[int]:
    return sorted(numbers, reverse=pattern == "descending") if pattern in ("ascending", "descending") else numbers
