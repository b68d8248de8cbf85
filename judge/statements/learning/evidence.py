"""Holds what a function's examples show: their places, the values there, and the rules kept so far."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from judge.bounds import forms, graphs
from judge.bounds.rules import Place, Rule
from judge.model.signature import Shape
from judge.statements.learning import wording
from judge.statements.learning.wording import Sentence

Names = Sequence[str]

_GRAPHS_THAT_KEEP = {
    "distinct": graphs.KINDS,
    "differ": graphs.KINDS,
    "distinct-pairs": ("tree", "connected", "undirected", "dag"),
    "connected": graphs.CONNECTED,
    "acyclic": ("tree", "dag"),
}
_FIRST_COLUMN = r"(?i)첫 ?번째 (컬럼|열|원소|값)|first column"


class Evidence:
    def __init__(self, parameters: Mapping[str, Shape], examples: Sequence[dict[str, Any]]) -> None:
        self.parameters = parameters
        self.examples = examples
        self.rules: list[Rule] = []

    def keep(self, proposed: Iterable[Rule]) -> bool:
        kept = list(filter(self.holds, proposed))
        self.rules += [rule for rule in dict.fromkeys(kept) if rule not in self.rules and not self._is_declared(rule)]
        return bool(kept)

    def holds(self, rule: Rule) -> bool:
        return all(map(rule.holds, self.examples))

    def first_that_holds(self, *rules: Rule) -> list[Rule]:
        return list(filter(self.holds, rules))[:1]

    def _is_declared(self, rule: Rule) -> bool:
        place = rule.places[0]
        whole = self.parameters[place.name]
        if rule.name == "words":
            return bool(self.shape(place).form)
        if whole.graph and whole.graph.kind in _GRAPHS_THAT_KEEP.get(rule.name, ()):
            return len(rule.operands) > 1 or place.steps == (None,)
        if len(rule.operands) > 1 or place.field is not None or set(place.steps) != {None}:
            return False
        container = self.shape(place._replace(steps=place.steps[:-1]))
        return (rule.name == "distinct" and whole.distinct) or (rule.name == "ascending" and container.sorted)

    def shape(self, place: Place) -> Shape:
        shape = self.parameters[place.name]
        for step in place.steps:
            shape = shape.parts[step or 0 if shape.columns else 0] if shape.item else shape
        return shape

    def seen(self, place: Place) -> list[Any]:
        try:
            return [value for example in self.examples for value in place.values(example)]
        except (LookupError, TypeError):
            return []

    def is_of(self, place: Place, kind: type) -> bool:
        return set(map(type, self.seen(place))) == {kind}

    def has(self, place: Place, part: str) -> bool:
        return any(part in text for text in self.seen(place))

    def is_a_time(self, place: Place) -> bool:
        return self.is_of(place, str) and all(re.fullmatch(forms.CLOCK, text) for text in self.seen(place))

    def numbers(self, names: Names) -> list[Place]:
        return [Place(name) for name in names if self.parameters[name].kind == "int"]

    def items(self, names: Names) -> list[Place]:
        """Returns the items of each list or string of which some example has several."""
        sized = [name for name in names if self.parameters[name].kind in ("list", "str")]
        return [Place(name, (None,)) for name in sized if any(len(example[name]) > 1 for example in self.examples)]

    def integers(self, names: Names) -> list[Place]:
        return [items for items in self.items(names) if self.is_of(items, int)]

    def columns(self, name: str) -> list[Place]:
        """Returns the columns of a list of tuples, or the fields of a list of records."""
        item = self.parameters[name].item
        if item and item.columns:
            return [Place(name, (None, at)) for at in range(len(item.columns))]
        items = Place(name, (None,))
        counts = [len(forms.split(text)) // 2 for text in self.seen(items)] if item and item.form else []
        is_a_record = min(counts, default=0) > 1 and not any(
            re.fullmatch(forms.DATE, text) for text in self.seen(items)
        )
        return [items._replace(field=at) for at in range(min(counts))] if is_a_record else []

    def rows(self, names: Names) -> Iterator[list[Place]]:
        """Yields the columns of each list of rows, and the items of each list that is one short row."""
        for name in names:
            shape = self.parameters[name]
            if columns := self.columns(name):
                yield columns
            elif shape.kind == "list" and (shape.columns or shape.length in ((2, 2), (4, 4))):
                yield [Place(name, (at,)) for at in range(len(self.examples[0][name]))]

    def strings(self, names: Names) -> Iterator[Place]:
        for name in names:
            places = [Place(name), Place(name, (None,)), *self.columns(name), Place(name, (None, None))]
            strings = [place for place in places if place.field is None and self.is_of(place, str)]
            is_a_table = bool(strings) and len(strings[0].steps) == 2 and strings[0].steps[1] is not None
            yield from [place for place in strings if place.steps[1] is not None] if is_a_table else strings[:1]

    def letters_of(self, name: str) -> Place | None:
        cells = Place(name, (None, None))
        return cells if self.parameters[name].kind == "list" and self.is_of(cells, str) else None

    def edges(self, names: Names) -> Iterator[tuple[Place, Place]]:
        """Yields the first two columns, where they are of the same things."""
        for name in names:
            if len(columns := self.columns(name)) > 1:
                start, end = columns[:2]
                is_alike = start.field is None and (self.shape(start) == self.shape(end) or self.follows(end, start))
                if is_alike or (self.is_of(start, str) and set(self.seen(start)) & set(self.seen(end))):
                    yield start, end

    def follows(self, later: Place, first: Place) -> bool:
        """Tells whether one column starts where the first is, and ends at the same count: 1 <= u < v <= n."""
        columns = self.parameters[first.name].parts[0].columns
        counts = self.shape(first).terms
        return bool(counts) and self.shape(later).terms == counts | {columns[0][0]}

    def named_columns(self, sentence: Sentence, name: str) -> list[Place]:
        item = self.parameters[name].item
        found = [Place(name, (None, 0))] if item and item.item and sentence.has(_FIRST_COLUMN) else []
        for at, (column, _) in enumerate(item.columns if item else ()):
            if wording.has_word(sentence.text, column) or f"{name}[i][{at}]" in sentence.text:
                found.append(Place(name, (None, at)))
        return found
