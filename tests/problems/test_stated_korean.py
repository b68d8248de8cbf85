"""Korean lines, which often speak of a parameter by what it stands for."""

import random

import pytest
from statement_texts import korean

FARM = (
    "일꾼의 수 n, 각 나무의 높이를 담은 배열 trees, 과일의 이름이 담긴 문자열 배열 names, "
    "밭의 상태를 나타내는 2차원 배열 field, 길의 정보를 담은 2차원 배열 roads, 암호 문자열 s, "
    "수레가 견딜 수 있는 무게 w가 매개변수로 주어집니다."
)
ROWS = (
    ["n", "trees", "names", "field", "roads", "s", "w", "result"],
    [4, [3, 1, 2], '["ab", "cde"]', [[1, 0, 1, 1]] * 4, [[1, 2], [2, 3]], '"a b"', 7, 1],
    [6, [5, 2, 3, 4], '["x", "yy", "z"]', [[0, 1, 1, 1, 0]] * 5, [[1, 4], [2, 3], [3, 4]], '"z z"', 9, 1],
)


def farm(workspace, *lines, description=FARM, **layout):
    problem, declared = korean(workspace, lines, *ROWS, description=description, **layout)
    return problem, declared[""]


BY_NAME = [
    ("n은 77 이하의 자연수만 주어집니다.", "n", "range: [1, 77]"),
    ("n은 77을 초과하지 않습니다.", "n", "range: [1, 77]"),
    ("n의 최솟값은 2, 최댓값은 77입니다.", "n", "range: [2, 77]"),
    ("n은 2 ≤ n ≤ 77을 만족하는 정수입니다.", "n", "range: [2, 77]"),
    ("n은 2 이상 77 이하, w는 3 이상 88 이하입니다.", "w", "range: [3, 88]"),
    ("n은 2 이상 77 이하인 짝수입니다.", "n", "range: [2, 77]"),
    ("w는 2kg 이상 77kg 이하입니다.", "w", "range: [2, 77]"),
    ("w는 n보다 3 큽니다.", "w", "range: n + 3"),
    ("w는 1 이상 (trees의 길이 x 5) 이하입니다.", "w", "len(trees) * 5"),
    ("2 ≤ trees의 길이(=나무의 수) ≤ 77", "trees", "length: [2, 77]"),
    ("2 ≤ trees, names의 길이 ≤ 77", "trees", "length: [2, 77]"),
    ("trees의 원소의 수는 2 이상 77 이하입니다.", "trees", "length: [2, 77]"),
    ("trees에 담긴 숫자의 개수는 2 이상 77 이하입니다.", "trees", "length: [2, 77]"),
    ("trees에는 2개 이상 77개 이하의 수가 들어있습니다.", "trees", "length: [2, 77]"),
    ("trees에는 0 이상 77 이하의 수가 들어있습니다.", "trees", "range: [0, 77]"),
    ("trees는 2개 이상 77개 이하의 자연수로 이루어져 있습니다.", "trees", "length: [2, 77]"),
    ("trees는 0 이상 77 이하의 정수가 담긴 배열입니다.", "trees", "range: [0, 77]"),
    ("trees에 들어있는 수는 0 이상 77 이하입니다.", "trees", "range: [0, 77]"),
    ("trees 안의 값은 0 이상 77 이하입니다.", "trees", "range: [0, 77]"),
    ("trees를 구성하는 원소는 0 이상 77 이하입니다.", "trees", "range: [0, 77]"),
    ("trees의 최댓값은 77입니다.", "trees", "range: [1, 77]"),
    ("trees의 최대 길이는 77입니다.", "trees", "length: [1, 77]"),
    ("trees는 최소 길이 2인 배열입니다.", "trees", "length: [2, "),
    ("trees의 길이는 2 이상 88 이하, 원소는 0 이상 77 이하입니다.", "trees", "length: [2, 88], range: [0, 77]"),
    ("names의 길이는 trees의 길이보다 1 작습니다.", "names", "length: len(trees) - 1"),
    ("names는 2개 이상 77개 이하의 낱말이 담긴 배열입니다.", "names", "length: [2, 77]"),
    ("names의 각 낱말의 길이는 77 이하입니다.", "names", "items: {length: [1, 77]}"),
    ("names에 있는 문자열의 길이는 77 이하입니다.", "names", "items: {length: [1, 77]}"),
    ("names의 원소는 길이가 77 이하인 소문자 알파벳 문자열입니다.", "names", '"a-z", items: {length: [1, 77]}'),
    ("names의 원소는 1개 이상 77개 이하의 소문자로 이루어져 있습니다.", "names", "items: {length: [1, 77]}"),
    ("s는 2 이상 77 이하의 길이를 가진 문자열입니다.", "s", "length: [2, 77]"),
    ("s는 2자리 이상 77자리 이하입니다.", "s", "length: [2, 77]"),
    ("s는 길이가 3으로 고정된 문자열입니다.", "s", "length: 3"),
    ("field의 크기는 2 x 3 이상 77 x 88 이하입니다.", "field", "length: [2, 77], width: [3, 88]"),
    ("field의 최소 크기는 2 x 2, 최대 크기는 77 x 77입니다.", "field", "length: [2, 77], width: [2, 77]"),
    ("field의 가로, 세로 크기는 2 이상 77 이하입니다.", "field", "length: [2, 77], width: [2, 77]"),
    ("field의 행의 크기는 2 이상 77 이하입니다.", "field", "length: [2, 77]"),
    ("field의 컬럼의 크기는 2 이상 77 이하입니다.", "field", "width: [2, 77]"),
    ("field의 각 행의 길이는 2 이상 77 이하입니다.", "field", "width: [2, 77]"),
    ("field는 행과 열의 크기가 같습니다.", "field", "width: len(field)"),
    ("field는 한 변의 길이가 77 이하인 정사각형 배열입니다.", "field", "length: [1, 77], width: len(field)"),
    ("field의 각 칸에는 0 이상 77 이하의 정수가 담겨있습니다.", "field", "range: [0, 77]"),
]
BY_PHRASE = [
    ("일꾼의 수는 2 이상 77 이하입니다.", "n", "range: [2, 77]"),
    ("일꾼은 최대 77명까지 있습니다.", "n", "range: [1, 77]"),
    ("나무의 높이는 0 이상 77 이하입니다.", "trees", "range: [0, 77]"),
    ("0 ≤ 나무의 높이 ≤ 77", "trees", "range: [0, 77]"),
    ("과일의 이름은 1글자 이상 77글자 이하입니다.", "names", "items: {length: [1, 77]}"),
    ("암호의 길이는 2 이상 77 이하입니다.", "s", "length: [2, 77]"),
]


@pytest.mark.parametrize("line, name, part", BY_NAME + BY_PHRASE)
def test_lines_become_bounds(workspace, line, name, part):
    problem, declared = farm(workspace, line)
    assert part in declared[name] and problem.input_rules.caveats.unread == ()


@pytest.mark.parametrize(
    "line, name, part",
    [
        ("나무는 2그루 이상 77그루 이하입니다.", "trees", "length: [2, 77]"),
        ("수레가 버티는 무게는 2 이상 77 이하입니다.", "w", "range: [2, 77]"),
        ("나무높이는 0 이상 77 이하입니다.", "trees", "range: [0, 77]"),
        ("각 단어의 길이는 77 이하입니다.", "names", "items: {length: [1, 77]}"),
        ("n은 1 이상 나무의 개수 + 2 이하입니다.", "n", "len(trees) + 2"),
        ("일손(n)은 2 이상 77 이하입니다.", "n", "range: [2, 77]"),
        ("n(2 ≤ n ≤ 77)은 마을에서 뽑습니다.", "n", "range: [2, 77]"),
        ("n은 2 이상 77 이하인 int형 정수입니다.", "n", "range: [2, 77]"),
        ("trees의 원소는 땅에서 잰 높이로, 0 이상 77 이하입니다.", "trees", "range: [0, 77]"),
        ("trees는 어제 기록한 길이가 2 이상 77 이하인 배열입니다.", "trees", "length: [2, 77]"),
    ],
)
def test_the_grammar_uses_a_likely_bound_but_leaves_its_line_to_be_checked(workspace, line, name, part):
    problem, declared = farm(workspace, line, learns=False)
    assert part in declared[name] and problem.input_rules.caveats.unread == (line,)


@pytest.mark.parametrize(
    "line",
    [
        "창고의 수는 77 이하입니다.",
        "울타리의 높이는 77 이하입니다.",
        "가장 낮은 나무의 높이는 77 이하입니다.",
        "나무 사이의 높이 차는 77 이하입니다.",
        "한 밭에 있는 나무의 수는 77개 이하입니다.",
        "암호는 1 이상 77 이하입니다.",
        "n의 약수는 77개 이하입니다.",
        "n은 1자리 이상 77자리 이하입니다.",
        "n은 1 이상 77 이하인 경우에 따로 셉니다.",
        "trees의 첫 번째 원소는 77 이하입니다.",
        "trees의 서로 다른 원소의 개수는 77개 이하입니다.",
        "trees의 원소는 1개 이상 77개 이하입니다.",
        "trees에는 최대 77개의 중복이 있습니다.",
        "trees의 크기는 2 x 77 이하입니다.",
        "s는 1개 이상 77개 이하의 낱말로 이루어져 있습니다.",
        "s의 각 낱말의 길이는 77 이하입니다.",
        "s에 포함된 숫자의 개수는 77 이하입니다.",
        "s의 최댓값은 77입니다.",
    ],
)
def test_what_may_be_said_of_something_else_gives_no_bound(workspace, line):
    problem, declared = farm(workspace, line)
    assert problem.input_rules.caveats.unread == (line,)
    assert "77" not in " ".join([*declared.values(), *problem.input_rules.constraints])


def test_a_likeness_does_not_bound_what_is_bounded_by_name(workspace):
    _, declared = farm(workspace, "1 ≤ trees의 길이 ≤ 88", "병든 나무의 수는 77 이하입니다.")
    assert "length: [1, 88]" in declared["trees"]


def test_a_bare_count_is_of_all_the_things_and_not_of_some(workspace):
    description = "양들의 무게를 담은 배열 sheep과 팔아야 할 양의 수 k가 매개변수로 주어집니다."
    rows = ["sheep", "k", "result"], [[4, 5], 1, 1]
    _, declared = korean(workspace, ["양은 1마리 이상 77마리 이하입니다."], *rows, description=description)
    assert "length: [1, 77]" in declared[""]["sheep"] and "77" not in declared[""]["k"]


def test_lists_with_an_item_for_each_of_the_same_things_are_equally_long(workspace):
    description = "각 양의 무게를 담은 배열 xs와 각 양의 나이를 담은 배열 ys가 매개변수로 주어집니다."
    rows = ["xs", "ys", "result"], [[4, 5], [1, 2], 1], [[4], [1], 1]
    _, declared = korean(workspace, ["1 ≤ xs의 길이 ≤ 77"], *rows, description=description)
    assert "length: len(xs)" in declared[""]["ys"]


def test_each_number_once_is_a_permutation(workspace):
    line = "seats는 1부터 seats의 길이까지의 수가 한 번씩 들어 있습니다."
    _, declared = korean(workspace, [line], ["seats", "result"], [[2, 3, 1], 1])
    assert "range: [1, len(seats)], distinct: true" in declared[""]["seats"]


@pytest.mark.parametrize(
    "told, lines, columns",
    [
        ("", ["roads의 각 행 [u, v]는 두 밭을 잇습니다.", "1 ≤ u ≠ v ≤ 77"], "{u: [1, 77], v: [1, 77]}"),
        ("", ["roads의 원소는 [출발, 도착] 형태입니다.", "1 ≤ 출발 ≤ 77"], "{출발: [1, 77]"),
        ("roads의 원소는 길 하나를 뜻하며 [u, v] 꼴입니다.", ["1 ≤ u, v ≤ 77"], "{u: [1, 77], v: [1, 77]}"),
    ],
)
def test_columns_are_named_wherever_their_row_is_shown(workspace, told, lines, columns):
    assert columns in farm(workspace, *lines, description=f"{FARM} {told}")[1]["roads"]


def test_a_row_that_is_returned_names_no_columns(workspace):
    description = f"{FARM} roads를 보고 [u, v] 꼴로 return 합니다."
    assert "77" not in farm(workspace, "1 ≤ u, v ≤ 77", description=description)[1]["roads"]


def test_a_letter_that_names_a_side_is_not_the_parameter_in_capitals(workspace):
    _, declared = farm(workspace, "field는 N x N 크기의 배열입니다.", "N은 2 이상 77 이하입니다.")
    assert "length: [2, 77]" in declared["field"] and "77" not in declared["n"]


@pytest.mark.parametrize(
    "heading, is_read", [("매개변수 설명", True), ("일꾼 제한사항", True), ("정확성 제한사항", False)]
)
def test_other_headings(workspace, heading, is_read):
    assert ("77" in farm(workspace, "1 ≤ n ≤ 77", heading=heading)[1]["n"]) == is_read


def test_a_column_of_examples_may_give_its_name_in_brackets(workspace):
    _, declared = korean(workspace, ["1 ≤ n ≤ 77"], ["일꾼의 수(n)", "result"], [4, 1])
    assert "range: [1, 77]" in declared[""]["n"]


def test_any_mixture_of_lines_gives_bounds_that_the_examples_fit(workspace):
    rng = random.Random(0)
    lines = [line.split() for line, _, _ in BY_NAME + BY_PHRASE]
    for _ in range(15):
        mixed = [rng.choice(lines)[: rng.randint(1, 3)] + rng.choice(lines)[rng.randint(1, 3) :] for _ in range(3)]
        problem, _ = farm(workspace, *map(" ".join, mixed))
        problem.kind.check_bounds(problem.cases)


def test_one_word_means_the_digits_of_a_string_and_any_numbers_of_a_list(workspace):
    lines = ["s와 t는 숫자로만 이루어진 문자열입니다.", "trees는 숫자로 이루어져 있습니다.", "1 ≤ trees의 원소 ≤ 77"]
    problem, declared = korean(workspace, lines, ["s", "t", "trees", "result"], ['"12"', '"3"', [1, 2], 1])
    assert all('alphabet: "0-9"' in declared[""][name] for name in "st") and "range: [1, 77]" in declared[""]["trees"]
    assert not problem.input_rules.caveats.unread


def test_a_number_in_a_string_has_digits_to_count_and_no_leading_zero(workspace):
    lines = ["s는 2자리 이상 77자리 이하인 숫자입니다.", "k는 1 이상 s의 자릿수 미만입니다."]
    problem, declared = korean(workspace, lines, ["s", "k", "result"], ['"5120"', 2, 1])
    assert "range: [1, len(s) - 1]" in declared[""]["k"] and not problem.input_rules.caveats.unread
    (constraint,) = problem.input_rules.constraints
    assert eval(constraint, {"s": "10"}) and not eval(constraint, {"s": "01"})


def test_powers_of_two_and_a_proviso_in_brackets(workspace):
    lines = [
        "n : 2 이상 20 이하인 자연수 (2의 지수 승으로 주어지므로 남는 팀은 없습니다.)",
        "a, b : n 이하인 자연수 (단, a ≠ b 입니다.)",
    ]
    problem, declared = korean(workspace, lines, ["n", "a", "b", "result"], [8, 2, 5, 1])
    assert "choices: [2, 4, 8, 16]" in declared[""]["n"] and "range: [1, n]" in declared[""]["b"]
    assert problem.input_rules.constraints == ("a != b",) and not problem.input_rules.caveats.unread


def test_a_length_that_is_a_power_of_two(workspace):
    line = "xs의 길이는 1 이상 64 이하인 2의 거듭제곱수입니다."
    problem, _ = korean(workspace, [line], ["xs", "result"], [[1, 2, 3, 4], 1], learns=False)
    (constraint,) = problem.input_rules.constraints
    assert [size for size in range(9) if eval(constraint, {"xs": [1] * size})] == [1, 2, 4, 8]


def test_the_wordings_of_an_input_format(workspace):
    lines = [
        "입력으로는 s와 t의 두 문자열이 들어온다. 각 문자열의 길이는 2 이상, 77 이하이다.",
        "2 ≦ h, w ≦ 9",
        "wall은 길이 w인 문자열 h개의 배열로 주어진다.",
    ]
    rows = ["s", "t", "h", "w", "wall", "result"], ['"ab"', '"cde"', 2, 3, '["ABA", "BBA"]', 1]
    problem, declared = korean(workspace, lines, *rows, heading="입력 형식", learns=False)
    assert all("length: [2, 77]" in declared[""][name] for name in "st")
    assert "length: h, width: w" in declared[""]["wall"] and not problem.input_rules.caveats.unread


def test_a_limit_may_be_a_phrase_for_what_is_bounded_by_name(workspace):
    _, declared = farm(workspace, "1 ≤ trees의 길이 ≤ 88", "w는 0 이상 (나무의 수 + 5) 이하입니다.", learns=False)
    assert "range: [0, len(trees) + 5]" in declared["w"]


@pytest.mark.parametrize("rows, is_read", [([[1], [2, 3], [4, 5, 6]], True), ([[1, 2], [2, 3], [4, 5]], False)])
def test_the_height_of_a_triangle_counts_rows_only_if_they_form_one(workspace, rows, is_read):
    line = "삼각형의 높이는 1 이상 77 이하입니다."
    _, declared = korean(workspace, [line], ["rows", "result"], [rows, 1], learns=False)
    assert ("length: [1, 77]" in declared[""]["rows"]) == is_read


def test_the_rows_of_a_triangle_grow_with_its_height(workspace):
    lines = ["삼각형의 높이는 1 이상 77 이하입니다.", "rows의 원소는 0 이상 9 이하입니다."]
    rows = ["rows", "result"], [[[1], [2, 3], [4, 5, 6]], 1]
    problem, declared = korean(workspace, lines, *rows, description="삼각형의 정보가 담긴 배열 rows가 주어집니다.")
    assert "items: {length: [1, len(rows)]}" in declared[""]["rows"] and not problem.input_rules.caveats.guesses


def test_a_grid_has_the_number_of_columns_that_is_stated(workspace):
    lines = ["rows의 길이는 1 이상 77 이하입니다.", "열의 개수는 7개입니다."]
    _, declared = korean(workspace, lines, ["rows", "result"], [[[1] * 7, [2] * 7], 1], learns=False)
    assert declared[""]["rows"].count("column") == 1 + 7 and "width" not in declared[""]["rows"]


def test_an_unread_count_keeps_a_find_conditional(workspace):
    lines = ["rows의 길이는 1 이상 77 이하입니다.", "rows의 원소는 1 이상 9 이하입니다.", "봉우리의 개수는 3개입니다."]
    problem, _ = korean(workspace, lines, ["rows", "result"], [[1, 2], 1])
    assert any("봉우리" in line for line in problem.input_rules.caveats.unread)


@pytest.mark.parametrize("names, rules", [(["a", "b", "c"], ["distinct names[i]"]), (["a", "b", "a"], [])])
def test_names_beside_their_numbers_are_distinct_if_the_examples_are(workspace, names, rules):
    table = [["names", "counts", "result"], [names, [3, 1, 1], 1]]
    problem, _ = korean(workspace, ["1 ≤ names의 길이 = counts의 길이 ≤ 10"], *table)
    assert list(map(str, problem.input_rules.rules)) == rules
