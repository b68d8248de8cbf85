"""Restates a fact about exactly the places that it means, since statements are loose about depth and type."""

from dataclasses import replace
from functools import partial
from typing import Any

from judge.bounds import alphabets
from judge.statements.constraints import arithmetic, facts
from judge.statements.constraints.facts import Comparison, Distinct, Each, Fact, MadeOf, NotUnderstood, OneOf, Reference
from judge.statements.to_bounds.arrangement import Arrangement
from judge.statements.to_bounds.scope import general, width_of

_IS_SORTED_BY = "all(one[{1}] <= other[{1}] for one, other in zip({0}, {0}[1:]))"
_LONGEST_TEXT = 10**6  # A greater bound on a string is on the number that it spells.


class Fitting:
    def __init__(self, arrangement: Arrangement) -> None:
        self._arrangement = arrangement
        self._scope = arrangement.scope

    def fitted(self, fact: Fact) -> list[Fact]:
        """Returns the exact facts, or none where the types say as much already. Raises NotUnderstood."""
        shapes = [self._scope.parameters[place.name] for place in facts.references_in(fact)]
        if any(shape.within for shape in shapes) and all(shape.node for shape in shapes):
            return []
        return [one for fitted in self._by_kind(fact) for one in self._for_each_column(fitted)]

    def _by_kind(self, fact: Fact) -> list[Fact]:
        if isinstance(fact, Comparison):
            return self._comparison(fact)
        if isinstance(fact, facts.Holds):
            return [fact]
        if isinstance(fact, Distinct) and isinstance(fact.subject, facts.Operation):
            return self._distinct_rows(fact.subject)
        if not isinstance(subject := getattr(fact, "subject", None), Reference):
            raise NotUnderstood
        match fact:
            case MadeOf() | OneOf():
                return self._options(fact)
            case Distinct():
                return [Distinct(self._what_differs(subject))]
            case facts.Sorted(Reference(name, (Each(), int(column)))) if not self._is_a_sequence(subject):
                return [facts.Holds(_IS_SORTED_BY, (Reference(name), column))]
            case facts.Sorted():
                return [facts.Sorted(subject if self._is_a_sequence(subject) else self._container_of(subject))]
            case facts.Permutation():
                return self._permutation(subject)
            case facts.GraphIs():
                return self._graph(fact)
            case facts.Columns() if general(self._scope.innermost(subject).container) in self._arrangement.tuples:
                return []
        raise NotUnderstood

    def _for_each_column(self, fact: Fact) -> list[Fact]:
        """What is said of every item of a tuple is said of each column."""
        if not isinstance(fact, Comparison | MadeOf | OneOf):
            return [fact]
        for place in facts.free_references_in(fact):
            is_any_item = bool(place.steps) and isinstance(place.steps[-1], Each)
            if is_any_item and (columns := self._arrangement.columns_of(place.container)):
                return [facts.rewritten(fact, partial(_swapped, place, column)) for column in columns]
        return [fact]

    def _comparison(self, fact: Comparison) -> list[Fact]:
        sides = (fact.left, fact.right)
        if fact.sign == "!=" and isinstance(fact.left, Reference) and _are_any_two_items(fact.left, fact.right):
            return [Distinct(fact.left)]
        if all(map(self._is_no_number, sides)):
            return self._of_whole_values(fact)
        numbers = [side for side in sides if arithmetic.is_number(side)]
        may_be_a_length = fact.sign != "!=" and all(0 <= number <= _LONGEST_TEXT for number in numbers)
        left, right = (self._number(side, may_be_a_length) for side in sides)
        return [] if left == right and fact.sign in ("==", "<=") else [Comparison(left, fact.sign, right)]

    def _of_whole_values(self, fact: Comparison) -> list[Fact]:
        left, right = fact.left, fact.right
        if fact.sign == "==" and isinstance(left, Reference) and isinstance(right, str):
            return self._options(OneOf(left, (right,)))
        return [fact]

    def _is_no_number(self, side: facts.Expression) -> bool:
        if isinstance(side, Reference):
            return self._scope.shape_at(side).is_sized
        return isinstance(side, str)

    def _number(self, expression: Any, may_be_a_length: bool = False) -> Any:
        if isinstance(expression, facts.Operation):
            if expression.sign == "count":
                return expression
            if expression.is_over_a_list and isinstance(whole := expression.operands[0], Reference):
                expression = replace(expression, operands=(self._scope.innermost(whole),))
            return replace(expression, operands=tuple(map(self._number, expression.operands)))
        if isinstance(expression, str):
            raise NotUnderstood
        if not isinstance(expression, Reference):
            return expression
        place = self._scope.innermost(expression) if expression.steps else expression
        if self._scope.shape_at(place).is_sized:
            is_digits = all(str(value).isdigit() for value in self._scope.values_at(place))
            if not may_be_a_length or is_digits or self._scope.is_a_letter(place):
                raise NotUnderstood
            place = place.length
        elif self._scope.shape_at(place).kind not in ("int", "float"):
            raise NotUnderstood
        return self._measured(place) if place.is_length else place

    def _measured(self, length: Reference) -> facts.Expression:
        whole = replace(length, is_length=False)
        if len(whole.steps) == 1 and (columns := self._arrangement.columns_of(Reference(whole.name).items)):
            return len(columns)
        if columns := self._arrangement.columns_of(whole):
            return len(columns)
        return width_of(whole.name) if len(whole.steps) == 1 and whole.name in self._arrangement.grids else length

    def _options(self, fact: MadeOf | OneOf) -> list[Fact]:
        place = self._scope.innermost(fact.subject)
        kind = self._scope.shape_at(place).kind
        if kind != "str" and isinstance(fact, MadeOf) and fact.is_only_of_text:
            return []
        if kind == "bool" and set(fact.options) <= {False, True, "0", "1"}:
            return []
        if kind == "int":
            return self._whole_numbers(place, fact.options)
        if kind != "str":
            raise NotUnderstood
        texts = tuple(dict.fromkeys(map(str, fact.options)))
        if self._scope.is_a_letter(place):
            if not isinstance(place.steps[-1], Each):
                return [OneOf(place, texts)]
            return [MadeOf(place.container, tuple(dict.fromkeys("".join(texts))))]
        values = self._scope.values_at(place)
        if all(len(text) == 1 for text in texts):
            is_one_letter = self._scope.only_length(place) == 1 and (isinstance(fact, OneOf) or len(place.steps) > 1)
            if is_one_letter:
                return [MadeOf(place, texts), Comparison(self._measured(place.length), "==", 1)]
            return [MadeOf(place, texts)]
        if isinstance(fact, MadeOf) and not set(values) <= set(texts):  # As in "parentheses '()[]'".
            if any(len(text) > 1 and text.isalnum() for text in texts):
                raise NotUnderstood
            return [MadeOf(place, tuple(dict.fromkeys("".join(texts))))]
        return [OneOf(place, texts)]

    def _whole_numbers(self, place: Reference, options: tuple[Any, ...]) -> list[Fact]:
        try:
            numbers = sorted(set(map(int, options)))
        except ValueError:
            raise NotUnderstood from None
        subject = self._number(place)
        ends: list[Fact] = [Comparison(numbers[0], "<=", subject), Comparison(subject, "<=", numbers[-1])]
        return ends if len(numbers) == numbers[-1] - numbers[0] + 1 else [*ends, OneOf(place, tuple(numbers))]

    def _what_differs(self, subject: Reference) -> Reference:
        """Returns what must be distinct: a grid's cells, unless the examples repeat one, or else whole tuples."""
        place = subject if subject.steps else subject.items
        shape = self._scope.shape_at(place)
        if shape.kind == "list" and place.name in self._arrangement.grids and len(place.steps) == 1:
            cells = [[str(cell) for row in grid for cell in row] for grid in self._scope.values_at(place.container)]
            if all(len(set(own)) == len(own) for own in cells):
                return place.items
        if not any(isinstance(step, Each) for step in place.steps):
            raise NotUnderstood
        return place

    def _distinct_rows(self, row: facts.Operation) -> list[Fact]:
        first = row.operands[0]
        lists = [cell.container for cell in row.operands if isinstance(cell, Reference) and _is_any_item(cell)]
        if row.sign == "row" and len(lists) == len(row.operands):  # As in "[xs[i], ys[i]] are unique".
            gaps = ", ".join(f"{{{position}}}" for position in range(len(lists)))
            return [facts.Holds(f"len(set(zip({gaps}))) == len({{0}})", tuple(lists))]
        if row.sign != "row" or not isinstance(first, Reference) or len(first.steps) != 2:
            raise NotUnderstood
        columns = self._arrangement.columns_of(first.container)
        if list(row.operands) == columns:
            return [Distinct(first.container)]
        if list(row.operands) != columns[: len(row.operands)]:
            raise NotUnderstood
        template = f"len({{{{tuple(row[:{len(row.operands)}]) for row in {{0}}}}}}) == len({{0}})"
        return [facts.Holds(template, (Reference(first.name),))]

    def _permutation(self, whole: Reference) -> list[Fact]:
        if self._scope.shape_at(whole).kind == "str":
            texts = {"".join(sorted(text)) for text in self._scope.values_at(whole)}
            if len(texts) == 1 and (letters := texts.pop()) in alphabets.RANGES.values():
                length = Comparison(whole.length, "==", len(letters))
                return [Distinct(whole.items), MadeOf(whole, tuple(letters)), length]
        if str(self._scope.shape_at(whole)) != "list[int]":
            raise NotUnderstood
        first = min(self._scope.values_at(whole.items), default=1)
        last = arithmetic.operation("+", self._measured(whole.length), first - 1)
        return [Distinct(whole.items), Comparison(first, "<=", whole.items), Comparison(whole.items, "<=", last)]

    def _graph(self, fact: facts.GraphIs) -> list[Fact]:
        edges = Reference(fact.subject.name)
        columns = self._arrangement.columns_of(edges.items) if self._scope.has_rows(edges.name) else []
        if len(columns) < 2 or self._scope.shape_at(columns[0]).kind != "int":
            raise NotUnderstood
        if fact.quality == "loopless":
            return [Comparison(columns[0], "!=", columns[1])]
        return [replace(fact, subject=edges)]

    def _is_a_sequence(self, place: Reference) -> bool:
        return self._scope.shape_at(place).is_sized and not self._scope.is_a_letter(place)

    def _container_of(self, place: Reference) -> Reference:
        if place.is_length or not place.steps or not isinstance(place.steps[-1], Each):
            raise NotUnderstood
        return place.container


def _is_any_item(place: Reference) -> bool:
    return general(place) == Reference(place.name).items


def _are_any_two_items(one: Reference, other: facts.Expression) -> bool:
    return isinstance(other, Reference) and one != other and general(one) == general(other)


def _swapped(old: Reference, column: Reference, place: Reference) -> Reference:
    return replace(column, is_length=old.is_length) if place == old else place
