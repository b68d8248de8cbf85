"""Narrows a statement's bounds to small inputs, for a site that sets the same problem with bounds of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from judge.kinds.design import Design
from judge.kinds.function import Function
from judge.model.formula import Formula, Interval
from judge.model.signature import Shape, Signature
from judge.problems.problem import Problem

_SMALL = 10  # Lengths, numbers and counts of calls may go up to this, or as far as the examples do.


def where_needed(problem: Problem) -> Problem:
    """The problem has just been given its statement's bounds. Bounds that a user declares are never narrowed."""
    site, rules, kind = problem.submission_rules.site, problem.input_rules, problem.kind
    if not site.has_other_bounds or not isinstance(kind, Function):
        return problem
    inputs = [case.input for case in problem.cases]
    small: Function
    if isinstance(kind, Design):
        calls = [call for given in inputs for call in list(zip(*given, strict=True))[1:]]
        methods = {
            name: _with_small_parameters(method, [arguments for called, arguments in calls if called == name])
            for name, method in kind.signature.methods.items()
        }
        constructor = _with_small_parameters(kind.signature, [arguments[0] for _, arguments in inputs])
        small = Design(constructor._replace(methods=methods), (1, max(_SMALL, *map(kind.main_length, inputs))))
    else:
        small = Function(_with_small_parameters(kind.signature, inputs))
    guesses = (*rules.caveats.guesses, f"{site.title}'s own constraints allow small inputs")
    return replace(problem, kind=small, input_rules=rules._replace(caveats=rules.caveats._replace(guesses=guesses)))


def _with_small_parameters(signature: Signature, calls: Sequence[Sequence[Any]]) -> Signature:
    parameters = {
        name: _narrowed(shape, [arguments[position] for arguments in calls])
        for position, (name, shape) in enumerate(signature.parameters.items())
    }
    return signature._replace(parameters=parameters)


def _narrowed(shape: Shape, values: list[Any]) -> Shape:
    sized = [value for value in values if isinstance(value, list | str)]
    items = [item for value in sized if isinstance(value, list) for item in value]
    columns = tuple(
        (name, _narrowed(column, [row[at] for row in sized if at < len(row)]))
        for at, (name, column) in enumerate(shape.columns)
    )
    return shape._replace(
        item=shape.item and _narrowed(shape.item, items),
        columns=columns,
        range=_within(shape.range, [abs(value) for value in values if isinstance(value, int | float)]),
        length=_within(shape.length, list(map(len, sized))),
        width=_within(shape.width, [len(item) for item in items if isinstance(item, list | str)]),
    )


def _within(interval: Interval | None, seen: Sequence[float]) -> Interval | None:
    """An end that is a formula follows the parameters that it names."""
    if not interval:
        return None
    (low, high), most = interval, max([_SMALL, *seen])
    if not isinstance(low, Formula):
        most, low = max(most, low), max(low, -most)
    return low, high if isinstance(high, Formula) else min(high, most)
