"""Generates inputs with a `generate(rng, draft)`, which finishes what the judge has built from the bounds and rules."""

import zlib
from collections.abc import Sequence
from typing import Any

from judge.execution.problem_code import Adapter
from judge.execution.runner import Runners
from judge.generation.from_bounds.learned import LearnedSource
from judge.generation.from_bounds.programs import ProgramSource
from judge.generation.source import Generated, InputRequest
from judge.model.errors import ProblemCodeError
from judge.model.program import Program
from judge.problems.problem import Problem


class DraftSource(LearnedSource):
    """A shrunk input is a draft like any other, so the generator's rule holds while shrinking too."""

    adapter: Adapter

    def __init__(
        self, problem: Problem, generator: Program, runners: Runners, examples: Sequence[list[object]]
    ) -> None:
        super().__init__(problem.generative_kind, problem.input_rules.rules, examples)
        self.name = generator.path
        self.remedy = f"Make {generator.path} mend its draft more often than it returns None, within the bounds."
        self.adapter = Adapter(runners, generator, problem.limits.generous())

    def make(self, requests: Sequence[InputRequest]) -> list[Generated | None]:
        drafts = super().make(requests)
        tests = (test for draft in filter(None, drafts) for test in draft.recipe)
        orders = [[zlib.crc32(self.kind.payload_of(self.kind.input_of([test]))), test, None, ""] for test in tests]
        results = iter(self.adapter.call("generate", self.adapter.module, orders, False) if orders else ())
        return [self._finished([next(results)[0] for _ in draft.recipe]) if draft else None for draft in drafts]

    def _finished(self, tests: list[Any]) -> Generated | None:
        if None in tests:
            return None
        if not all(isinstance(test, list) and len(test) == len(self.parameters) for test in tests):
            raise ProblemCodeError(f"{self.name} must return None, or the list [{', '.join(self.parameters)}]")
        return self._made(InputRequest(0, 0, tests))

    def close(self) -> None:
        self.adapter.close()


class ProgramDraftSource(DraftSource, ProgramSource):
    """The generator finishes each test of a program's input on its own."""
