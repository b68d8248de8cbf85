"""Turns what was discovered into tasks, each with its problem read and prepared."""

from pathlib import Path
from typing import NamedTuple

from judge.discovery.search import Discovery
from judge.execution.runner import Runners
from judge.grading import faults
from judge.grading.preparation import NO_OVERRIDES, Overrides, prepare
from judge.grading.task import Task
from judge.kinds.stdio import Stdio
from judge.model import names
from judge.model.case import Store
from judge.model.errors import Cancelled, InputError, JudgeError
from judge.problems import layouts
from judge.problems.problem import Problem


class Plan(NamedTuple):
    tasks: list[Task]
    errors: list[str]  # one broken problem does not keep the others from being judged

    @classmethod
    def of(cls, discovery: Discovery, runners: Runners, overrides: Overrides = NO_OVERRIDES) -> "Plan":
        problems: dict[Path, Problem] = {}
        errors = list(discovery.errors)
        store = Store()
        for folder in dict.fromkeys(found.problem_folder for found in discovery.found):
            try:
                problems[folder] = prepare(layouts.read(folder, store), runners, overrides)
            except InputError as error:
                errors.append(str(error))
            except Cancelled:
                raise
            except Exception as error:
                fault = faults.explain(error, f"reading {folder}")
                problems[folder] = Problem(names.composed(folder.name), names.display(folder), Stdio(), fault=fault)
        readable = [found for found in discovery.found if found.problem_folder in problems]
        tasks = [found.task(problems[found.problem_folder]) for found in readable]
        return cls(tasks, list(dict.fromkeys(errors)))

    @classmethod
    def strictly(cls, discovery: Discovery, runners: Runners) -> "Plan":
        """For commands that go on only when every file has a sound problem."""
        plan = cls.of(discovery, runners)
        for error in plan.errors:
            raise InputError(error)
        for task in plan.tasks:
            if task.problem.fault:
                raise JudgeError(task.problem.fault)
        for file in discovery.left_out:
            if file.is_source:
                raise InputError.at(file.path, None, file.reason)
        if not plan.tasks:
            raise InputError("there is no source file to judge")
        return plan

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for task in self.tasks for note in task.problem.notes))
