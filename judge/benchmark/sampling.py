"""One sample of a program's time a call, from which nothing can be gained by remembering."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from judge.execution.facts import Execution
from judge.execution.runner import Runner
from judge.grading.answers import Referee
from judge.model.problem import MIB, Case, Problem
from judge.model.results import Verdict

FEWEST_WARM_INPUTS = 4
_MOST_INPUTS = 200
_MOST_COLD_INPUTS = 5
_WARM_UP_MS = 40
_WARM_UP_BYTES = 2 * MIB
_SAMPLES_A_PROCESS = 4  # A process keeps its memory layout, and with it a bias of its own.


class Unsteady(Exception):
    """It passed its cases, but failed while being timed."""


def timing_problem(problem: Problem) -> Problem:
    """With limits for many calls in one go."""
    limits = problem.limits
    return replace(
        problem,
        limits=limits._replace(
            time=limits.time * 50, memory=limits.memory + 512 * MIB, output=limits.output + 256 * MIB
        ),
    )


def distinct_by_size(cases: Sequence[Case]) -> list[Case]:
    """Largest first, and not more than can be timed often."""
    ordered = sorted(
        {case.payload: case for case in cases}.values(), key=lambda case: (-len(case.payload), case.payload)
    )
    return ordered[:: math.ceil(len(ordered) / _MOST_INPUTS)]


def can_be_warm(problem: Problem, cases: Sequence[Case]) -> bool:
    return problem.function is not None and len(cases) >= FEWEST_WARM_INPUTS


class Sampler:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self._taken = 0
        self._last_ms: float | None = None

    def sample(self, cases: Sequence[Case], is_warm: bool, referee: Referee | None = None) -> float:
        """Milliseconds a call, on average over the cases. With a referee, the answers are checked too."""
        self._taken += 1
        if self._taken % _SAMPLES_A_PROCESS == 0:
            self.runner.retire_workers()
        if is_warm:  # Each half is timed by a state that was warmed on the other.
            total = self._time(cases[::2], cases[1::2], referee) + self._time(cases[1::2], cases[::2], referee)
        else:
            cases = cases[:_MOST_COLD_INPUTS]
            total = sum(self._time([case], [], referee) for case in cases)
        self._last_ms = total / len(cases)
        return total / len(cases)

    def is_right_when_warm(self, cases: Sequence[Case], referee: Referee) -> bool:
        """Many solutions keep state in globals, and are right only on their first call."""
        try:
            if self.sample(cases, True, referee) < 1:
                self.sample(cases, True)  # The next warm-up is sized by this one, which is nearer the truth.
        except Unsteady:
            return False
        return True

    def _time(self, timed: Sequence[Case], others: Sequence[Case], referee: Referee | None) -> float:
        warm_up = b"".join(case.payload for case in others)
        passes = 0
        if others:
            wanted = math.ceil(self.runner.language.warm_up_calls / len(others))
            affordable = _WARM_UP_MS / (self._last_ms or _WARM_UP_MS) / len(others)
            passes = max(min(wanted, int(affordable), _WARM_UP_BYTES // len(warm_up)), 1)
        payload = warm_up * passes + b"".join(case.payload for case in timed)
        run = self.runner.run(payload, calls=passes * len(others) + len(timed))
        if run.fault:
            raise Unsteady(run.fault.summary)
        calls = run.calls[-len(timed) :]
        if referee:
            answers = [Execution(None, (call,)) for call in calls] or [run]
            for case, answer in zip(timed, answers, strict=True):
                if (outcome := referee.decide(case, answer)).verdict is not Verdict.AC:
                    raise Unsteady(outcome.message)
        if not calls:
            return (run.cpu_seconds or 1e-6) * 1000
        clock = median(call.clock_nanoseconds for call in run.calls)
        return max(sum(call.nanoseconds - clock for call in calls), len(calls)) / 1e6
