"""Proposes properties that relate two sequences or numbers, such as one being part of the other."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations, product
from typing import Any, NamedTuple

from judge.statements.learning import cues
from judge.stresstest.invariants import hints
from judge.stresstest.invariants.invariant import Invariant, Named, Prior
from judge.stresstest.invariants.views import Number, View


class _Relation(NamedTuple):
    text: str  # with a gap for each side
    check: Callable[[Any, Any], Any]
    prior: Prior = Prior.POSSIBLE
    hint: str = ""


def _is_a_subsequence(part: Sequence[Any], whole: Sequence[Any]) -> bool:
    rest = iter(whole)
    return all(value in rest for value in part)


def _place_by_place(compare: Callable[[Any, Any], bool], one: Sequence[Any], other: Sequence[Any]) -> bool:
    return len(one) == len(other) and all(map(compare, one, other))


_OF_SEQUENCES = (
    _Relation("{} has only values of {}", lambda a, b: set(a) <= set(b), hint=hints.AMONG),
    _Relation("{} has no value of {}", lambda a, b: set(a).isdisjoint(b), hint=hints.APART),
    _Relation("{} is a permutation of {}", lambda a, b: Counter(a) == Counter(b), hint=cues.PERMUTATION),
    _Relation("{} is a subsequence of {}", _is_a_subsequence, hint="(?i)subsequence|substring|부분"),
    _Relation("{} differs from {}", operator.ne, Prior.HABIT, cues.UNEQUAL),
    _Relation("{} differs from {} in each place", partial(_place_by_place, operator.ne), Prior.HABIT, cues.UNEQUAL),
    _Relation("{} is at most {} in each place", partial(_place_by_place, operator.le), Prior.HABIT, hints.COMPARED),
    _Relation("{} is below {} in each place", partial(_place_by_place, operator.lt), Prior.HABIT, cues.INTERVAL),
    _Relation("each of {} is the next of {}", lambda a, b: len(a) == len(b) and a[:-1] == b[1:], Prior.USUAL),
    _Relation(
        "each of {} is at most the next of {}",
        lambda a, b: len(a) == len(b) and all(map(operator.le, a, b[1:])),
        Prior.RARE,
        rf"{cues.DISJOINT}|\[i ?[+-] ?1\]",
    ),
)
_OF_SEQUENCES_OF_NUMBERS = (
    _Relation("{} adds up to at most {}", lambda a, b: sum(a) <= sum(b), Prior.RARE, "(?i)possible|enough"),
    _Relation("{} adds up to the same as {}", lambda a, b: sum(a) == sum(b), Prior.HABIT, cues.TOTAL),
)
_OF_A_NUMBER_AND_A_SEQUENCE = (
    _Relation("{} is in {}", lambda n, v: n in v, Prior.HABIT, hints.AMONG),
    _Relation("{} is not in {}", lambda n, v: n not in v, Prior.HABIT, hints.APART),
    _Relation("{} is at least each of {}", lambda n, v: all(n >= one for one in v), Prior.HABIT, hints.COMPARED),
    _Relation("{} is at most the sum of {}", lambda n, v: n <= sum(v), Prior.RARE, cues.TOTAL),
    _Relation("{} is the sum of {}", lambda n, v: n == sum(v), Prior.HABIT, cues.TOTAL),
    _Relation("{} divides the sum of {}", lambda n, v: sum(v) % n == 0, Prior.RARE, hints.DIVIDES),
)
_OF_A_COUNT_AND_A_SEQUENCE = _Relation(
    "{} is at most the number of different values in {}", lambda n, v: n <= len(set(v)), Prior.HABIT, "(?i)number of"
)
_OF_A_LENGTH_AND_LENGTHS = _Relation("{} equals each of {}", lambda n, v: set(v) <= {n}, hint=hints.SAME)
_OF_NUMBER_PAIRS = (
    _Relation("{} equals {}", operator.eq, hint=hints.SAME),
    _Relation("{} is one more than {}", lambda a, b: a == b + 1, Prior.RARE, r"[+-] ?1\b"),
    _Relation("{} differs from {}", operator.ne, Prior.HABIT, cues.UNEQUAL),
    _Relation("{} is at most {}", operator.le, Prior.RARE, hints.COMPARED),
    _Relation("{} divides {}", lambda a, b: b % a == 0, Prior.HABIT, hints.DIVIDES),
)
_OF_A_NUMBER_AND_A_LENGTH = _Relation("{} divides {}", lambda a, b: b % a == 0, hint=hints.DIVIDES)
_OF_ONE_NUMBER = (
    _Relation("{} is even", lambda n, _: n % 2 == 0, Prior.RARE, hints.PARITY),
    _Relation("{} is odd", lambda n, _: n % 2 == 1, Prior.RARE, hints.PARITY),
    _Relation("{} is a power of two", lambda n, _: n.bit_count() == 1, Prior.RARE, hints.POWER),
    _Relation("{} is one less than a power of two", lambda n, _: (n + 1).bit_count() == 1, Prior.RARE, hints.POWER),
)


def proposed(views: Sequence[View], numbers: Sequence[Number], examples: Sequence[Named]) -> Iterator[Invariant]:
    kinds = {view: kind for view in views if view.is_single and (kind := view.kind_in(examples))}
    for one, other in permutations([view for view in kinds if not view.is_derived], 2):
        if kinds[one] is kinds[other]:
            yield from _between(one, other, (*_OF_SEQUENCES, *(_OF_SEQUENCES_OF_NUMBERS if kinds[one] is int else ())))
    for number, view in product(numbers, kinds):
        if number.is_length and view.is_derived and number.names != view.names:
            yield from _between(number, view, [_OF_A_LENGTH_AND_LENGTHS])
        elif not number.is_length and not view.is_derived:
            yield from _between(number, view, _OF_A_NUMBER_AND_A_SEQUENCE if kinds[view] is int else ())
            yield from _between(number, view, [_OF_A_COUNT_AND_A_SEQUENCE])
    for first, second in product(numbers, repeat=2):
        yield from _between(first, second, _OF_ONE_NUMBER if first is second else _OF_NUMBER_PAIRS)
        if second.is_length and not first.is_length:
            yield from _between(first, second, [_OF_A_NUMBER_AND_A_LENGTH])


def _between(one: View | Number, other: View | Number, relations: Sequence[_Relation]) -> Iterator[Invariant]:
    left, right = (side.values if isinstance(side, View) else side.value for side in (one, other))
    for text, check, prior, hint in relations:
        applied = partial(_applied, check, left, right)
        yield Invariant(text.format(one.text, other.text), one.names, applied, prior, hint, other_names=other.names)


def _applied(
    check: Callable[[Any, Any], Any], left: Callable[[Named], Any], right: Callable[[Named], Any], named: Named
) -> Any:
    return check(left(named), right(named))
