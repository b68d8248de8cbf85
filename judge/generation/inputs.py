"""Legal inputs for a problem, from its generator or else from its bounds."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from judge.execution.problem_code import Adapter, adapter_file
from judge.execution.runner import Runners
from judge.formats.shapes import Misfit
from judge.grading import constraints
from judge.kinds.base import Generative
from judge.model.data import Held
from judge.model.errors import InputError, ProblemCodeError
from judge.model.program import Program
from judge.model.signature import Shape
from judge.problems.problem import Problem


class Order(NamedTuple):
    """Asks the generator for one input."""

    seed: int | str
    size: int
    choices: list[int] | None = None  # to replay, in place of the seed's


class Draft(NamedTuple):
    input: Any
    payload: bytes
    size: int
    choices: list[int]


class Inputs:
    def __init__(self, problem: Problem, runners: Runners) -> None:
        if not can_generate(problem):
            raise _no_way_to_generate(problem)
        self._problem = problem
        self._rejections: Counter[str] = Counter()
        shapes = problem.kind.parameters.values()
        self._settings = [] if problem.generator else [[_as_json(shape) for shape in shapes]]
        program = problem.generator or Program("the generator from bounds", (adapter_file("judge_bounds.py"),))
        self._adapter = Adapter(runners, program, problem.limits.generous())
        lengths = [shape.length for shape in shapes if shape.length]
        self._smallest_size, self._longest = max(lengths, key=max, default=(0, 0))

    def largest_size(self, unless_stated: int = 100) -> int:
        generated = [max(group.generate.sizes) for group in self._problem.groups.values() if group.generate]
        return min(max(1, self._longest or unless_stated, *generated), 1_000_000)

    def draw(self, orders: Sequence[Order], *, records: bool = True) -> list[Draft]:
        """The legal ones among the inputs asked for, in order."""
        of_legal_size = [order._replace(size=max(order.size, self._smallest_size)) for order in orders]
        results = self._adapter.call("generate", self._adapter.module, self._settings, of_legal_size, records)
        drafts = []
        for order, result in zip(orders, results, strict=True):
            if result and (draft := self._within_bounds(order, *result)):
                drafts.append(draft)
        if not self._problem.constraints:
            return drafts
        broken = constraints.first_broken(self._adapter, self._problem, [Held(draft.payload) for draft in drafts])
        self._rejections.update(filter(None, broken))
        return [draft for draft, constraint in zip(drafts, broken, strict=True) if not constraint]

    @property
    def caveats(self) -> list[str]:
        unbounded = [name for name, shape in self._problem.kind.parameters.items() if not _is_bounded(shape)]
        if self._problem.generator or not unbounded:
            return []
        listed = ", ".join(unbounded)
        return [f"bounds are missing for {listed}, so an input may be one that the problem does not allow"]

    def too_few(self, legal: int) -> InputError:
        total = legal + self._rejections.total()
        sentences = [f"{self._problem.folder}: only {legal} of {total} generated inputs met the constraints."]
        for constraint, _ in self._rejections.most_common(1):
            sentences.append(f"Most broke: {constraint}.")
        if self._problem.generator:
            sentences.append("Make generator.py build legal inputs directly.")
        else:
            sentences.append("Tighten the bounds, or add a generator.py that builds legal inputs directly.")
        return InputError(" ".join(sentences))

    def _within_bounds(self, order: Order, generated: Any, choices: list[int]) -> Draft | None:
        kind, generator = self._problem.generative_kind, self._problem.generator
        try:
            legal = kind.legal_input(generated)
        except Misfit as misfit:
            if generator and order.choices is None:
                cause = f"{generator.path} made an illegal input at size {order.size}: {misfit}"
                raise ProblemCodeError(cause) from None
            self._rejections["the bounds"] += 1
            return None
        return Draft(legal, kind.payload_of(legal), order.size, choices)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._adapter.close()


def can_generate(problem: Problem) -> bool:
    shapes = problem.kind.parameters.values()
    has_a_source = problem.generator is not None or (bool(shapes) and all(map(_is_typed, shapes)))
    return has_a_source and isinstance(problem.kind, Generative)


def _no_way_to_generate(problem: Problem) -> InputError:
    remedy = problem.generative_kind.generator_advice
    if not problem.places.cases:
        remedy = f"make it a problem of your own (judge import, or judge new), then {remedy}"
    return InputError(f"{problem.folder}: there is no way to make inputs; {remedy}")


def _is_typed(shape: Shape) -> bool:
    return _is_typed(shape.item) if shape.item else shape.kind != "any"


def _is_bounded(shape: Shape) -> bool:
    if shape.kind in ("int", "float"):
        return shape.range is not None
    if shape.kind == "bool":
        return True
    return shape.length is not None and (shape.item is None or _is_bounded(shape.item))


def _as_json(shape: Shape) -> dict[str, Any]:
    return shape._asdict() | {"item": shape.item and _as_json(shape.item)}
