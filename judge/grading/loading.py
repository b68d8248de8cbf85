"""Explains why a submission fails every case when all cases are hidden. The message comes from a run with no input."""

from dataclasses import replace

from judge.execution.facts import Execution, Request
from judge.execution.runner import Runners
from judge.grading import hidden_cases
from judge.model import load_error, values
from judge.model.data import EMPTY
from judge.model.program import Program
from judge.model.results import SubmissionResult, Verdict
from judge.problems.problem import Problem

_LONGEST = 4000


def with_load_error(result: SubmissionResult, problem: Problem, program: Program, runners: Runners) -> SubmissionResult:
    if not _may_have_one(result, problem):
        return result
    part = problem.parts[0]
    with part.runner(runners, part.with_open_data(program)) as runner, part.referee(runners) as referee:
        is_function = part.kind.signature is not None
        bare = runner.run(Request(EMPTY, calls=0 if is_function else 1), fresh=True)
        if not bare.fault:
            return result
        report = _crash_report(bare)
        # A program may well fail for want of input, which explains nothing.
        if not is_function and _crash_report(referee.attempt(runner, part.cases[0], fresh=True).run) != report:
            return result
    return replace(result, message=load_error.OPENING + values.shorten(report, _LONGEST))


def _may_have_one(result: SubmissionResult, problem: Problem) -> bool:
    if result.verdict is Verdict.WA or not result.verdict.is_rejection:
        return False
    if result.verdict is not Verdict.RE and not problem.parts[0].kind.signature:
        return False  # A program that is too slow may also, for another reason, never end without input.
    if any(case.verdict not in (result.verdict, Verdict.SKIP) for case in result.cases):
        return False
    return {case.group for case in problem.cases} <= hidden_cases.hidden_from_students(problem.scoring_rules.groups)


def _crash_report(run: Execution) -> str:
    if not run.fault:
        return ""
    return f"{run.fault.summary}\n{run.fault.trace or run.stderr.decode(errors='replace')}".strip()
