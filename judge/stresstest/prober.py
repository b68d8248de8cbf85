"""Finds out which of some inputs a submission fails on."""

from collections.abc import Iterator, Sequence
from typing import Any

from judge.compare import returned
from judge.execution.facts import Cause, CompileError, Execution
from judge.execution.runner import Runner
from judge.grading.answers import Outcome, Referee
from judge.model.errors import ProblemCodeError
from judge.model.problem import Case, Problem
from judge.model.results import Verdict
from judge.stresstest.inputs import Draft
from judge.stresstest.oracle import Oracle


class Prober:
    """Calling a function on many inputs in one process is far quicker than giving each a fresh state.

    That only clears the inputs on which the two solutions agree. A failure is always that of a fresh state.
    """

    def __init__(self, problem: Problem, runner: Runner, oracle: Oracle, referee: Referee) -> None:
        self._problem, self.runner, self._oracle, self._referee = problem, runner, oracle, referee
        self._screens = problem.function is not None

    def verdicts(
        self, drafts: Sequence[Draft], *, spot_checks: bool = True, confirms: bool = True
    ) -> Iterator[tuple[Draft, Verdict]]:
        """`spot_checks` tries every tenth input afresh anyway, for bugs that only a first call shows."""
        for position, (draft, is_clear) in enumerate(zip(drafts, self._screen(drafts), strict=True)):
            verdict = Verdict.AC
            if not is_clear or (spot_checks and position % 10 == 0):
                verdict = self.attempt(self._oracle.case(draft.input), confirms=confirms)[0].verdict
                self._screens &= verdict is Verdict.AC or not is_clear
            yield draft, verdict

    def attempt(self, case: Case, *, confirms: bool = True) -> tuple[Outcome, Execution]:
        run = self.runner.run(case.payload)
        outcome = self._referee.decide(case, run)
        if outcome.verdict is not Verdict.AC and confirms and not run.is_fresh:
            run = self.runner.run(case.payload, fresh=True)
            outcome = self._referee.decide(case, run)
        if outcome.verdict is Verdict.JE:
            raise ProblemCodeError(outcome.message)
        if outcome.verdict is Verdict.CE:
            raise CompileError(outcome.message)
        return outcome, run

    def _screen(self, drafts: Sequence[Draft]) -> list[bool]:
        ours = self._answers(self.runner, drafts)
        theirs = self._answers(self._oracle.runner, drafts[: len(ours)])
        rules = self._problem.comparison
        agreed = [not returned.difference(right, own, rules) for own, right in zip(ours, theirs, strict=False)]
        return agreed + [False] * (len(drafts) - len(agreed))

    def _answers(self, runner: Runner, drafts: Sequence[Draft]) -> list[Any]:
        if not self._screens or len(drafts) < 2:
            return []
        run = runner.run(b"".join(draft.payload for draft in drafts), calls=len(drafts))
        self._screens = not run.fault or run.fault.cause is Cause.ERROR  # The other faults are slow to reach.
        return [] if run.fault else [call.value for call in run.calls]
