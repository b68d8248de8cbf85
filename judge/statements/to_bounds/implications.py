"""Finds the ends that a fact gives to a number, where the fact itself can only be a constraint."""

from collections.abc import Iterator
from contextlib import suppress

from judge.statements.constraints import facts
from judge.statements.constraints.facts import Comparison, Expression, Fact, Holds, NotUnderstood, Operation, Reference
from judge.statements.to_bounds.scope import Scope, general


def of(fact: Fact, scope: Scope) -> Iterator[Comparison]:
    """Yields comparisons that hold of the ends of ranges, though not of every value."""
    if isinstance(fact, Holds) and fact.template in (facts.IS_A_MEMBER, facts.REARRANGES):
        part, whole = fact.operands
        if isinstance(part, Reference) and isinstance(whole, Reference):
            with suppress(NotUnderstood):
                yield from _within(scope.innermost(part), scope.innermost(whole), scope)
    elif isinstance(fact, Comparison) and fact.sign in ("<", "<="):
        left, right = _loosened(fact.left, scope), _loosened(fact.right, scope)
        is_a_sum = isinstance(fact.left, Operation) and fact.left.sign == "sum"
        is_for_a_number = any(isinstance(side, Reference) and not side.steps for side in (fact.left, fact.right))
        if is_for_a_number and not is_a_sum and (left, right) != (fact.left, fact.right):
            yield Comparison(left, fact.sign, right)


def _within(part: Reference, whole: Reference, scope: Scope) -> Iterator[Comparison]:
    if scope.shape_at(part).kind == scope.shape_at(whole).kind == "int":
        yield Comparison(general(part), "==", general(whole))
    elif whole.steps and scope.shape_at(part).kind == scope.shape_at(whole).kind == "str":
        yield Comparison(general(part).length, "==", general(whole).length)


def _loosened(side: Expression, scope: Scope) -> Expression:
    """Puts any item in place of the first, the least or the greatest, and their count times it in place of a sum."""
    if isinstance(side, Reference) and side.steps == (0,) and not side.is_length:
        return side.container.items
    if isinstance(side, Operation) and side.is_over_a_list and isinstance(item := side.operands[0], Reference):
        if side.sign != "sum":
            return general(item)
        if len(item.steps) == 1 and min(scope.values_at(item), default=0) >= 0:
            return Operation("*", (item.container.length, general(item)))
    return side
