"""One submission that was found, and the task that it becomes once its problem is read."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.grading.task import Task
from judge.model.errors import InputError
from judge.model.program import Program
from judge.model.results import Verdict
from judge.model.signature import Signature
from judge.problems.problem import Problem

Assemble = Callable[[Signature | None], Program | None]  # None where it is just the file at its path


class Found(NamedTuple):
    path: Path
    problem_folder: Path
    expected: tuple[Verdict, ...]
    student: str
    author: str = ""  # as a course site names the student
    notes: tuple[str, ...] = ()
    assemble: Assemble | None = None  # where it may have helpers, another name, or an archive around it

    def task(self, problem: Problem) -> Task:
        task = Task.of_file(self.path, problem, self.expected, self.student)
        if task.program:
            return task
        task = task._replace(author=self.author, notes=self.notes)
        with suppress(InputError):  # Grading tells of a file that cannot be read.
            if self.assemble and (program := self.assemble(problem.parts[0].kind.signature)):
                task = task._replace(program=program._replace(path=task.path))
        return task
