"""What must be run before a problem can judge anything: its constraints, and an inferred time limit."""

import math
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import NamedTuple

from judge.execution.problem_code import Adapter
from judge.execution.runner import Isolation
from judge.grading.grader import grade
from judge.grading.task import Options, Task
from judge.model import files
from judge.model.errors import InputError
from judge.model.problem import Checker, Comparison, Problem
from judge.model.results import Verdict


class Overrides(NamedTuple):
    time: float | None = None
    memory: int | None = None
    tolerance: float | None = None
    checker: Checker | None = None
    case_patterns: tuple[str, ...] = ()


def prepare(problem: Problem, isolation: Isolation, overrides: Overrides = Overrides()) -> Problem:
    check_constraints(problem, isolation)
    if problem.time_from and not overrides.time:
        problem = _with_inferred_time_limit(problem, isolation)
    limits, cases = problem.limits, problem.cases
    if overrides.tolerance is not None:
        tolerant = Comparison(absolute_tolerance=overrides.tolerance, relative_tolerance=overrides.tolerance)
        problem, cases = (
            replace(problem, comparison=tolerant),
            tuple(replace(case, comparison=None) for case in cases),
        )
    if overrides.case_patterns:
        cases = tuple(
            case for case in cases if any(_matches(case.name, pattern) for pattern in overrides.case_patterns)
        )
    return replace(
        problem,
        cases=cases,
        limits=limits._replace(time=overrides.time or limits.time, memory=overrides.memory or limits.memory),
        checker=overrides.checker or problem.checker,
        time_from=None,
        skip_reason=problem.skip_reason or ("" if cases else f"no case matches {', '.join(overrides.case_patterns)}"),
    )


def _matches(name: str, pattern: str) -> bool:
    pattern = files.composed(pattern)
    return pattern in (name, name.partition("/")[0]) or fnmatchcase(name, pattern)


def check_constraints(problem: Problem, isolation: Isolation) -> None:
    if not problem.constraints or not problem.cases:
        return
    facts = (list(problem.parameters or ()), problem.constraints, [case.payload for case in problem.cases])
    known_to_hold = files.cache_folder() / "constraints" / files.digest(repr(facts))
    if known_to_hold.exists():
        return
    with Adapter.for_constraints(problem, isolation) as constraints:
        for start in range(0, len(problem.cases), 200):
            cases = problem.cases[start : start + 200]
            for case, broken in zip(
                cases, constraints.broken_constraints(problem, [case.input for case in cases]), strict=True
            ):
                if broken:
                    raise InputError(f"{case.place}: the input breaks the constraint {broken}")
    with suppress(InputError):
        files.write_atomically(known_to_hold, b"")


def _with_inferred_time_limit(problem: Problem, isolation: Isolation) -> Problem:
    multiplier, programs = problem.time_from or (1.0, ())
    results = [
        grade(Task(program.path, problem, program=program), Options(isolation, fail_fast=True)) for program in programs
    ]
    times = [result.cpu_ms or 0.0 for result in results if result.verdict is Verdict.AC]
    seconds = max(math.ceil(max(times) * multiplier / 1000), 1) if times else problem.limits.time
    origin = (
        f"{multiplier:g} times the slowest accepted submission, rounded up"
        if times
        else "no accepted submission could be timed"
    )
    note = f"{problem.name} states no time limit; using {seconds:g} s ({origin})"
    return replace(problem, limits=problem.limits._replace(time=float(seconds)), notes=(*problem.notes, note))
