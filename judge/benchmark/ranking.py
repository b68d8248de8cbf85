"""Grades the variants, then times the accepted ones in turns."""

import platform
import random
import re
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from judge.benchmark import baseline, sampling, scaling, statistics
from judge.benchmark.results import BenchResult, Growth, Variant
from judge.benchmark.sampling import Sampler, Unsteady
from judge.dispatch.dispatcher import Job
from judge.grading.task import FAIL_FAST, Options, Task
from judge.model.case import Case
from judge.model.errors import JudgeError
from judge.model.program import Program
from judge.model.results import Verdict
from judge.problems.problem import Problem

_TOO_NOISY = 0.15
_OVERTIME = 8  # The budget is stretched this far to reach the fewest samples that can show anything.


class Choices(NamedTuple):
    seconds: float = 5.0  # for each problem
    scale: bool = False
    baseline: str | None = None
    threshold: float = 0.1
    skip_missing: bool = False


@dataclass
class _Entrant:
    """An accepted program that takes part in the timing."""

    variant: Variant
    sampler: Sampler
    samples_ms: list[float] = field(default_factory=list)
    growth: Growth | None = None


class Bench:
    def __init__(self, job: Job, choices: Choices, on_progress: Callable[[str], None] = lambda _: None) -> None:
        self._job = job
        self._choices = choices
        self._on_progress = on_progress
        self._warnings: list[str] = []

    def run(self, tasks: Sequence[Task]) -> BenchResult:
        saved, revision = None, self._choices.baseline
        if revision and (Path(revision).exists() or revision.endswith(".json")):
            saved, revision = baseline.SavedBaseline(Path(revision)), None
        variants: list[Variant] = []
        for problem in dict.fromkeys(task.problem for task in tasks):
            variants += self._rank(problem, [task for task in tasks if task.problem is problem], revision)
        result = BenchResult(tuple(variants), _cpu_name(), tuple(self._warnings))
        return saved.compare(result, self._choices.threshold) if saved else result

    def _rank(self, problem: Problem, tasks: list[Task], revision: str | None) -> list[Variant]:
        self._on_progress("Checking the variants")
        with ExitStack() as runners:
            entrants, rejected = self._enter(problem, tasks, runners)
            if not entrants:
                return rejected
            elders, _ = self._enter(problem, baseline.tasks_at(revision, tasks) if revision else [], runners)
            cases = sampling.distinct_by_size(problem.cases)
            is_warm = self._rehearse(problem, entrants + elders, cases)
            self._take_turns(entrants + elders, cases, is_warm)
            if self._choices.scale:
                samplers = [entrant.sampler for entrant in entrants]
                curves = scaling.growth_of(problem, samplers, is_warm, self._job.runners, self._on_progress)
                for entrant, curve in zip(entrants, curves, strict=True):
                    entrant.growth = curve
        standings = statistics.ranked([entrant.samples_ms for entrant in entrants])
        ranked = [_placed(entrant, standing, is_warm) for entrant, standing in zip(entrants, standings, strict=True)]
        if revision:
            ranked = [self._against_its_elder(variant, elders, revision) for variant in ranked]
        return sorted(ranked, key=lambda variant: (variant.rank, variant.ratio)) + rejected

    def _enter(self, problem: Problem, tasks: list[Task], runners: ExitStack) -> tuple[list[_Entrant], list[Variant]]:
        """Those that are accepted, ready to be timed, and the others."""
        if not tasks:
            return [], []
        entrants, rejected = [], []
        cases_digest = baseline.digest_of_inputs(problem.cases)
        results = self._job.grade_in_order(tasks, Options(FAIL_FAST, skip_missing=self._choices.skip_missing))
        for task, result in zip(tasks, results, strict=True):
            variant = Variant(result, cases_digest)
            if result.verdict is Verdict.AC:
                program = task.program or Program.read(Path(task.path))
                runner = runners.enter_context(sampling.timing_runner(problem, self._job.runners, program))
                referee = runners.enter_context(problem.referee(self._job.runners))
                entrants.append(_Entrant(variant, Sampler(runner, referee)))
            else:
                rejected.append(variant)
        return entrants, rejected

    def _rehearse(self, problem: Problem, entrants: list[_Entrant], cases: list[Case]) -> bool:
        """Whether all can be timed warm. If one cannot, none is: cold and warm figures do not compare."""
        if not sampling.can_be_warm(problem, cases):
            return False
        for entrant in entrants:
            if not entrant.sampler.is_right_when_warm(cases):
                self._warnings.append(f"{entrant.variant.path} is right only on its first call, so all are timed cold")
                return False
        return True

    def _take_turns(self, entrants: list[_Entrant], cases: list[Case], is_warm: bool) -> None:
        all_samples = [entrant.samples_ms for entrant in entrants]
        started = time.monotonic()
        rounds = 0
        while not self._is_enough(rounds, time.monotonic() - started, all_samples):
            for entrant in random.sample(entrants, len(entrants)):
                try:
                    entrant.samples_ms.append(entrant.sampler.sample(cases, is_warm))
                except Unsteady as error:
                    raise JudgeError(f"{entrant.variant.path} passed, then failed while being timed: {error}") from None
            rounds += 1
            self._on_progress(f"Timing: round {rounds}")
        if rounds < statistics.FEWEST_SAMPLES:
            self._warnings.append(f"{rounds} samples are too few to tell variants apart; raise --seconds")
        elif (noise := min(map(statistics.noise, all_samples))) > _TOO_NOISY:
            self._warnings.append(f"this machine is noisy: even the steadiest variant varies by {noise:.0%}")

    def _is_enough(self, rounds: int, seconds: float, all_samples: list[list[float]]) -> bool:
        if rounds < statistics.FEWEST_SAMPLES:
            return rounds > 0 and seconds > _OVERTIME * self._choices.seconds
        return seconds > self._choices.seconds or (rounds % 10 == 0 and statistics.is_settled(all_samples))

    def _against_its_elder(self, variant: Variant, elders: list[_Entrant], revision: str) -> Variant:
        for elder in elders:
            if elder.variant.path == variant.path:
                ratio = statistics.paired_ratio(variant.samples_ms, elder.samples_ms)
                return replace(variant, change=baseline.change_of(ratio, self._choices.threshold))
        self._warnings.append(f"{variant.path} was absent, or not accepted, at {revision}")
        return variant


def _placed(entrant: _Entrant, standing: statistics.Standing, is_warm: bool) -> Variant:
    rank, ratio = standing
    return replace(
        entrant.variant,
        is_warm=is_warm,
        samples_ms=tuple(entrant.samples_ms),
        median_ms=median(entrant.samples_ms),
        rank=rank,
        ratio=ratio.value,
        ratio_interval=(ratio.low, ratio.high),
        growth=entrant.growth,
    )


def _cpu_name() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor() or platform.machine()
