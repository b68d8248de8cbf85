"""Gives each number and length its ends. A relation between two becomes a bound of one, so generated inputs obey it."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.statements.constraints import arithmetic, facts
from judge.statements.constraints.arithmetic import ANYTHING, Extent, is_number
from judge.statements.constraints.facts import Comparison, Each, Expression, Operation, Reference, references_in
from judge.statements.to_bounds import implications
from judge.statements.to_bounds.arrangement import Arrangement
from judge.statements.to_bounds.scope import general, width_of

LOW, HIGH = 0, 1

_END_OF = {">=": LOW, "<=": HIGH}
_ROUNDS = 4
_LEAST_STEP_OF_FLOATS = 1e-5
_SIGNS_OF_FORMULAS = (*"+-*/^", "min", "max")


class _Inequality(NamedTuple):
    less: Expression
    more: Expression


class Ranges:
    def __init__(self, arrangement: Arrangement, told: Sequence[facts.Fact], outer: Mapping[Reference, Extent]) -> None:
        stated = [fact for fact in told if isinstance(fact, Comparison)]
        self._arrangement = arrangement
        self._scope = scope = arrangement.scope
        self._own = [quantity for name in scope.own for quantity in arrangement.quantities(name)]
        self.extents = {quantity: extent for quantity, extent in outer.items() if quantity.name in scope.outer}
        self.extents |= dict.fromkeys(self._own, ANYTHING)
        self.formulas: dict[tuple[Reference, int], list[Expression]] = defaultdict(list)
        self.guessed: list[Reference] = []
        self.without_a_most: set[Reference] = set()  # of those
        self.unplaced: list[Comparison] = []
        self._needs: dict[str, set[str]] = {name: set() for name in scope.parameters}
        self._inequalities = [inequality for fact in stated for inequality in self._as_inequalities(fact)]
        self._narrow()
        self._close_open_ends([one for fact in told for one in implications.of(fact, scope)])
        for fact in sorted(stated, key=self._placement_order):
            if not self._place(fact):
                self.unplaced.append(fact)
        self._pass_on_to_earlier_columns()
        self._guess()

    def extent_of(self, expression: Expression) -> Extent:
        return arithmetic.extent(expression, self._extent)

    def _extent(self, quantity: Reference) -> Extent:
        low, high = self.extents.get(quantity, ANYTHING)
        return (max(low, 0), high) if quantity.is_length else (low, high)

    def _as_inequalities(self, fact: Comparison) -> list[_Inequality]:
        """Returns no inequality unless the fact is plain arithmetic on quantities."""
        left, right = facts.rewritten((fact.left, fact.right), general)
        places = references_in((left, right))
        operations = [part for part in facts.parts_of((left, right)) if isinstance(part, Operation)]
        if fact.sign == "!=" or not all(place in self.extents for place in places) or _has_a_bare_index(left, right):
            return []
        if any(part.sign not in _SIGNS_OF_FORMULAS or part.is_over_a_list for part in operations):
            return []
        has_floats = any(self._scope.shape_at(place).kind == "float" for place in places)
        if len(places) > 1 and (has_floats or any(type(part) is float for part in facts.parts_of((left, right)))):
            return []
        if fact.sign == "<":
            step = _LEAST_STEP_OF_FLOATS if has_floats else 1
            if is_number(left):
                return [_Inequality(left + step, right)]
            return [_Inequality(left, arithmetic.operation("-", right, step))]
        return [_Inequality(left, right), _Inequality(right, left)][: 2 if fact.sign == "==" else 1]

    def _solved(self, quantity: Reference, inequality: _Inequality) -> tuple[int, Expression] | None:
        with suppress(facts.NotUnderstood):
            if solved := arithmetic.solved_for(quantity, *inequality, self._extent):
                return _END_OF[solved[0]], solved[1]
        return None

    def _narrow(self) -> None:
        """Propagates bounds, as from `k <= n` and `n <= 100` to `k <= 100`."""
        for inequality in self._inequalities * _ROUNDS:
            for quantity in references_in(inequality):
                if quantity in self._own and (solved := self._solved(quantity, inequality)):
                    end, bound = solved
                    number = self.extent_of(bound)[end]
                    # That another length is at least 0 does not say that this one may be.
                    if number or end == HIGH or not any(map(self._has_no_least_length, references_in(bound))):
                        self._set(quantity, end, number)

    def _close_open_ends(self, implied: Sequence[Comparison]) -> None:
        """These hold only of the ends, so they must not narrow what has a stated one."""
        for inequality in (inequality for fact in implied for inequality in self._as_inequalities(fact)):
            for quantity, end, bound in (
                (inequality.less, HIGH, inequality.more),
                (inequality.more, LOW, inequality.less),
            ):
                if (
                    isinstance(quantity, Reference)
                    and quantity in self._own
                    and math.isinf(self.extents[quantity][end])
                ):
                    self._set(quantity, end, self.extent_of(bound)[end])

    def _has_no_least_length(self, quantity: Reference) -> bool:
        return quantity.is_length and math.isinf(self.extents[quantity][LOW])

    def _set(self, quantity: Reference, end: int, number: float) -> None:
        """Narrows one end, but never past an example, as an inference from the items of an empty list would."""
        low, high = self.extents[quantity]
        seen = self._scope.values_at(quantity)
        if math.isfinite(number) and self._scope.shape_at(quantity).kind == "int":
            number = math.floor(number) if end == HIGH else math.ceil(number)
        if end == HIGH:
            self.extents[quantity] = low, min(high, max(number, low, *seen))
        elif number >= 0 or not quantity.is_length:
            self.extents[quantity] = max(low, min(number, high, *seen)), high

    def _placement_order(self, fact: Comparison) -> tuple[bool, bool]:
        """Sorts first the facts that leave no choice of which parameter is generated before which."""
        return not any(self._depth(general(place)) > 1 for place in references_in(fact)), fact.sign != "=="

    def _depth(self, quantity: Reference) -> int:
        """Returns 0 for a parameter or its length, 1 for its width, and 2 for what is inside it."""
        is_a_width = quantity == width_of(quantity.name) and quantity.name in self._arrangement.grids
        return 1 if is_a_width else 2 * bool(quantity.steps)

    def _place(self, fact: Comparison) -> bool:
        if not (inequalities := self._as_inequalities(fact)):
            return False
        places = list(dict.fromkeys(references_in(inequalities[0])))
        if len({step for place in references_in(fact) for step in place.steps[:1] if isinstance(step, Each)}) > 1:
            return False  # It relates different items.
        for owner in sorted(places, key=lambda place: self._priority_as_owner(place, fact), reverse=True):
            others = [place for place in places if place != owner]
            solved = [self._solved(owner, inequality) for inequality in inequalities]
            if owner in self._own and all(solved) and all(self._may_name(owner, other) for other in others):
                self._needs[owner.name] |= {other.name for other in others} - {owner.name}
                for end, bound in filter(None, solved) if others else ():
                    self.formulas[owner, end].append(bound)
                return True
        return not places

    def _priority_as_owner(self, quantity: Reference, fact: Comparison) -> tuple[int, ...]:
        """Ranks a quantity as the one to be bounded.

        A length follows the count that it equals, and the lesser the greater.
        """
        left, right = facts.rewritten((fact.left, fact.right), general)
        position = list(self.extents).index(quantity)
        if fact.sign == "==":
            return quantity in (left, right), quantity.is_length, position
        return quantity in references_in(left), quantity in (left, right), position

    def _may_name(self, owner: Reference, other: Reference) -> bool:
        if other.name != owner.name:
            return self._depth(other) < 2 and not self._depends(other.name, owner.name)
        if self._depth(other) < 2:
            return self._depth(other) < self._depth(owner)
        columns = self._arrangement.columns_of(other.container)
        return owner in columns and other in columns[: columns.index(owner)]

    def _depends(self, name: str, other: str) -> bool:
        return any(needed == other or self._depends(needed, other) for needed in self._needs[name])

    def _pass_on_to_earlier_columns(self) -> None:
        """With `l <= r` and `r < n`, l must leave room for r."""
        for later in filter(self._arrangement.is_a_column, reversed(self._own)):
            pairs = [(low, high) for low in self.formulas[later, LOW] for high in self.formulas[later, HIGH]]
            for inequality in (_Inequality(low, high) for low, high in pairs if low != high):
                if any(map(self._arrangement.is_a_column, references_in(inequality))):
                    self._place(Comparison(inequality.less, "<=", inequality.more))

    def _guess(self) -> None:
        """Takes from the examples each end that the statement leaves open."""
        for is_last_resort in (False, True):
            for quantity in self._own:
                for end in (LOW, HIGH):
                    if math.isinf(self.extents[quantity][end]) and (is_last_resort or not self.formulas[quantity, end]):
                        self._guess_end(quantity, end)
                        self._narrow()

    def _guess_end(self, quantity: Reference, end: int) -> None:
        seen = self._scope.values_at(quantity) or [1]
        is_a_cell = quantity.is_length and bool(quantity.steps) and set(seen) == {1}
        has_a_high_end = math.isfinite(self.extents[quantity][HIGH])
        if quantity not in self.guessed and not is_a_cell and not (quantity.is_length and end == LOW):
            self.guessed.append(quantity)
        if end == HIGH:
            self.without_a_most.add(quantity)
            self._set(quantity, HIGH, max(seen))
        else:
            is_constant = len(seen) > 2 and len(set(seen)) == 1 and not has_a_high_end
            self._set(quantity, LOW, seen[0] if is_constant else min(1, *seen))


def _has_a_bare_index(*expressions: Expression) -> bool:
    """Tells whether an index is itself an operand, as in `parent[i] < i`."""
    return any(
        isinstance(part, Each) or (isinstance(part, Operation) and _has_a_bare_index(*part.operands))
        for part in expressions
    )
