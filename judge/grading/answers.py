"""Decides one case: the limits first, then the answer by comparison or by the problem's checker."""

import os
from pathlib import Path
from typing import NamedTuple, Self

from judge.compare import printed, returned
from judge.execution.facts import Cause, Execution
from judge.execution.problem_code import Adapter, ProblemCode
from judge.execution.runner import Isolation
from judge.model import values
from judge.model.errors import ProblemCodeError
from judge.model.problem import Case, Problem
from judge.model.results import Verdict
from judge.problems import shapes

_VERDICT_OF_CAUSE = {
    Cause.TIME: Verdict.TLE,
    Cause.MEMORY: Verdict.MLE,
    Cause.OUTPUT: Verdict.OLE,
    Cause.STACK: Verdict.RE,
    Cause.ERROR: Verdict.RE,
    Cause.COMPILE: Verdict.CE,
}
_KATTIS_ACCEPTS, _KATTIS_REJECTS = 42, 43


class Outcome(NamedTuple):
    verdict: Verdict
    message: str = ""


class Referee:
    def __init__(self, problem: Problem, isolation: Isolation) -> None:
        self._problem = problem
        self._checker: ProblemCode | None = None
        if problem.checker and problem.checker.convention == "function":
            self._checker = Adapter(problem.checker.program, problem, isolation)
        elif problem.checker:
            self._checker = ProblemCode(problem.checker.program, None, problem, isolation)

    def decide(self, case: Case, run: Execution) -> Outcome:
        if run.fault:
            return Outcome(_VERDICT_OF_CAUSE[run.fault.cause], run.fault.summary)
        try:
            difference = self._difference(case, run.answer)
        except ProblemCodeError as error:
            return Outcome(Verdict.JE, str(error))
        if difference is None:
            return Outcome(Verdict.AC)
        if self._problem.may_have_other_answers:
            return Outcome(Verdict.SKIP, "the answer differs, but the statement allows several")
        if self._problem.layout == "baekjoonhub" and type(case.expected) is int and run.answer == str(case.expected):
            return Outcome(Verdict.SKIP, "the example table does not say whether its digits are a number or text")
        if run.answer is None and run.stdout.strip():
            difference += "; it printed something but returned nothing: return the answer"
        return Outcome(Verdict.WA, difference)

    def _difference(self, case: Case, actual: object) -> str | None:
        rules = case.comparison or self._problem.comparison
        if self._checker and isinstance(actual, values.Foreign):
            return f"returned a {actual.type_name}, which is no JSON value"
        if self._checker and self._has_wrong_type(actual):
            return f"returned {values.brief(actual)} ({values.type_name(actual)}), which is not of the declared type"
        if isinstance(self._checker, Adapter):
            return _ask_function(self._checker, case, actual)
        if self._checker:
            is_kattis = self._problem.checker and self._problem.checker.convention == "kattis"
            return (_ask_validator if is_kattis else _ask_program)(self._checker, case, _as_bytes(actual))
        if isinstance(actual, bytes):
            return printed.difference(case.expected, actual, rules)
        return returned.difference(case.expected, actual, rules)

    def _has_wrong_type(self, actual: object) -> bool:
        """A checker may rely on the declared type, and must not be blamed when it trips over another."""
        function = self._problem.function
        return function is not None and not shapes.is_of_type(actual, function.returns)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._checker:
            self._checker.runner.close()


def _as_bytes(value: object) -> bytes:
    return value if isinstance(value, bytes) else values.encode(value).encode()


def _ask_function(checker: Adapter, case: Case, actual: object) -> str | None:
    given = (case.input, case.expected, actual)
    texts = (part.decode(errors="replace") if isinstance(part, bytes) else part for part in given)
    said = checker.call("check", checker.module, *texts)
    if not isinstance(said, bool | str):
        raise ProblemCodeError(
            f"{checker.path} returned {values.brief(said)[2:-2]}; it must return True, False or a reason"
        )
    return None if said is True else values.shorten(said or "the checker rejected the answer", 500)


def _ask_program(checker: ProblemCode, case: Case, actual: bytes) -> str | None:
    """As online-judge-tools does: exit 0 accepts."""
    given = {"input": _as_bytes(case.input), "actual": actual, "expected": _as_bytes(case.expected)}
    with checker.runner.started_with(list(given), given) as worker:
        run = worker.run(b"")
    # A failed assert is how such checkers commonly reject.
    is_crash = run.fault and not run.fault.summary.startswith(("exited with status", "AssertionError"))
    if run.fault and is_crash:
        raise checker.failure(run.fault)
    said = (run.stdout + run.stderr).decode(errors="replace").strip()
    return None if run.exit_code == 0 else values.shorten(said or "the checker rejected the answer", 500)


def _ask_validator(validator: ProblemCode, case: Case, actual: bytes) -> str | None:
    given = {"input": case.input, "answer": case.expected, "feedback/": b""}
    with validator.runner.started_with(["input", "answer", "feedback/", *case.validator_flags], given) as worker:
        run = worker.run(actual)
        feedback = Path(worker.scratch, "feedback", "judgemessage.txt")
        is_own_file = feedback.is_file() and os.path.realpath(feedback) == str(feedback)
        said = feedback.read_text("utf-8", "replace").strip() if is_own_file else ""
    if run.exit_code in (_KATTIS_ACCEPTS, _KATTIS_REJECTS):
        return (
            None
            if run.exit_code == _KATTIS_ACCEPTS
            else values.shorten(said or "the validator rejected the output", 500)
        )
    if run.fault:
        raise validator.failure(run.fault)
    raise ProblemCodeError(f"{validator.path} exited with status 0; it must exit with 42 or 43")
