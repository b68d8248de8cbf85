"""What every convention of checker has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from judge.execution.problem_code import ProblemCode
from judge.execution.runner import Runners
from judge.kinds.attempt import Ruling
from judge.model import values
from judge.model.case import Case
from judge.model.data import Data
from judge.model.program import Program
from judge.model.rules import Limits

AsJson = Callable[[Data], Iterator[bytes]]

_LONGEST_REASON = 500


class Running(ABC):
    code: ProblemCode

    def __init__(self, runners: Runners, program: Program, limits: Limits) -> None:
        self.code = ProblemCode(runners, program, None, limits)

    @abstractmethod
    def ask(self, case: Case, actual: Data, as_json: AsJson) -> Ruling:
        """Raises ProblemCodeError."""

    def close(self) -> None:
        self.code.close()


def rejection(reason: str) -> Ruling:
    return Ruling(values.shorten(reason or "the checker rejected the answer", _LONGEST_REASON))
