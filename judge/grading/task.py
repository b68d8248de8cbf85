"""Defines a task, which is one submission to one problem, and the options for grading it."""

from pathlib import Path
from typing import NamedTuple

from judge.model import names
from judge.model.program import Program
from judge.model.requirements import Requirement
from judge.model.results import ACCEPTED, SubmissionResult, Verdict
from judge.problems.layouts.leetcode import neetcode
from judge.problems.problem import Problem


class StopRule(NamedTuple):
    """Says when a submission's remaining cases are no longer run."""

    timeouts: int | None = 3
    fail_fast: bool = False


EVERY_CASE = StopRule(timeouts=None)
FAIL_FAST = StopRule(fail_fast=True)


class Options(NamedTuple):
    stop_rule: StopRule = StopRule()
    show_hidden: bool = False
    skip_missing: bool = False
    is_scored: bool = True  # False when only some of the cases were chosen
    keeps_evidence: bool = True
    applies_site_sanitizers: bool = True


class Task(NamedTuple):
    path: str
    problem: Problem
    expected: tuple[Verdict, ...] = ACCEPTED
    student: str = ""
    program: Program | None = None  # read from the path when its turn comes
    demands: tuple[Requirement, ...] = ()
    skip_reason: str = ""
    author: str = ""
    notes: tuple[str, ...] = ()
    guess: str = ""  # weak evidence that it answers this problem, which passing the first case confirms

    @classmethod
    def of_file(
        cls, path: Path, problem: Problem, expected: tuple[Verdict, ...] = ACCEPTED, student: str = ""
    ) -> "Task":
        """Makes the task for a file. If the problem lists the file as its own submission, its expectations apply."""
        shown = names.display(path)
        if example := problem.programs.example_submissions.get(str(names.absolute(path))):
            return cls(shown, problem, example.expected, student, example.program, example.demands, example.skip_reason)
        return cls(shown, neetcode.as_for_file(path, problem), expected, student)

    def result(self, verdict: Verdict, message: str = "", language: str = "") -> SubmissionResult:
        return SubmissionResult(
            path=self.path,
            problem=self.problem.name,
            language=language,
            verdict=verdict,
            message=message,
            expected=self.expected,
            problem_folder=self.problem.folder,
            student=self.student,
            author=self.author,
            notes=self.notes,
        )
