"""Feeds the same generated inputs to a submission and to the oracle, tiny ones first."""

import itertools
import random
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from judge.execution.facts import CompileError
from judge.execution.runner import Isolation, Runner
from judge.grading.answers import Referee
from judge.grading.grader import evidence_of
from judge.model.errors import InputError
from judge.model.problem import ANY, Problem
from judge.model.program import Program
from judge.model.results import CaseResult, Verdict
from judge.model.values import Foreign
from judge.stresstest.inputs import Draft, Inputs, Request
from judge.stresstest.oracle import Oracle, TooSlow
from judge.stresstest.prober import Prober
from judge.stresstest.shrink import shrink

_BATCH = 100
_BARREN_BATCHES = 40  # After this many with nothing new, every input has been tried.
_LEAST_LEGAL_SHARE = 0.02
_SHRINK_SECONDS = 10.0


@dataclass(frozen=True)
class Counterexample:
    input: Any
    expected: Any
    actual: Any  # None when it gave no answer, or one that is no JSON value
    verdict: Verdict
    message: str
    call: str  # source code that reproduces it; empty for a stdin/stdout problem
    is_minimal: bool
    details: CaseResult


@dataclass(frozen=True)
class StressResult:
    path: str
    seed: int
    tried: int
    seconds: float
    counterexample: Counterexample | None
    notes: tuple[str, ...] = ()


class StressTest:
    """What stays the same for every submission to one problem."""

    def __init__(self, problem: Problem, isolation: Isolation, against: Program | None = None) -> None:
        if problem.skip_reason:
            raise InputError(f"{problem.folder}: {problem.skip_reason}")
        self.problem, self.isolation = problem, isolation
        with ExitStack() as parts:
            self.oracle = parts.enter_context(Oracle(problem, isolation, against))
            self.inputs = parts.enter_context(Inputs(problem, isolation))
            self.referee = parts.enter_context(Referee(problem, isolation))
            self._parts = parts.pop_all()

    def run(
        self,
        program: Program,
        seed: int,
        seconds: float,
        *,
        most_inputs: float = float("inf"),
        on_progress: Callable[[str], None] = lambda _: None,
    ) -> StressResult:
        try:
            with Runner.for_problem(program, self.problem, self.isolation) as runner:
                return _Search(self, runner, seed, on_progress).run(seconds, most_inputs)
        except CompileError as error:
            raise InputError(f"{program.path} does not compile (CE):\n{error}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()


class _Search:
    def __init__(self, test: StressTest, runner: Runner, seed: int, on_progress: Callable[[str], None]) -> None:
        self._test, self._seed, self._on_progress = test, seed, on_progress
        self._program, self._prober = runner.program, Prober(test.problem, runner, test.oracle, test.referee)
        self._largest = test.inputs.largest_size()
        self._tried = 0
        self._notes: list[str] = []

    def run(self, seconds: float, most_inputs: float) -> StressResult:
        started = time.monotonic()
        found = self._find(started + seconds, most_inputs)
        elapsed = time.monotonic() - started
        counterexample = found and self._shrunk(*found, time.monotonic() + max(seconds, _SHRINK_SECONDS))
        notes = (*self._test.inputs.caveats, *self._notes)
        return StressResult(self._program.path, self._seed, self._tried, elapsed, counterexample, notes)

    def _find(self, deadline: float, most_inputs: float) -> tuple[Draft, Verdict] | None:
        seen: set[int] = set()
        legal = asked = barren = 0
        for requests in self._batches():
            drafts = self._test.inputs.draw(requests)
            legal, asked = legal + len(drafts), asked + len(requests)
            new = list({draft.payload: draft for draft in drafts if hash(draft.payload) not in seen}.values())
            seen.update(hash(draft.payload) for draft in new)
            barren = 0 if new else barren + 1
            if found := self._first_failure(new, deadline):
                return found
            self._on_progress(f"Tried {self._tried:,} inputs")
            if barren == _BARREN_BATCHES or self._tried >= most_inputs or (self._tried and time.monotonic() > deadline):
                break
        if not self._tried or legal < _LEAST_LEGAL_SHARE * asked:
            raise self._test.inputs.too_few(legal)
        return None

    def _first_failure(self, drafts: list[Draft], deadline: float) -> tuple[Draft, Verdict] | None:
        tried_before = self._tried
        try:
            for draft, verdict in self._prober.verdicts(drafts):
                self._tried += 1
                if verdict.is_rejection:
                    return draft, verdict
                if time.monotonic() > deadline:
                    break
        except TooSlow:
            size = drafts[self._tried - tried_before].size
            if not self._tried or size <= 1:
                raise
            self._largest = size // 2
            self._notes = [f"{self._test.oracle.path} is too slow at size {size}, so sizes were kept to {size // 2}"]
        return None

    def _batches(self) -> Iterator[list[Request]]:
        rng = random.Random(self._seed)
        for number in itertools.count():
            ceiling = min(self._largest, 1.35 ** min(number + 1, 60))
            # Small inputs stay the most frequent: they find most bugs, and cost the least.
            floor = ceiling**0.6 if ceiling < min(self._largest, 30) else 1
            sizes = [
                round(floor * (ceiling / floor) ** rng.random() ** (1 if floor > 1 else 1.5)) for _ in range(_BATCH - 1)
            ]
            sizes.append(round(ceiling))
            totals = itertools.accumulate(sizes)
            affordable = [size for size, total in zip(sizes, totals, strict=True) if total <= 20_000 + ceiling]
            yield [Request(rng.getrandbits(48), size) for size in sorted(affordable)]

    def _shrunk(self, found: Draft, verdict: Verdict, deadline: float) -> Counterexample:
        """First with short cuts; then, if what they find does not hold, without."""
        self._on_progress("Shrinking")
        test, problem = self._test, self._test.problem
        with ExitStack() as runners:
            hasty = self._prober
            if verdict is Verdict.TLE:  # Waiting out the whole limit at each step would allow only a few.
                impatient = replace(problem, limits=problem.limits._replace(time=min(problem.limits.time, 0.1)))
                runner = runners.enter_context(Runner.for_problem(self._program, impatient, test.isolation))
                hasty = Prober(problem, runner, test.oracle, test.referee)
            for prober, confirms in ((hasty, False), (self._prober, True)):
                verdicts = partial(prober.verdicts, spot_checks=False, confirms=confirms)
                if counterexample := self._confirmed(*shrink(found, verdict, test.inputs.draw, verdicts, deadline)):
                    return counterexample
        if counterexample := self._confirmed(found, False):
            return counterexample
        raise InputError(f"{self._program.path} got {verdict} on an input, but passed it when run again; is it random?")

    def _confirmed(self, draft: Draft, is_minimal: bool) -> Counterexample | None:
        case, problem = self._test.oracle.case(draft.input), self._test.problem
        outcome, run = self._prober.attempt(case)
        if not outcome.verdict.is_rejection:
            return None
        call = ""
        if problem.function:
            shapes = list((problem.parameters or {}).values()) or [ANY] * len(case.input)
            call = (
                f"{problem.function.name}({', '.join(map(self._prober.runner.language.literal, case.input, shapes))})"
            )
        actual = None if run.fault or isinstance(run.answer, Foreign) else run.answer
        details = CaseResult(case.name, *outcome, evidence=evidence_of(case, run, self._prober.runner))
        return Counterexample(case.input, case.expected, actual, *outcome, call, is_minimal, details)
