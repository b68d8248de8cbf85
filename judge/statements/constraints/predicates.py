"""Gives the rules for predicates their meanings. Each is a function from its subjects to facts."""

import string
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from lark import Token, Transformer, v_args

from judge.statements.constraints import arithmetic, facts
from judge.statements.constraints.facts import Comparison, Each, Expression, Fact, NotUnderstood, Operation, Reference
from judge.statements.constraints.terms import Options, always, comparison, items_in, length_if, length_of

Predicate = Callable[[Sequence[Any]], list[Fact]]

_QUANTIFIERS = {"exactly": "==", "least": ">=", "most": "<="}
_NUMERALS = {"one": 1, "two": 2, "three": 3}
_TIMES = {"once": 1, "twice": 2}
_OCCURS_AT_MOST = "max(collections.Counter({0}).values(), default=0) <= {1}"
_QUALITIES = {"tree": "tree", "trees": "tree", "connected": "connected", "dag": "dag", "acyclic": "dag"}
_QUALITIES |= {"graph": "dag", "cycles": "dag", "selfloops": "loopless"}
_IS_PRIME = "{0} > 1 and all({0} % d for d in range(2, min(math.isqrt({0}), 10**5) + 1))"


def _of_each(meaning: Callable[[Any], Iterable[Fact]]) -> Predicate:
    return lambda subjects: [fact for subject in subjects for fact in meaning(subject)]


def all_of(*predicates: Predicate) -> Predicate:
    return lambda subjects: [fact for predicate in predicates for fact in predicate(subjects)]


def _compared(sign: str, other: Expression) -> Predicate:
    return _of_each(lambda subject: [comparison(subject, sign, other)])


def _holds(template: str, *others: Expression) -> Predicate:
    return _of_each(lambda subject: [facts.Holds(template, (subject, *others))])


def _leaves(divisor: Expression, remainder: int) -> Predicate:
    return _of_each(lambda subject: [Comparison(Operation("%", (subject, divisor)), "==", remainder)])


def _on(part: Callable[[Reference], Reference], predicate: Predicate) -> Predicate:
    return lambda subjects: predicate([part(subject) for subject in subjects])


def _values_of(subject: Reference) -> Reference:
    return subject if subject.is_length else subject.items


def _of_sides(sign: str, size: Operation) -> Predicate:
    height, width = size.operands

    def meaning(subject: Reference) -> list[Fact]:
        grid = replace(subject, is_length=False)
        return [comparison(grid.length, sign, height), comparison(length_if(facts.IF_SIZED, grid.items), sign, width)]

    return _of_each(meaning)


@v_args(inline=True)
class Predicates(Transformer[Token, Any]):
    no_more = always(all_of())
    natural = always(_compared(">=", 1))
    not_negative = always(_compared(">=", 0))
    not_empty = always(_on(length_of, _compared(">=", 1)))
    of_even_length = always(_on(length_of, _leaves(2, 0)))
    prime = always(_holds(_IS_PRIME))
    palindrome = always(_holds("{0} == {0}[::-1]"))
    no_leading_zero = always(_holds("len({0}) < 2 or str({0}[0]) != '0'"))
    no_outer_spaces = always(_holds("{0} == {0}.strip()"))
    has_a_word = always(_holds("{0}.strip() != ''"))
    has_single_spaces = always(_holds("'  ' not in {0}"))
    descending = always(_holds("all(a > b for a, b in zip({0}, {0}[1:]))"))
    ascending = always(_of_each(lambda subject: [facts.Sorted(subject)]))
    strictly_ascending = always(_of_each(lambda subject: [facts.Sorted(subject), facts.Distinct(subject.items)]))
    search_tree = strictly_ascending
    rectangular = always(_of_each(lambda grid: [_as_long_as_the_first(grid.items)]))
    square = always(_of_each(lambda grid: [Comparison(grid.items.length, "==", grid.length)]))

    def down_to(self, least: Expression) -> Predicate:
        return _compared(">=", least)

    def up_to(self, most: Expression) -> Predicate:
        return _compared("<=", most)

    at_most = up_to

    def above(self, other: Expression) -> Predicate:
        return _compared(">", other)

    def below(self, other: Expression) -> Predicate:
        return _compared("<", other)

    def equal_to(self, other: Expression) -> Predicate:
        return self.one_of((other,)) if isinstance(other, str) else _compared("==", other)

    def other_than(self, other: Expression) -> Predicate:
        return _compared("!=", other)

    def interval(self, least: Expression, most: Expression) -> Predicate:
        return all_of(self.down_to(least), self.up_to(most))

    def range(self, *limits: Predicate) -> Predicate:
        return all_of(*limits)

    within = range

    def of_length(self, *limits: Predicate) -> Predicate:
        return _on(length_of, all_of(*limits))

    def so_many(self, count: Predicate) -> Predicate:
        """Said of a row, a count is its length. Said of numbers, it is unclear whether each is 3 or there are 3."""

        def part(subject: Reference) -> Reference:
            is_an_item = subject.steps[-1:] == (Each(),) and not subject.is_length
            return length_if(facts.IF_SIZED, subject) if is_an_item else subject.length

        return _on(part, count)

    def of_so_many_items(self, count: Predicate, *_noun: Token) -> Predicate:
        """A number of words is the length of a list, but not that of a string."""
        return _on(partial(length_if, facts.IF_A_FLAT_LIST), count)

    def of_so_many_digits(self, count: Predicate) -> Predicate:
        return _on(partial(length_if, facts.IF_A_STRING), count)

    def spells_a_number(self, *counts: Predicate) -> Predicate:
        return all_of(self.of_so_many_digits(all_of(*counts)), self.no_leading_zero())

    def values_up_to(self, most: Expression) -> Predicate:
        return _on(_values_of, self.up_to(most))

    def values_down_to(self, least: Expression) -> Predicate:
        return _on(_values_of, self.down_to(least))

    def such_that(self, compared: list[Fact], kind: Predicate) -> Predicate:
        return all_of(lambda _: compared, kind)

    def at_least_as_long(self, least: Expression) -> Predicate:
        return self.of_length(self.down_to(least))

    def at_most_as_long(self, most: Expression) -> Predicate:
        return self.of_length(self.up_to(most))

    def less_by(self, other: Expression, difference: float) -> Predicate:
        return _compared("==", arithmetic.operation("-", other, difference))

    def more_by(self, other: Expression, difference: float) -> Predicate:
        return _compared("==", arithmetic.operation("+", other, difference))

    def of_items(self, *limits: Predicate) -> Predicate:
        return _on(items_in, all_of(*limits))

    def of_length_and_items(self, length: Predicate, items: Predicate) -> Predicate:
        return all_of(self.of_length(length), self.of_items(items))

    def has_each_once(self, first: Expression, last: Expression) -> Predicate:
        if not arithmetic.is_number(first):
            raise NotUnderstood
        length = arithmetic.operation("+", last, 1 - first)
        return all_of(self.has_distinct_items(self.interval(first, last)), self.of_exact_length(length))

    def of_so_many_letters(self, options: Options, length: Expression) -> Predicate:
        return self.of_letters(length, options)

    def of_exact_length(self, length: Expression) -> Predicate:
        return _on(length_of, _compared("==", length))

    def of_letters(self, length: Expression, options: Options) -> Predicate:
        return all_of(self.of_exact_length(length), self.made_of(options))

    def of_length_and_made_of(self, limits: Predicate, options: Options) -> Predicate:
        return all_of(self.of_length(limits), self.made_of(options))

    def of_dimensions(self, size: Expression) -> Predicate:
        if not isinstance(size, Operation) or size.sign != "*":
            raise NotUnderstood
        return _of_sides("==", size)

    def of_rows(self, width: Expression, height: Expression) -> Predicate:
        return _of_sides("==", Operation("*", (height, width)))

    def power_of_two(self, *limits: Predicate) -> Predicate:
        """The powers are listed where a range ends in a number, since a random number is hardly ever one."""

        def meaning(subject: Reference) -> list[Fact]:
            ends = all_of(*limits)([subject])
            closed = [end for end in ends if isinstance(end, Comparison) and end.sign == "<="]
            lows = [end.left for end in closed if isinstance(end.left, int)]
            highs = [end.right for end in closed if isinstance(end.right, int)]
            powers = tuple(2**n for n in range(max(highs, default=0).bit_length()) if 2**n >= max(lows, default=1))
            if subject.is_length or len(highs) != 1 or not powers:
                return [*ends, facts.Holds("{0} > 0 and {0} & ({0} - 1) == 0", (subject,))]
            return [*ends, facts.OneOf(subject, powers)]

        return _of_each(meaning)

    def sides_up_to(self, size: Operation) -> Predicate:
        return _of_sides("<=", size)

    def sides_down_to(self, size: Operation) -> Predicate:
        return _of_sides(">=", size)

    def square_of(self, side: Predicate) -> Predicate:
        return all_of(self.square(), self.of_length(side))

    def all_equal(self) -> Predicate:
        def meaning(subjects: Sequence[Reference]) -> list[Fact]:
            if len(subjects) == 1:
                return [_as_long_as_the_first(subjects[0])]
            return [Comparison(subjects[0], "==", other) for other in subjects[1:]]

        return meaning

    def even(self, *limits: Predicate) -> Predicate:
        return all_of(_leaves(2, 0), *limits)

    def odd(self, *limits: Predicate) -> Predicate:
        return all_of(_leaves(2, 1), *limits)

    def multiple_of(self, divisor: Expression) -> Predicate:
        return _leaves(divisor, 0)

    def made_of(self, options: Options, *_: Any) -> Predicate:
        return _of_each(lambda subject: [facts.MadeOf(subject, options)])

    def made_of_numerals(self) -> Predicate:
        return _of_each(lambda subject: [facts.MadeOf(subject, tuple(string.digits), is_only_of_text=True)])

    def made_of_distinct(self, options: Options) -> Predicate:
        return all_of(self.made_of(options), self.has_distinct_items())

    def one_of(self, options: Options) -> Predicate:
        if len(options) == 1 and arithmetic.is_number(options[0]):
            return _compared("==", options[0])
        return _of_each(lambda subject: [facts.OneOf(subject, options)])

    def are_distinct(self, *limits: Predicate) -> Predicate:
        def meaning(subjects: Sequence[Any]) -> list[Fact]:
            if len(subjects) > 1 and not any(subject.steps for subject in subjects):
                return [Comparison(one, "!=", other) for one, other in combinations(subjects, 2)]
            return [facts.Distinct(subject) for subject in subjects]

        return all_of(meaning, *limits)

    def has_distinct_items(self, *limits: Predicate) -> Predicate:
        def part(subject: Reference) -> Reference:
            return subject if subject.steps[-1:] == (Each(),) else items_in(subject)

        return _on(part, self.are_distinct(*limits))

    def distinct_and(self, order: Predicate) -> Predicate:
        return all_of(self.are_distinct(), order)

    def permutation(self, *limits: Predicate) -> Predicate:
        return self.has_distinct_items(*limits) if limits else _of_each(lambda subject: [facts.Permutation(subject)])

    def rearranges(self, other: Reference) -> Predicate:
        return all_of(_holds(facts.REARRANGES, other), _on(length_of, _compared("==", other.length)))

    def subsequence_of(self, whole: Reference) -> Predicate:
        return _holds("all(item in rest for rest in [iter({1})] for item in {0})", whole)

    def occurs_at_most(self, times: str) -> Predicate:
        if (most := _TIMES[times]) == 1:
            return self.are_distinct()
        return _of_each(lambda item: [facts.Holds(_OCCURS_AT_MOST, (_list_of(item), most))])

    def sorted_by(self, column: Reference) -> Predicate:
        return lambda _: [facts.Sorted(column)]

    def member_of(self, whole: Reference) -> Predicate:
        return _holds(facts.IS_A_MEMBER, whole)

    def lacks_letters(self, *letters: str) -> Predicate:
        return all_of(*(_holds("{1} not in {0}", letter.replace('\\"', '"')) for letter in letters))

    def no_member_of(self, whole: Reference) -> Predicate:
        return _holds("{0} not in {1}", whole)

    def not_starting_with(self, *parts: Any) -> Predicate:
        """If the clause has an exception, the forbidden start may stand alone."""
        return _holds("{0}[:1] != {1}" if len(parts) == 1 else "{0}[:1] != {1} or {0} == {1}", str(parts[-1]))

    def has_columns(self, row: list[Reference]) -> Predicate:
        if any(column.steps or column.is_length for column in row):
            raise NotUnderstood
        return _of_each(lambda subject: [facts.Columns(subject, tuple(column.name for column in row))])

    def count(self, quantifier: str, number: Any) -> tuple[str, int]:
        return _QUANTIFIERS[quantifier], _NUMERALS.get(number, number)

    def has_count(self, count: tuple[str, int], wanted: Any) -> Predicate:
        sign, number = count
        if isinstance(wanted, tuple):
            return _holds(f"sum(letter in {{1}} for letter in {{0}}) {sign} {number}", "".join(wanted))
        return _of_each(lambda whole: [comparison(Operation("count", (whole, wanted)), sign, number)])

    def graph_quality(self, *words: Token) -> str:
        return _QUALITIES.get(words[-1].value, "simple")

    edge_fault = graph_quality

    def graph_is(self, *qualities: str) -> Predicate:
        return _of_each(lambda subject: [facts.GraphIs(subject, quality) for quality in qualities])


def _list_of(item: Reference) -> Reference:
    if item.steps[-1:] != (Each(),):
        raise NotUnderstood
    return item.container


def _as_long_as_the_first(item: Reference) -> Comparison:
    if item.steps[-1:] == () or not isinstance(item.steps[-1], Each | Reference):
        raise NotUnderstood
    return Comparison(item.length, "==", Reference(item.name, (*item.steps[:-1], 0), is_length=True))
