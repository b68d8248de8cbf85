"""Gives the rules for numbers, subjects and lists of letters their meanings."""

import string
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from lark import Token, Transformer, v_args

from judge.statements.constraints import arithmetic, facts
from judge.statements.constraints.facts import Comparison, Each, Expression, Fact, NotUnderstood, Operation, Reference

Options = tuple[Any, ...]

_TURNED = {">": "<", ">=": "<="}
_LONGEST_SPAN = 200


def comparison(left: Expression, sign: str, right: Expression) -> Comparison:
    return Comparison(right, _TURNED[sign], left) if sign in _TURNED else Comparison(left, sign, right)


def items_in(subject: Reference) -> Reference:
    if subject.is_length:
        raise NotUnderstood
    return subject.items


def length_of(subject: Reference) -> Reference:
    return subject.length


def length_if(condition: Each, whole: Reference) -> Reference:
    return Reference(whole.name, (*whole.steps, condition), is_length=True)


def always(meaning: Any) -> Callable[..., Any]:
    """Returns the method for a rule that means the same whatever its words are."""
    return lambda _self, *_: meaning


def flattened(parts: Iterable[Any]) -> Options:
    return tuple(option for part in parts for option in (part if isinstance(part, tuple | list) else [part]))


@v_args(inline=True)
class Arithmetic(Transformer[Token, Any]):
    def _last_word(self, *words: Token) -> str:
        return str(words[-1].value)

    comparator = adding = scaling = raising = bare_sign = function = case = quantifier = numeral = times = _last_word

    def number(self, token: Token) -> Any:
        return token.value

    text = number

    def name(self, token: Token) -> Reference:
        return Reference(token.value)

    def indexed(self, whole: Reference, index: Expression) -> Reference:
        if whole.is_length:
            raise NotUnderstood
        return replace(whole, steps=(*whole.steps, index))

    def length(self, whole: Reference) -> Reference:
        return whole.length

    def negative(self, operand: Expression) -> Expression:
        return arithmetic.operation("-", 0, operand)

    def bare_letter(self, token: Token) -> str:
        if len(token.value) > 1:
            raise NotUnderstood
        return str(token.value)

    def operation(self, left: Expression, sign: str, right: Expression) -> Expression:
        return arithmetic.operation(sign, left, right)

    def dimensions(self, height: Expression, width: Expression) -> Operation:
        return Operation("*", (height, width))

    def call(self, function: str, *operands: Expression) -> Expression:
        return Operation(function, operands)

    def terms(self, *terms: Expression) -> list[Any]:
        return list(terms)

    row = subjects = terms

    def chain(self, *parts: Any) -> list[Fact]:
        """Reads `a <= b <= c`.

        The numbers at its ends are compared with every term, in case one term is not understood.
        """
        terms, signs = parts[::2], parts[1::2]
        for at in range(2, len(parts) - 1, 2):
            if len(parts[at]) > 1 and "==" in (parts[at - 1], parts[at + 1]):  # As in `m == a.length, n == b.length`.
                return self.chain(*parts[:at], parts[at][:1]) + self.chain(parts[at][1:], *parts[at + 1 :])
        pairs = zip(terms, signs, terms[1:], strict=False)
        found: list[Fact] = [
            comparison(left, sign, right) for lefts, sign, rights in pairs for left, right in product(lefts, rights)
        ]
        if signs[1:-1] == ("!=",) and {signs[0], signs[2]} <= {
            "<",
            "<=",
        }:  # In `1 <= a != b <= n`, the ends are of both.
            return found + self.chain(*parts[:2], terms[1] + terms[2], *parts[-2:])
        if set(signs) <= {"<", "<=", "=="}:
            if arithmetic.is_number(first := terms[0][0]):
                found += [Comparison(first, "<=", term) for term in flattened(terms[2:-1])]
            if arithmetic.is_number(last := terms[-1][0]):
                found += [Comparison(term, "<=", last) for term in flattened(terms[1:-2])]
        return found


@v_args(inline=True)
class Subjects(Transformer[Token, Any]):
    tree = always(Reference(facts.TREE))
    linked_list = always(Reference(facts.LINKED_LIST))
    edges = always(Reference(facts.EDGES))
    grid = always(Reference(facts.GRID))
    only_list = always(Reference(facts.LIST))
    strings = always(Reference(facts.STRINGS))
    node_values = always(Reference(facts.NODES).items)
    node_count = always(Reference(facts.NODES).length)
    edge_count = always(Reference(facts.EDGES).length)
    items_of_the_list = always(Reference(facts.LIST).items)

    items_part = always(items_in)
    strings_part = always(lambda subject: replace(subject, steps=(*subject.steps, facts.EACH_STRING)))
    length_part = always(length_of)
    count_part = always(partial(length_if, facts.IF_A_FLAT_LIST))  # A string holds more than its numbers.
    digits_part = always(partial(length_if, facts.IF_A_STRING))
    width_part = always(lambda subject: items_in(subject).length)
    whole_part = always(lambda subject: subject)

    def items_of(self, whole: Reference) -> Reference:
        return items_in(whole)

    def row_of(self, columns: list[Reference]) -> Operation:
        return Operation("row", tuple(columns))

    def count_of(self, *parts: Any) -> Operation:
        """The words before the value only say what it is."""
        wanted, whole = parts[-2:]
        return Operation("count", (whole, wanted))

    def count_in_the_list(self, *parts: Any) -> Operation:
        return self.count_of(*parts, Reference(facts.LIST))

    def total(self, whole: Reference) -> Operation:
        return Operation("sum", (whole,))

    def total_length(self, whole: Reference) -> Operation:
        return self.total(items_in(whole).length)

    def with_part(self, whole: Reference, part: Callable[[Reference], Reference]) -> Reference:
        return part(whole)

    def parts_of_the_same(self, *parts: Callable[[Reference], Reference]) -> list[Reference]:
        subject = Reference(facts.SAME)
        for part in parts:
            subject = part(subject)
        return [subject]

    def sharing_parts(self, *subjects: Any) -> list[Any]:
        """In "a와 b의 원소", the elements are those of both. In "k, a[i]", k has none."""
        *others, last = subjects
        are_bare = all(isinstance(other, Reference) and other == Reference(other.name) for other in others)
        if are_bare and isinstance(last, Reference) and all(isinstance(step, Each) for step in last.steps):
            return [replace(last, name=subject.name) for subject in subjects]
        return list(subjects)

    def both_sides(self, *grids: Reference) -> list[Reference]:
        return [side for grid in grids for side in (grid.length, grid.items.length)]


@v_args(inline=True)
class Listings(Transformer[Token, Any]):
    lowercase = always(tuple(string.ascii_lowercase))
    uppercase = always(tuple(string.ascii_uppercase))
    any_letter = always(tuple(string.ascii_letters))
    digits = always(tuple(string.digits))
    space = always((" ",))
    parentheses = always(("(", ")"))
    printable = always(tuple(map(chr, range(32, 127))))
    truths = always((False, True))

    def options(self, *parts: Any) -> Options:
        """In "digits '0' and '1'", the first word only says what those are."""
        followed = zip(parts, (*parts[1:], None), strict=True)
        kept = [part for part, after in followed if not _only_introduces(part, after)]
        return tuple(dict.fromkeys(flattened(kept)))

    def only_these(self, *options: Any) -> Options:
        return options

    set_aside = only_these

    def cased(self, *cases: Any) -> Options:
        if isinstance(cases[-1], tuple):
            return cases[-1]
        return flattened(tuple(string.ascii_lowercase if "lower" in case else string.ascii_uppercase) for case in cases)

    def with_codes(self, first: int, last: int) -> Options:
        return tuple(map(chr, self.span(first, last)))

    def span(self, first: Any, last: Any) -> Options:
        are_letters = isinstance(first, str)
        codes = range(ord(first), ord(last) + 1) if are_letters else range(first, last + 1)
        if not 0 < len(codes) <= _LONGEST_SPAN:
            raise NotUnderstood
        return tuple(map(chr, codes) if are_letters else codes)


def _only_introduces(part: Any, after: Any) -> bool:
    if not isinstance(part, tuple) or after is None:
        return False
    return {str(option) for option in flattened([after])} < set(part)
