"""Feeds the same generated inputs to a submission and to the oracle, tiny ones first."""

import itertools
import random
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple, Self

from judge.execution.facts import CompileError
from judge.execution.runner import Runner, Runners
from judge.generation.inputs import Draft, Inputs, Order
from judge.generation.oracle import Oracle, TooSlow
from judge.model.errors import InputError
from judge.model.program import Program
from judge.model.results import CaseResult, Verdict
from judge.problems.problem import Problem
from judge.stresstest.prober import Prober
from judge.stresstest.results import Counterexample, StressResult
from judge.stresstest.shrink import Shrinker

_BATCH = 100
_BATCH_TOTAL_SIZE = 20_000
_BARREN_BATCHES = 40  # After this many with nothing new, every input has been tried.
_LEAST_LEGAL_SHARE = 0.02
_SHRINK_SECONDS = 10.0
_HASTY_TIME_LIMIT = 0.1


class _Failure(NamedTuple):
    draft: Draft
    verdict: Verdict


class StressTest:
    """What stays the same for every submission to one problem."""

    def __init__(self, problem: Problem, runners: Runners, against: Program | None = None) -> None:
        if problem.skip_reason:
            raise InputError(f"{problem.folder}: {problem.skip_reason}")
        self.problem = problem
        self.runners = runners
        with ExitStack() as parts:
            self.oracle = parts.enter_context(Oracle(problem, runners, against))
            self.inputs = parts.enter_context(Inputs(problem, runners))
            self.referee = parts.enter_context(problem.referee(runners))
            self._parts = parts.pop_all()

    def run(
        self,
        program: Program,
        seed: int | None,
        seconds: float,
        *,
        most_inputs: float = float("inf"),
        on_progress: Callable[[str], None] = lambda _: None,
    ) -> StressResult:
        if seed is None:
            seed = random.randrange(10**6)
        try:
            with self.problem.runner(self.runners, program) as runner:
                return _Search(self, runner, seed, on_progress).run(seconds, most_inputs)
        except CompileError as error:
            raise InputError(f"{program.path} does not compile (CE):\n{error}") from None

    def prober(self, runner: Runner) -> Prober:
        return Prober(self.problem, runner, self.oracle, self.referee)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()


class _Search:
    def __init__(self, test: StressTest, runner: Runner, seed: int, on_progress: Callable[[str], None]) -> None:
        self._test = test
        self._seed = seed
        self._on_progress = on_progress
        self._program = runner.program
        self._prober = test.prober(runner)
        self._largest = test.inputs.largest_size()
        self._tried = 0
        self._notes: list[str] = []

    def run(self, seconds: float, most_inputs: float) -> StressResult:
        started = time.monotonic()
        failure = self._find(started + seconds, most_inputs)
        elapsed = time.monotonic() - started
        counterexample = self._shrunk(failure, time.monotonic() + max(seconds, _SHRINK_SECONDS)) if failure else None
        notes = (*self._test.inputs.caveats, *self._notes)
        return StressResult(self._program.path, self._seed, self._tried, elapsed, counterexample, notes)

    def _find(self, deadline: float, most_inputs: float) -> _Failure | None:
        seen: set[int] = set()
        legal = asked = barren = 0
        for orders in self._batches():
            drafts = self._test.inputs.draw(orders)
            asked += len(orders)
            legal += len(drafts)
            new = list({draft.payload: draft for draft in drafts if hash(draft.payload) not in seen}.values())
            seen.update(hash(draft.payload) for draft in new)
            barren = 0 if new else barren + 1
            if failure := self._first_failure(new, deadline):
                return failure
            self._on_progress(f"Tried {self._tried:,} inputs")
            if barren == _BARREN_BATCHES or self._tried >= most_inputs or (self._tried and time.monotonic() > deadline):
                break
        if not self._tried or legal < _LEAST_LEGAL_SHARE * asked:
            raise self._test.inputs.too_few(legal)
        return None

    def _first_failure(self, drafts: list[Draft], deadline: float) -> _Failure | None:
        tried_before = self._tried
        try:
            for draft, verdict in self._prober.verdicts(drafts):
                self._tried += 1
                if verdict.is_rejection:
                    return _Failure(draft, verdict)
                if time.monotonic() > deadline:
                    break
        except TooSlow:
            size = drafts[self._tried - tried_before].size
            if not self._tried or size <= 1:
                raise
            self._largest = size // 2
            self._notes = [f"{self._test.oracle.path} is too slow at size {size}, so sizes were kept to {size // 2}"]
        return None

    def _batches(self) -> Iterator[list[Order]]:
        rng = random.Random(self._seed)
        for number in itertools.count(1):
            ceiling = min(self._largest, 1.35 ** min(number, 60))
            # Small inputs stay the most frequent: they find most bugs, and cost the least.
            floor = ceiling**0.6 if ceiling < min(self._largest, 30) else 1
            skew = 1 if floor > 1 else 1.5
            sizes = [round(floor * (ceiling / floor) ** rng.random() ** skew) for _ in range(_BATCH - 1)]
            sizes.append(round(ceiling))
            totals = zip(sizes, itertools.accumulate(sizes), strict=True)
            affordable = [size for size, total in totals if total <= _BATCH_TOTAL_SIZE + ceiling]
            yield [Order(rng.getrandbits(48), size) for size in sorted(affordable)]

    def _shrunk(self, failure: _Failure, deadline: float) -> Counterexample:
        """First with short cuts; then, if what they find does not hold, without."""
        self._on_progress("Shrinking")
        test, problem = self._test, self._test.problem
        with ExitStack() as runners:
            hasty = self._prober
            if failure.verdict is Verdict.TLE:  # Waiting out the whole limit at each step would allow only a few.
                limits = problem.limits._replace(time=min(problem.limits.time, _HASTY_TIME_LIMIT))
                hasty = test.prober(runners.enter_context(problem.runner(test.runners, self._program, limits)))
            for prober, confirms in ((hasty, False), (self._prober, True)):
                verdicts = partial(prober.verdicts, spot_checks=False, confirms=confirms)
                shrinker = Shrinker(test.inputs.draw, verdicts, problem.generative_kind.count_values, deadline)
                smallest = shrinker.shrink(failure.draft, failure.verdict)
                if counterexample := self._counterexample(smallest, is_minimal=time.monotonic() < deadline):
                    return counterexample
        if counterexample := self._counterexample(failure.draft, is_minimal=False):
            return counterexample
        doubt = f"got {failure.verdict} on an input, but passed it when run again; is it random?"
        raise InputError(f"{self._program.path} {doubt}")

    def _counterexample(self, draft: Draft, *, is_minimal: bool) -> Counterexample | None:
        case, (outcome, run) = self._prober.attempt(draft)
        if not outcome.verdict.is_rejection:
            return None
        kind = self._test.problem.generative_kind
        return Counterexample(
            input=case.input,
            expected=case.expected,
            actual=kind.answer_of(run),
            verdict=outcome.verdict,
            message=outcome.message,
            call=kind.call_text(self._prober.runner.language, case),
            is_minimal=is_minimal,
            details=CaseResult(case.name, *outcome, evidence=kind.evidence(case, run)),
        )
