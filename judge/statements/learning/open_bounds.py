"""Proposes bounds where the grammar found none. A proposal counts only if it holds in every example."""

import re
import string
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from judge.statements.constraints import arithmetic, sections
from judge.statements.constraints.facts import Comparison, Each, Expression, Fact, GraphIs, MadeOf, Reference
from judge.statements.learning import cues, wording
from judge.statements.learning.string_forms import Form, FormLearner, Names
from judge.statements.learning.unstated import measure_of
from judge.statements.learning.wording import Measure, Sentence
from judge.statements.to_bounds.declaring import Declarations
from judge.statements.to_bounds.scope import Scope, general, width_of

SAME_LENGTH = r"(?i)(길이|크기|개수).*(같|동일|일치)|(same|equal) (length|size)|length ?==.*length"
_SPEAKS_OF_POSITIONS = r"(?i)좌표|번호|위치|인덱스|격자|정점|노드|\bindex|\bindices|\bnodes?\b|coordinate"
_TELLS_OF_LETTERS = r"(?i)이루어|구성|consist"
_PAIRS_OF = r"(\w+) ?[x×*] ?\(\1 ?- ?1\) ?/ ?2"
_SIGNS_OF_NUMBERS = set(" ,+-*/")
_MOST_SYMBOLS = 8
_MOST_COLUMNS = 8
_LONGEST_NAME = 100


class OpenBounds:
    def __init__(
        self, scope: Scope, first: Declarations, listed: Sequence[Sentence], unread: Sequence[Sentence], prose: str
    ) -> None:
        """`first` is what the grammar alone gave. `unread` are those of the `listed` sentences that it did not read."""
        self._scope = scope
        self._first = first
        self._listed = listed
        self._unread = unread
        self._prose = prose
        self._text = "\n".join([prose, *(sentence.text for sentence in listed)])

    def forms(self) -> dict[Reference, Form]:
        learned = {}
        for place in self._first.strings:
            is_stated = place not in self._first.guessed_letters
            if place.name in self._first.grids and self._is_a_map(place):
                continue
            if len(place.steps) > 1 and set(self._scope.values_at(place.length)) == {1}:
                continue  # They are the cells of a board.
            about = [sentence for sentence in self._listed if sentence.may_be_about(place.name)]
            learner = FormLearner(
                self._scope.values_at(place), about, self._unread, self._prose, self._names_for(place)
            )
            is_read = is_stated and not any(sentence.may_be_about(place.name) for sentence in self._unread)
            if form := learner.form(is_in_a_list=bool(place.steps) and not is_read, has_stated_letters=is_stated):
                learned[place] = form
        return learned

    def _names_for(self, place: Reference) -> Names:
        """Returns the strings of the other lists, which those at this place may refer to."""
        others = [other for other in self._first.strings if other.name != place.name and other.steps]
        earlier = [other for other in others if self._first.strings.index(other) < self._first.strings.index(place)]
        words = {
            word for other in earlier for text in self._scope.values_at(other) for word in (text, *text.split()[:1])
        }
        ranges = [found for sentence in self._listed for found in wording.ranges_in(sentence.stated)]
        lengths = [found.high for found in ranges if Measure.LETTERS in found.measures and found.high <= _LONGEST_NAME]
        return Names(words, max([1, *lengths, *map(len, words)]))

    def _is_a_map(self, place: Reference) -> bool:
        """Rows of one width may also be times or records."""
        return len(place.steps) == 1 and not any(
            re.search(r"\w[ :]\w|\d[-./]\d\d[-./]\d", row) for row in self._scope.values_at(place)
        )

    def facts(self) -> Iterator[Fact]:
        if self._unread or self._first.guessed:
            yield from self._lengths_that_agree()
        for quantity in self._first.guessed:
            yield from self._of_a_length(quantity) if quantity.is_length else self._of_a_number(quantity)
        yield from self._trees()
        told = [
            Sentence(text, text, (), ())
            for text in sections.sentences_in(self._prose)
            if re.search(_TELLS_OF_LETTERS, text)
        ]
        for place in self._first.guessed_letters:
            seen = set("".join(self._scope.values_at(place)))
            letters = wording.letters_around(seen, self._about(place, self._listed))
            digits = seen - _SIGNS_OF_NUMBERS if place.name not in self._first.grids else seen
            numerals = seen.union(string.digits) if "".join(digits).isdigit() and len(digits) > 3 else None
            letters = letters or wording.letters_around(seen, told) or numerals
            is_shown = len(seen) <= _MOST_SYMBOLS and all(map(self._is_a_symbol, seen))
            if seen and (letters or is_shown):
                yield MadeOf(place, tuple(sorted(letters or seen)))

    def _is_a_symbol(self, letter: str) -> bool:
        return wording.has_word(self._text, letter) if letter.isalnum() else letter in self._text

    def _about(self, place: Reference, sentences: Sequence[Sentence]) -> list[Sentence]:
        return [sentence for sentence in sentences if sentence.may_be_about(place.name)]

    def _in_each(self, place: Reference) -> list[list[Any]]:
        alone = (Scope("", self._scope.own, {}, [example]) for example in self._scope.examples)
        return [scope.values_at(place) for scope in alone]

    def _of_kind(self, *kinds: str) -> list[Reference]:
        return [Reference(name) for name, shape in self._scope.own.items() if shape.kind in kinds and not shape.node]

    def _lengths_that_agree(self) -> Iterator[Fact]:
        """Equal lengths need a hint, or else the same limits and to be equal at two different lengths."""
        is_hinted = any(sentence.has(SAME_LENGTH) for sentence in self._unread)
        lengths = [whole.length for whole in self._of_kind("list")]
        # A length that is tied already would only become harder to shrink.
        tied = {one for one in lengths if re.search(r"^[^{]*\{[^{]*length: [^\[]", self._first.texts[one.name])}
        lengths += [width_of(name) for name in self._scope.own if name in self._first.grids]
        tied |= {one for one in lengths if one.steps and re.search(r"width: [^\[]", self._first.texts[one.name])}
        tied_names: list[set[str]] = []  # of which one's width is the other's length
        for one, other in combinations([*self._of_kind("int"), *lengths], 2):
            if other in tied or one.name == other.name:
                continue
            seen = self._scope.values_at(other)
            is_open = other in self._first.guessed and not other.steps and max(seen, default=0) > 2
            extents = self._first.extents
            is_alike = len(set(seen)) > 1 and extents.get(one) == extents.get(other)
            is_telling = is_open or is_alike or (is_hinted and one.is_length)
            # Two ties could make a grid square by chance.
            is_telling &= is_hinted or not any({one.name, other.name} == names for names in tied_names)
            if other.is_length and is_telling and self._scope.values_at(one) == seen:
                tied.add(other)
                tied_names += [{one.name, other.name}] if one.is_length and bool(one.steps) != bool(other.steps) else []
                yield Comparison(other, "==", one)
        for whole in self._of_kind("list"):
            grids = self._scope.values_at(whole)
            if self._scope.has_rows(whole.name) and all(len(row) == len(grid) for grid in grids for row in grid):
                has_a_width = whole.name in self._first.grids and width_of(whole.name) not in self._first.guessed
                is_open = whole.length in self._first.guessed and not has_a_width
                if (is_open or is_hinted or re.search("정사각|square", self._text)) and max(map(len, grids)) > 2:
                    yield Comparison(whole.items.length, "==", whole.length)

    def _stated_range(self, quantity: Reference, seen: list[int]) -> tuple[int, int] | None:
        """Takes an unread range only if there is one for each parameter that lacks one. Else it may be another's."""
        measure, about = measure_of(self._scope, quantity), self._about(quantity, self._unread)
        if any(sentence.topic == (quantity.name,) for sentence in about) and (
            ends := wording.range_around(seen, measure, (one for one in about if one.topic))
        ):
            return ends
        rivals = {other.name for other in self._first.guessed if measure_of(self._scope, other) is measure}
        ranges = [found for sentence in self._unread for found in wording.ranges_in(sentence.stated)]
        is_for_all = any(
            sentence.has(r"(?i)모든|\ball\b") and list(wording.ranges_in(sentence.stated)) for sentence in about
        )
        is_for_all |= measure is Measure.LETTERS and any(found.measures == {measure} for found in ranges)
        is_enough = is_for_all or sum(measure in found.measures for found in ranges) >= len(rivals)
        return wording.range_around(seen, measure, about) if is_enough else None

    def _of_a_length(self, quantity: Reference) -> Iterator[Fact]:
        if quantity == width_of(quantity.name) and quantity.name in self._first.grids:
            quantity = Reference(quantity.name, (Each(),), is_length=True)
        if not (seen := self._scope.values_at(quantity)):
            return
        is_text = self._scope.shape_at(Reference(quantity.name, quantity.steps)).kind == "str"
        if not quantity.steps and re.search(r"(?i)트리|\btree\b|[a-z] ?- ?1", self._text):
            for count in self._of_kind("int"):
                if self._scope.values_at(count) == [length + 1 for length in seen]:
                    yield Comparison(quantity, "==", arithmetic.operation("-", count, 1))
                    return
        ends = self._stated_range(quantity, seen)
        if quantity.steps and len(set(seen)) == 1:
            is_a_row = (
                not is_text
                and 2 <= seen[0] <= _MOST_COLUMNS
                and set(self._scope.values_at(Reference(quantity.name).length)) != set(seen)
            )
            is_mentioned = any(seen[0] in wording.numbers_in(sentence.stated) for sentence in self._listed)
            if (is_a_row and (seen[0] <= 3 or not ends)) or (is_mentioned and not ends):
                yield Comparison(quantity, "==", seen[0])
                return
        if ends:
            yield from _between(ends[0], quantity, ends[1])
        elif not quantity.steps:
            yield from self._as_a_count_of_edges(quantity, min(seen))

    def _as_a_count_of_edges(self, length: Reference, fewest_seen: int) -> Iterator[Fact]:
        for sentence in self._about(length, self._unread):
            if (found := re.search(_PAIRS_OF, sentence.text)) and Reference(found[1]) in self._of_kind("int"):
                nodes = Reference(found[1])
                doubled = arithmetic.operation("*", nodes, arithmetic.operation("-", nodes, 1))
                low = re.search(r"(\d{1,9}) ?이상", sentence.text)
                yield from _between(
                    int(low[1]) if low else min(fewest_seen, 1), length, arithmetic.operation("/", doubled, 2)
                )

    def _of_a_number(self, quantity: Reference) -> Iterator[Fact]:
        seen = self._scope.values_at(quantity)
        if not seen or not all(type(value) is int for value in seen):
            return
        if set(seen) == {0, 1} and len(self._scope.values_at(self._scope.innermost(Reference(quantity.name)))) > 7:
            yield from _between(0, quantity, 1)
            return
        ends = self._stated_range(quantity, seen) or self._as_a_count(quantity, seen)
        if not ends and quantity.steps and isinstance(quantity.steps[-1], int):
            # A range that is stated for both ends of an interval may have been given to the first alone.
            first = general(Reference(quantity.name, (*quantity.steps[:-1], 0)))
            low, high = self._first.extents.get(first, (0, -1))
            if first not in self._first.guessed and low <= min(seen) and max(seen) <= high and high - low < 10**19:
                ends = ends if len(self._scope.values_at(quantity.container)[0]) > 2 else (int(low), int(high))
        if ends:
            yield from _between(ends[0], quantity, ends[1])
        elif min(seen) >= 0 and re.search(_SPEAKS_OF_POSITIONS, self._text):
            yield from self._as_a_position(quantity)

    def _as_a_count(self, quantity: Reference, seen: list[int]) -> tuple[int, int] | None:
        """A limit on how many things there are is a number's, if no other number and no length lacks one."""
        rivals = [other for other in self._first.without_a_most if other.is_length or not other.steps]
        taken = {high for _, high in self._first.extents.values()}
        about = [one for one in self._about(quantity, self._unread) if taken.isdisjoint(wording.numbers_in(one.stated))]
        return wording.range_around(seen, Measure.COUNT, about) if rivals == [quantity] else None

    def _trees(self) -> Iterator[Fact]:
        """Finds a tree's edges, unless they all lead away from a root, which only a rule can keep."""
        for whole in self._of_kind("list"):
            is_hinted = any(sentence.has(cues.TREE) for sentence in self._about(whole, self._unread))
            is_open = Reference(whole.name, (Each(), 1)) in self._first.guessed
            if is_hinted and is_open and not re.search(cues.BINARY, self._text):
                ends = self._in_each(Reference(whole.name, (Each(), 1)))
                if any(len(set(own)) < len(own) for own in ends):
                    yield GraphIs(whole, "tree")

    def _as_a_position(self, quantity: Reference) -> Iterator[Fact]:
        """Keeps a number within the counts that it may be an index into: those that it reaches, or else all."""
        counts = [count for count in self._of_kind("int") if count not in self._first.guessed]
        counts += [whole.length for whole in self._of_kind("list", "str") if whole.name != quantity.name]
        highest = [max(values, default=0) for values in self._in_each(quantity)]
        is_node = len(quantity.steps) == 2 and quantity.steps[1] in (0, 1)
        both = [Reference(quantity.name, (Each(), at)) for at in (0, 1)] if is_node else [quantity]
        first = int(0 not in [value for place in both for value in self._scope.values_at(place)])
        rooms = {
            count: min(
                size - 1 + first - value for size, value in zip(self._scope.values_at(count), highest, strict=True)
            )
            for count in counts
        }
        reached = [count for count, room in rooms.items() if room == 0]
        for count in reached or [count for count, room in rooms.items() if room > 0 and quantity.steps]:
            yield from _between(first, quantity, count if first else arithmetic.operation("-", count, 1))


def _between(low: int, quantity: Reference, high: Expression) -> list[Fact]:
    return [Comparison(low, "<=", quantity), Comparison(quantity, "<=", high)]
