"""The bounds that a statement gives its problem, as `judge import` writes them."""

import random

import pytest
from statement_texts import english, korean

from judge.problems import layouts

SHORT = "1 <= nums.length <= 9"


@pytest.mark.parametrize(
    "constraints, name, part",
    [
        (["1 <= nums.length <= 10<sup>5</sup>"], "nums", "length: [1, 100000]"),
        (["n == nums.length", "2 <= n <= 2 * 10<sup>4</sup>"], "nums", "length: [2, 20000]"),
        (["-2<sup>31</sup> <= nums[i] <= 2<sup>31</sup> - 1"], "nums", "range: [-2147483648, 2147483647]"),
        (["0 < nums[i] < 10"], "nums", "range: [1, 9]"),
        (["1 <= nums[i], k <= 50"], "k", "range: [1, 50]"),
        ([SHORT, "1 <= k <= nums.length"], "k", "range: [1, len(nums)]"),
        (["All the integers of nums are unique."], "nums", "distinct: true"),
        (["k is either 0, 2, or 7."], "k", "choices: [0, 2, 7]"),
        (["k is in the range [2, 7]."], "k", "range: [2, 7]"),
    ],
)
def test_english_lines_become_bounds(workspace, constraints, name, part):
    problem, declared = english(workspace, constraints)
    assert part in declared[""][name] and problem.input_rules.caveats.unread == ()


@pytest.mark.parametrize(
    "example, constraints, parts",
    [
        ('s = "ab"', ["s consists of lowercase English letters and digits."], ["a-z0-9"]),
        ('s = "01"', ["s[i] is either '0' or '1'."], ['alphabet: "01"']),
        ("a = [1,2,2]", ["a is sorted in non-decreasing order."], ["sorted: true"]),
        ("root = [2,1,null,3]", ["The number of nodes in the tree is in the range [0, 30]."], ["length: [0, 30]"]),
        (
            "grid = [[0,1],[1,1],[0,0]]",
            ["m == grid.length", "n == grid[i].length", "1 <= m <= 8", "1 <= n <= 6"],
            ["length: [1, 8]", "width: [1, 6]"],
        ),
    ],
)
def test_strings_grids_and_trees(workspace, example, constraints, parts):
    problem, declared = english(workspace, constraints, [(example, "1")], "Count in the binary tree.")
    (text,) = declared[""].values()
    assert [part for part in parts if part not in text] == [] and problem.input_rules.caveats.unread == ()


@pytest.mark.parametrize(
    "line, name, part",
    [
        ("arr의 길이는 1 이상 100,000 이하입니다.", "arr", "length: [1, 100000]"),
        ("arr의 원소는 1,000 이하의 자연수입니다.", "arr", "range: [1, 1000]"),
        ("0 ≤ arr의 원소 &lt; 50", "arr", "range: [0, 49]"),
        ("arr의 원소는 중복되지 않습니다.", "arr", "distinct: true"),
        ("word는 길이가 1 이상 8 이하이며, 알파벳 소문자로만 이루어져 있습니다.", "word", "length: [1, 8]"),
    ],
)
def test_korean_lines_become_bounds(workspace, line, name, part):
    problem, declared = korean(workspace, [line], ["arr", "word", "result"], ["[3, 1]", '"ab"', 2])
    assert part in declared[""][name] and problem.input_rules.caveats.unread == ()


def test_a_bound_that_an_example_breaks_is_not_used(workspace):
    problem, declared = english(workspace, ["5 <= k <= 70", SHORT])
    assert problem.input_rules.caveats.unread == ("5 <= k <= 70",)
    assert "[5," not in declared[""]["k"] and "length: [1, 9]" in declared[""]["nums"]


def test_what_is_not_understood_promised_or_stated_is_kept(workspace):
    problem, _ = english(workspace, [SHORT, "No coin is forged."], description="You may assume that an answer exists.")
    assert problem.input_rules.caveats.unread == ("No coin is forged.",)
    assert problem.input_rules.caveats.promises == ("You may assume that an answer exists",)
    assert [guess.split()[0] for guess in problem.input_rules.caveats.guesses] == ["nums[i]", "k"]


def test_a_promise_that_bounds_can_hold_is_no_caveat(workspace):
    problem, declared = english(workspace, [], [("nums = [1,4]", "1")], "You are given a sorted array nums.")
    assert "sorted: true" in declared[""]["nums"] and problem.input_rules.caveats.promises == ()


def test_an_imported_problem_has_the_same_bounds_and_caveats(workspace):
    constraints = [SHORT, "1 <= k <= nums.length", "nums[0] != k", "No coin is\u2028 forged: #1."]
    problem, _ = english(workspace, constraints, description="It is guaranteed that an answer exists.")
    assert workspace.judge("import", "hub/0007-spare-change", "--name", "p").returncode == 0
    imported = layouts.read(workspace / "problems/p")
    assert imported.kind.parameters == problem.kind.parameters
    assert imported.input_rules.constraints == problem.input_rules.constraints
    assert imported.input_rules.caveats == problem.input_rules.caveats
    assert imported.input_rules.constraints and all(imported.input_rules.caveats)


def test_a_pasted_power_is_restored_and_said(workspace):
    pasted = "Count.\n\nExample 1:\nInput: nums = [3]\nOutput: 1\n\nConstraints:\n1 <= nums.length <= 105\n"
    assert "105 was read as 10^5" in workspace.judge("import", "-", "--name", "p", stdin=pasted).said
    assert "length: [1, 100000]" in (workspace / "problems/p/problem.yaml").read_text()


WORDS = (
    "nums nums[i] nums.length k n nums[i][j] nums[k] 0 1 -1 2 10<sup>9</sup> 9<sup>9<sup>9</sup></sup> 1e400 0.5 "
    "<= <= <= < == != + - * / % ^ ( ) [ ] , . : ' \" 'a' min( max( sum( is are unique sorted consists of tree "
    "between and or even permutation 의 길이는 원소는 이상 이하 자연수 입니다 이며 \x00 \ud7ff ∞"
)
LINES = [SHORT, "1 <= k <= nums.length", "0 <= nums[i] <= k * 2", "n == nums.length", "nums[i] is either 1 , 2 or 3"]


def odd_line(rng):
    words = rng.choice(LINES).split()
    for _ in range(rng.choice([0, 1, 1, 2, 12])):
        start = rng.randrange(len(words) + 1)
        words[start : start + rng.randrange(2)] = [rng.choice(WORDS.split(" "))]
    return " ".join(words)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))])
def test_any_lines_give_bounds_that_the_examples_fit(workspace, seed):
    rng = random.Random(seed)
    for _ in range(60):
        lines = [odd_line(rng) for _ in range(rng.randint(1, 5))]
        if seed % 2:
            problem, _ = korean(workspace, lines, ["nums", "k", "result"], ["[3, 1, 2]", 2, 4])
        else:
            problem, _ = english(workspace, lines)
        problem.kind.check_bounds(problem.cases)
        assert list(problem.kind.parameters) == ["nums", "k"], lines


@pytest.mark.parametrize(
    "lines",
    [
        ["1 <= k <= " + "(" * 3000 + "2" + ")" * 3000],
        ["1 <= k <= " + "1 + " * 3000 + "1"],
        ["1 <= k <= " + "9" * 3000],
        ["1 <= k <= 9^9^9^9^9"],
        [f"a{n} <= a{n + 1} <= k" for n in range(3000)],
    ],
    ids=["deep", "long", "digits", "tower", "many"],
)
def test_huge_lines_are_left_unread(workspace, lines):
    assert english(workspace, lines).problem.input_rules.caveats.unread[-1][:9] == lines[-1][:9]
