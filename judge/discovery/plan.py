"""Turns what was discovered into tasks, each with its problem read and prepared."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from judge.discovery.search import Discovery
from judge.discovery.walk import NEW_PROBLEM, NO_PROBLEM
from judge.execution.runner import Runners
from judge.grading import faults
from judge.grading.preparation import generated_cases
from judge.grading.preparation.preparing import NO_OVERRIDES, Overrides, prepare
from judge.grading.task import Task
from judge.kinds import STDIN
from judge.model import names
from judge.model.case import Store
from judge.model.errors import Cancelled, InputError, JudgeError, MissingToolchain
from judge.problems import layouts
from judge.problems.problem import Problem

ForEach = Callable[[Callable[[Any], None], Sequence[Any], str], None]  # work, its items, and a word for its progress


def _one_by_one(work: Callable[[Any], None], items: Sequence[Any], _progress: str) -> None:
    for item in items:
        work(item)


def _read(discovery: Discovery, folder: Path, store: Store) -> Problem:
    problem = layouts.read(folder, store)
    if not problem.cases and (reason := discovery.catalog.why_without_cases(folder)):
        return replace(problem, skip_reason=reason)
    return problem


class Plan(NamedTuple):
    tasks: list[Task]
    errors: list[str]  # one broken problem does not keep the others from being judged

    @classmethod
    def of(
        cls,
        discovery: Discovery,
        runners: Runners,
        overrides: Overrides = NO_OVERRIDES,
        for_each: ForEach = _one_by_one,
    ) -> "Plan":
        """`for_each` runs the long work in parallel: making the cases that a collection does not store."""
        problems: dict[Path, Problem] = {}
        errors = list(discovery.errors)
        store = Store()

        def attempt(folder: Path, step: Callable[[], Problem]) -> None:
            try:
                problems[folder] = step()
            except InputError as error:
                problems.pop(folder, None)
                errors.append(str(error))
            except Cancelled:
                raise
            except Exception as error:
                name, fault = names.composed(folder.name), faults.explain(error, f"reading {folder}")
                broken = Problem(name, names.display(folder), STDIN.load()(), fault=fault)
                problems[folder] = replace(broken, lacks_toolchain=isinstance(error, MissingToolchain))

        for folder in dict.fromkeys(found.problem_folder for found in discovery.found):
            attempt(folder, partial(_read, discovery, folder, store))
        if to_generate := [folder for folder, problem in problems.items() if problem.programs.case_sources]:

            def make_cases(folder: Path) -> None:
                attempt(folder, partial(generated_cases.completed, problems[folder], runners))

            builds = [build for folder in to_generate for build in generated_cases.builds(problems[folder], runners)]
            for_each(operator.call, builds, "Built")
            for_each(make_cases, to_generate, "Made the cases of")
        for folder, problem in list(problems.items()):
            if not problem.fault:
                attempt(folder, partial(prepare, problem, runners, overrides))
        readable = [found for found in discovery.found if found.problem_folder in problems]
        tasks = [found.task(problems[found.problem_folder], discovery.library) for found in readable]
        return cls(tasks, list(dict.fromkeys(errors)))

    @classmethod
    def strictly(
        cls, discovery: Discovery, runners: Runners, for_each: ForEach = _one_by_one, *, skip_missing: bool = False
    ) -> "Plan":
        """Raises unless every file has a sound problem."""
        plan = cls.of(discovery, runners, for_each=for_each)
        if plan.errors:
            raise InputError(plan.errors[0])
        for task in plan.tasks:
            if task.problem.fault and not (skip_missing and task.problem.lacks_toolchain):
                raise JudgeError(task.problem.fault)
        for file in discovery.left_out:
            if file.is_source:
                reason = f"{NO_PROBLEM}. {NEW_PROBLEM}" if file.reason == NO_PROBLEM else file.reason
                raise InputError.at(file.path, None, reason)
        if not plan.tasks:
            raise InputError("there is no source file to judge")
        return plan

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for task in self.tasks for note in task.problem.notes))
