"""Measures a problem's cases by the wrong solutions that get past them."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from judge.authoring.mutation import Mutant, mutants
from judge.execution.runner import Isolation
from judge.grading.batch import usable_cores
from judge.grading.grader import grade
from judge.grading.task import Options, Task
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.results import Verdict
from judge.sandbox.client import sandbox
from judge.stresstest.search import Counterexample, StressTest

_INPUTS_A_SURVIVOR = 800
_SECONDS_A_SURVIVOR = 10.0
_MOST_MUTANTS_A_SOLUTION = 200


class Hole(NamedTuple):
    path: str
    mutant: Mutant
    counterexample: Counterexample


class Strength(NamedTuple):
    changes: int
    rejected: int
    holes: list[Hole]


def measure(
    problem: Problem,
    solutions: Sequence[Program],
    slowest_seconds: float,
    isolation: Isolation,
    on_progress: Callable[[str], None],
) -> Strength:
    # Many changes loop for ever, and need not be given the whole limit to show it.
    hasty = replace(problem, limits=problem.limits._replace(time=min(problem.limits.time, 0.1 + 10 * slowest_seconds)))
    changes = [(solution, mutant) for solution in solutions for mutant in _spread(list(mutants(solution.text)))]

    def examine(change: tuple[Program, Mutant]) -> Hole | bool:
        """A hole, or else whether the cases rejected it."""
        solution, mutant = change
        program = Program.of_bytes(solution.path, mutant.source.encode())
        if (
            grade(Task(solution.path, hasty, program=program), Options(isolation, fail_fast=True)).verdict
            is not Verdict.AC
        ):
            return True
        found = test.run(program, 0, _SECONDS_A_SURVIVOR, most_inputs=_INPUTS_A_SURVIVOR).counterexample
        return Hole(solution.path, mutant, found) if found else False

    outcomes = []
    with StressTest(problem, isolation) as test:
        pool = ThreadPoolExecutor(usable_cores())
        try:
            for outcome in pool.map(examine, changes):
                outcomes.append(outcome)
                on_progress(f"{problem.name}: tried {len(outcomes)} of {len(changes)} changed solutions")
        finally:
            with sandbox().halted():
                pool.shutdown(cancel_futures=True)
    return Strength(len(changes), outcomes.count(True), [outcome for outcome in outcomes if isinstance(outcome, Hole)])


def _spread(found: list[Mutant]) -> list[Mutant]:
    return found[:: len(found) // _MOST_MUTANTS_A_SOLUTION + 1]
