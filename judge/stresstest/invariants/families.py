"""Lists, for each kind of demand, every property of some parameters that it could mean."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise, permutations, product
from typing import Any, NamedTuple

from judge.statements.learning import cues, wording
from judge.statements.learning.demands import Kind
from judge.stresstest.invariants import of_structures, views
from judge.stresstest.invariants.invariant import Invariant, Named
from judge.stresstest.invariants.views import Number, Parameter, View

_MOST_LISTED = 8
_CLASSES = {"a digit": r"\d", "a letter": r"[A-Za-z]", "a sign": r"[^\w\s]"}


class _Values(NamedTuple):
    text: str
    of: Callable[[Named], Sequence[Any]]


class Families:
    """Whichever property a line means holds in the examples. So an input that has all which do, keeps the line."""

    def __init__(self, parameters: Sequence[Parameter], numbers: Sequence[Number], examples: Sequence[Named]) -> None:
        self._parameters = parameters
        self._numbers = numbers
        self._examples = examples
        self._views = [view for one in parameters for view in views.views_of(one, examples) if not view.is_derived]
        self._wholes = [
            _Values(key, lambda named, key=key: [named[key]])  # type: ignore[misc]
            for key, shape, _ in parameters
            if shape.kind in ("int", "str")
        ]
        self._lists = [_Values(view.text, view.values) for view in self._views if view.is_single and not view.is_text]
        self._texts = [one for one in (*self._wholes, *self._lists) if set(map(type, self._seen(one))) == {str}]

    def of(self, kind: Kind) -> Iterator[Invariant]:
        family: Callable[[], Iterator[Invariant]] = getattr(self, f"_{kind.name.lower()}")
        return family()

    def within(self, low: int, high: int) -> Iterator[Invariant]:
        for one in self._quantities():
            yield _about(f"{one.text} is from {low} to {high}", lambda v: all(low <= n <= high for n in v), one)

    def in_all_at_most(self, most: int) -> Iterator[Invariant]:
        for key, _, names in self._parameters:
            whole = _Values(key, operator.itemgetter(key))
            yield _about(f"{key} adds up to at most {most}", lambda v: _weight(v) <= most, whole)._replace(names=names)

    def _seen(self, values: _Values) -> list[Any]:
        return [value for example in self._examples for value in values.of(example)]

    def _quantities(self) -> Iterator[_Values]:
        for view in self._views:
            yield _Values(f"the length of {view.text}", partial(_mapped, len, view.sequences))
            if view.kind_in(self._examples) is int:
                yield _Values(f"each value of {view.text}", partial(_joined, list, view.sequences))
        yield from (one for one in self._wholes if one not in self._texts)
        for one in self._texts:
            yield _Values(f"the length of each string of {one.text}", partial(_mapped, len, one.of))
            if any(map(_numbers_in, self._seen(one))):
                yield _Values(f"each number in {one.text}", partial(_joined, _numbers_in, one.of))

    def _of_each_view(self, text: str, check: Callable[[Sequence[Any]], bool]) -> Iterator[Invariant]:
        for view in self._views:
            each = _Values(view.text, view.sequences)
            yield _about(f"{view.text} {text}", lambda sequences: all(map(check, sequences)), each)

    def _columns(self) -> Iterator[list[View]]:
        """Yields the columns of each list of rows, and the arguments of the calls of each method."""
        for parameter in self._parameters:
            yield views.columns_of(parameter, self._examples)
        methods = {view: view.text.partition(" over the calls of ")[2] for view in self._views if view.is_single}
        for method in dict.fromkeys(filter(None, methods.values())):
            yield [view for view, own in methods.items() if own == method]

    def _column_pairs(self) -> Iterator[tuple[_Values, _Values]]:
        for columns in self._columns():
            yield from combinations([_Values(view.text, view.values) for view in columns], 2)

    def _unequal(self) -> Iterator[Invariant]:
        for one, other in (*combinations(self._wholes, 2), *self._column_pairs()):
            if set(map(type, self._seen(one))) == set(map(type, self._seen(other))) or not self._seen(one):
                text = f"{one.text} differs from {other.text}"
                yield _about(text, lambda a, b: all(map(operator.ne, a, b)), one, other)

    def _distinct(self) -> Iterator[Invariant]:
        yield from self._of_each_view("has no value twice", _is_distinct)
        yield from self._unequal()
        for one, other in self._column_pairs():
            text = f"{one.text} and {other.text} have no pair twice"
            yield _about(text, lambda a, b: _is_distinct(list(zip(a, b, strict=True))), one, other)
            text += ", in either order"
            yield _about(text, lambda a, b: _is_distinct(list(map(frozenset, zip(a, b, strict=True)))), one, other)

    def _sorted(self) -> Iterator[Invariant]:
        orders = {"ascending": operator.le, "descending": operator.ge}
        orders |= {"strictly ascending": operator.lt, "strictly descending": operator.gt}
        for order, compare in orders.items():
            yield from self._of_each_view(f"is in {order} order", partial(_is_in_order, compare))

    def _next_row(self) -> Iterator[Invariant]:
        for columns in self._columns():
            for one, other in product([_Values(view.text, view.values) for view in columns], repeat=2):
                text = f"each of {one.text} is below the next of {other.text}"
                yield _about(text, lambda a, b: all(map(operator.lt, a, b[1:])), one, other)

    def _first(self) -> Iterator[Invariant]:
        for one in self._lists:
            for first in self._seen(one)[:1]:
                yield _about(f"{one.text} starts with {first!r}", partial(_starts_with, first), one)

    def _same_length(self) -> Iterator[Invariant]:
        rows = [_Values(view.text, view.sequences) for view in self._views]
        for one, other in product(rows, repeat=2):
            text = f"{one.text} is as long as {other.text}"
            if one != other or len(self._seen(one)) > len(self._examples):
                yield _about(text, lambda a, b: len({*map(len, a), *map(len, b)}) < 2, one, other)

    def _square(self) -> Iterator[Invariant]:
        for key, shape, _ in self._parameters:
            if shape.item and shape.item.is_sized:
                grid = _Values(key, operator.itemgetter(key))
                yield _about(f"{key} is square", lambda rows: set(map(len, rows)) == {len(rows)}, grid)

    def _connected(self) -> Iterator[Invariant]:
        return of_structures.connectedness(self._parameters, self._numbers, self._examples)

    def _tree(self) -> Iterator[Invariant]:
        if connected := list(self._connected()):
            proposed = of_structures.proposed(self._parameters, self._numbers, self._examples)
            yield from (*connected, *(one for one in proposed if one.hint == cues.TREE))

    def _among(self) -> Iterator[Invariant]:
        for one, other in permutations([*self._wholes, *self._lists], 2):
            if one.text.split()[0] != other.text.split()[0] and other not in self._wholes:
                yield _about(f"{one.text} has only values of {other.text}", lambda a, b: set(a) <= set(b), one, other)

    def _present(self) -> Iterator[Invariant]:
        for one, (name, pattern) in product(self._texts, _CLASSES.items()):
            yield _about(f"each string of {one.text} has {name}", partial(_all_have, pattern), one)

    def _substring(self) -> Iterator[Invariant]:
        for one, other in permutations([one for one in self._texts if one in self._wholes], 2):
            yield _about(f"{one.text} is a substring of {other.text}", lambda a, b: a[0] in b[0], one, other)

    def _several(self) -> Iterator[Invariant]:
        return self._of_each_view("has several values", lambda values: len(set(values)) > 1)

    def _no_leading_zero(self) -> Iterator[Invariant]:
        for one in self._texts:
            yield _about(f"{one.text} has no leading zero", partial(_all_have, r"^(?!.*(?<!\d)0\d)"), one)

    def _listed(self) -> Iterator[Invariant]:
        for one in (*self._texts, *self._lists):
            if len(seen := set(self._seen(one))) <= _MOST_LISTED and tuple not in map(type, seen):
                yield _about(f"{one.text} has only the examples' values", seen.issuperset, one)

    def of_letters(self, text: str) -> Iterator[Invariant]:
        for one in self._texts:
            seen = set("".join(self._seen(one)))
            letters = wording.letters_around(seen, [wording.Sentence(text, text, (), ())]) or seen
            joined = _Values(one.text, partial(_joined, list, one.of))
            yield _about(f"{one.text} has only the letters that are named", letters.issuperset, joined)

    def _at_most(self) -> Iterator[Invariant]:
        for one, limit in product(self._quantities(), self._numbers):
            most = _Values(limit.text, lambda named, limit=limit: [limit.value(named)])  # type: ignore[misc]
            if one.text != limit.text:
                yield _about(f"{one.text} is at most {most.text}", lambda a, b: max(a, default=0) <= b[0], one, most)


def _about(text: str, check: Callable[..., Any], *parts: _Values) -> Invariant:
    return Invariant(text, frozenset(), lambda named: check(*(part.of(named) for part in parts)))


def _mapped(change: Callable[[Any], Any], values: Callable[[Named], Sequence[Any]], named: Named) -> list[Any]:
    return list(map(change, values(named)))


def _joined(parts: Callable[[Any], Any], values: Callable[[Named], Sequence[Any]], named: Named) -> list[Any]:
    return [part for value in values(named) for part in parts(value)]


def _numbers_in(text: str) -> list[int]:
    return list(map(int, re.findall(r"[0-9]{1,30}", text)))


def _starts_with(first: Any, values: Sequence[Any]) -> bool:
    return bool(values[0] == first)


def _is_distinct(values: Sequence[Any]) -> bool:
    return len(set(values)) == len(values)


def _is_in_order(compare: Callable[[Any, Any], bool], values: Sequence[Any]) -> bool:
    return all(compare(one, other) for one, other in pairwise(values))


def _all_have(pattern: str, texts: Sequence[str]) -> bool:
    return all(re.search(pattern, text) for text in texts)


def _weight(value: Any) -> float:
    """No sum of a value's numbers, and no count of its parts, is more than this."""
    if isinstance(value, list):
        return sum(map(_weight, value))
    return max(len(value) if isinstance(value, str) else abs(value or 0), 1)
