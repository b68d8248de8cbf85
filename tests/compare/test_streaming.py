"""Wherever output is cut into chunks, it compares as it would whole."""

import random
import re
from itertools import zip_longest

import pytest
from support import InPieces

from judge.compare import printed, tokens
from judge.model.rules import Comparison
from judge.model.values import brief

RULES = [Comparison(), Comparison(space_sensitive=True), Comparison(case_sensitive=False)]


def whole_difference(expected, actual, rules):
    pattern = rb"\S+|\s+" if rules.space_sensitive else rb"\S+"
    fold = bytes if rules.case_sensitive else bytes.lower
    for wanted, got in zip_longest(re.finditer(pattern, expected), re.finditer(pattern, actual)):
        if wanted and got and fold(wanted[0]) == fold(got[0]):
            continue
        lines = (got or wanted).string[: (got or wanted).start()].split(b"\n")
        told = [brief(token[0].decode()) if token else "the end of the output" for token in (wanted, got)]
        return f"line {len(lines)}, token {len(lines[-1].split()) + 1}: expected {told[0]}, got {told[1]}"
    return None


@pytest.mark.parametrize("rules", RULES)
def test_any_cuts_give_the_same_difference(rules):
    rng, outcomes = random.Random(1), set()
    for _ in range(3000):
        expected = bytes(rng.choices(b"aab \n", k=rng.randrange(25)))
        at = rng.randint(0, len(expected))
        actual = expected[:at] + bytes(rng.choices(b"Aa \n", k=rng.randrange(3))) + expected[at + rng.randrange(2) :]
        found = printed.difference(InPieces(expected, rng), InPieces(actual, rng), rules)
        assert found == whole_difference(expected, actual, rules), (expected, actual)
        outcomes.add(found is None)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("ending", "rules", "agrees"),
    [(b"z \n", RULES[0], True), (b"y", RULES[0], False), (b"zz", RULES[0], False), (b"Z", RULES[2], True)],
)
def test_a_token_too_long_to_keep_is_still_compared_to_its_end(monkeypatch, ending, rules, agrees):
    monkeypatch.setattr(tokens, "LONGEST_KEPT", 300)
    rng = random.Random(2)
    for length in (290, 299, 300, 301, 1000):
        start = b"1 " + b"x" * length
        found = printed.difference(InPieces(start + b"z", rng), InPieces(start + ending, rng), rules)
        assert (found is None) == agrees
        assert agrees or found.startswith('line 1, token 2: expected "xxx')
