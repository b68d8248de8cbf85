"""What a statement leaves open is searched widely. What it may bound in a line that was not read stays in doubt."""

import json

import pytest
from statement_texts import korean

SHORT = "1 ≤ a의 길이 ≤ 9"
COSTS = "a에는 비용이 적혀 있습니다."


def read(workspace, lines, names, *examples):
    rows = ([*map(json.dumps, example), 1] for example in examples)
    problem, declared = korean(workspace, lines, [*names.split(), "result"], *rows)
    return declared[""], problem.input_rules.caveats


@pytest.mark.parametrize(
    "lines, names, example, bound",
    [
        ([SHORT, COSTS], "a", [[3, 70]], "range: [1, 1000]"),
        ([SHORT, COSTS, "1 ≤ n ≤ 50"], "a n", [[3, 7], 7], "range: [1, n]"),
        (["1 ≤ a의 원소 ≤ 9"], "a", [[3, 7]], "length: [1, 100]"),
        ([SHORT], "a", [["walnut", "fig"]], "items: {length: [1, 20]}"),
    ],
)
def test_an_open_bound_goes_past_the_examples(workspace, lines, names, example, bound):
    declared, caveats = read(workspace, lines, names, example)
    assert bound in declared["a"] and caveats.guesses and not caveats.narrow_guesses


@pytest.mark.parametrize(
    "line",
    [
        "a에는 점수가 적혀 있습니다.",
        "a의 비용은 상자에 든 구슬의 곱절 이하로 매겨집니다.",
        "a의 비용은 3이면 쌈, 70이면 비쌈이라 부릅니다.",
    ],
)
def test_a_number_that_may_be_negative_or_limited_stays_in_doubt(workspace, line):
    declared, caveats = read(workspace, [SHORT, line], "a", [[3, 70]])
    assert "range: [1, 70]" in declared["a"] and caveats.narrow_guesses


@pytest.mark.parametrize(
    "lines, names, example, bound",
    [
        (["1 ≤ n ≤ 50", "1 ≤ a의 길이 ≤ min {n,30}", "1 ≤ a의 원소 ≤ 9"], "a n", [[3], 7], "length: [1, min(n, 30)]"),
        ([SHORT, "a[i]는 0,1,2,3 중 하나의 값을 갖습니다."], "a", [[1, 2]], "range: [0, 3]"),
        (["1 ≤ a의 원소 ≤ 9", "우표는 40종류 이하입니다."], "a", [[3, 7]], "length: [1, 40]"),
        (["나를 짐의 개수는 5,000개를 넘기지 않습니다."], "a", [6], "range: [1, 5000]"),
        (["1 ≤ a의 길이 ≤ 9", "a에는 영문자와 괄호가 섞여 나옵니다."], "a", ["(ab)"], 'alphabet: "a-zA-Z()"'),
    ],
)
def test_a_stated_bound_needs_no_guess(workspace, lines, names, example, bound):
    declared, caveats = read(workspace, lines, names, example)
    assert bound in declared["a"] and not caveats.guesses


def test_a_grid_is_not_made_square_by_two_chance_ties(workspace):
    lines = [
        "a, b의 행과 열의 길이는 1 이상 9 이하입니다.",
        "1 ≤ a의 원소, b의 원소 ≤ 9",
        "곱할 수 있는 배열만 주어집니다.",
    ]
    declared, _ = read(workspace, lines, "a b", *([[[1] * n] * 4, [[1] * n] * n] for n in (2, 3)))
    assert "length: width(a), width: [1, 9]" in declared["b"]
