"""Turns what was discovered into tasks, each with its problem read and prepared."""

from pathlib import Path
from typing import NamedTuple

from judge.execution.runner import Isolation
from judge.grading.discovery import Discovery
from judge.grading.preparation import Overrides, prepare
from judge.grading.task import Task
from judge.model import files
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.problems import catalog


class Plan(NamedTuple):
    tasks: list[Task]
    isolation: Isolation
    errors: list[str]  # one broken problem does not keep the others from being judged

    @classmethod
    def of(cls, discovery: Discovery, overrides: Overrides = Overrides(), *, process_per_case: bool = False) -> "Plan":
        isolation = Isolation(discovery.private_folders, process_per_case)
        problems: dict[Path, Problem] = {}
        errors = []
        for folder in dict.fromkeys(found.problem_folder for found in discovery.found):
            try:
                problems[folder] = prepare(catalog.read(folder), isolation, overrides)
            except InputError as error:
                errors.append(str(error))
        if any(file.is_source for file in discovery.left_out):  # Its alias may be in a spec that cannot be read.
            errors += map(str, discovery.catalog.unreadable.values())
        tasks = [
            Task(files.display(found.path), problems[found.problem_folder], found.expected, found.student)
            for found in discovery.found
            if found.problem_folder in problems
        ]
        return cls(tasks, isolation, list(dict.fromkeys(errors)))

    @classmethod
    def strictly(cls, discovery: Discovery) -> "Plan":
        """For commands that go on only when every file has a sound problem."""
        plan = cls.of(discovery)
        for error in plan.errors:
            raise InputError(error)
        for file in discovery.left_out:
            if file.is_source:
                raise InputError.at(file.path, None, file.reason)
        if not plan.tasks:
            raise InputError("there is no source file to judge")
        return plan

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for task in self.tasks for note in task.problem.notes))
