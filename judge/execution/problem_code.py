"""Runs a problem's own code (reference, generator, checker, constraints) in the sandbox, like any other."""

import os
from pathlib import Path
from typing import Any, Self

from judge.execution.facts import CompileError, Execution, Fault
from judge.execution.runner import Isolation, Runner
from judge.model import values
from judge.model.errors import InputError, ProblemCodeError
from judge.model.problem import MIB, Limits, Problem, payload_of
from judge.model.program import Program


def generous_limits(problem: Problem) -> Limits:
    """A problem's code may be slower than a solution, but must not hang the judge."""
    limits = problem.limits
    return Limits(max(5 * limits.time, 5.0), max(limits.memory, 1024 * MIB), max(limits.output, 256 * MIB))


def adapter_file(name: str) -> tuple[str, bytes]:
    return name, (Path(__file__).with_name("adapters") / name).read_bytes()


class ProblemCode:
    """A program whose every failure is the problem's fault, and so a ProblemCodeError that names its file."""

    def __init__(
        self,
        program: Program,
        function: str | None,
        problem: Problem,
        isolation: Isolation,
        limits: Limits | None = None,
    ) -> None:
        self.path = program.path
        isolation = isolation._replace(process_per_case=False)
        try:
            self.runner = Runner(program, function, problem.arity, limits or generous_limits(problem), isolation)
        except CompileError as error:
            raise ProblemCodeError(f"{self.path} does not compile:\n{error}") from None
        except InputError as error:
            raise ProblemCodeError(str(error)) from None

    def answer(self, case_input: Any) -> Any:
        return self.checked(self.runner.run(payload_of(case_input))).answer

    def checked(self, execution: Execution) -> Execution:
        if execution.fault:
            raise self.failure(execution.fault)
        if isinstance(answer := execution.answer, values.Foreign):
            raise ProblemCodeError(f"{self.path} returned a {answer.type_name}, which is no JSON value")
        return execution

    def failure(self, fault: Fault) -> ProblemCodeError:
        return ProblemCodeError(f"{self.path} failed: {fault.summary}\n{fault.trace}".strip())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.runner.close()


class Adapter(ProblemCode):
    """A problem's Python file, called through the functions of adapters/judge_adapter.py."""

    def __init__(self, program: Program, problem: Problem, isolation: Isolation) -> None:
        self.module = os.path.splitext(program.entry)[0] if program.files else ""
        adapted = program._replace(files=(adapter_file("judge_adapter.py"), *program.files))
        super().__init__(adapted, "call", problem, isolation)

    @classmethod
    def for_constraints(cls, problem: Problem, isolation: Isolation) -> Self:
        return cls(Program(f"a constraint in {problem.folder}/problem.yaml", ()), problem, isolation)

    def call(self, name: str, *arguments: Any) -> Any:
        return self.answer([name, arguments])

    def broken_constraints(self, problem: Problem, inputs: list[Any]) -> list[str | None]:
        broken: list[str | None] = self.call(
            "broken_constraints", list(problem.parameters or ()), problem.constraints, inputs
        )
        return broken
