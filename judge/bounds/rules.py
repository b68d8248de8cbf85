"""Reads and checks rules, which relate an input's values in ways that bounds cannot: `distinct plans[i][0]`."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from judge.bounds import forms, graphs, syntax
from judge.model.errors import suggestion

Arguments = dict[str, Any]
BRACKETS = {"(": ")", "[": "]", "{": "}"}
# A rule raises one of these if the input has no such place, or has values of another type there.
MISFITS = (LookupError, TypeError, ValueError, ArithmeticError, AttributeError)
_PLACE = r"([^\W\d]\w*)((?:\[(?:[ijk]|-?\d+)\])*)(?:\.(\d+))?"


class Place(NamedTuple):
    """A place stands for some of an input's values, as `rows[i][0]` does for a column."""

    name: str
    steps: tuple[int | None, ...] = ()  # None for every position
    field: int | None = None  # of a string that is a record

    def values(self, arguments: Mapping[str, Any]) -> list[Any]:
        level = [arguments[self.name]]
        for step in self.steps:
            level = [item for whole in level for item in whole] if step is None else [whole[step] for whole in level]
        if self.field is None:
            return level
        fields = {text: forms.split(text)[2 * self.field + 1] for text in set(level)}
        return [fields[text] for text in level]

    def put(self, arguments: Arguments, values: Sequence[Any]) -> None:
        whole = arguments[self.name]
        if self.steps[:1] == (None,) and None not in self.steps[1:] and isinstance(whole, list):
            # A long list mostly needs few changes, so only those rows are built again.
            changes = zip(whole, self.values(arguments), values, strict=True)
            rest = self.steps[1:]
            arguments[self.name] = [
                row if old == new else self._replaced(row, rest, iter([new])) for row, old, new in changes
            ]
        else:
            arguments[self.name] = self._replaced(whole, self.steps, iter(values))

    def _replaced(self, whole: Any, steps: tuple[int | None, ...], values: Iterator[Any]) -> Any:
        if not steps and self.field is None:
            return next(values)
        items = list(whole) if steps else forms.split(whole)
        if not steps:
            items[2 * (self.field or 0) + 1] = next(values)
        elif steps[0] is None:
            items = [self._replaced(item, steps[1:], values) for item in items]
        else:
            items[steps[0]] = self._replaced(items[steps[0]], steps[1:], values)
        return "".join(items) if isinstance(whole, str) else items

    def __str__(self) -> str:
        steps = "".join(f"[{'ijk'[min(at, 2)] if step is None else step}]" for at, step in enumerate(self.steps))
        return f"{self.name}{steps}{'' if self.field is None else f'.{self.field}'}"


class Rule(NamedTuple):
    name: str
    operands: tuple[Any, ...]  # places, numbers and strings

    @property
    def places(self) -> list[Place]:
        return [operand for operand in self.operands if isinstance(operand, Place)]

    def columns(self, arguments: Mapping[str, Any]) -> list[list[Any]]:
        return [one.values(arguments) if isinstance(one, Place) else [one] for one in self.operands]

    def holds(self, arguments: Mapping[str, Any]) -> bool:
        try:
            return bool(_CHECKS[self.name](*self.columns(arguments)))
        except MISFITS:
            return False

    def __str__(self) -> str:
        words = (str(one) if isinstance(one, Place) else json.dumps(one, ensure_ascii=False) for one in self.operands)
        return " ".join((self.name, *words))


def read(text: str, parameters: Collection[str]) -> Rule:
    """Raises ValueError."""
    name, *words = re.findall(r'"(?:[^"\\]|\\.)*"|\S+', text) or [""]
    if name not in _CHECKS:
        raise ValueError(f"unknown rule '{name}'; {suggestion(name, _CHECKS)}")
    rule = Rule(name, tuple(_operand(word, parameters) for word in words))
    code = _CHECKS[name].__code__
    takes_more = "more" in code.co_varnames[code.co_argcount :][:1]
    if len(words) < code.co_argcount or (len(words) > code.co_argcount and not takes_more):
        raise ValueError(f"{name} takes {'at least ' * takes_more}{code.co_argcount} operands, not {len(words)}")
    if not isinstance(rule.operands[0], Place):
        raise ValueError(f"{name} must be followed by a parameter, or a part of one such as rows[i][0]")
    return rule


def _operand(word: str, parameters: Collection[str]) -> Any:
    if re.fullmatch(r'-?\d+|".*"', word):
        return json.loads(word)
    if not (found := re.fullmatch(_PLACE, word)):
        raise ValueError(f"'{word}' is no number, quoted string or place such as rows[i][0]")
    if found[1] not in parameters:
        raise ValueError(f"'{found[1]}' is no parameter; {suggestion(found[1], parameters)}")
    steps = tuple(None if step in "ijk" else int(step) for step in re.findall(r"\[(.+?)\]", found[2]))
    return Place(found[1], steps, int(found[3]) if found[3] else None)


def key(value: Any) -> Any:
    """Returns a value that can be hashed and compared, with a number in a string as that number."""
    if isinstance(value, list):
        return tuple(map(key, value))
    return (len(value), value) if isinstance(value, str) and value.isdigit() else (0, value)


def rows(*columns: list[Any]) -> Iterator[tuple[Any, ...]]:
    """Pairs up the columns' values. A single value goes with every row."""
    count = next((len(column) for column in columns if len(column) != 1), 1)
    return zip(*(column * count if len(column) == 1 else column for column in columns), strict=True)


def unmatched(text: str) -> list[int]:
    """Returns the positions of the brackets that have no partner."""
    opened: list[int] = []
    stray = []
    for at, letter in enumerate(text):
        if letter in BRACKETS:
            opened.append(at)
        elif opened and BRACKETS[text[opened[-1]]] == letter:
            opened.pop()
        elif letter in BRACKETS.values():
            stray.append(at)
    return stray + opened


def in_turn(keys: list[Any], states: list[Any], steps: Sequence[list[str]]) -> list[bool]:
    """Tells for each row whether its state may follow the last legal one of its key. `>IN` allows a first state."""
    allowed, last, legal = {step for (step,) in steps}, dict[Any, Any](), []
    for one, state in zip(keys, states, strict=True):
        legal.append(f"{last.get(one, '')}>{state}" in allowed)
        if legal[-1]:
            last[one] = state
    return legal


def _is_distinct(values: list[Any]) -> bool:
    return len(set(map(key, values) if values and isinstance(values[0], list) else values)) == len(values)


def _is_among(values: list[Any], first: list[Any], *more: list[Any]) -> bool:
    return set(values) <= set(first).union(*more)


def _is_earlier(values: list[Any], names: list[Any], *more: list[Any]) -> bool:
    known = set().union(*more)
    for value, name in zip(values, names, strict=True):
        if value not in known:
            return False
        known.add(name)
    return True


def _is_connected(starts: list[int], ends: list[int], first: list[int], count: list[int]) -> bool:
    nodes = range(first[0], first[0] + count[0])
    edges = list(zip(starts, ends, strict=True))
    return all(node in nodes for node in starts + ends) and graphs.joins(edges) == len(nodes) - 1


def _is_a_trail(starts: list[Any], ends: list[Any], *more: list[Any]) -> bool:
    """Tells whether one walk uses every edge once. `more` has the node where it starts, if that is fixed."""
    surplus = Counter(starts) - Counter(ends)
    numbers = {node: number for number, node in enumerate({*starts, *ends})}
    edges = [(numbers[start], numbers[end]) for start, end in zip(starts, ends, strict=True)]
    is_joined = graphs.joins(edges) == len(numbers) - 1
    return is_joined and surplus.total() <= 1 and all(first in (surplus or starts) for (first,) in more)


def _are_linked(starts: list[int], ends: list[int], first: list[int], *more: list[int]) -> bool:
    edges = list(zip(starts, ends, strict=True))
    return graphs.joins(edges) == graphs.joins([*edges, *((first[0], other) for (other,) in more)])


def _is_a_path(starts: list[Any], ends: list[Any]) -> bool:
    return len({*starts, *ends}) == len(starts) + 1 and _is_a_trail(starts, ends)


def _is_a_mountain(values: list[Any]) -> bool:
    top = values.index(max(values))
    slopes = (values[: top + 1], values[top:][::-1])
    return all(len(slope) > 1 and all(a < b for a, b in pairwise(slope)) for slope in slopes)


def _are_parents(parents: list[int]) -> bool:
    """Node 0 is the root, and has -1."""
    edges = list(enumerate(parents))[1:]
    return (
        parents[0] == -1 and all(0 <= above < len(parents) for _, above in edges) and graphs.joins(edges) == len(edges)
    )


def _is_rooted(parents: list[int], children: list[int], root: list[int], *more: list[int]) -> bool:
    """The nodes are numbered from the root on. `more` has the most children of a node, if that is limited."""
    nodes = range(root[0], root[0] + len(children) + 1)
    return (
        sorted(children) == list(nodes[1:])
        and _is_connected(parents, children, root, [len(nodes)])
        and all(count <= most for (most,) in more for count in Counter(parents).values())
    )


def _is_like(texts: list[str], first: list[str], *more: list[str]) -> bool:
    return all(map(syntax.of(tuple(sample for (sample,) in (first, *more))).allows, texts))


def _are_disjoint(starts: list[Any], ends: list[Any]) -> bool:
    spans = sorted(zip(starts, ends, strict=True))
    return all(start <= end for start, end in spans) and all(one[1] < other[0] for one, other in pairwise(spans))


def _repeats(values: list[Any], times: list[int], singles: list[int]) -> bool:
    counts = Counter(Counter(values).values())
    return counts[1] == singles[0] and set(counts) <= {1, times[0]}


def _is_of_pieces(texts: list[str], first: list[str], *more: list[str]) -> bool:
    pieces = [piece for (piece,) in (first, *more)]
    for text in texts:
        reached = {0}
        for at in range(len(text)):
            reached.update(at + len(piece) for piece in pieces if at in reached and text.startswith(piece, at))
        if len(text) not in reached:
            return False
    return True


def _has_a_run(values: list[int], total: list[int]) -> bool:
    before = {0}
    for so_far in accumulate(values):
        if so_far - total[0] in before:
            return True
        before.add(so_far)
    return False


_CHECKS: dict[str, Callable[..., Any]] = {
    "distinct": lambda first, *more: _is_distinct(list(rows(first, *more)) if more else first),
    "distinct-pairs": lambda one, other: len(set(map(frozenset, rows(one, other)))) == len(one),
    "ascending": lambda values: all(a <= b for a, b in pairwise(map(key, values))),
    "descending": lambda values: all(a >= b for a, b in pairwise(map(key, values))),
    "less": lambda one, other: all(key(a) < key(b) for a, b in rows(one, other)),
    "at-most": lambda one, other: all(key(a) <= key(b) for a, b in rows(one, other)),
    "up-to-index": lambda values, low, shift: all(low[0] <= one <= at + shift[0] for at, one in enumerate(values)),
    "differ": lambda one, other: all(a != b for a, b in rows(one, other)),
    "avoid": lambda xs, ys, x, y: (x[0], y[0]) not in zip(xs, ys, strict=True),
    "among": _is_among,
    "earlier": _is_earlier,
    "same-items": lambda one, other: Counter(map(key, one)) == Counter(map(key, other)),
    "once": lambda values, first, *more: all(values.count(one) == 1 for (one,) in (first, *more)),
    "contains": lambda wholes, part: all(part[0] in whole for whole in wholes),
    "as-many": lambda values, one, other: values.count(one[0]) == values.count(other[0]),
    "nested": lambda texts: not any(map(unmatched, texts)),
    "words": lambda texts: all(text == " ".join(text.split()) for text in texts),
    "no-leading-zero": lambda wholes: all(len(whole) < 2 or whole[0] not in (0, "0") for whole in wholes),
    "no-trailing-zero": lambda wholes: all(len(whole) < 2 or whole[-1] not in (0, "0") for whole in wholes),
    "several": lambda values: len(values) > 1,
    "multiple": lambda values, step: all(value % step[0] == 0 for value in values),
    "total": lambda values, total: sum(values) == total[0],
    "even-total": lambda values, *more: sum(map(sum, (values, *more))) % 2 == 0,
    "power-of-two": lambda wholes: all(len(whole).bit_count() == 1 for whole in wholes),
    "symmetric": lambda grids: all(list(map(list, zip(*grid, strict=True))) == grid for grid in grids),
    "diagonal": lambda grids, value: all(row[at] == value[0] for grid in grids for at, row in enumerate(grid)),
    "connected": _is_connected,
    "apart": lambda one, other: set(map(key, one)).isdisjoint(map(key, other)),
    "ascending-grid": lambda grids: all(
        list(line) == sorted(line) for grid in grids for line in (*grid, *zip(*grid, strict=True))
    ),
    "linked": _are_linked,
    "some": lambda values: any(values),
    "part-of": lambda one, other: not Counter(map(key, one)) - Counter(map(key, other)),
    "path": _is_a_path,
    "rotated": lambda values: sum(a > b for a, b in pairwise(values + values[:1])) <= 1,
    "mountain": _is_a_mountain,
    "parents": _are_parents,
    "rooted": _is_rooted,
    "like": _is_like,
    "same-length": lambda first, *more: len({len(whole) for wholes in (first, *more) for whole in wholes}) < 2,
    "anagrams": lambda texts: len({"".join(sorted(text)) for text in texts}) < 2,
    "triangle": lambda grids: all(len(row) == at for grid in grids for at, row in enumerate(grid, 1)),
    "disjoint": _are_disjoint,
    "repeats": _repeats,
    "pieces": _is_of_pieces,
    "decimals": lambda values, digits: all(round(value, digits[0]) == value for value in values),
    "trail": _is_a_trail,
    "run-total": _has_a_run,
    "acyclic": lambda starts, ends: not graphs.has_a_cycle(list(zip(starts, ends, strict=True))),
    "in-turn": lambda keys, states, first, *more: all(in_turn(keys, states, (first, *more))),
}
