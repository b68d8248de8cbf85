"""Finds which values differ, and how often each comes."""

from collections.abc import Iterator
from itertools import combinations, product

from judge.bounds import forms
from judge.bounds.rules import Place, Rule
from judge.model import formula
from judge.statements.learning import wording
from judge.statements.learning.evidence import Evidence, Names
from judge.statements.learning.wording import Sentence

_FEWEST_CELLS = 4
_FEWEST_KEYS = 3
_MOST_SYMBOLS = 10
_WHOLE_ROWS = r"(?i)튜플|쌍|같은 (좌표|위치|정보)|동일한 (좌표|위치|정보)|\bpairs?\b|\bpoints\b|\brows\b"


def distinct(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    lists = [name for name in names if evidence.parameters[name].kind == "list"]
    evidence.keep(apart(evidence, sentence, names))
    named = {name: columns for name in lists if (columns := evidence.named_columns(sentence, name))}
    for items in evidence.items(list(named) or lists or names):
        name, whole = items.name, Rule("distinct", (items,))
        columns, edges = evidence.columns(name), list(evidence.edges([name]))
        if len(named.get(name, ())) == 1:
            yield Rule("distinct", tuple(named[name]))
        elif edges and not sentence.has(r"[xy] ?(값|좌표|축)"):
            if evidence.shape(edges[0][0]).terms or not evidence.is_of(edges[0][0], int):  # They are nodes, not points.
                evidence.keep([Rule("differ", edges[0])])
            yield from evidence.first_that_holds(Rule("distinct-pairs", edges[0]), Rule("distinct", edges[0]), whole)
        elif columns and not sentence.has(_WHOLE_ROWS):
            alone = [Rule("distinct", (column,)) for column in columns if _has_room(evidence, column)]
            yield from list(filter(evidence.holds, alone)) or [whole]
        elif evidence.parameters[name].width and evidence.is_of(cells := Place(name, (None, None)), int):
            yield from evidence.first_that_holds(Rule("distinct", (cells,)), whole)
        elif len(lists) < 2 or sentence.named or _has_room(evidence, items):
            yield whole


def keys(evidence: Evidence) -> Iterator[Rule]:
    """Finds a list of names beside a list with a number for each, which together are a table."""
    everyone = tuple(evidence.parameters)
    lists = [items for items in evidence.items(everyone) if evidence.parameters[items.name].kind == "list"]
    for names, numbers in product(lists, evidence.integers(everyone)):
        sizes = [[len(example[place.name]) for example in evidence.examples] for place in (names, numbers)]
        if evidence.is_of(names, str) and sizes[0] == sizes[1] and max(sizes[0]) >= _FEWEST_KEYS:
            yield from [Rule("distinct", (names,))] if _has_room(evidence, names) else ()


def apart(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    return (Rule("apart", pair) for pair in combinations(evidence.items(sentence.named), 2))


def _has_room(evidence: Evidence, place: Place) -> bool:
    """Tells whether there are enough values for the longest list to have no two alike."""
    shape, length = evidence.shape(place), evidence.parameters[place.name].length
    count = len(shape.choices) or float("inf")
    if shape.range:
        low, high = formula.ends(shape.range)
        count = high - low + 1
    elif len(shape.form) == 1 and place.field is None and len(parts := forms.parts_of(shape.form[0])) == 1:
        count = parts[0].high - parts[0].low + 1 if isinstance(parts[0], forms.Number) else count
    elif place.field is not None and all(text.isdigit() for text in evidence.seen(place)):
        return False
    return not length or bool(count >= formula.ends(length)[1])


def unequal(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for edge in evidence.edges(names):
        if not sentence.named or len(sentence.named) == 1 or sentence.has("≠|!="):
            yield Rule("differ", edge)
    numbers = evidence.numbers(sentence.subjects)
    texts = [place for place in evidence.strings(sentence.named) if not place.steps]
    if len(texts) == len(sentence.named) == 2:
        yield Rule("differ", tuple(texts))
    if len(numbers) == len(sentence.subjects) and not sentence.has(r"\("):
        yield from (Rule("differ", pair) for pair in combinations(numbers, 2))


def once(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for name in names:
        if (shape := evidence.parameters[name]).form or (shape.item and shape.item.form):
            continue
        cells = Place(name, (None, None) if shape.item and shape.item.is_sized else (None,))
        seen = (
            evidence.seen(cells)
            if shape.width or shape.kind == "str" or (shape.item and shape.item.kind == "str")
            else []
        )
        if (
            len(seen) < _FEWEST_CELLS
            or not all(isinstance(one, int | str) for one in seen)
            or len(set(seen)) > 2 * _MOST_SYMBOLS
        ):
            continue
        singles = [one for one in sorted(set(seen)) if evidence.holds(Rule("once", (cells, one)))]
        mentioned = [one for one in singles if wording.has_word(sentence.text, str(one)) and not str(one).isdigit()]
        if shape.width and len(set(seen)) <= _MOST_SYMBOLS // 2 + 1:
            mentioned = singles
        if mentioned and len(mentioned) < len(set(seen)):
            yield Rule("once", (cells, *mentioned))


def repeats(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for items in evidence.integers(names):
        ways = (Rule("repeats", (items, times, singles)) for times in (2, 3) for singles in (0, 1, 2))
        yield from evidence.first_that_holds(*ways)


def permutation(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    lists = evidence.items(names if len(names) > 1 else tuple(evidence.parameters))
    for one, other in combinations(lists, 2):
        yield from evidence.first_that_holds(Rule("same-items", (other, one)))
    for items in evidence.items(names):
        if evidence.parameters[items.name].kind == "str" and min(map(len, evidence.seen(Place(items.name)))) > 5:
            yield Rule("distinct", (items,))


def as_many(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for items in evidence.items(names):
        if evidence.parameters[items.name].kind == "str":
            letters = [
                letter for letter in sorted(set(evidence.seen(items))) if letter in sentence.text.replace(" ", "")
            ]
            if len(letters) == 2:
                yield Rule("as-many", (items, *letters))


def excluded(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    """Finds the one point that may not be given, or the grid of one cell."""
    numbers = evidence.numbers(sentence.named)
    if sentence.has(r"(?i)모두 1|both 1"):
        if len(numbers) == 2:
            yield Rule("avoid", (*numbers, 1, 1))
        else:
            yield from (
                Rule("several", (Place(name, (None, None)),)) for name in names if evidence.parameters[name].width
            )
        return
    everyone = tuple(evidence.parameters)
    for row in evidence.rows(everyone):
        if len(row) == 2 and len(numbers) == 2 and None in row[0].steps:
            yield Rule("avoid", (*row, *numbers))
        elif len(row) == 2 and not sentence.topic and sentence.has("주어지지"):
            # It does not say which, but they are likely the ends of a path across a grid.
            sides = [side for side in evidence.numbers(everyone) if side.name in evidence.parameters[row[0].name].terms]
            if len(sides) == 2:
                evidence.keep(Rule("avoid", (*row, *end)) for end in ((1, 1), sides))
