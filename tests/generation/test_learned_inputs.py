"""Inputs keep the forms and rules that a statement's examples show."""

import json
import re

import pytest
from statement_texts import english, korean

from judge.bounds import forms, graphs, rules
from judge.generation.from_bounds import mending
from judge.generation.from_bounds.constructors import RuledCallSource
from judge.generation.from_bounds.learned import LearnedSource
from judge.generation.source import NEAR_EXAMPLE, InputRequest
from judge.kinds.design import Design
from judge.model.signature import Shape, Signature
from judge.problems import layouts
from judge.statements.learning import learner

SHORT = "1 ≤ a의 길이 ≤ 9"


def learned(workspace, lines, names, *examples):
    rows = ([*(json.dumps(value) for value in example), 1] for example in examples)
    return korean(workspace, lines, [*names.split(), "result"], *rows).problem


def source_of(problem):
    return LearnedSource(problem.kind, problem.input_rules.rules, [case.input for case in problem.cases])


def inputs_of(problem, style=""):
    made = source_of(problem).make([InputRequest(seed, 1 + seed % 9, style=style) for seed in range(80)])
    inputs = [one.input for one in made if one]
    assert len(set(map(str, inputs))) > 15
    return inputs


def is_a_log(log):
    inside = set()
    for time, badge, way in map(str.split, log):
        if not re.fullmatch(r"([01]\d|2[0-3]):[0-5]\d \d{3}", f"{time} {badge}") or (badge in inside) != (way == "OFF"):
            return False
        inside ^= {badge}
    return [line[:5] for line in log] == sorted(line[:5] for line in log)


CASES = {
    "times": (
        [SHORT, 'a의 원소는 HH:MM 형식이며 "08:00" 부터 "17:59" 까지입니다.'],
        "a",
        [[["09:10", "08:30"]], [["12:45"]]],
        lambda a: all(re.fullmatch(r"(0[89]|1[0-7]):[0-5]\d", time) for time in a),
    ),
    "two times in a row": (
        [SHORT, 'a의 원소는 ["HH:MM", "HH:MM"] 형태입니다.'],
        "a",
        [[[["09:10", "09:30"], ["01:00", "22:00"]]], [[["12:45", "13:00"]]]],
        lambda a: all(start < end for start, end in a),
    ),
    "listed words": (
        [SHORT, "a에는 나무의 종류인 oak, elm, pine 중 하나가 적혀 있습니다."],
        "a",
        [[["oak", "elm", "oak"]]],
        lambda a: set(a) <= {"oak", "elm", "pine"},
    ),
    "a log": (
        [
            SHORT,
            'a의 원소는 "시각 번호 내역" 형식입니다.',
            "내역은 ON 또는 OFF입니다.",
            "기록은 시각 순으로 정렬되어 주어집니다.",
        ],
        "a",
        [[["05:00 007 ON", "06:00 120 ON", "06:30 007 OFF", "09:00 007 ON"]]],
        is_a_log,
    ),
    "a map with one start": (
        [
            "2 ≤ a의 길이 ≤ 9",
            "2 ≤ a[i]의 길이 ≤ 9",
            "a는 직사각형 격자입니다.",
            '"P"는 시작 위치, "#"은 벽, "."은 길이며 "P"는 하나만 있습니다.',
        ],
        "a",
        [[["P.#", "..#"]], [["##", ".P", ".."]]],
        lambda a: "".join(a).count("P") == 1,
    ),
    "names of another parameter": (
        [
            SHORT,
            "1 ≤ b의 길이 ≤ 9",
            "이름은 알파벳 소문자이고 모든 이름의 길이는 1 이상 5 이하입니다.",
            'b의 원소는 "이름 이름" 형식입니다.',
        ],
        "a b",
        [[["kim", "lee", "park"], ["kim lee", "park kim"]]],
        lambda a, b: len(set(a)) == len(a) and set(" ".join(b).split()) <= set(a),
    ),
    "no repeated pair": (
        ["2 ≤ n ≤ 9", SHORT, "a의 원소는 [u, v] 형태입니다.", "1 ≤ u, v ≤ n", "같은 길이 두 번 주어지지 않습니다."],
        "n a",
        [[3, [[1, 2], [3, 2]]], [4, [[1, 4], [2, 4], [1, 2]]]],
        lambda n, a: len(set(map(frozenset, a))) == len(a),
    ),
    "a symmetric matrix": (
        ["1 ≤ n ≤ 9", "a[i][i]는 항상 0입니다."],
        "n a",
        [[3, [[0, 1, 0], [1, 0, 1], [0, 1, 0]]]],
        lambda n, a: len(a) == n and all(a[i][j] == a[j][i] and not a[i][i] for i in range(n) for j in range(n)),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_inputs_are_legal_and_nothing_is_left_in_doubt(workspace, case):
    lines, names, examples, is_legal = CASES[case]
    problem = learned(workspace, lines, names, *examples)
    assert [given for given in inputs_of(problem) + inputs_of(problem, NEAR_EXAMPLE)[:30] if not is_legal(*given)] == []
    assert not any(problem.input_rules.caveats)


@pytest.mark.parametrize(
    "line, example, is_legal",
    [
        ("The values rise in ascending order, and none is repeated.", [1, 4, 6], lambda a: a == sorted(set(a))),
        ("Adding them up gives a sum that is even.", [1, 4, 5], lambda a: sum(a) % 2 == 0),
        (
            "nums was sorted, and then rotated.",
            [4, 6, 1],
            lambda a: sum(x > y for x, y in zip(a, a[1:], strict=False)) < 2,
        ),
        ("Every value but one appears twice.", [4, 1, 4], lambda a: len(a) == 2 * len(set(a)) - 1),
    ],
)
def test_a_hinted_property_of_the_examples_is_kept(workspace, line, example, is_legal):
    problem = english(workspace, ["1 <= nums.length <= 9", "0 <= nums[i] <= 50", line], [(f"nums = {example}", "1")])[0]
    assert all(is_legal(*given) for given in inputs_of(problem))


def test_a_grid_is_sorted_both_ways_and_two_lists_stay_apart(workspace):
    bounds = [
        "1 <= g.length <= 5",
        "1 <= g[i].length <= 5",
        "0 <= g[i][j] <= 50",
        "Rows and columns of g both ascend, being sorted.",
    ]
    problem = english(workspace, bounds, [("g = [[1,2,4,5],[2,3,9,9]]", "1")])[0]
    assert all(list(line) == sorted(line) for (g,) in inputs_of(problem) for line in (*g, *zip(*g, strict=True)))
    lines = [SHORT, "1 ≤ b의 길이 ≤ 9", "1 ≤ a의 원소, b의 원소 ≤ 30", "a에 포함되는 값은 b에 포함되지 않습니다."]
    assert not any(set(a) & set(b) for a, b in inputs_of(learned(workspace, lines, "a b", [[1, 2], [3, 4, 5]])))


def test_a_property_with_no_hint_is_not_kept_and_an_unknown_promise_stays(workspace):
    promise = "풀 수 있는 경우만 입력으로 주어집니다."
    problem = learned(workspace, [SHORT, "1 ≤ a의 원소 ≤ 9", "트럭은 창고에서 출발합니다.", promise], "a", [[1, 2, 3]])
    assert (problem.input_rules.rules, problem.input_rules.caveats.unread) == ((), (promise,))


def test_a_changed_recipe_must_keep_the_rules(workspace):
    lines, names, examples, _ = CASES["a map with one start"]
    source = source_of(learned(workspace, lines, names, *examples))
    made = source.make([InputRequest(0, 2, [[grid]]) for grid in (["P.", ".."], ["..", ".."], ["PP", ".."])])
    assert list(map(bool, made)) == [True, False, False]


def test_constants_and_their_neighbours_are_values(workspace):
    source = source_of(learned(workspace, [SHORT, "1 ≤ a의 원소 ≤ 1,000,000"], "a", [[1, 2]]))
    source.constants = [86400]
    made = source.make([InputRequest(seed, 5) for seed in range(200)])
    assert {86399, 86400, 86401} <= {value for one in made for value in one.input[0]}


def test_forms_and_rules_survive_an_import(workspace):
    lines, names, examples, _ = CASES["a log"]
    problem = learned(workspace, lines, names, *examples)
    workspace.judge("import", problem.folder, "--name", "gate")
    imported = layouts.read(workspace / "problems/gate")
    assert (imported.kind.parameters, imported.input_rules.rules) == (
        problem.kind.parameters,
        problem.input_rules.rules,
    )
    assert not imported.programs.generator


def test_the_starter_generator_needs_only_the_missing_rule(workspace):
    lines = [SHORT, "1 ≤ a의 원소 ≤ 99", "풀 수 있는 경우만 입력으로 주어집니다."]
    created = workspace.judge("import", learned(workspace, lines, "a", [[7, 2]]).folder, "--name", "sevens")
    assert created.said.count("the comments that end") == 1
    workspace.write("problems/sevens/reference.py", "def solution(a): return 1")
    workspace.write("mine.py", "def solution(a): return int(len(a) < 3)")
    search = ("stress", "mine.py", "-p", "sevens", "--seed", 1)
    assert workspace.report(*search)["counterexample"]["conditions"] == lines[-1:]
    starter = workspace / "problems/sevens/generator.py"
    starter.write_text(starter.read_text().replace("    return [", "    a[0] = 7\n    return ["))
    spec = workspace / "problems/sevens/problem.yaml"
    spec.write_text(spec.read_text().replace(f"# unread: {lines[-1]}", ""))
    found = workspace.report(*search)["counterexample"]
    assert (found["input"], found["conditions"]) == ([[7, 1, 1]], [])


@pytest.mark.parametrize(
    "text, fits", [("09:59 x-7", True), ("09:60 x-7", False), ("9:59 x-7", False), ("09:59 x-07", False)]
)
def test_a_string_fits_a_form_or_not(text, fits):
    assert forms.fits(text, ("{09:00..18:00} {x|y}-{1..20}",)) is fits


@pytest.mark.parametrize(
    "text", ["", "unique a[i]", "distinct b[i]", "less a[i]", "distinct 3", "distinct a[", "words a a"]
)
def test_a_bad_rule_is_refused(text):
    with pytest.raises(ValueError):
        rules.read(text, ["a"])


def test_forms_and_rules_survive_saving_a_counterexample(workspace):
    lines, names, examples, is_legal = CASES["a log"]
    problem = learned(workspace, lines, names, *examples)
    workspace.write(f"{problem.folder}/mine.py", "def solution(a): return int(len(a) != 2)")
    workspace.write("right.py", "def solution(a): return 1")
    (workspace / "problems").mkdir()
    report = workspace.report("stress", f"{problem.folder}/mine.py", "--against", "right.py", "--seed", 1, "--save")
    assert is_legal(*report["counterexample"]["input"]) and not report["counterexample"]["conditions"]
    (saved,) = (workspace / "problems").iterdir()
    assert layouts.read(saved).input_rules.rules == problem.input_rules.rules


def is_a_binary_tree(edges):
    reached = [0]
    for node in reached:
        children = [child for parent, child in edges if parent == node]
        if len(children) > 2 or set(children) & set(reached):
            return False
        reached += children
    return sorted(reached) == list(range(len(edges) + 1))


SHARED = {
    "an expression": (
        ["3 ≤ a의 길이 ≤ 60", "a는 올바른 수식만 주어집니다."],
        "a",
        [["12/7+30"], ["5+41/8/2"]],
        lambda a: re.fullmatch(r"[1-9]\d{,3}([+/][1-9]\d{,3})+", a),
    ),
    "a sentence": (
        ["1 ≤ a의 길이 ≤ 60", "a는 항상 표어의 규칙을 따릅니다."],
        "a",
        [["Mind the gap"], ["Go on"]],
        lambda a: re.fullmatch(r"[A-Z][a-z]*( [a-z]+)+", a),
    ),
    "times in a record with no form": (
        [SHORT, "a는 항상 방송 규칙을 따릅니다."],
        "a",
        [[["09:00,09:30,AB#C", "11:10,12:00,DD"]], [["01:00,01:05,C#A#B"]]],
        lambda a: all(re.fullmatch(r"(\d\d:\d\d,){2}[A-Z#]+", one) and one[:5] < one[6:11] for one in a),
    ),
    "one length": (
        ["1 ≤ b의 길이 ≤ 9", "각 단어의 길이는 2 이상 6 이하이며 모든 단어의 길이는 같습니다."],
        "a b",
        [["map", ["cap", "cup"]]],
        lambda a, b: {len(a)} == set(map(len, b)),
    ),
    "anagrams": (
        [SHORT, "a의 단어는 항상 서로 애너그램입니다."],
        "a",
        [[["stop", "pots", "tops"]]],
        lambda a: all(sorted(word) == sorted(a[0]) for word in a),
    ),
    "a triangle": (
        [SHORT],
        "a",
        [[[[4], [1, 9], [2, 6, 3]]]],
        lambda a: list(map(len, a)) == list(range(1, len(a) + 1)),
    ),
    "a limit above every item": (
        [SHORT, "1 ≤ a의 원소 ≤ 50", "1 ≤ k ≤ 50", "적재량은 항상 짐의 무게 중 최댓값보다 크게 주어집니다."],
        "a k",
        [[[7, 20, 3], 30]],
        lambda a, k: max(a) < k,
    ),
    "no loop": (
        ["2 ≤ n ≤ 9", SHORT, "a의 원소는 간선 [u, v] 형태입니다.", "1 ≤ u, v ≤ n"],
        "n a",
        [[4, [[1, 4], [2, 4], [1, 2]]]],
        lambda n, a: all(u != v for u, v in a),
    ),
    "a tree whose edges name the lower node first": (
        [
            "2 ≤ n ≤ 9",
            "a의 길이는 n - 1입니다.",
            "a의 원소는 [u, v] 형태입니다.",
            "1 ≤ u < v ≤ n",
            "트리만 주어집니다.",
        ],
        "n a",
        [[4, [[1, 4], [2, 4], [2, 3]]]],
        lambda n, a: all(u < v for u, v in a) and graphs.joins(a) == n - 1,
    ),
    "a tree with a node for each item": (
        [
            "2 ≤ a의 길이 ≤ 9",
            "1 ≤ a의 원소 ≤ 50",
            "a[i]는 i번 정점의 무게입니다.",
            "b의 길이는 a의 길이 - 1입니다.",
            "b의 원소는 [u, v] 형태입니다.",
            "b는 항상 트리로 주어집니다.",
        ],
        "a b",
        [[[5, 6, 7, 8], [[0, 3], [1, 3], [2, 1]]]],
        lambda a, b: graphs.joins(b) == len(a) - 1 and max(map(max, b)) < len(a),
    ),
    "operands in a stated range": (
        ["3 ≤ a의 길이 ≤ 60", "a는 올바른 수식만 주어집니다.", "a의 피연산자는 1 이상 99 이하의 수만 주어집니다."],
        "a",
        [["2/7+3"], ["5+4/8/2"]],
        lambda a: re.fullmatch(r"[1-9]\d?([+/][1-9]\d?)+", a),
    ),
    "a binary tree": (
        [
            SHORT,
            "a의 원소는 [u, v] 형태입니다.",
            "0 ≤ u, v ≤ 9",
            "이진 트리이며 잘못된 입력은 주어지지 않습니다.",
        ],
        "a",
        [[[[0, 2], [2, 1], [2, 3], [0, 4]]]],
        is_a_binary_tree,
    ),
}


@pytest.mark.parametrize("case", SHARED)
def test_inputs_keep_what_the_examples_share(workspace, case):
    lines, names, examples, is_legal = SHARED[case]
    problem = learned(workspace, lines, names, *examples)
    assert [given for given in inputs_of(problem) + inputs_of(problem, NEAR_EXAMPLE) if not is_legal(*given)] == []
    kept = problem.input_rules.rules
    assert tuple(rules.read(str(rule), names.split()) for rule in kept) == kept


def test_a_constructor_keeps_a_hinted_rule():
    parameters = {"parent": Shape("list", item=Shape("int", range=(-1, 8)), length=(1, 9))}
    kept = learner.for_a_constructor(["parent[0] == -1"], parameters, [{"parent": [-1, 0, 0, 2]}])
    methods = {"size": Signature("size", {}, Shape("int"))}
    source = RuledCallSource(Design(Signature("Family", parameters, Shape("nothing"), methods=methods), (1, 5)), kept)
    trees = [one.input[1][0][0] for one in source.make([InputRequest(seed, 5) for seed in range(40)]) if one]
    assert len(trees) > 30 and all(tree[0] == -1 and -1 not in tree[1:] for tree in trees)
    assert source.make([InputRequest(0, 2, [["Family", "size"], [[[-1, 2, 1]], []]])]) == [None]


def test_every_rule_can_be_mended():
    assert all(mending.mender_of(name).__name__ == name.replace("-", "_") for name in rules._CHECKS)


def test_strings_like_the_examples_have_long_numbers_and_allowed_runs_of_spaces(workspace):
    problem = learned(workspace, ["a에는 정수만 항상 공백으로 구분되어 있습니다."], "a", ["1 2 3 4"], ["-1 -2"])
    assert any(re.search(r"[5-8]\d\d", a) for (a,) in inputs_of(problem))
    lines = ["1 ≤ a의 길이 ≤ 60", "a는 항상 표어의 규칙을 따릅니다.", "공백이 연속해서 나올 수 있습니다."]
    assert any("  " in a for (a,) in inputs_of(learned(workspace, lines, "a", ["keep it tidy"], ["go on"])))
