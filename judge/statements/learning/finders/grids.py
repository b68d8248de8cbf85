"""Finds a grid's outline, symmetry and corners."""

from collections.abc import Iterator

from judge.bounds.rules import Place, Rule
from judge.statements.learning.evidence import Evidence, Names
from judge.statements.learning.wording import Sentence

_FEWEST_ROWS = 3


def triangles(evidence: Evidence) -> Iterator[Rule]:
    for name in evidence.parameters:
        if evidence.is_of(Place(name, (None,)), list) and max(map(len, evidence.seen(Place(name)))) >= _FEWEST_ROWS:
            yield Rule("triangle", (Place(name),))


def matrix(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for name in names:
        if evidence.parameters[name].width and evidence.is_of(Place(name, (None, None)), int):
            yield Rule("symmetric", (Place(name),))
            yield from (Rule("diagonal", (Place(name), value)) for value in evidence.seen(Place(name, (0, 0)))[:1])


def corner(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for name in names:
        corners = [(0, 0), (-1, -1)] if evidence.parameters[name].width else []
        for corner in (Place(name, steps) for steps in corners):
            yield from (Rule("among", (corner, value)) for value in evidence.seen(corner)[:1])


def power_of_two(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    return (Rule("power-of-two", (Place(name),)) for name in names)
