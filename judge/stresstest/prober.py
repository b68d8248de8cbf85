"""Finds out which of some inputs a submission fails on."""

from collections.abc import Iterator, Sequence
from typing import Any

from judge.compare import returned
from judge.execution.facts import Cause, CompileError, Request
from judge.execution.runner import Runner
from judge.generation.inputs import Draft
from judge.generation.oracle import Oracle
from judge.grading import confirming
from judge.kinds.attempt import Attempt
from judge.kinds.base import Referee
from judge.model.case import Case
from judge.model.data import Held
from judge.model.errors import ProblemCodeError
from judge.model.results import Verdict
from judge.problems.problem import Problem

_SPOT_CHECK_EVERY = 10


class Prober:
    """Calling a function on many inputs in one process is far quicker than giving each a fresh state.

    That only clears the inputs on which the two solutions agree. A failure is always that of a fresh state.
    """

    def __init__(self, problem: Problem, runner: Runner, oracle: Oracle, referee: Referee) -> None:
        self.runner = runner
        self._comparison = problem.answers.comparison
        self._oracle = oracle
        self._referee = referee
        self._screens = problem.kind.runs_in_batches

    def verdicts(
        self, drafts: Sequence[Draft], *, spot_checks: bool = True, confirms: bool = True
    ) -> Iterator[tuple[Draft, Verdict]]:
        """`spot_checks` tries some inputs afresh anyway, for bugs that only a first call shows."""
        cleared = self._cleared(drafts)
        for position, draft in enumerate(drafts):
            if position in cleared and not (spot_checks and position % _SPOT_CHECK_EVERY == 0):
                yield draft, Verdict.AC
                continue
            _, attempt = self.attempt(draft, confirms=confirms)
            if position in cleared and attempt.verdict is not Verdict.AC:
                self._screens = False  # A batch hides this bug.
            yield draft, attempt.verdict

    def attempt(self, draft: Draft, *, confirms: bool = True) -> tuple[Case, Attempt]:
        case = self._oracle.case(draft.input)
        if not confirms:
            return case, _without_faults(self._referee.attempt(self.runner, case))
        attempt = confirming.attempt(self._referee, self.runner, case)
        # The oracle's runtime may have been used too.
        if attempt.verdict is Verdict.WA:
            case = self._oracle.case(draft.input, fresh=True)
            attempt = Attempt(self._referee.decide(case, attempt.run), attempt.run)
        return case, _without_faults(attempt)

    def _cleared(self, drafts: Sequence[Draft]) -> set[int]:
        """The positions of the inputs on which both agree in a batch."""
        ours = self._answers(self.runner, drafts)
        theirs = self._answers(self._oracle.runner, drafts[: len(ours)])
        pairs = enumerate(zip(ours, theirs, strict=False))
        return {position for position, (own, right) in pairs if not returned.difference(right, own, self._comparison)}

    def _answers(self, runner: Runner, drafts: Sequence[Draft]) -> list[Any]:
        if not self._screens or len(drafts) < 2:
            return []
        run = runner.run(Request(Held(b"".join(draft.payload for draft in drafts)), calls=len(drafts)))
        if not run.fault:
            return [call.value for call in run.calls]
        if run.fault.cause is not Cause.ERROR:
            self._screens = False  # The other faults are slow to reach.
        return []


def _without_faults(attempt: Attempt) -> Attempt:
    """These end the search, since they say nothing of the input."""
    if attempt.verdict is Verdict.JE:
        raise ProblemCodeError(attempt.outcome.message)
    if attempt.verdict is Verdict.CE:
        raise CompileError(attempt.outcome.message)
    return attempt
