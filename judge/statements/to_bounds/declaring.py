"""Writes one scope's bounds as problem.yaml declares them."""

import keyword
import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from judge.bounds import alphabets
from judge.statements.constraints import facts
from judge.statements.constraints.arithmetic import Extent
from judge.statements.constraints.facts import Comparison, Distinct, Each, Fact, MadeOf, OneOf, Reference, Sorted
from judge.statements.to_bounds import python_text
from judge.statements.to_bounds.arrangement import Arrangement
from judge.statements.to_bounds.ranges import HIGH, LOW, Ranges
from judge.statements.to_bounds.scope import general, width_of
from judge.yaml_io import yaml_text

Fields = dict[str, Any]  # of text as it is written, or more fields
FactKind = TypeVar("FactKind", bound=Distinct | Sorted | MadeOf | OneOf)

MOST_SYMBOLS_OF_A_KIND = 4  # With more, the examples stand for all small letters, all capitals or all digits.
_OF_THE_INNERMOST = ("range", "alphabet", "form", "choices")
_STRICTEST_FIRST = ("tree", "dag", "connected")


class Declarations:
    def __init__(
        self,
        arrangement: Arrangement,
        stated: Sequence[Fact],
        outer: Mapping[Reference, Extent],
        is_directed: bool,
        forms: Mapping[Reference, tuple[str, ...]],
    ) -> None:
        self._forms = forms
        self._arrangement = arrangement
        self._scope = arrangement.scope
        self._stated = stated
        self._is_directed = is_directed
        self._ranges = Ranges(arrangement, stated, outer)
        self._declared: set[Fact] = {fact for fact in stated if isinstance(fact, Comparison)}
        self._declared.difference_update(self._ranges.unplaced)
        self.extents = self._ranges.extents
        self.guesses: list[str] = []
        self.guessed = [  # Choices leave no length to guess.
            quantity
            for quantity in self._ranges.guessed
            if not (quantity.is_length and self._about(OneOf, Reference(quantity.name, quantity.steps)))
        ]
        self.without_a_most = self._ranges.without_a_most
        self.guessed_letters: list[Reference] = []
        self.strings: list[Reference] = []
        self.grids = arrangement.grids
        self.texts = {name: yaml_text.mapping(self._parameter(name)) for name in self._scope.own}
        self.left_over = [fact for fact in dict.fromkeys(stated) if fact not in self._declared]

    def _parameter(self, name: str) -> Fields:
        shape = self._scope.own[name]
        fields = {"type": yaml_text.value(str(shape))}
        if shape.within:
            return fields | {"within": shape.within}
        return fields | self._as_a_graph(Reference(name), self._fields(Reference(name)))

    def _fields(self, place: Reference) -> Fields:
        shape = self._scope.shape_at(place)
        fields: Fields = {}
        choices = self._options(OneOf, place)
        if choices:
            fields["choices"] = yaml_text.value(choices)
        if shape.kind in ("int", "float"):
            return {"range": self._interval(place)} | fields
        if choices or not shape.is_sized:
            return fields
        if place in self._forms:
            return self._with_a_form(place)
        if place not in self._arrangement.tuples and self._arrangement.length_of(place) == place.length:
            fields["length"] = self._interval(place.length)
        has_formed_rows = place.items in self._forms and width_of(place.name) in self.guessed
        if not place.steps and place.name in self._arrangement.grids and not has_formed_rows:
            fields["width"] = self._interval(width_of(place.name))
        if shape.kind == "str":
            self.strings.append(place)
            fields["alphabet"] = self._alphabet(place)
        elif shape.kind != "dict":
            fields |= self._inner_fields(place, may_lift_columns="width" not in fields)
        return fields | self._qualities(place)

    def _with_a_form(self, place: Reference) -> Fields:
        """The form takes the place of guesses, and what is stated holds beside it."""
        form = self._forms[place]
        fields = {"form": yaml_text.value(form if len(form) > 1 else form[0])}
        if self._arrangement.length_of(place) == place.length and place.length not in self.guessed:
            fields["length"] = self._interval(place.length)
        if self._about(MadeOf, place):
            fields["alphabet"] = self._alphabet(place)
        return fields

    def _inner_fields(self, whole: Reference, *, may_lift_columns: bool) -> Fields:
        if columns := self._arrangement.columns_of(whole):
            return {"columns": {self._term(column): _shortest(self._fields(column)) for column in columns}}
        inner = self._fields(whole.items)
        keys = (*_OF_THE_INNERMOST, "columns") if may_lift_columns else _OF_THE_INNERMOST
        lifted = {key: inner.pop(key) for key in keys if key in inner}
        return lifted | ({"items": inner} if inner else {})

    def _qualities(self, place: Reference) -> Fields:
        fields = {}
        is_a_row = len(place.steps) == 1 and self._scope.shape_at(place).kind == "list"
        if distinct := self._about(Distinct, place.items):
            fields["distinct"] = "true"
            # Cells that differ throughout a grid are more than this says.
            self._declared.update(fact for fact in distinct if fact.is_within_each_row or not is_a_row)
        if self._take(Sorted, place):
            fields["search" if self._scope.shape_at(place).kind == "tree" else "sorted"] = "true"
        return {"search": "true"} if "search" in fields else fields

    def _about(self, kind: type[FactKind], place: Reference) -> list[FactKind]:
        return [fact for fact in self._stated if isinstance(fact, kind) and general(fact.subject) == place]

    def _take(self, kind: type[FactKind], place: Reference) -> list[FactKind]:
        found = self._about(kind, place)
        self._declared.update(found)
        return found

    def _options(self, kind: type[MadeOf | OneOf], place: Reference) -> list[Any]:
        """Returns the options that every line allows."""
        found: list[MadeOf | OneOf] = self._take(kind, place)
        return [option for option in found[0].options if all(option in fact.options for fact in found)] if found else []

    def _alphabet(self, place: Reference) -> str:
        letters = set(self._options(MadeOf, place))
        is_guessed = not letters
        if is_guessed:
            letters = set("".join(self._scope.values_at(place)) or "a")
            letters.update(
                *(run for run in alphabets.RANGES.values() if len(letters.intersection(run)) > MOST_SYMBOLS_OF_A_KIND)
            )
        alphabet = yaml_text.value(alphabets.written(letters))
        if is_guessed:
            self.guessed_letters.append(place)
            self._guess(f"{_in_words(place)} has the letters {alphabet}")
        return alphabet

    def _interval(self, quantity: Reference) -> str:
        low, high = self._end(quantity, LOW), self._end(quantity, HIGH)
        if quantity in self._ranges.guessed:
            self._guess(self._range_in_words(quantity))
        return low if low == high else f"[{low}, {high}]"

    def _range_in_words(self, quantity: Reference) -> str:
        low, high = self._end(quantity, LOW), self._end(quantity, HIGH)
        return f"{_in_words(quantity)} is {low if low == high else f'from {low} to {high}'}"

    def guess_for_want_of_a_limit(self, place: Reference, ending: str) -> None:
        """Records that the range or the letters declared for a place are a guess of this kind."""
        if place in self.extents:
            guess = self._range_in_words(place)
        else:
            guess = f"{_in_words(place)} has the letters {self._alphabet(place)}"
        self.guesses = [*(other for other in self.guesses if other != guess), guess + ending]

    def guess_form(self, place: Reference, ending: str) -> None:
        self._guess(f"{_in_words(place)} has the form {' or '.join(self._forms[place])}{ending}")

    def _guess(self, guess: str) -> None:
        self.guesses.append(f"{guess} in {self._scope.method}" if self._scope.method else guess)

    def _end(self, quantity: Reference, end: int) -> str:
        """Writes one end of an interval, and leaves the number out where a formula implies it."""
        number, formulas = self.extents[quantity][end], self._ranges.formulas[quantity, end]
        formulas = [bound for bound in formulas if not self._equals_one_of(bound, formulas)] or formulas
        sign = 1 if end == HIGH else -1
        is_implied = any(sign * self._ranges.extent_of(bound)[end] <= sign * number for bound in formulas)
        texts = list(dict.fromkeys(map(self._formula, formulas if is_implied else [number, *formulas])))
        return texts[0] if len(texts) == 1 else f"{'min' if end == HIGH else 'max'}({', '.join(texts)})"

    def _equals_one_of(self, bound: facts.Expression, others: Sequence[facts.Expression]) -> bool:
        """Tells whether a bound is declared equal to another, as with `len(a) == len(b) == n`."""
        if not isinstance(bound, Reference):
            return False
        lows, highs = (self._ranges.formulas.get((bound, end), ()) for end in (LOW, HIGH))
        return any(other in lows and other in highs for other in others)

    def _formula(self, expression: facts.Expression) -> str:
        if isinstance(expression, facts.Operation):
            return python_text.arithmetic_text(expression, list(map(self._formula, expression.operands)), {})
        return self._term(expression) if isinstance(expression, Reference) else str(expression)

    def _term(self, quantity: Reference) -> str:
        if quantity.is_length:
            return f"{'width' if quantity.steps else 'len'}({quantity.name})"
        if not quantity.steps:
            return quantity.name
        position = self._arrangement.columns_of(quantity.container).index(quantity)
        names = [re.sub(r"_[a-z]$", "", name) for name in self._arrangement.tuples[quantity.container]]
        name = names[position]
        is_taken = name in self._scope.parameters or names.count(name) > 1 or keyword.iskeyword(name)
        return f"column{position + 1}" if is_taken or not name.isidentifier() else name

    def _as_a_graph(self, edges: Reference, fields: Fields) -> Fields:
        stated = [fact for fact in self._stated if isinstance(fact, facts.GraphIs) and fact.subject == edges]
        if not stated or len(columns := self._arrangement.columns_of(edges.items)) > 3:
            return fields
        start, end, *weight = fields["columns"].values()
        if start != end or not all(isinstance(column, str) for column in (start, *weight)):
            return fields
        qualities = {fact.quality for fact in stated}
        kind = next(filter(qualities.__contains__, _STRICTEST_FIRST), "directed" if self._is_directed else "undirected")
        if kind == "dag" and "connected" in qualities:
            return fields
        self._declared.update(stated)
        for fact in self._stated:
            if isinstance(fact, Comparison) and fact.sign == "!=" and _are_of(fact, columns[:2]):
                self._declared.add(fact)
        graph = {"graph": kind, "nodes": start} | ({"weights": weight[0]} if weight else {})
        return graph | {key: fields[key] for key in ("length", "sorted") if key in fields}


def _are_of(fact: Comparison, places: list[Reference]) -> bool:
    return all(isinstance(side, Reference) and general(side) in places for side in (fact.left, fact.right))


def _shortest(column: Fields) -> Fields | str:
    is_only_a_range = list(column) == ["range"] and column["range"].startswith("[")
    return str(column["range"]) if is_only_a_range else column


def _in_words(place: Reference) -> str:
    if place == width_of(place.name):
        return f"the width of {place.name}"
    indexes = [f"[{'ijk'[min(at, 2)] if isinstance(step, Each) else step}]" for at, step in enumerate(place.steps)]
    return f"{'the length of ' * place.is_length}{place.name}{''.join(indexes)}"
