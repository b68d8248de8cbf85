"""Measures a problem's cases by the wrong solutions that get past them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple, TypeVar

from judge.authoring.exploration import Pool, explore, neighbours
from judge.authoring.holes import Hole, Holes
from judge.authoring.mutation import Mutant, mutants
from judge.authoring.screening import Screen
from judge.authoring.suspects import Sieve, Suspect
from judge.dispatch.dispatcher import Job
from judge.grading.grader import Grader
from judge.grading.task import FAIL_FAST, Options
from judge.model.program import Program
from judge.problems.problem import Problem
from judge.stresstest.results import Counterexample
from judge.stresstest.search import StressTest

_MOST_MUTANTS_A_SOLUTION = 400
_ROUNDS_NEARBY = 3

Item = TypeVar("Item")
Result = TypeVar("Result")


class Solution(NamedTuple):
    program: Program
    seconds: float  # on its slowest case


class Strength(NamedTuple):
    changes: int
    rejected: int
    inputs: int
    holes: list[Hole]
    further: list[Counterexample]  # more inputs that show the rare holes


def measure(problem: Problem, solutions: Sequence[Solution], job: Job, on_progress: Callable[[str], None]) -> Strength:
    def say(words: str) -> None:
        on_progress(f"{problem.name}: {words}")

    with ExitStack() as parts:
        test = parts.enter_context(StressTest(problem, job.runners))
        referee = parts.enter_context(problem.referee(job.runners))
        screens = [
            parts.enter_context(closing(Screen(problem, solution.program, job.runners, referee)))
            for solution in solutions
        ]
        pool = explore(test.inputs, screens, job, say)
        grader = Grader(job.runners, Options(FAIL_FAST))
        pairs = list(zip(solutions, screens, strict=True))
        sieves = list(_in_order(job, lambda pair: Sieve(_hasty(problem, pair[0]), pair[1], pool, grader), pairs))

        holes = Holes(test, grader)
        reference = next((screen for screen in screens if _is_reference(screen.solution, problem)), None)
        # Nearly every copy of a wrong solution is wrong as well, and would say nothing more.
        sound = [sieve for sieve in sieves if not holes.examine(sieve.unchanged(reference))]
        changes = [
            (sieve, mutant)
            for sieve in sound
            for mutant in mutants(sieve.screen.solution.text, _MOST_MUTANTS_A_SOLUTION)
        ]
        survivors = _survivors(changes, job, say)
        # Beside an input that shows one rare mistake lie those that show still rarer ones.
        for _ in range(_ROUNDS_NEARBY):
            if families := [survivor.leads for survivor in survivors if survivor.is_rare and survivor.leads]:
                nearby = neighbours(families, test.inputs, screens, job)
                survivors = _with_more_leads(survivors, sound, nearby, job, say)
        # The input for a rare mistake often shows the common ones too.
        suspects = sorted((one for one in survivors if one.leads), key=lambda one: -len(one.leads[0].payload))
        for number, suspect in enumerate(suspects, 1):
            say(f"confirming {number} of {len(suspects)} changed solutions that seem wrong")
            holes.examine(suspect)
    rejected = len(changes) - len(survivors)
    return Strength(len(changes), rejected, len(pool.drafts), holes.found, list(holes.further.values()))


def _is_reference(program: Program, problem: Problem) -> bool:
    return problem.reference is not None and program.path == problem.reference.path


def _hasty(problem: Problem, solution: Solution) -> Problem:
    """Many changes loop for ever, and need not be given the whole limit to show it."""
    return problem.with_limits(lambda limits: limits._replace(time=min(limits.time, 0.1 + 10 * solution.seconds)))


def _survivors(changes: list[tuple[Sieve, Mutant]], job: Job, say: Callable[[str], None]) -> list[Suspect]:
    survivors = []
    for number, survivor in enumerate(_in_order(job, lambda change: change[0].sift(change[1]), changes), 1):
        say(f"tried {number} of {len(changes)} changed solutions")
        if survivor:
            survivors.append(survivor)
    return survivors


def _with_more_leads(
    survivors: list[Suspect], sieves: list[Sieve], pool: Pool, job: Job, say: Callable[[str], None]
) -> list[Suspect]:
    for sieve in sieves:
        sieve.turn_to(pool)
    sieve_of = {sieve.screen: sieve for sieve in sieves}

    def sift_again(old: Suspect) -> Suspect | None:
        if old.mutant is None or (old.leads and not old.is_rare):
            return old
        if not (new := sieve_of[old.screen].sift(old.mutant)):
            return None
        leads = {lead.payload: lead for lead in (*old.leads, *new.leads)}
        return old._replace(leads=list(leads.values()), is_rare=True)

    say("looking near the inputs that show rare mistakes")
    return list(filter(None, _in_order(job, sift_again, survivors)))


def _in_order(job: Job, function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    early: dict[int, Result] = {}
    due = 0
    with closing(job.map(function, items)) as results:
        for position, result in results:
            early[position] = result
            while due in early:
                yield early.pop(due)
                due += 1
