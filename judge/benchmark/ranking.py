"""Grades the variants, then times the accepted ones in turns."""

import platform
import random
import re
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from judge.benchmark import baseline, sampling, scaling, statistics
from judge.benchmark.results import BenchResult, Variant
from judge.benchmark.sampling import Sampler, Unsteady
from judge.execution.runner import Isolation, Runner
from judge.grading import batch
from judge.grading.answers import Referee
from judge.grading.task import Options, Task
from judge.model import files
from judge.model.errors import JudgeError
from judge.model.problem import Case, Problem
from judge.model.program import Program
from judge.model.results import Verdict

_TOO_NOISY = 0.15
_OVERTIME = 8  # The budget is stretched this far to reach the fewest samples that can show anything.


class Settings(NamedTuple):
    seconds: float = 5.0  # for each problem
    scale: bool = False
    baseline: str | None = None
    threshold: float = 0.1
    skip_missing: bool = False


class Bench:
    def __init__(
        self, isolation: Isolation, settings: Settings, on_progress: Callable[[str], None] = lambda _: None
    ) -> None:
        self._isolation, self._settings, self._on_progress = isolation, settings, on_progress
        self._warnings: list[str] = []

    def run(self, tasks: Sequence[Task]) -> BenchResult:
        name = self._settings.baseline
        saved = baseline.SavedBaseline(Path(name)) if name and (Path(name).exists() or name.endswith(".json")) else None
        variants: list[Variant] = []
        for problem in {id(task.problem): task.problem for task in tasks}.values():
            variants += self._rank(
                problem, [task for task in tasks if task.problem is problem], None if saved else name
            )
        result = BenchResult(tuple(variants), _cpu_name(), tuple(self._warnings))
        return saved.compare(result, self._settings.threshold) if saved else result

    def _rank(self, problem: Problem, tasks: list[Task], revision: str | None) -> list[Variant]:
        self._on_progress("Checking the variants")
        olds = [
            task._replace(program=source)
            for task in tasks
            if revision and (source := baseline.source_at(revision, task.path))
        ]
        options = Options(self._isolation, fail_fast=True, skip_missing=self._settings.skip_missing)
        graded = batch.grade_locally([*tasks, *olds], options)
        digest = files.digest(repr(sorted(case.payload for case in problem.cases)))
        variants = [Variant(graded[index], digest) for index in range(len(tasks))]
        accepted = [(index, task) for index, task in enumerate([*tasks, *olds]) if graded[index].verdict is Verdict.AC]
        current = [index for index, _ in accepted if index < len(tasks)]
        if not current:
            return variants
        with ExitStack() as runners:
            programs = [task.program or Program.read(Path(task.path)) for _, task in accepted]
            timed = sampling.timing_problem(problem)
            samplers = [
                Sampler(runners.enter_context(Runner.for_problem(program, timed, self._isolation)))
                for program in programs
            ]
            cases = sampling.distinct_by_size(problem.cases)
            is_warm = self._rehearse(problem, samplers, cases)
            samples = self._take_turns(samplers, cases, is_warm)
            curves = (
                scaling.growth_of(problem, samplers[: len(current)], is_warm, self._isolation, self._on_progress)
                if self._settings.scale
                else None
            )
        before = {
            task.path: samples[position] for position, (index, task) in enumerate(accepted) if index >= len(tasks)
        }
        for position, (rank, ratio) in enumerate(statistics.ranked(samples[: len(current)])):
            variant, own = variants[current[position]], samples[position]
            old = before.get(variant.path)
            if revision and not old:
                self._warnings.append(f"{variant.path} was absent, or not accepted, at {revision}")
            variants[current[position]] = replace(
                variant,
                is_warm=is_warm,
                samples_ms=tuple(own),
                median_ms=median(own),
                rank=rank,
                ratio=ratio.value,
                ratio_interval=(ratio.low, ratio.high),
                growth=curves[position] if curves else None,
                change=baseline.change_of(statistics.paired_ratio(own, old), self._settings.threshold) if old else None,
            )
        return sorted(variants, key=lambda variant: (variant.rank is None, variant.rank, variant.ratio))

    def _rehearse(self, problem: Problem, samplers: list[Sampler], cases: list[Case]) -> bool:
        """Whether all can be timed warm. If one cannot, none is: cold and warm figures do not compare."""
        if not sampling.can_be_warm(problem, cases):
            return False
        with Referee(problem, self._isolation) as referee:
            for sampler in samplers:
                if not sampler.is_right_when_warm(cases, referee):
                    self._warnings.append(
                        f"{sampler.runner.program.path} is right only on its first call, so all are timed cold"
                    )
                    return False
        return True

    def _take_turns(self, samplers: list[Sampler], cases: list[Case], is_warm: bool) -> list[list[float]]:
        samples: list[list[float]] = [[] for _ in samplers]
        started = time.monotonic()
        while True:
            for index in random.sample(range(len(samplers)), len(samplers)):
                try:
                    samples[index].append(samplers[index].sample(cases, is_warm))
                except Unsteady as error:
                    raise JudgeError(
                        f"{samplers[index].runner.program.path} passed, then failed while being timed: {error}"
                    ) from None
            rounds, spent = len(samples[0]), (time.monotonic() - started) / self._settings.seconds
            self._on_progress(f"Timing: round {rounds}")
            if spent > (1 if rounds >= statistics.FEWEST_SAMPLES else _OVERTIME) or (
                rounds % 10 == 0 and statistics.is_settled(samples)
            ):
                break
        if rounds < statistics.FEWEST_SAMPLES:
            self._warnings.append(f"{rounds} samples are too few to tell variants apart; raise --seconds")
        elif (noise := min(map(statistics.noise, samples))) > _TOO_NOISY:
            self._warnings.append(f"this machine is noisy: even the steadiest variant varies by {noise:.0%}")
        return samples


def _cpu_name() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor() or platform.machine()
