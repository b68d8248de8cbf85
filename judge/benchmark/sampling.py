"""One sample of a program's time a call, from which nothing can be gained by remembering."""

import math
from collections.abc import Sequence
from functools import cmp_to_key
from itertools import chain
from statistics import median
from typing import NamedTuple

from judge.benchmark.readings import Reading
from judge.benchmark.statistics import FEWEST_SAMPLES
from judge.execution.facts import Execution, Request
from judge.execution.runner import Runner, Runners
from judge.grading import confirming
from judge.kinds.attempt import Outcome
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

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome.message)
        self.verdict = outcome.verdict


class _Run(NamedTuple):
    """One process's calls, in milliseconds."""

    warm_up_ms: list[list[float]]  # for each pass
    timed_ms: list[float]
    cpu_ms: float  # of all of them, and of loading the program


def timing_runner(problem: Problem, runners: Runners, program: Program, seconds: float | None = None) -> Runner:
    """With limits for many calls in one go, unless it is given only so many `seconds`."""
    time, memory, output = problem.limits_for(program)
    return problem.runner(runners, program, Limits(seconds or time * 50, memory + 512 * MIB, output + 256 * MIB))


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
        """Milliseconds a call by the wall clock, on average over the cases."""
        return self.read(cases, is_warm, checks=checks).wall_ms

    def read(self, cases: Sequence[Case], is_warm: bool, *, checks: bool = False) -> Reading:
        """`checks` the answers of calls too."""
        self._taken += 1
        # The first few may have to decide alone, so no two of them share a process's bias.
        if self._taken <= FEWEST_SAMPLES or self._taken % _SAMPLES_A_PROCESS == 0:
            self.runner.retire_workers()
        reading = self._read_warm(cases, checks) if is_warm else self._read_cold(cases[:_MOST_COLD_INPUTS], checks)
        self._last_ms = reading.wall_ms
        return reading

    def read_after(self, cases: Sequence[Case], warm_up: Sequence[Case], warm_up_call_ms: float) -> Reading:
        """Warmed up on other, smaller inputs, which are known to take so long. With none, it is cold."""
        if not warm_up:
            return self._read_cold(cases, checks=False)
        run = self._time(cases, warm_up, self._warm_up_passes(warm_up, warm_up_call_ms), checks=False)
        # Each warm-up call took at least its best time, unless even that was mostly waiting.
        least_warm_up_ms = sum(map(min, zip(*run.warm_up_ms, strict=True))) * len(run.warm_up_ms)
        cpu_ms = run.cpu_ms - least_warm_up_ms if least_warm_up_ms < run.cpu_ms / 2 else run.cpu_ms
        return Reading(tuple(run.timed_ms), cpu_ms / len(cases))

    def is_right_when_warm(self, cases: Sequence[Case]) -> bool:
        """Many solutions keep state in globals, and are right only on their first call."""
        try:
            if self.sample(cases, is_warm=True, checks=True) < 1:
                self.sample(cases, is_warm=True)  # The next warm-up is sized by this one, which is nearer the truth.
        except Unsteady:
            return False
        return True

    def _read_cold(self, cases: Sequence[Case], checks: bool) -> Reading:
        runs = [self._time([case], [], 0, checks) for case in cases]
        cpu_ms = sum(min(run.cpu_ms, run.timed_ms[0]) for run in runs)
        return Reading(tuple(run.timed_ms[0] for run in runs), cpu_ms / len(cases))

    def _read_warm(self, cases: Sequence[Case], checks: bool) -> Reading:
        """Each half is timed by a state that was warmed on the other."""
        evens, odds = cases[::2], cases[1::2]
        passes = self._warm_up_passes(evens, self._last_ms)
        first, second = self._time(evens, odds, passes, checks), self._time(odds, evens, passes, checks)
        timed_ms = first.timed_ms + second.timed_ms
        warm_up_ms = [ours + theirs for ours, theirs in zip(second.warm_up_ms, first.warm_up_ms, strict=True)]
        cpu_ms = (first.cpu_ms + second.cpu_ms) / _full_passes(timed_ms, warm_up_ms)
        return Reading(tuple(timed_ms), cpu_ms / len(cases))

    def _time(self, timed: Sequence[Case], others: Sequence[Case], passes: int, checks: bool) -> _Run:
        warm_up = list(others) * passes
        run = self._perform(warm_up, timed)
        if not run.calls:  # A program is timed whole.
            whole_ms = (run.cpu_seconds or 1e-6) * 1000
            return _Run([], [whole_ms], whole_ms)
        calls = run.calls[len(warm_up) :]
        if checks:
            for case, call in zip(timed, calls, strict=True):
                if (outcome := self._referee.decide(case, Execution(None, (call,)))).verdict is not Verdict.AC:
                    raise Unsteady(outcome)
        clock = median(call.clock_nanoseconds for call in run.calls)
        all_ms = [max(call.nanoseconds - clock, 1) / 1e6 for call in run.calls]
        warm_up_ms = [all_ms[number * len(others) : (number + 1) * len(others)] for number in range(passes)]
        cpu_ms = run.cpu_seconds * 1000 if run.cpu_seconds else math.inf
        return _Run(warm_up_ms, all_ms[len(warm_up) :], cpu_ms)

    def _perform(self, warm_up: Sequence[Case], timed: Sequence[Case]) -> Execution:
        if self._referee.takes_part:  # It then runs no batches, so there is one case and no warm-up.
            outcome, run = confirming.attempt(self._referee, self.runner, timed[0])
        else:
            outcome, run = confirming.run(self._referee, self.runner, _request_for(warm_up, timed))
        if outcome.verdict is not Verdict.AC:
            raise Unsteady(outcome)
        return run

    def _warm_up_passes(self, cases: Sequence[Case], call_ms: float | None) -> int:
        language = self.runner.language
        if not isinstance(language, FunctionLanguage):
            return 1
        wanted = math.ceil(language.warm_up_calls / len(cases))
        in_time = int(_WARM_UP_MS / (call_ms or _WARM_UP_MS) / len(cases))
        in_space = _WARM_UP_BYTES // sum(case.payload.size for case in cases)
        return max(min(wanted, in_time, in_space), 1)


def _request_for(warm_up: Sequence[Case], timed: Sequence[Case]) -> Request:
    payload = data.collect(chain.from_iterable(case.payload.chunks() for case in (*warm_up, *timed)))
    request = Request(payload, calls=len(warm_up) + len(timed))
    if len(timed) == 1:  # A program is always timed on one case.
        return request._replace(arguments=timed[0].arguments, files=timed[0].files)
    return request


def _full_passes(timed_ms: list[float], warm_up_ms: list[list[float]]) -> float:
    """How many times over the cases were worked out. A repeat counts for less where it was remembered."""
    first_ms, *repeats_ms = warm_up_ms
    if not repeats_ms:
        return 2
    best_new = sum(map(min, timed_ms, first_ms))
    best_repeat = sum(map(min, zip(*repeats_ms, strict=True)))
    return 2 + len(repeats_ms) * min(best_repeat / best_new, 1)
