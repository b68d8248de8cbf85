"""A unit of grading, and the choices that govern it."""

from typing import NamedTuple

from judge.execution.runner import Isolation
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.results import ACCEPTED, SubmissionResult, Verdict


class Options(NamedTuple):
    isolation: Isolation = Isolation()
    give_up_after_timeouts: int | None = 3
    fail_fast: bool = False
    show_hidden: bool = False
    skip_missing: bool = False
    is_scored: bool = True  # False when only some of the cases were chosen


class Task(NamedTuple):
    path: str
    problem: Problem
    expected: tuple[Verdict, ...] = ACCEPTED
    student: str = ""
    program: Program | None = None  # read from the path when its turn comes

    def result(self, verdict: Verdict, message: str = "", language: str = "") -> SubmissionResult:
        problem = self.problem
        return SubmissionResult(
            self.path,
            problem.name,
            language,
            verdict,
            message,
            (),
            self.expected,
            problem.folder,
            problem.parameter_names,
            student=self.student,
        )
