"""An output validator: it reads the answer on standard input, and exits with 42 or 43."""

import os
from pathlib import Path

from judge.execution.facts import Execution, Request
from judge.execution.problem_code import ProblemCode
from judge.kinds.attempt import Ruling
from judge.kinds.checkers.base import AsJson, Running, rejection
from judge.model.case import Case
from judge.model.data import EMPTY, Data
from judge.model.errors import ProblemCodeError

_ACCEPTS, _REJECTS = 42, 43


class Kattis(Running):
    def ask(self, case: Case, actual: Data, as_json: AsJson) -> Ruling:
        with self.code.runner.run_with(Request(actual), arguments_for(case), files_for(case)) as (run, scratch):
            return ruling_of(self.code, run, scratch)


def files_for(case: Case) -> dict[str, Data]:
    return {"input": case.payload, "answer": case.answer, "feedback/": EMPTY}


def arguments_for(case: Case) -> list[str]:
    return [*files_for(case), *case.validator_flags]


def ruling_of(validator: ProblemCode, run: Execution, scratch: str) -> Ruling:
    """Raises ProblemCodeError."""
    if run.exit_code == _ACCEPTS:
        return Ruling()
    if run.exit_code == _REJECTS:
        return rejection(_feedback(scratch, "judgemessage.txt") or "the validator rejected the output")
    if run.fault:
        raise validator.failure(run.fault)
    raise ProblemCodeError(f"{validator.path} exited with status 0; it must exit with 42 or 43")


def _feedback(scratch: str, name: str) -> str:
    path = Path(scratch, "feedback", name)
    is_own_file = path.is_file() and os.path.realpath(path) == str(path)
    return path.read_text("utf-8", "replace").strip() if is_own_file else ""
