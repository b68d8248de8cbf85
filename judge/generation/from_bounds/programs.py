"""Generates the inputs of a search for a stdin program. An input may hold several tests."""

import random
from collections.abc import Iterable, Sequence
from typing import Any

from judge.bounds.rules import Rule
from judge.generation.from_bounds import variations
from judge.generation.from_bounds.arguments import ArgumentSource, Tests
from judge.generation.from_bounds.builder import Impossible
from judge.generation.from_bounds.learned import LearnedSource
from judge.generation.from_bounds.patterns import Literals, PatternStyle
from judge.generation.from_bounds.style import Style
from judge.generation.source import MIXED, NEAR_EXAMPLE, InputRequest
from judge.kinds.base import Generative

_SHARE_NEAR_EXAMPLES = 0.1
_MOST_DIGITS = 20  # of a constant; a program may read numbers past 64 bits
_LARGEST_WITH_PATTERNS = 1000  # of a length


class ProgramSource(LearnedSource):
    def __init__(self, kind: Generative, rules: Sequence[Rule], examples: Sequence[list[Any]]) -> None:
        super().__init__(kind, rules, examples)
        self._words = variations.words_in([repr(list(examples))])

    def use_literals(self, texts: Iterable[str]) -> None:
        texts = list(texts)
        self.constants = list(dict.fromkeys(self.constants + variations.constants_in(texts, _MOST_DIGITS)))
        self._words = list(dict.fromkeys(self._words + variations.words_in(texts)))

    def _built(self, request: InputRequest) -> Tests:
        rng = random.Random(f"{request.seed}/program")
        is_near = request.style == NEAR_EXAMPLE or (request.style == MIXED and rng.random() < _SHARE_NEAR_EXAMPLES)
        # Where the size is that of the numbers, an example may be far larger than was asked for.
        may_be_large = self.sizes.has_lengths or request.style == NEAR_EXAMPLE
        examples = [example for example in self.examples if may_be_large or self.sizes.of(example) <= request.size]
        if is_near and (test := self._near_one_of(examples, rng, request.size)):
            return [test]
        return ArgumentSource._built(self, request)

    def _test(self, rng: random.Random, size: int, style_name: str, ceilings: dict[str, int]) -> list[Any]:
        draft = super()._test(rng, size, style_name, ceilings)
        if test := self._mended(draft, rng, size) if self._rules else draft:
            return test
        raise Impossible

    def _style(self, rng: random.Random, size: int, name: str) -> Style:
        if name != MIXED or (self.sizes.has_lengths and size > _LARGEST_WITH_PATTERNS):
            return super()._style(rng, size, name)
        return PatternStyle(rng, size, Literals(self.constants, self._words), has_lengths=self.sizes.has_lengths)
