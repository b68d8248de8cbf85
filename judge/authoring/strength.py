"""Measures a problem's cases by the wrong solutions that get past them."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from judge.authoring.mutation import Mutant, mutants
from judge.dispatch.dispatcher import Job
from judge.grading.grader import Grader
from judge.grading.task import FAIL_FAST, Options, Task
from judge.model.program import Program
from judge.model.results import Verdict
from judge.problems.problem import Problem
from judge.stresstest.results import Counterexample
from judge.stresstest.search import StressTest

_INPUTS_A_SURVIVOR = 800
_SECONDS_A_SURVIVOR = 10.0
_MOST_MUTANTS_A_SOLUTION = 200


class Change(NamedTuple):
    path: str
    mutant: Mutant


class Hole(NamedTuple):
    change: Change
    counterexample: Counterexample


class Strength(NamedTuple):
    changes: int
    rejected: int
    holes: list[Hole]


class _Examined(NamedTuple):
    is_rejected: bool
    hole: Hole | None = None


def measure(
    problem: Problem, solutions: Sequence[Program], slowest_seconds: float, job: Job, on_progress: Callable[[str], None]
) -> Strength:
    # Many changes loop for ever, and need not be given the whole limit to show it.
    hasty = replace(problem, limits=problem.limits._replace(time=min(problem.limits.time, 0.1 + 10 * slowest_seconds)))
    changes = [Change(solution.path, mutant) for solution in solutions for mutant in _some_mutants(solution)]
    grader = Grader(job.runners, Options(FAIL_FAST))

    def examine(change: Change) -> _Examined:
        program = Program.of_bytes(change.path, change.mutant.source.encode())
        if grader.grade(Task(change.path, hasty, program=program)).verdict is not Verdict.AC:
            return _Examined(is_rejected=True)
        found = test.among_small(program, _INPUTS_A_SURVIVOR, _SECONDS_A_SURVIVOR)
        return _Examined(is_rejected=False, hole=Hole(change, found) if found else None)

    examined: dict[int, _Examined] = {}
    with StressTest(problem, job.runners) as test, closing(job.map(examine, changes)) as outcomes:
        for position, outcome in outcomes:
            examined[position] = outcome
            on_progress(f"{problem.name}: tried {len(examined)} of {len(changes)} changed solutions")
    in_order = [examined[position] for position in range(len(changes))]
    holes = [outcome.hole for outcome in in_order if outcome.hole]
    return Strength(len(changes), sum(outcome.is_rejected for outcome in in_order), holes)


def _some_mutants(solution: Program) -> list[Mutant]:
    found = list(mutants(solution.text))
    return found[:: len(found) // _MOST_MUTANTS_A_SOLUTION + 1]
