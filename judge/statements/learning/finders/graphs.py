"""Finds edges that form a connected graph, a tree or a walk."""

import re
from collections.abc import Iterator

from judge.bounds.rules import Rule
from judge.statements.learning import cues
from judge.statements.learning.evidence import Evidence, Names
from judge.statements.learning.wording import Sentence

_MOST_SYMBOLS = 10


def connected(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for edge in evidence.edges(names):
        counts = evidence.numbers(tuple(evidence.parameters))
        ways = (Rule("connected", (*edge, first, count)) for count in counts for first in (1, 0))
        if found := evidence.first_that_holds(*ways):
            yield from (*found, Rule("less" if evidence.follows(*edge[::-1]) else "differ", edge))
        elif len(ends := evidence.numbers(sentence.named)) > 1:
            yield Rule("linked", (*edge, *ends))


def acyclic(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    return (Rule("acyclic", edge) for edge in evidence.edges(names))


def trail(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for starts, ends in evidence.edges(names):
        ways = [Rule("trail", (starts, ends, start)) for start in evidence.seen(starts)[:_MOST_SYMBOLS]]
        if found := evidence.first_that_holds(*ways, Rule("trail", (starts, ends))):
            yield from (*found, Rule("differ", (starts, ends)))


def path(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    return (Rule("path", edge) for edge in evidence.edges(names))


def parents(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    return (Rule("parents", (items,)) for items in evidence.integers(names))


def loopless(evidence: Evidence, statement: str) -> Iterator[Rule]:
    if re.search(cues.EDGES, statement) and not re.search(cues.ALLOWS_LOOPS, statement):
        edges = evidence.edges(tuple(evidence.parameters))
        yield from (Rule("differ", edge) for edge in edges if evidence.shape(edge[0]).terms)


def rooted(evidence: Evidence, statement: str, names: Names) -> Iterator[Rule]:
    most = (2,) if re.search(cues.BINARY, statement) else ()
    for edge in evidence.edges(names) if re.search(cues.TREE, statement) else ():
        if most or not evidence.parameters[edge[0].name].graph:
            yield from evidence.first_that_holds(*(Rule("rooted", (*edge, root, *most)) for root in (0, 1)))
