"""Generates the inputs of a search for a stdin program. An input may hold several tests."""

import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from judge.bounds.rules import Rule
from judge.bounds.shapes import OutOfBounds, conform_arguments
from judge.generation.from_bounds import variations
from judge.generation.from_bounds.arguments import ArgumentSource, Tests
from judge.generation.from_bounds.builder import Impossible
from judge.generation.from_bounds.learned import LearnedSource
from judge.generation.from_bounds.patterns import Literals, PatternStyle
from judge.generation.from_bounds.style import Style
from judge.generation.source import MIXED, NEAR_EXAMPLE, InputRequest
from judge.kinds.base import Generative

_SHARE_NEAR_EXAMPLES = 0.1
_SHARE_WITH_A_TOTAL = 0.08
_TRIES = 4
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
        if style_name == MIXED and size <= _LARGEST_WITH_PATTERNS and rng.random() < _SHARE_WITH_A_TOTAL:
            draft = self._with_a_total(draft, rng, ceilings)
        if test := self._mended(draft, rng, size) if self._rules else draft:
            return test
        raise Impossible

    def _with_a_total(self, draft: list[Any], rng: random.Random, ceilings: dict[str, int]) -> list[Any]:
        """Sets a number to the sum of a list, so that a loop over the list ends just at its last item."""
        shapes = list(self.parameters.items())
        lists = [at for at, (_, shape) in enumerate(shapes) if str(shape) == "list[int]"]
        numbers = [at for at, (name, shape) in enumerate(shapes) if shape.kind == "int" and name not in ceilings]
        for _ in range(_TRIES if lists and numbers else 0):
            changed, at, most = list(draft), rng.choice(lists), rng.choice([0, 0, 3, 9])
            if most:  # The sum of larger items is often out of the number's range.
                changed[at] = [rng.randint(1, most) for _ in draft[at]]
            changed[rng.choice(numbers)] = sum(changed[at]) + rng.choice([0, 0, 0, -1, 1])
            with suppress(OutOfBounds):
                if self._is_legal(changed := conform_arguments(changed, self.parameters)):
                    return changed
        return draft

    def _style(self, rng: random.Random, size: int, name: str) -> Style:
        if name != MIXED or (self.sizes.has_lengths and size > _LARGEST_WITH_PATTERNS):
            return super()._style(rng, size, name)
        return PatternStyle(rng, size, Literals(self.constants, self._words), has_lengths=self.sizes.has_lengths)
