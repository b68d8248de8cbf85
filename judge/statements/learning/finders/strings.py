"""Finds the letters, lengths and syntax of strings."""

import re
from collections.abc import Iterator, Sequence

from judge.bounds import forms, syntax
from judge.bounds.rules import BRACKETS, Place, Rule
from judge.statements.learning import cues, wording
from judge.statements.learning.evidence import Evidence, Names
from judge.statements.learning.finders import order
from judge.statements.learning.wording import Measure, Sentence

_MOST_SAMPLES = 12
_UNSTATED_DIGITS = 4
_LONGEST_SAMPLE = 200


def _has_syntax(evidence: Evidence, place: Place) -> bool:
    """Tells whether the strings mix signs with words or numbers, and no bound or rule says how."""
    shape, seen = evidence.shape(place), evidence.seen(place)
    if shape.form or shape.choices or max(map(len, seen)) > _LONGEST_SAMPLE:
        return False
    if evidence.parameters[place.name].width and place.steps == (None,):  # They are the rows of a map.
        return False
    if any(place in rule.places for rule in evidence.rules if rule.name in ("pieces", "among", "earlier", "part-of")):
        return False
    mixed = [text for text in seen if len({len(syntax.kind_of(one)) == 1 for one in syntax.tokens_of(text)}) > 1]
    return 2 * len(mixed) > len(seen)


def one_length(evidence: Evidence, sentence: Sentence, names: Names) -> list[Rule]:
    scopes = [tuple(evidence.strings(scope)) for scope in (sentence.named or tuple(evidence.parameters), names)]
    scopes += [(place,) for place in scopes[0]]
    several = [places for places in scopes if len(places) > 1 or (places and None in places[0].steps)]
    return evidence.first_that_holds(*(Rule("same-length", places) for places in several))


def pieces(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    pieces = re.findall(r'"([^"]+)"', sentence.text)
    return (Rule("pieces", (place, *pieces)) for place in evidence.strings(names) if not evidence.shape(place).form)


def nested(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    return (Rule("nested", (at,)) for at in evidence.strings(names) if any(evidence.has(at, one) for one in BRACKETS))


def leading_zero(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for place in evidence.strings(names):
        if all(map(str.isdigit, evidence.seen(place))):
            yield Rule("no-leading-zero", (place,))
    for name in names:
        if evidence.is_of(digits := Place(name, (None,)), int) and evidence.shape(digits).range in ((0, 9), (0, 1)):
            # The digits may be in either order.
            yield from (Rule(rule, (Place(name),)) for rule in ("no-leading-zero", "no-trailing-zero"))


def contains(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    for letter in re.findall(r"['\"‘“](.)['\"’”]", sentence.text):
        yield from (Rule("contains", (place, letter)) for place in evidence.strings(names))
    for number in evidence.numbers(sentence.named):
        yield from (Rule("among", (number, items)) for items in evidence.items(sentence.named))


def words(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    return (Rule("words", (at,)) for at in evidence.strings(names) if evidence.has(at, " "))


def anagrams(evidence: Evidence, sentence: Sentence, names: Names) -> Iterator[Rule]:
    return (Rule("anagrams", (at,)) for at in evidence.strings(names) if at.steps)


def like_the_examples(
    evidence: Evidence, names: Names, sentences: Sequence[Sentence], statement: str
) -> Iterator[Rule]:
    for place in evidence.strings(names):
        if _has_syntax(evidence, place):
            samples = list(dict.fromkeys(evidence.seen(place)))
            more = _with_other_numbers(samples, [one for one in sentences if one.may_be_about(place.name)])
            if re.search(cues.ALLOWS_SPACES_IN_A_ROW, statement):
                more += [sample.replace(" ", "   ", 1) for sample in samples if " " in sample][:1]
            ways = (Rule("like", (place, *some, *more)) for some in (samples[:_MOST_SAMPLES], samples))
            yield from evidence.first_that_holds(*ways)
            if any(evidence.has(place, bracket) for bracket in BRACKETS):
                yield Rule("nested", (place,))
            fields = [place._replace(field=at) for at in range(len(forms.split(samples[0])) // 2)]
            yield from order.in_order(evidence, list(filter(evidence.is_a_time, fields))[:2], may_be_equal=False)


def _with_other_numbers(samples: list[str], sentences: Sequence[Sentence]) -> list[str]:
    """Returns samples with numbers of each allowed length, where the strings are any count of numbers between signs."""
    numbers = [[int(digits) for digits in re.findall(r"[0-9]{1,18}", sample)] for sample in samples]
    if not syntax.of(tuple(samples)).has_only_numbers or len(set(map(len, numbers))) < 2:
        return []
    if ends := wording.range_around([number for own in numbers for number in own], Measure.VALUE, sentences):
        low, high = ends
    elif any(sentence.has(cues.MOST) for sentence in sentences):
        return []
    else:
        low, high = 1, 10**_UNSTATED_DIGITS
    # Any number may stand in for a sample's, if it has as many digits.
    others = ["0"] * (low <= 0) + [
        "9" * count for count in range(1, 10) if low <= 10 ** (count - 1) < 10**count <= high + 1
    ]
    shortest = min((sample for sample, own in zip(samples, numbers, strict=True) if own), key=len)
    return [re.sub("[0-9]+", number, shortest, count=1) for number in others]
