"""One sample of a program's time a call, from which nothing can be gained by remembering."""

import math
from collections.abc import Sequence
from functools import cmp_to_key
from itertools import chain
from statistics import median

from judge.execution.facts import Execution, Request
from judge.execution.runner import Runner, Runners
from judge.grading import confirming
from judge.kinds.base import Referee
from judge.languages.base import FunctionLanguage
from judge.model import data
from judge.model.case import Case
from judge.model.program import Program
from judge.model.results import Verdict
from judge.model.rules import MIB, Limits
from judge.problems.problem import Problem

FEWEST_WARM_INPUTS = 4
_MOST_INPUTS = 200
_MOST_COLD_INPUTS = 5
_WARM_UP_MS = 40
_WARM_UP_BYTES = 2 * MIB
_SAMPLES_A_PROCESS = 4  # A process keeps its memory layout, and with it a bias of its own.

by_content = cmp_to_key(data.order)


class Unsteady(Exception):
    """It passed its cases, but failed while being timed."""


def timing_runner(problem: Problem, runners: Runners, program: Program) -> Runner:
    """With limits for many calls in one go."""
    time, memory, output = problem.limits_for(program)
    return problem.runner(runners, program, Limits(time * 50, memory + 512 * MIB, output + 256 * MIB))


def distinct_by_size(cases: Sequence[Case]) -> list[Case]:
    """Largest first, and not more than can be timed often."""
    distinct = {case.payload.digest: case for case in cases}.values()
    ordered = sorted(distinct, key=lambda case: (-case.payload.size, by_content(case.payload)))
    return ordered[:: math.ceil(len(ordered) / _MOST_INPUTS)]


def can_be_warm(problem: Problem, cases: Sequence[Case]) -> bool:
    return problem.kind.runs_in_batches and len(cases) >= FEWEST_WARM_INPUTS


class Sampler:
    def __init__(self, runner: Runner, referee: Referee) -> None:
        self.runner = runner
        self._referee = referee
        self._taken = 0
        self._last_ms: float | None = None

    def sample(self, cases: Sequence[Case], is_warm: bool, *, checks: bool = False) -> float:
        """Milliseconds a call, on average over the cases. `checks` the answers of calls too."""
        self._taken += 1
        if self._taken % _SAMPLES_A_PROCESS == 0:
            self.runner.retire_workers()
        if is_warm:  # Each half is timed by a state that was warmed on the other.
            total = self._time(cases[::2], cases[1::2], checks) + self._time(cases[1::2], cases[::2], checks)
        else:
            cases = cases[:_MOST_COLD_INPUTS]
            total = sum(self._time([case], [], checks) for case in cases)
        self._last_ms = total / len(cases)
        return self._last_ms

    def is_right_when_warm(self, cases: Sequence[Case]) -> bool:
        """Many solutions keep state in globals, and are right only on their first call."""
        try:
            if self.sample(cases, True, checks=True) < 1:
                self.sample(cases, True)  # The next warm-up is sized by this one, which is nearer the truth.
        except Unsteady:
            return False
        return True

    def _time(self, timed: Sequence[Case], others: Sequence[Case], checks: bool) -> float:
        warm_up = list(others) * self._warm_up_passes(others)
        payload = data.collect(chain.from_iterable(case.payload.chunks() for case in (*warm_up, *timed)))
        request = Request(payload, calls=len(warm_up) + len(timed))
        if len(timed) == 1:  # A program is always timed on one case.
            request = request._replace(arguments=timed[0].arguments, files=timed[0].files)
        if self._referee.takes_part:
            outcome, run = confirming.attempt(self._referee, self.runner, timed[0])
        else:
            outcome, run = confirming.run(self._referee, self.runner, request)
        if outcome.verdict is not Verdict.AC:
            raise Unsteady(outcome.message)
        if not run.calls:  # A program is timed whole.
            return (run.cpu_seconds or 1e-6) * 1000
        calls = run.calls[len(warm_up) :]
        if checks:
            for case, call in zip(timed, calls, strict=True):
                if (outcome := self._referee.decide(case, Execution(None, (call,)))).verdict is not Verdict.AC:
                    raise Unsteady(outcome.message)
        clock = median(call.clock_nanoseconds for call in run.calls)
        return max(sum(call.nanoseconds - clock for call in calls), len(calls)) / 1e6

    def _warm_up_passes(self, cases: Sequence[Case]) -> int:
        language = self.runner.language
        if not cases or not isinstance(language, FunctionLanguage):
            return 0
        wanted = math.ceil(language.warm_up_calls / len(cases))
        in_time = int(_WARM_UP_MS / (self._last_ms or _WARM_UP_MS) / len(cases))
        in_space = _WARM_UP_BYTES // sum(case.payload.size for case in cases)
        return max(min(wanted, in_time, in_space), 1)
