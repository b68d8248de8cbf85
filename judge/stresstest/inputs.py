"""Legal inputs for a problem, from its generator or else from its bounds."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from judge.execution.problem_code import Adapter, adapter_file
from judge.execution.runner import Isolation
from judge.model.errors import InputError, ProblemCodeError
from judge.model.problem import Problem, Shape, payload_of
from judge.model.program import Program
from judge.problems import shapes


class Request(NamedTuple):
    seed: int | str
    size: int
    choices: list[int] | None = None  # to replay, in place of the seed's


class Draft(NamedTuple):
    input: Any
    payload: bytes
    size: int
    choices: list[int]


class Inputs:
    def __init__(self, problem: Problem, isolation: Isolation) -> None:
        self._problem = problem
        self.rejections: Counter[str] = Counter()
        self._settings = [] if problem.generator else [[_as_json(shape) for shape in _declared_shapes(problem)]]
        program = problem.generator or Program("the generator from bounds", (adapter_file("judge_bounds.py"),))
        self._adapter = Adapter(program, problem, isolation)
        lengths = [shape.length for shape in (problem.parameters or {}).values() if shape.length]
        self._smallest_size, self._longest = max(lengths, key=lambda length: length[1], default=(0, 0))

    def largest_size(self, unless_stated: int = 100) -> int:
        generated = [group.generate.sizes[1] for _, group in self._problem.groups if group.generate]
        return min(max(1, self._longest or unless_stated, *generated), 1_000_000)

    def draw(self, requests: Sequence[Request], *, records: bool = True) -> list[Draft]:
        """The legal ones among the inputs asked for, in order."""
        legal_sizes = [request._replace(size=max(request.size, self._smallest_size)) for request in requests]
        made = self._adapter.call("generate", self._adapter.module, self._settings, legal_sizes, records)
        drafts = [
            Draft(legal, payload_of(legal), request.size, result[1])
            for request, result in zip(requests, made, strict=True)
            if result and (legal := self._within_bounds(result[0], request)) is not None
        ]
        if not self._problem.constraints:
            return drafts
        broken = self._adapter.broken_constraints(self._problem, [draft.input for draft in drafts])
        self.rejections.update(filter(None, broken))
        return [draft for draft, constraint in zip(drafts, broken, strict=True) if not constraint]

    @property
    def caveats(self) -> list[str]:
        parameters = {} if self._problem.generator else self._problem.parameters or {}
        if names := ", ".join(name for name, shape in parameters.items() if not _is_bounded(shape)):
            return [f"bounds are missing for {names}, so an input may be one that the problem does not allow"]
        return []

    def too_few(self, legal: int) -> InputError:
        total = legal + self.rejections.total()
        worst = f" Most broke: {self.rejections.most_common(1)[0][0]}." if self.rejections else ""
        remedy = (
            "Make generator.py build"
            if self._problem.generator
            else "Tighten the bounds, or add a generator.py that builds"
        )
        return InputError(
            f"{self._problem.folder}: only {legal} of {total} generated inputs met the constraints.{worst} "
            f"{remedy} legal inputs directly."
        )

    def _within_bounds(self, made: Any, request: Request) -> Any:
        problem = self._problem
        try:
            if problem.function is None:
                if not isinstance(made, str):
                    raise shapes.Misfit("it must return the input as text")
                return (made if made.endswith("\n") else made + "\n").encode(errors="replace")
            if not isinstance(made, list):
                raise shapes.Misfit("it must return a list of the arguments")
            return shapes.conform_arguments(made, problem.parameters)
        except shapes.Misfit as misfit:
            if problem.generator and request.choices is None:
                raise ProblemCodeError(
                    f"{problem.generator.path} made an illegal input at size {request.size}: {misfit}"
                ) from None
            self.rejections["the bounds"] += 1
            return None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._adapter.runner.close()


def can_generate(problem: Problem) -> bool:
    parameters = problem.parameters
    return bool(problem.generator or parameters and all("any" not in str(shape) for shape in parameters.values()))


def _declared_shapes(problem: Problem) -> list[Shape]:
    if can_generate(problem):
        return list((problem.parameters or {}).values())
    remedy = "declare the type and bounds of each parameter in problem.yaml, or add a generator.py"
    if problem.function is None:
        remedy = "add a generator.py whose generate(rng, size) returns the input text"
    if problem.layout in ("baekjoonhub", "kattis"):
        remedy = f"make it a problem of your own (judge import, or judge new), then {remedy}"
    raise InputError(f"{problem.folder}: there is no way to make inputs; {remedy}")


def _is_bounded(shape: Shape) -> bool:
    own = {"int": shape.range, "float": shape.range, "bool": True}.get(shape.kind, shape.length)
    return bool(own) and (shape.item is None or _is_bounded(shape.item))


def _as_json(shape: Shape) -> dict[str, Any]:
    return shape._asdict() | {"item": shape.item and _as_json(shape.item)}
