"""The solution that is taken to be right."""

from typing import Any, Self

from judge.execution.facts import Cause
from judge.execution.problem_code import ProblemCode
from judge.execution.runner import Isolation
from judge.model import values
from judge.model.errors import InputError, ProblemCodeError
from judge.model.problem import Case, Problem, payload_of
from judge.model.program import Program
from judge.problems import shapes

_REMEMBERED_BYTES = 32 << 20


class TooSlow(ProblemCodeError):
    """It ran out of time, as a brute-force solution does on all but small inputs."""


class Oracle:
    def __init__(self, problem: Problem, isolation: Isolation, against: Program | None = None) -> None:
        if not (program := against or problem.reference):
            raise InputError(
                f"{problem.folder}: there is nothing to compare with; add a reference.py, or pass --against FILE"
            )
        self.path, self._problem = program.path, problem
        limits = problem.limits if against else None
        self._code = ProblemCode(program, problem.function_name, problem, isolation, limits)
        self.runner = self._code.runner
        self._known: dict[bytes, Case] = {}
        self._known_bytes = 0

    def case(self, case_input: Any) -> Case:
        if known := self._known.get(payload := payload_of(case_input)):
            return known
        run = self.runner.run(payload)
        if run.fault and not run.is_fresh:
            run = self.runner.run(payload, fresh=True)
        try:
            answer = self._code.checked(run).answer
            if function := self._problem.function:
                answer = shapes.conform(answer, function.returns, "its answer")
        except (ProblemCodeError, shapes.Misfit) as error:
            kind = TooSlow if run.fault and run.fault.cause is Cause.TIME else ProblemCodeError
            cause = f"{self.path}: {error}" if isinstance(error, shapes.Misfit) else error
            raise kind(f"{cause}\nThe input was {values.shorten(values.show(case_input).text, 300)}") from None
        case = Case("found", case_input, answer)
        if self._known_bytes < _REMEMBERED_BYTES:
            self._known[payload] = case
            self._known_bytes += 10 * len(payload) + 500
        return case

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.runner.close()
