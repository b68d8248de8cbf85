"""Prepares a problem for judging: completes and checks its cases, infers its time limit, and applies overrides."""

from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from typing import NamedTuple

from judge.execution.runner import Runners
from judge.grading.preparation import constraints, generated_cases, time_limit, unanswered
from judge.model import names
from judge.model.case import Case
from judge.model.rules import Checker, Comparison, Limits
from judge.problems.problem import Problem


class Overrides(NamedTuple):
    time: float | None = None
    memory: int | None = None
    tolerance: float | None = None
    checker: Checker | None = None
    case_patterns: tuple[str, ...] = ()
    sanitizes: bool = False
    ignores_case: bool = False

    def applied_to(self, limits: Limits) -> Limits:
        return limits._replace(time=self.time or limits.time, memory=self.memory or limits.memory)


NO_OVERRIDES = Overrides()


def prepare(problem: Problem, runners: Runners, overrides: Overrides = NO_OVERRIDES) -> Problem:
    problem = generated_cases.completed(problem, runners)
    constraints.check_cases(problem, runners)
    if problem.programs.timed_by and not overrides.time:
        problem = time_limit.inferred(problem, problem.programs.timed_by, runners)
    problem = problem.with_limits(overrides.applied_to)
    open_runner = partial(problem.with_limits(Limits.generous).runner, runners)
    kind, cases, notes = problem.kind.prepared(problem.cases, runners, open_runner, problem.programs.reference)
    problem = replace(problem, kind=kind, cases=cases, notes=(*problem.notes, *notes))
    problem = compared_as(problem, overrides)
    answers, cases = problem.answers, problem.cases
    skip_reason = problem.skip_reason
    if patterns := overrides.case_patterns:
        cases = tuple(case for case in cases if any(_matches(case, pattern) for pattern in patterns))
    if not cases and not skip_reason:
        skip_reason = f"no case matches {', '.join(patterns)}"
    prepared = replace(
        problem,
        cases=cases,
        answers=answers._replace(checker=overrides.checker or answers.checker),
        programs=problem.programs._replace(timed_by=None),
        submission_rules=problem.submission_rules._replace(sanitizes=overrides.sanitizes),
        skip_reason=skip_reason,
    )
    if not prepared.programs.reference or all(case.has_answer for case in cases):
        return prepared
    return unanswered.answered(prepared, problem.cases, runners)


def compared_as(problem: Problem, overrides: Overrides) -> Problem:
    """Applies the overrides of how answers are compared."""
    answers, cases = problem.answers, problem.cases
    if overrides.tolerance is not None:
        answers = answers._replace(comparison=Comparison.within(overrides.tolerance), may_allow_an_error=False)
        cases = tuple(replace(case, comparison=None) for case in cases)
    if overrides.ignores_case and problem.kind.signature:
        note = f"{problem.folder}: --ignore-case is for printed output, and this problem's answers are returned"
        problem = replace(problem, notes=(*problem.notes, note))
    elif overrides.ignores_case:
        answers = answers._replace(comparison=_in_any_case(answers.comparison))
        cases = tuple(replace(case, comparison=case.comparison and _in_any_case(case.comparison)) for case in cases)
    return replace(problem, answers=answers, cases=cases)


def _in_any_case(comparison: Comparison) -> Comparison:
    return comparison._replace(case_sensitive=False)


def _matches(case: Case, pattern: str) -> bool:
    pattern = names.composed(pattern)
    return pattern in (case.name, case.group) or fnmatchcase(case.name, pattern)
