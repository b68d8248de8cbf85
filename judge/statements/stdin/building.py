"""Finds the rules that build what the facts demand, where few random inputs would meet a constraint."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.bounds.rules import Place, Rule
from judge.statements.constraints.facts import (
    Comparison,
    Distinct,
    Fact,
    GraphIs,
    Holds,
    OneOf,
    Operation,
    Reference,
    Sorted,
)
from judge.statements.stdin import conditions
from judge.statements.stdin.parameters import EDGES
from judge.statements.to_bounds.lines import ParsedLine

_RULES = {"<": "less", "<=": "at-most", "!=": "differ"}
_START, _END = (Reference(EDGES, (Reference("i"), column)) for column in (0, 1))


def for_ordered_ends(lines: Sequence[ParsedLine]) -> list[Rule]:
    """A graph's ends share one range, so `u < v` is taken out of these lines and becomes a rule."""
    said = [fact for line in lines for fact in line.facts]
    qualities = {fact.quality for fact in said if isinstance(fact, GraphIs)}
    ordered = Comparison(_START, "<", _END)
    if ordered not in said or "dag" in qualities or not qualities - {"loopless"}:
        return []
    for line in lines:
        line.facts = [replace(ordered, sign="!=") if fact == ordered else fact for fact in line.facts]
        for fact in [fact for fact in line.facts if isinstance(fact, Comparison) and fact.sign in ("<", "<=")]:
            line.facts += [replace(fact, right=_END)] * (fact.right == _START)
            line.facts += [replace(fact, left=_START)] * (fact.left == _END)
    return list(_rules_for(ordered))


def rules_for(facts: Sequence[Fact]) -> list[Rule]:
    """Order comes last, since the others may disturb it."""
    found = dict.fromkeys([*(rule for fact in facts for rule in _rules_for(fact)), *_up_to_indexes(facts)])
    return sorted(found, key=lambda rule: rule.name in ("ascending", "descending"))


def _up_to_indexes(facts: Sequence[Fact]) -> Iterator[Rule]:
    """Finds such bounds as `1 <= p_i < i`, which give each node of a tree its parent."""
    compared = [fact for fact in facts if isinstance(fact, Comparison)]
    for fact in compared:
        lows = [one.left for one in compared if one.right == fact.left and one.sign == "<=" and type(one.left) is int]
        if (shift := conditions.shift_from_index(fact)) is not None and lows and (place := _place(fact.left)):
            yield Rule("up-to-index", (place, lows[0], shift))


def _rules_for(fact: Fact) -> Iterator[Rule]:
    match fact:
        case Holds(conditions.DISTINCT_PAIRS, (Reference(name), int(first), int(second))):
            yield Rule("distinct-pairs", (Place(name, (None, first)), Place(name, (None, second))))
        case OneOf(subject, options) if (place := _place(subject)) and place.steps and None not in place.steps:
            yield Rule("among", (place, *options))
        case Distinct(Operation("row", columns)) if all(places := tuple(map(_place, columns))):
            yield Rule("distinct", places)
        case Distinct(subject) if (place := _place(subject)) and place.steps == (None, None):
            yield Rule("distinct", (place,))
        case Comparison(Operation("%", (subject, int(step))), "==", 0) if place := _place(subject):
            yield Rule("multiple", (place, step))
        case Distinct(subject) | Sorted(subject) if (place := _place(subject)) and place.steps[1:] not in ((), (None,)):
            yield Rule("distinct" if isinstance(fact, Distinct) else "ascending", (place,))
        case Comparison(Reference() as later, "<" | "<=", Reference() as item) if conditions.follows(item, later):
            if place := _place(item) or _place(later):
                yield from [Rule("distinct", (place,))] * (fact.sign == "<")
                yield Rule("descending", (place,))
        case Comparison(left, "==", int() | str() as value) | Comparison(int() | str() as value, "==", left):
            if (place := _place(left)) and place.steps and None not in place.steps:
                yield Rule("among", (place, value))
        case Comparison(Reference() as left, sign, Reference() as right) if sign in _RULES:
            one, other = _place(left), _place(right)
            if one and other and one == other and sign == "!=":
                yield Rule("distinct", (one,))
            elif one and other and one != other and one.steps[:1] == (None,) and left.steps[:1] == right.steps[:1]:
                yield Rule(_RULES[sign], (one, other))


def _place(expression: object) -> Place | None:
    if not isinstance(expression, Reference) or expression.is_length:
        return None
    if not all(isinstance(step, int) or step in (Reference("i"), Reference("j")) for step in expression.steps):
        return None
    return Place(expression.name, tuple(step if isinstance(step, int) else None for step in expression.steps))
