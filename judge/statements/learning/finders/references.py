"""Finds values that name another parameter's, and logs whose rows depend on earlier ones."""

import re
from collections.abc import Iterator
from itertools import combinations

from judge.bounds.rules import Place, Rule
from judge.statements.learning import wording
from judge.statements.learning.evidence import Evidence, Names
from judge.statements.learning.wording import Sentence


def refers(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    if len(lists := evidence.items(sentence.named)) > 2:
        yield Rule("among", tuple(lists))
    else:
        yield from (rule for rule in named_items(evidence) if rule.name != "distinct" and rule.places[0].name in names)


def named_items(evidence: Evidence) -> Iterator[Rule]:
    """Finds strings that name the items of another parameter."""
    everyone = tuple(evidence.parameters)
    places = {
        place: None
        for name in everyone
        for place in [*evidence.columns(name), *evidence.strings([name])]
        if evidence.is_of(place, str) and not evidence.shape(place).choices and not evidence.is_a_time(place)
    }
    taken: dict[Place, Place] = {}  # what each refers to
    for names, place in combinations(places, 2):
        if (
            names.name == place.name
            or not names.steps
            or names in taken
            or place in taken
            or len(evidence.seen(place)) < 2
        ):
            continue
        if evidence.parameters[place.name].width and not evidence.shape(place).form:
            continue
        if not evidence.holds(unique := Rule("distinct", (names,))):
            if names.steps == place.steps == (None,) and names.field is place.field is None:
                yield Rule("part-of", (place, names))
            continue
        marks = sorted({text for text in evidence.seen(place) if len(text) == 1 and not text.isalnum()})
        ways = [Rule("earlier", (place, names, *marks))] if marks else []
        is_telling = len(evidence.seen(names)) > 1 and len(marks) < len(set(evidence.seen(place)))
        if is_telling and (found := evidence.first_that_holds(*ways, Rule("among", (place, names, *marks)))):
            taken[place] = names
            yield from (unique, *found)
    for one, other in combinations(taken, 2):  # A record of two names is mostly of two different ones.
        if one.name == other.name and taken[one] == taken[other]:
            yield Rule("differ", (one, other))


def turns(evidence: Evidence) -> Iterator[Rule]:
    """Finds a log in which what each key may do depends on what it did last, as with entering and leaving."""
    for name, shape in evidence.parameters.items():
        fields = evidence.columns(name) if shape.item and shape.item.form else []
        states = [field for field in fields if _is_a_state(evidence, field, shape.parts[0].form)]
        keys = [field for field in fields if field not in states and not evidence.is_a_time(field)]
        if len(states) != 1 or not keys:
            continue
        steps: dict[str, None] = {}
        for example in evidence.examples:
            last: dict[str, str] = {}
            for key, state in zip(keys[0].values(example), states[0].values(example), strict=True):
                steps[f"{last.get(key, '')}>{state}"] = None
                last[key] = state
        if sum(step.startswith(">") for step in steps) == 1 and len(steps) > 2:
            yield Rule("in-turn", (keys[0], states[0], *steps))


def _is_a_state(evidence: Evidence, field: Place, form: tuple[str, ...]) -> bool:
    words = set(evidence.seen(field))
    return len(words) > 1 and all(
        word.isalpha() and wording.has_word(re.sub(r"\[.*?\]", "", " ".join(form)), word) for word in words
    )
