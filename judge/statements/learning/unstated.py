"""Widens the guesses for what a statement does not bound at all, so that a search goes well past the examples.

Where a line that was not read may hold the bound, the guess stays as narrow as the examples.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from judge.bounds import alphabets
from judge.statements.constraints import arithmetic
from judge.statements.constraints.facts import Comparison, Each, Expression, Fact, Operation, Reference
from judge.statements.learning import cues, wording
from judge.statements.learning.wording import Measure, Sentence
from judge.statements.to_bounds.declaring import MOST_SYMBOLS_OF_A_KIND, Declarations
from judge.statements.to_bounds.scope import Scope, width_of

_LONGEST = 100
_LONGEST_INNER = 20
_FEWEST_ALIKE = 3  # values that are all the same, for that to be no chance


class Unstated:
    def __init__(
        self, scope: Scope, written: Declarations, sentences: Sequence[Sentence], unread: Sequence[Sentence]
    ) -> None:
        """`unread` are those of the statement's `sentences` that may hold a bound."""
        self._scope = scope
        self._written = written
        self._sentences = sentences
        self._unread = unread

    def facts(self, formed: Collection[Reference]) -> Iterator[tuple[Reference, list[Fact]]]:
        """Yields each such place, with any wider bounds. The `formed` strings take their lengths from their forms."""
        for quantity in self._written.guessed:
            is_a_width = quantity == width_of(quantity.name) and quantity.name in self._written.grids
            each = Reference(quantity.name, (Each(),), is_length=True) if is_a_width else quantity
            seen = self._scope.values_at(each)
            if not seen or replace(each, is_length=False) in formed or self._may_be_limited(each, max(seen)):
                continue
            if not quantity.is_length and not (min(seen) >= 0 and self._is_an_amount(quantity.name)):
                continue  # Nothing says how far below 0 it goes.
            low, high = self._written.extents[quantity]
            if quantity not in self._written.without_a_most or (low == high and len(seen) >= _FEWEST_ALIKE):
                yield quantity, []
            else:
                limits = [Comparison(each, "<=", most) for most in self._widest(each, high)]
                yield quantity, [Comparison(low, "<=", each), *limits]
        for place in self._written.guessed_letters:
            if self._has_words(place) and not any(sentence.has(cues.LETTERS) for sentence in self._about(place)):
                yield place, []

    def _is_an_amount(self, name: str) -> bool:
        return any(name in sentence.named and sentence.has(cues.AMOUNT) for sentence in self._sentences)

    def _has_words(self, place: Reference) -> bool:
        """The guess for words has whole alphabets. A few letters may be symbols, of which there are others."""
        seen = set("".join(self._scope.values_at(place)))
        counts = [count for run in alphabets.RANGES.values() if (count := len(seen.intersection(run)))]
        is_of_many = sum(counts) == len(seen) and min(counts, default=0) > MOST_SYMBOLS_OF_A_KIND
        return is_of_many and place.name not in self._written.grids

    def _about(self, place: Reference) -> list[Sentence]:
        return [sentence for sentence in self._unread if sentence.may_be_about(place.name)]

    def _may_be_limited(self, quantity: Reference, most_seen: float) -> bool:
        for sentence in self._about(quantity):
            ranges = list(wording.ranges_in(sentence.stated))
            # A number with a unit that is not known is taken for a value, though it may count things.
            kinds = {measure_of(self._scope, quantity), Measure.VALUE}
            if any(most_seen <= found.high and kinds & found.measures for found in ranges):
                return True
            if not ranges and re.search(f"{cues.MOST}|중 ?(하나|한)|either|one of", sentence.stated):
                return True
            if not ranges and sentence.topic and most_seen in wording.numbers_in(sentence.stated):
                return True  # It may say what each value stands for.
        return False

    def _widest(self, quantity: Reference, most_seen: float) -> list[Expression]:
        if quantity.is_length:
            is_nested = bool(quantity.steps) or quantity.name in self._written.grids
            return [int(max(_LONGEST_INNER if is_nested else _LONGEST, most_seen))]
        return list(self._never_passed_by(quantity)) or [10 ** (len(str(int(most_seen))) + 1)]

    def _never_passed_by(self, quantity: Reference) -> Iterator[Expression]:
        """Yields the lengths and numbers that it keeps within in each example. It may be a position in one of them."""
        wholes = [Reference(name) for name in self._scope.own]
        alone = [Scope("", self._scope.own, {}, [example]) for example in self._scope.examples]
        for limit in (whole.length if self._scope.shape_at(whole).is_sized else whole for whole in wholes):
            if limit != quantity and self._scope.shape_at(limit).kind == "int":
                room = min(one.values_at(limit)[0] - value for one in alone for value in one.values_at(quantity))
                if room >= 0:
                    most, least = arithmetic.operation("-", limit, min(room, 1)), self._written.extents[quantity][0]
                    # The limit must keep all of its own range.
                    has_room = self._written.extents.get(limit, (least,))[0] - min(room, 1) >= least
                    yield most if has_room else Operation("max", (least, most))


def measure_of(scope: Scope, quantity: Reference) -> Measure:
    if not quantity.is_length:
        return Measure.VALUE
    return Measure.LETTERS if scope.shape_at(Reference(quantity.name, quantity.steps)).kind == "str" else Measure.COUNT
