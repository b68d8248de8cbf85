"""A problem's own way to decide an answer, in each of the conventions that people write one in."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from pathlib import Path

from judge.execution.facts import Cause, Execution, Request
from judge.execution.problem_code import Adapter, ProblemCode
from judge.execution.runner import Runners
from judge.model import values
from judge.model.case import Case
from judge.model.data import EMPTY, Data
from judge.model.errors import ProblemCodeError
from judge.model.program import Program
from judge.model.rules import Checker, Limits

AsJson = Callable[[Data], Iterator[bytes]]

_KATTIS_ACCEPTS, _KATTIS_REJECTS = 42, 43


class Running(ABC):
    _code: ProblemCode

    def __init__(self, runners: Runners, program: Program, limits: Limits) -> None:
        self._code = ProblemCode(runners, program, None, limits)

    @abstractmethod
    def ask(self, case: Case, actual: Data, as_json: AsJson) -> str | None:
        """Why the answer is wrong, or None if it is right. Raises ProblemCodeError."""

    def close(self) -> None:
        self._code.close()


class _Function(Running):
    """check(input, expected, actual) returns True, False or a reason."""

    _code: Adapter

    def __init__(self, runners: Runners, program: Program, limits: Limits) -> None:
        self._code = Adapter(runners, program, limits)

    def ask(self, case: Case, actual: Data, as_json: AsJson) -> str | None:
        given = map(as_json, (case.payload, case.answer, actual))
        said = self._code.call_with_json("check", [self._code.module], given)
        if not isinstance(said, bool | str):
            (text,) = said
            raise ProblemCodeError(f"{self._code.path} returned {text}; it must return True, False or a reason")
        return None if said is True else _reason(said or "the checker rejected the answer")


class _ExitCode(Running):
    """As online-judge-tools runs one: with the three files, and exit 0 accepts."""

    def ask(self, case: Case, actual: Data, as_json: AsJson) -> str | None:
        run = self._run(case, actual)
        if not run.fault:
            return None
        if run.fault.cause is not Cause.ERROR:
            raise self._code.failure(run.fault)
        # Such checkers often reject by a failed assert or parse. One that fails the right answer too is broken.
        if (on_the_right_answer := self._run(case, case.answer)).fault and case.answer.size:
            raise self._code.failure(on_the_right_answer.fault)
        said = (next(run.stdout.chunks(), b"") + run.stderr).decode(errors="replace").strip()
        return _reason(said or "the checker rejected the answer")

    def _run(self, case: Case, actual: Data) -> Execution:
        files = {"input": case.payload, "actual": actual, "expected": case.answer}
        with self._code.runner.run_with(Request(EMPTY), list(files), files) as (run, _):
            return run


class _Kattis(Running):
    """An output validator: it reads the answer on standard input, and exits with 42 or 43."""

    def ask(self, case: Case, actual: Data, as_json: AsJson) -> str | None:
        files = {"input": case.payload, "answer": case.answer, "feedback/": EMPTY}
        arguments = [*files, *case.validator_flags]
        with self._code.runner.run_with(Request(actual), arguments, files) as (run, scratch):
            said = _feedback(Path(scratch, "feedback", "judgemessage.txt"))
        if run.exit_code == _KATTIS_ACCEPTS:
            return None
        if run.exit_code == _KATTIS_REJECTS:
            return _reason(said or "the validator rejected the output")
        if run.fault:
            raise self._code.failure(run.fault)
        raise ProblemCodeError(f"{self._code.path} exited with status 0; it must exit with 42 or 43")


_CONVENTIONS: dict[str, type[Running]] = {"function": _Function, "oj": _ExitCode, "kattis": _Kattis}


def start(runners: Runners, checker: Checker, limits: Limits) -> Running:
    return _CONVENTIONS[checker.convention](runners, checker.program, limits)


def _reason(said: str) -> str:
    return values.shorten(said, 500)


def _feedback(path: Path) -> str:
    is_own_file = path.is_file() and os.path.realpath(path) == str(path)
    return path.read_text("utf-8", "replace").strip() if is_own_file else ""
