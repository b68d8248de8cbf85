"""Proposes properties of one sequence, such as being in order or having a letter just once."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby, pairwise, permutations
from typing import Any, NamedTuple

from judge.statements.learning import cues
from judge.stresstest.invariants import hints
from judge.stresstest.invariants.invariant import Invariant, Named, Prior
from judge.stresstest.invariants.views import View

Values = Sequence[Any]

_MOST_SYMBOLS = 8
_LONGEST_SYMBOL = 2
_MOST_TO_BALANCE = 4
_LARGEST_FACTOR = 1000


class _Predicate(NamedTuple):
    text: str
    check: Callable[[Values], Any]
    prior: Prior = Prior.POSSIBLE
    hint: str = ""
    is_fitted: bool = False


def _runs(values: Values) -> list[int]:
    return [len(list(run)) for _, run in groupby(values)]


def _turns(values: Values) -> int:
    return len(_runs([a < b for a, b in pairwise(values) if a != b])) - 1


def _letters_in(values: Values) -> list[str]:
    return [value for value in values if len(value) == 1 and value.isalpha()]


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % factor for factor in range(2, min(math.isqrt(number), _LARGEST_FACTOR) + 1))


_ASCENDING = _Predicate("is in ascending order", lambda v: list(v) == sorted(v), Prior.HABIT, hints.SORTED)
_DESCENDING = _Predicate("is in descending order", lambda v: list(v) == sorted(v, reverse=True), hint=hints.SORTED)
_CONSTANT = _Predicate("has only one value", lambda v: len(set(v)) < 2, hint=hints.SAME)
_OF_ANY = (
    _CONSTANT,
    _Predicate("has no value twice", lambda v: len(set(v)) == len(v), Prior.HABIT, hints.DISTINCT),
    _Predicate("has several values", lambda v: len(set(v)) > 1, Prior.RARE, r"(?i)least two.*different|서로 다른 두"),
    _Predicate("has no equal neighbours", lambda v: len(_runs(v)) == len(v), Prior.RARE, hints.ADJACENT),
    _Predicate("has equal values side by side", lambda v: len(_runs(v)) == len(set(v)), Prior.RARE, hints.ADJACENT),
    _Predicate("is a palindrome", lambda v: list(v) == list(v)[::-1], Prior.HABIT, "(?i)palindrom"),
    _Predicate("has no value three times", lambda v: max(Counter(v).values(), default=0) < 3, Prior.RARE, "twice"),
    _Predicate("has its values in pairs", lambda v: sum(n % 2 for n in Counter(v).values()) < 2, Prior.RARE, "twice"),
    _Predicate("has a majority", lambda v: 2 * max(Counter(v).values()) > len(v), Prior.RARE, "majority|dominant|과반"),
)
_OF_NUMBERS = (
    _Predicate("leaves out no number in its range", lambda v: not v or max(v) - min(v) < len(set(v)), Prior.HABIT),
    _Predicate("changes direction at most once", lambda v: _turns(v) < 2, Prior.RARE, cues.MOUNTAIN),
    _Predicate("has only even numbers", lambda v: not any(n % 2 for n in v), Prior.HABIT, hints.PARITY),
    _Predicate("has only odd numbers", lambda v: all(n % 2 for n in v), Prior.HABIT, hints.PARITY),
    _Predicate("is half odd numbers", lambda v: 2 * sum(n % 2 for n in v) == len(v), Prior.HABIT, hints.PARITY),
    _Predicate("has an even sum", lambda v: sum(v) % 2 == 0, Prior.RARE, hints.PARITY),
    _Predicate("has only primes after its first", lambda v: all(map(_is_prime, v[1:])), Prior.RARE, "prime|소수"),
    _Predicate("has only powers of two", lambda v: all(n.bit_count() == 1 for n in v), Prior.RARE, hints.POWER),
    _Predicate("has no 0", all, Prior.RARE, "(?i)non-?zero|!= 0|0이 아"),
    _Predicate("has at most one negative number", lambda v: sum(n < 0 for n in v) < 2, Prior.RARE, "one negative"),
    _Predicate("has no negative running sum", lambda v: min(accumulate(v), default=0) >= 0, Prior.RARE, "be negative"),
)
_OF_LETTERS = (
    _Predicate(
        "has no letter twice", lambda v: len(set(_letters_in(v))) == len(_letters_in(v)), Prior.HABIT, hints.ONE
    ),
    _Predicate("has each letter in both cases", lambda v: {one.swapcase() for one in _letters_in(v)} <= set(v)),
)


def proposed(view: View, examples: Sequence[Named]) -> Iterator[Invariant]:
    seen, kind = view.seen_in(examples), view.kind_in(examples)
    if max(map(len, seen), default=0) < 2:
        return
    if view.is_derived:
        yield _about(view, _CONSTANT)
        return
    if (in_order := math.prod(map(_chance_of_being_sorted, seen))) < 1:
        yield from (_about(view, one)._replace(chance=in_order) for one in (_ASCENDING, _DESCENDING))
    predicates = [*_OF_ANY, *_with_constants(seen, kind), *(_of_symbols(seen) if view.is_single else ())]
    if kind is int:
        predicates += _OF_NUMBERS
    elif view.is_text:
        predicates += _of_text(seen)
    elif kind is str:
        predicates.append(_Predicate("has only anagrams", _are_anagrams, Prior.HABIT, "anagram"))
    if kind is str and view.is_single and any(_letters_in(values) for values in seen):
        predicates += _OF_LETTERS
    yield from (_about(view, one) for one in predicates)


def _about(view: View, predicate: _Predicate) -> Invariant:
    text, check, prior, hint, is_fitted = predicate
    return Invariant(f"{view.text} {text}", view.names, partial(_of_each, view, check), prior, hint, is_fitted)


def _chance_of_being_sorted(values: Values) -> float:
    """Returns the share of their permutations that are sorted. Generated inputs are sorted far more often."""
    return math.prod(map(math.factorial, Counter(values).values())) / math.factorial(len(values))


def _are_anagrams(words: Values) -> bool:
    return len({"".join(sorted(word)) for word in words}) < 2


def _of_each(view: View, check: Callable[[Values], Any], named: Named) -> bool:
    return all(map(check, view.sequences(named)))


def _with_constants(seen: list[Values], kind: type | None) -> Iterator[_Predicate]:
    sample = max(seen, key=len)
    yield _Predicate(f"starts with {sample[0]!r}", lambda v: v[0] == sample[0], Prior.RARE, hints.FIRST)
    yield _Predicate(f"ends with {sample[-1]!r}", lambda v: v[-1] == sample[-1], Prior.RARE, hints.LAST)
    longest = max(length for values in seen for length in _runs(values))
    if longest > 1:
        text = f"has at most {longest} equal values in a row"
        yield _Predicate(text, lambda v: max(_runs(v), default=0) <= longest, Prior.RARE, hints.ADJACENT)
    if kind is int:
        yield _Predicate(f"adds up to {sum(sample)}", lambda v: sum(v) == sum(sample), Prior.HABIT, is_fitted=True)


def _of_symbols(seen: list[Values]) -> Iterator[_Predicate]:
    """Where there are few different values, each may stand for something, as the cells of a map do."""
    symbols = list(dict.fromkeys(value for values in seen for value in values))
    if len(symbols) > _MOST_SYMBOLS or sum(map(len, seen)) < 2 * len(symbols):
        symbols = [one for one in symbols if one in (0, -1) or (isinstance(one, str) and not one.isalnum())]
    symbols = [one for one in symbols if len(str(one)) <= _LONGEST_SYMBOL]
    for symbol in symbols[:_MOST_SYMBOLS]:
        yield from _of_symbol(symbol)
    for one, other in permutations(symbols, 2) if len(symbols) <= _MOST_TO_BALANCE else ():
        yield from _of_two_symbols(one, other)


def _of_symbol(symbol: Any) -> Iterator[_Predicate]:
    mentions = rf"(?=.*(?<![A-Za-z0-9]){re.escape(str(symbol))}(?![A-Za-z0-9]))"
    yield _Predicate(f"has a {symbol!r}", lambda v: symbol in v, Prior.RARE, f"{hints.SOME}{mentions}")
    yield _Predicate(
        f"has exactly one {symbol!r}", lambda v: v.count(symbol) == 1, Prior.HABIT, f"{hints.ONE}{mentions}"
    )
    yield _Predicate(
        f"has no two {symbol!r} in a row", lambda v: (symbol, symbol) not in pairwise(v), Prior.HABIT, hints.ADJACENT
    )


def _of_two_symbols(one: Any, other: Any) -> Iterator[_Predicate]:
    def is_ahead(values: Values) -> bool:
        return min(accumulate((value == one) - (value == other) for value in values), default=0) >= 0

    yield _Predicate(f"has an earlier {one!r} for each {other!r}", is_ahead, Prior.HABIT, hints.BALANCED)
    yield _Predicate(
        f"has as many {one!r} as {other!r}", lambda v: v.count(one) == v.count(other), Prior.HABIT, cues.AS_MANY
    )


def _class_of(letter: str) -> str:
    return "0" if letter.isdigit() else "a" if letter.islower() else "A" if letter.isupper() else letter


def _neighbours(text: Values) -> set[tuple[str, str]]:
    return set(pairwise(["", *map(_class_of, text), ""])) if text else set()


def _of_text(seen: list[Values]) -> Iterator[_Predicate]:
    classes = {_class_of(letter) for text in seen for letter in text}
    if len(classes) > 1 and classes & {"0", "a", "A"}:
        pairs = set[tuple[str, str]]().union(*map(_neighbours, seen))
        text = "has its kinds of characters in an order that the examples show"
        yield _Predicate(text, lambda v: _neighbours(v) <= pairs, Prior.USUAL)
