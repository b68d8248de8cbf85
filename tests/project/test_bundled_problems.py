import itertools
import random
import runpy

import pytest
from support import ROOT

import judge


def function_in(path, name="solution"):
    return runpy.run_path(str(ROOT / path))[name]


def test_the_card_game_reference_agrees_with_exhaustive_search():
    reference = function_in("problems/card-game/reference.py")
    exhaustive = function_in("submissions/card-game/time_limit_exceeded/exhaustive.py")
    generate, rng = function_in("problems/card-game/generator.py", "generate"), random.Random(5)
    inputs = [(coin, list(deck)) for deck in itertools.permutations(range(1, 7)) for coin in range(7)]
    inputs += [generate(rng, size) for size in [12] * 600 + [18] * 150]
    assert [given for given in inputs if reference(*given) != exhaustive(*given)] == []


def test_the_largest_cases_last_to_the_end():
    decks = [case for case in judge.load_problem(ROOT / "problems/card-game").cases if len(case.input[1]) == 996]
    fights = [case for case in judge.load_problem(ROOT / "problems/bandage").cases if len(case.input[2]) == 100]
    assert any(case.expected == 996 // 3 + 1 for case in decks)
    assert sum(case.expected > 0 for case in fights) >= 3


@pytest.mark.parametrize(
    ("answer", "is_right"), [(["jo", "jon"], True), (["jo"], False), (["jo", "jo"], False), (["j", "jo"], False)]
)
def test_the_name_chain_checker(answer, is_right):
    check = function_in("problems/name-chain/checker.py", "check")
    assert (check([["jo", "joe", "jon"]], ["jo", "joe"], answer) is True) == is_right
