"""Makes inputs near the examples, and measures how near an input is. A result may be illegal, and must be checked."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from judge.bounds import forms
from judge.model import formula
from judge.model.signature import Shape

_MOST_CONSTANTS = 60
_FEWEST_BITS, _MOST_BITS = 5, 64
_MOST_CHARACTERS = 50_000


def constants_in(texts: Iterable[str], most_digits: int = 18) -> list[int]:
    """Returns the numbers in a statement or a program that small inputs would seldom reach."""
    pattern = rf"(?<![\w.])\d{{1,{most_digits}}}(?![\d.])"
    written = (word for text in texts for word in re.findall(pattern, text[:_MOST_CHARACTERS]))
    return [number for number in dict.fromkeys(map(int, written)) if number > 3][:_MOST_CONSTANTS]


def words_in(texts: Iterable[str]) -> list[str]:
    """Returns the quoted words of a statement or a program, and its short runs of digits."""
    pattern = r"""["'«“]([^\s"'«»“”]{1,20})["'»”]|(?<![\w.])(\d{1,4})(?![\d.])"""
    found = (quoted or digits for text in texts for quoted, digits in re.findall(pattern, text[:_MOST_CHARACTERS]))
    return list(dict.fromkeys(found))[:_MOST_CONSTANTS]


def powers_of_two_within(shapes: Iterable[Shape]) -> list[int]:
    """Returns those that the ranges reach. Bit tricks and narrow types fail around them, and seldom elsewhere."""
    most = max((_most_in(shape) for shape in shapes), default=0)
    return [2**bits for bits in range(_FEWEST_BITS, min(most.bit_length(), _MOST_BITS + 1))]


def _most_in(shape: Shape) -> int:
    own = int(formula.ends(shape.range)[1]) if shape.kind == "int" and shape.range else 0
    return max(own, 0, *map(_most_in, shape.parts))


def with_constants(value: Any, constants: Sequence[int], rng: random.Random) -> Any:
    """Puts a constant, or a neighbour of it, in place of some of the numbers."""
    constant, share = rng.choice(constants), rng.choice([0.2, 0.5, 1])

    def changed(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(changed, part))
        return constant + rng.choice([-1, 0, 0, 1]) if type(part) is int and rng.random() < share else part

    return changed(value)


def with_repeats(arguments: list[Any], rng: random.Random) -> list[Any]:
    """Makes strings recur, as names do in real inputs: within a list or a column, and at times across parameters."""
    pools: dict[Any, list[str]] = {}
    share, is_shared, changes_case = rng.choice([0.3, 0.7]), rng.random() < 0.4, rng.random() < 0.15

    def changed(part: Any, role: tuple[int, ...], depth: int) -> Any:
        if isinstance(part, list):
            return [changed(item, (*role, at) if depth else role, depth + 1) for at, item in enumerate(part)]
        if not isinstance(part, str):
            return part
        pool = pools.setdefault(() if is_shared else role, [])
        if pool and rng.random() < share:
            part = rng.choice(pool)
            return part.swapcase() if changes_case and rng.randrange(2) else part
        pool.append(part)
        return part

    return [changed(value, (at,), 0) for at, value in enumerate(arguments)]


def near(example: list[Any], rng: random.Random) -> list[Any]:
    """Returns the arguments of an example with a few changes."""
    arguments = list(example)
    for _ in range(rng.choice([1, 1, 2, 3, 6])):
        at = rng.randrange(len(arguments))
        if isinstance(whole := arguments[at], list) and len(whole) > 1 and rng.random() < 0.4:
            arguments = _rearranged(arguments, at, rng)
        else:
            arguments[at] = _changed(whole, [], rng)
    return arguments


def _rearranged(arguments: list[Any], at: int, rng: random.Random) -> list[Any]:
    """Drops, repeats or swaps items. Lists as long as this one, and a count of it, mostly change with it."""
    length = len(arguments[at])
    order, one, other = list(range(length)), rng.randrange(length), rng.randrange(length)
    match rng.randrange(4):
        case 0:
            order.insert(one, other)
        case 1:
            order[one], order[other] = other, one
        case 2:
            del order[one]
        case _:
            order = order[min(one, other) : max(one, other) + 1]
    together = rng.random() < 0.7

    def changed(position: int, value: Any) -> Any:
        if isinstance(value, list) and len(value) == length and (together or position == at):
            return [value[index] for index in order]
        return len(order) if together and type(value) is int and value == length else value

    return [changed(position, value) for position, value in enumerate(arguments)]


def _changed(value: Any, peers: list[Any], rng: random.Random) -> Any:
    """`peers` are the values in the same role, such as the rest of a column."""
    if peers and rng.random() < (0.1 if isinstance(value, list) else 0.35):
        return rng.choice(peers)
    if isinstance(value, list) and value:
        at = rng.randrange(len(value))
        column = [peer[at] for peer in peers if isinstance(peer, list) and at < len(peer)]
        return [*value[:at], _changed(value[at], column or value, rng), *value[at + 1 :]]
    if isinstance(value, str) and value:
        return _changed_text(value, [peer for peer in peers if isinstance(peer, str)], rng)
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + rng.choice([-2, -1, -1, 1, 1, 2, -(value // 2), value])
    return value


def _changed_text(text: str, peers: list[str], rng: random.Random) -> str:
    pieces = forms.split(text)
    at = rng.randrange(len(pieces) // 2 or 1) * 2 + 1
    field = pieces[at] if at < len(pieces) else ""
    if re.fullmatch(forms.CLOCK, field):
        ticks = forms.ticks_of(field) + rng.choice([-1, 1]) * rng.choice([1, 1, 2, 9, 10, 11, 30, 60])
        pieces[at] = forms.clock_text(max(ticks, 0), field.count(":") == 2)
    elif len(pieces) > 3 and (others := [split[at] for split in map(forms.split, peers) if at < len(split)]):
        is_a_number = re.fullmatch(r"-?[0-9]{1,18}", field) and rng.randrange(2)
        pieces[at] = str(int(field) + rng.choice([-1, 1])) if is_a_number else rng.choice(others)
    else:
        at, letter = rng.randrange(len(text)), rng.choice("".join(peers) or text)
        return text[:at] + rng.choice([letter, letter, letter, "", letter + text[at]]) + text[at + 1 :]
    return "".join(pieces)


def distance(arguments: list[Any], example: list[Any]) -> int:
    """Counts the items that one has and the other lacks. Another order of the same items counts as one."""
    ours, theirs = Counter(_items(arguments)), Counter(_items(example))
    return max((ours - theirs).total(), (theirs - ours).total(), arguments != example)


def _items(arguments: list[Any]) -> Iterator[tuple[int, str]]:
    for position, value in enumerate(arguments):
        yield from ((position, str(item)) for item in (value if isinstance(value, list | str) else [value]))
