"""Grades the variants, then times the accepted ones in turns."""

import platform
import random
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from judge.benchmark import baseline, caveats, readings, revisions, sampling, statistics, turns
from judge.benchmark.machine import Machine
from judge.benchmark.readings import Reading
from judge.benchmark.results import BenchResult, Growth, Variant
from judge.benchmark.sampling import Sampler, Unsteady
from judge.benchmark.scaling import Scaling
from judge.benchmark.statistics import Estimate
from judge.benchmark.turns import Question
from judge.dispatch.dispatcher import Job
from judge.grading.task import FAIL_FAST, Options, Task
from judge.model.case import Case
from judge.model.errors import JudgeError
from judge.model.program import Program
from judge.model.results import Verdict
from judge.problems.problem import Problem

_LOOKS_A_DOUBLING = 15  # of the rounds. Each look takes time, and is a chance to stop on luck.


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
    readings: list[Reading] = field(default_factory=list)
    samples_ms: list[float] = field(default_factory=list)
    seconds: float = 0.0  # that its samples took
    growth: Growth | None = None


class Bench:
    def __init__(
        self,
        job: Job,
        choices: Choices,
        on_progress: Callable[[str], None] = lambda _: None,
        new_machine: Callable[[], Machine] = Machine,
    ) -> None:
        self._job = job
        self._choices = choices
        self._on_progress = on_progress
        self._new_machine = new_machine
        self._saved: baseline.SavedBaseline | None = None
        self._warnings: list[str] = []

    def run(self, tasks: Sequence[Task]) -> BenchResult:
        revision = self._choices.baseline
        if revision and (Path(revision).exists() or revision.endswith(".json")):
            self._saved, revision = baseline.SavedBaseline(Path(revision)), None
        variants: list[Variant] = []
        for problem in dict.fromkeys(task.problem for task in tasks):
            variants += self._rank(problem, tasks, revision)
        result = BenchResult(tuple(variants), _cpu_name(), tuple(self._warnings))
        if self._saved:
            result = self._saved.compare(result, self._choices.threshold)
        doubts = caveats.on_changes(result.variants, self._choices.threshold)
        return replace(result, warnings=(*result.warnings, *doubts))

    def _rank(self, problem: Problem, all_tasks: Sequence[Task], revision: str | None) -> list[Variant]:
        tasks = [task for task in all_tasks if task.problem is problem]
        self._on_progress("Checking the variants")
        with ExitStack() as runners:
            entrants, rejected = self._enter(problem, tasks, runners)
            if not entrants:
                return rejected
            # The variants as they were at the baseline's revision are timed in the same rounds.
            earlier, _ = self._enter(problem, revisions.tasks_at(revision, tasks) if revision else [], runners)
            cases = sampling.distinct_by_size(problem.cases)
            is_warm = self._rehearse(problem, entrants + earlier, cases)
            if self._saved:  # Before the timing, which would only keep the user waiting for an error.
                self._saved.require_any_of(task.path for task in all_tasks)
                for entrant in entrants:
                    self._saved.require_comparable(entrant.variant, is_warm)
            self._take_turns(entrants, earlier, cases, is_warm)
        if self._choices.scale:
            scaling = Scaling(self._job.runners, self._new_machine(), self._choices.seconds, self._on_progress)
            curves = scaling.growth_of(problem, [entrant.sampler.runner.program for entrant in entrants], is_warm)
            for entrant, curve in zip(entrants, curves, strict=True):
                entrant.growth = curve
        standings, pairs = statistics.ranked([entrant.samples_ms for entrant in entrants])
        ranked = [_placed(entrant, standing, is_warm) for entrant, standing in zip(entrants, standings, strict=True)]
        self._warnings += caveats.on_ranking(ranked, pairs)
        self._warnings += caveats.on_machine(ranked, max(map(_share_left_out, entrants)))
        if revision:
            ranked = [self._against_its_earlier_self(variant, earlier, revision) for variant in ranked]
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

    def _take_turns(self, entrants: list[_Entrant], earlier: list[_Entrant], cases: list[Case], is_warm: bool) -> None:
        everyone = entrants + earlier
        budget = turns.Budget.of(self._choices.seconds, is_shared=self._choices.scale)
        machine = self._new_machine()
        started = machine.now()
        playing = list(range(len(everyone)))
        rounds = next_look = 0
        while playing:
            machine.watch()
            for position in random.sample(playing, len(playing)):
                _take_a_sample(everyone[position], cases, is_warm, machine)
            rounds += 1
            self._on_progress(f"Timing: round {rounds}")
            if rounds < next_look:
                continue
            next_look = rounds + rounds // _LOOKS_A_DOUBLING
            for entrant in everyone:
                entrant.samples_ms = readings.times_of(entrant.readings, machine.crowding)
            ranking = statistics.ranked([entrant.samples_ms for entrant in entrants])
            progress = turns.Progress(
                rounds=rounds,
                seconds=machine.now() - started,
                spent={position: everyone[position].seconds for position in playing},
                questions=list(self._questions(ranking, entrants, earlier)),
                is_precise=all(map(statistics.is_precise, _reported(ranking, entrants))),
            )
            playing = turns.next_round(progress, budget)

    def _questions(
        self, ranking: statistics.Ranking, entrants: list[_Entrant], earlier: list[_Entrant]
    ) -> Iterator[Question]:
        for pair in ranking.pairs:
            if not pair.is_settled:
                yield Question((pair.ahead, pair.behind), statistics.times_more_to_settle(pair.ratio))
        threshold = self._choices.threshold
        for between, ratio in self._changes(entrants, earlier):
            if baseline.is_open(ratio, threshold):
                yield Question(between, statistics.times_more_to_settle(ratio, 1 + threshold))

    def _changes(self, entrants: list[_Entrant], earlier: list[_Entrant]) -> Iterator[tuple[tuple[int, ...], Estimate]]:
        """Each ratio to a baseline that more samples could settle, after the positions of those who would take them."""
        for position, entrant in enumerate(entrants):
            if self._saved and (old_ms := self._saved.samples_of(entrant.variant.path)):
                # The saved samples stay as they are, and may leave it open however exact these become.
                at_best = statistics.unpaired_ratio([median(entrant.samples_ms)] * statistics.FEWEST_SAMPLES, old_ms)
                if not baseline.is_open(at_best, self._choices.threshold):
                    yield (position,), statistics.unpaired_ratio(entrant.samples_ms, old_ms)
            for old_position, old in enumerate(earlier, len(entrants)):
                if old.variant.path == entrant.variant.path:
                    yield (position, old_position), statistics.paired_ratio(entrant.samples_ms, old.samples_ms)

    def _against_its_earlier_self(self, variant: Variant, earlier: list[_Entrant], revision: str) -> Variant:
        for old in earlier:
            if old.variant.path == variant.path:
                ratio = statistics.paired_ratio(variant.samples_ms, old.samples_ms)
                return replace(variant, change=baseline.change_of(ratio, self._choices.threshold))
        self._warnings.append(f"{variant.path} was absent, or not accepted, at {revision}")
        return variant


def _take_a_sample(entrant: _Entrant, cases: list[Case], is_warm: bool, machine: Machine) -> None:
    started = machine.now()
    try:
        entrant.readings.append(entrant.sampler.read(cases, is_warm))
    except Unsteady as error:
        raise JudgeError(f"{entrant.variant.path} passed, then failed while being timed: {error}") from None
    entrant.seconds += machine.now() - started


def _reported(ranking: statistics.Ranking, entrants: list[_Entrant]) -> list[Estimate]:
    """The ratios; for a variant that is alone, its time as a share of its median."""
    if len(entrants) > 1:
        return [standing.ratio for standing in ranking.standings]
    samples_ms = entrants[0].samples_ms
    return [statistics.paired_ratio(samples_ms, [median(samples_ms)] * len(samples_ms))]


def _share_left_out(entrant: _Entrant) -> float:
    return 1 - median(entrant.samples_ms) / median(reading.wall_ms for reading in entrant.readings)


def _placed(entrant: _Entrant, standing: statistics.Standing, is_warm: bool) -> Variant:
    rank, ratio, tie = standing
    return replace(
        entrant.variant,
        is_warm=is_warm,
        samples_ms=tuple(entrant.samples_ms),
        median_ms=median(entrant.samples_ms),
        rank=rank,
        ratio=ratio.value,
        ratio_interval=(ratio.low, ratio.high),
        growth=entrant.growth,
        tie=tie,
    )


def _cpu_name() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor() or platform.machine()
