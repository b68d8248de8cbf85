"""Which answers a statement allows: in its folder, once it is imported, and in a search."""

import json

import pytest
from leetcode import doocs, leethub, page, python
from lessons import DOUBLING, HEADING, lesson, table

from judge.authoring import importing, scaffolding, spec_text
from judge.execution.facts import Call, Execution
from judge.model.errors import InputError
from judge.problems import layouts

ANY_ORDER = "You may return the answer in any order."
SEVERAL = "If there are several answers, return any of them."
NESTED = [[1, 2], [3, 4, 5]]
SWAPPED, TURNED = [[3, 4, 5], [1, 2]], [[2, 1], [5, 4, 3]]


def outcome(problem, answer):
    return problem.referee(None).decide(problem.cases[0], Execution(None, (Call(answer, 0, 0),)))


def imported(workspace, folder):
    read = importing.read_lesson(folder)
    scaffolding.create_folder(workspace / "problems/copy", spec_text.files_of(read.problem, read.declared))
    return layouts.read(workspace / "problems/copy")


@pytest.mark.parametrize(
    ("words", "remark", "expected", "verdicts"),
    [
        ("Return the sum.", "", 3, [(4, "WA")]),
        ("You may choose any two. One possible solution is to add.", "", 3, [(4, "WA")]),
        ("Any answer with an error under 10^-5 will be accepted.", "", 0.5, [(0.6, "WA"), (0.500001, "AC")]),
        # Which sentences free an order.
        (ANY_ORDER, "", [1, 2], [([2, 1], "AC"), ([1, 3], "WA")]),
        ("Return the heights. Order does not matter.", "", [1, 2], [([2, 1], "AC")]),
        ("Line them up.", "They come as 2, 1, though that order does not matter.", [1, 2], [([2, 1], "WA")]),
        ("Return the days. The order that they are returned in does not matter.", "", [1, 2], [([2, 1], "AC")]),
        ("Line them up.", "The order of the output does not matter.", [1, 2], [([2, 1], "AC")]),
        ("You can stack the plates in any order. Return the best stack.", "", [1, 2], [([2, 1], "WA")]),
        ("Return them in any order that keeps friends apart.", "", [1, 2], [([2, 1], "SKIP"), ([1, 3], "WA")]),
        ("Return the piles after merging them in any order.", "", [1, 2], [([2, 1], "SKIP")]),
        (f"Return the names, sorted by age. {ANY_ORDER}", "", [1, 2], [([2, 1], "SKIP")]),
        ("Return its letters in any order.", "", "ab", [("ba", "SKIP"), ("ac", "WA")]),
        ("Generate all words.", "", ["a", "b"], [(["b", "a"], "SKIP"), (["a", "c"], "WA")]),
        ("Return the words that rhyme.", "", ["a", "b"], [(["b", "a"], "SKIP"), (["a", "c"], "WA")]),
        ("Return the k stones with the least weight.", "", [1, 2], [([2, 1], "SKIP"), ([1, 3], "WA")]),
        ("You are given a sorted row. Return all odd stones.", "", [1, 3], [([3, 1], "SKIP")]),
        ("Return all words, sorted.", "", ["a", "b"], [(["b", "a"], "WA")]),
        ("Return the answers to all queries.", "", [1, 2], [([2, 1], "WA")]),
        ("Return the row after all moves.", "", [1, 2], [([2, 1], "WA")]),
        # Which level they free.
        ("Return the subsets in any order.", "", NESTED, [(SWAPPED, "AC"), (TURNED, "AC")]),
        (f"Return the corners of each group. {ANY_ORDER}", "", NESTED, [(SWAPPED, "AC"), (TURNED, "WA")]),
        ("Return the pairs in any order.", "", NESTED, [(SWAPPED, "AC"), (TURNED, "SKIP")]),
        ("The values in each list may be returned in any order.", "", NESTED, [(SWAPPED, "WA"), (TURNED, "AC")]),
        ("You can return the indices of the roads in any order.", "", NESTED, [(SWAPPED, "WA"), (TURNED, "AC")]),
        ("Return the indices of the cells in any order.", "", [[1, 2], [3, 4]], [([[3, 4], [1, 2]], "SKIP")]),
        (f"Return the groups, each sorted. {ANY_ORDER}", "", NESTED, [(SWAPPED, "AC"), (TURNED, "WA")]),
        ("Return the roads in any order.", "[[2,1]] is also accepted.", [[1, 2]], [([[2, 1]], "AC")]),
        # Other answers.
        (ANY_ORDER, "[2,1] is also accepted.", [1, 2], [([2, 1], "AC"), ([3, 1], "WA")]),
        (ANY_ORDER, "[3,1] is also accepted.", [1, 2], [([2, 1], "AC"), ([3, 1], "SKIP")]),
        (ANY_ORDER, "2 -> 1 is also a valid answer.", [1, 2], [([2, 1], "AC"), ([3, 1], "WA")]),
        ("Return the best sum. If several splits result in it, take any.", "", 3, [(4, "WA")]),
        (SEVERAL, "", 3, [(4, "SKIP"), ([3], "WA"), (None, "WA")]),
        (SEVERAL, "", [1, 2], [([3], "SKIP"), (["a"], "WA")]),
        (f"{SEVERAL} If there is none, return an empty array.", "", [1, 2], [([3], "SKIP"), ([], "WA")]),
        (SEVERAL, "", "ab", [("c", "SKIP"), ("", "WA")]),
        (f"{SEVERAL} If there is none, return an empty 2-D array.", "", [[1]], [([[2, 3]], "SKIP"), ([], "WA")]),
        (f"Return a sequence of flips that sorts it. {SEVERAL}", "", [1, 1], [([], "SKIP")]),
        (f"Return a subset whose sum is even. {SEVERAL}", "", [8], [([], "SKIP")]),
        (f"Return two calm places [i, j]. {SEVERAL}", "", [0, 1], [([1, 2], "SKIP"), ([1], "WA")]),
        (f"Return some numbers in the range [a, b]. {SEVERAL}", "", [0, 1], [([1], "SKIP")]),
        (f"{SEVERAL} If there is none, return -1.", "", -1, [(3, "WA")]),
        (f"Return the longest calm substring. {SEVERAL}", "", "ab", [("cd", "SKIP"), ("a", "WA")]),
        ("If there are several songs of the smallest length, return any.", "", "ab", [("cd", "SKIP"), ("a", "WA")]),
        (f"Return a calm array of length k. {SEVERAL}", "", [1, 2], [([3, 4], "SKIP"), ([3], "WA")]),
        (f"Rearrange the row into waves. {SEVERAL}", "", [7, 9, 8], [([8, 9, 7], "SKIP"), ([7, 9, 9], "WA")]),
        (
            "Rearrange the row so that it waves. If that is impossible, return an empty array.",
            "",
            [7, 9, 8],
            [([8, 9, 7], "SKIP"), ([7, 9, 9], "WA"), ([], "WA")],
        ),
        ("Rearrange the row so that odd numbers come first, in their order.", "", [7, 9, 8], [([9, 7, 8], "WA")]),
        ("Find any two equal stones, and join them. Return what is left.", "", [1, 2], [([3], "WA")]),
        ("Return the height of each tower.", "The tower [7,9] is also valid.", [1, 2], [([3], "WA")]),
    ],
)
def test_what_a_statement_allows(workspace, words, remark, expected, verdicts):
    statement = page(words, [("row = [7,8,9]", json.dumps(expected))]).replace("</pre>", f"Explanation: {remark}</pre>")
    folder = leethub(workspace, "0007-spare-change", statement)
    for problem in (layouts.read(folder), imported(workspace, folder)):
        assert [(answer, outcome(problem, answer).verdict.name) for answer, _ in verdicts] == verdicts


@pytest.mark.parametrize(
    ("words", "expected", "verdicts"),
    [
        ("Answers within 10^-6 of the true one will be accepted.", 0.5, [(0.500005, "WA"), (0.5000005, "AC")]),
        ("Answers within 10^-5 of the true one will be accepted.", 2500.0, [(2500.02, "WA"), (2500.000005, "AC")]),
        ("Answers within 10^-5 of the true one will be accepted.", 1e12, [(1e12 + 0.001, "AC"), (1e12 + 9, "WA")]),
        ("Answers within 10^-9 of the true one will be accepted.", 0.33333, [(1 / 3, "AC"), (0.3334, "WA")]),
        ("An answer with a relative error under 1e-4 is accepted.", 2500.0, [(2500.2, "AC"), (2501.0, "WA")]),
        ("Two weights within 10^-2 are equal. Return their mean.", 0.5, [(0.501, "WA")]),
        ("Return the power.", 2500.0, [(2500.02, "AC"), (2501.0, "WA")]),
    ],
)
def test_a_stated_tolerance_is_the_one_that_counts(workspace, words, expected, verdicts):
    folder = leethub(workspace, "0007-spare-change", page(words, [("row = [7,8,9]", json.dumps(expected))]))
    for problem in (layouts.read(folder), imported(workspace, folder)):
        assert [(answer, outcome(problem, answer).verdict.name) for answer, _ in verdicts] == verdicts


@pytest.mark.parametrize(
    ("words", "answers", "verdicts"),
    [
        ("Return an ordering of the tasks.", ([2, 0, 1], [1, 0]), [([0, 1, 2], "SKIP"), ([0, 1], "WA"), ([], "WA")]),
        ("Return owner, where owner[i] holds stone i.", ([2, 2, 1], [0, 0]), [([1, 2, 1], "SKIP"), ([1], "WA")]),
        # Neither the words alone nor the examples alone fix a size.
        ("Return stops, where stops[i] is the ith stop.", ([2, 0], [1, 0, 1, 0, 1, 0]), [([1], "SKIP"), ([], "WA")]),
        ("Return a walk.", ([2, 0, 1], [1, 0]), [([1], "SKIP")]),
        (
            "Convert it to a balanced binary search tree.",
            ([8, 7, 9], [8, 7]),
            [([7, None, 8, None, 9], "SKIP"), ([8, 7], "WA"), ([], "WA")],
        ),
        ("Divide it into groups.", ([[7, 8], [9]], [[7, 8]]), [([[7], [8], [9]], "SKIP"), ([[7], [8]], "WA")]),
        (
            "Create a 2D array from it. The number of rows must be minimal.",
            ([[7, 8], [9]], [[7, 8]]),
            [([[7], [8, 9]], "SKIP"), ([[7], [8], [9]], "WA"), ([[7], [8]], "WA"), ([[]], "WA")],
        ),
    ],
)
def test_the_size_of_an_answer_may_be_known_though_several_are_right(workspace, words, answers, verdicts):
    examples = list(zip(("row = [7,8,9]", "row = [7,8]"), map(json.dumps, answers), strict=True))
    folder = leethub(workspace, "0007-spare-change", page(f"{words} {SEVERAL}", examples))
    for problem in (layouts.read(folder), imported(workspace, folder)):
        assert [(answer, outcome(problem, answer).verdict.name) for answer, _ in verdicts] == verdicts


def test_a_class_is_excused_only_from_the_call_that_may_differ(workspace):
    calls = '["Bag", "put", "draw", "put"]\n[[], [4], [], [5]]'
    statement = page("Design a bag from which one draws at random.", [(calls, "[null,true,4,true]")])
    problem = layouts.read(leethub(workspace, "0007-spare-change", statement))
    assert outcome(problem, [None, False, 5, True]).verdict.name == "WA"
    assert "draws at random" in outcome(problem, [None, True, 5, False]).message


@pytest.mark.parametrize(
    ("words", "expected", "answer", "verdict"),
    [
        ("상자 중 아무거나 하나를 고릅니다. 가능한 최소 무게를 return 하세요.", 2, -1, "WA"),
        ("순서와 상관없이 고르는 경우의 수를 return 하세요.", 2, -1, "WA"),
        ("상자는 순서에 상관없이 열립니다. 무게를 차례로 return 하세요.", [1, 2], [2, 1], "WA"),
        ("무게를 return 하세요. 순서는 상관없습니다.", [1, 2], [2, 1], "SKIP"),
        ("무게를 return 하세요. 순서는 상관없습니다.", [1, 2], [1, 3], "WA"),
        ("빈 상자의 번호를 아무거나 하나 return 하세요.", 2, 3, "SKIP"),
    ],
)
def test_what_a_lesson_allows(workspace, words, expected, answer, verdict):
    folder = workspace / lesson(workspace, 1, f"<p>{words}</p>{HEADING}{table(['n', 'result'], [1, expected])}")
    for problem in (layouts.read(folder), imported(workspace, folder)):
        assert outcome(problem, answer).verdict.name == verdict


def test_an_example_that_its_explanation_contradicts_is_left_out(workspace):
    explanations = (
        "<p>입출력 예 #1</p><p>따라서 2를 return 합니다.</p><p>입출력 예 #2</p><p>따라서 4를 return 합니다.</p>"
    )
    examples = HEADING + table(["n", "result"], [1, 2], [2, 5])
    lesson(workspace, 1, examples + explanations, py="solution = lambda n: 2 * n")
    ran = workspace.judge("run", "clone")
    assert ran.returncode == 0 and "example 2 is not judged: its table expects 5" in ran.said
    misnumbered = lesson(workspace, 2, HEADING + DOUBLING + explanations.replace("#2", "#1"))
    assert len(layouts.read(workspace / misnumbered).cases) == 2


def test_an_example_that_the_collection_contradicts_rejects_only_other_answers(workspace):
    header = "double(self, n: int) -> int"
    doocs(workspace, 7, "Spare Change", page("Double it.", [("n = 2", "5")]), py=python(header, "return 2 * n"))
    workspace.write("right/lc7.py", python(header, "return n + n"))
    workspace.write("wrong/lc7.py", python(header, "return n"))
    verdicts = workspace.verdicts("right", "wrong", "--problems", "doocs")
    assert verdicts == {"right/lc7.py": "SKIP", "wrong/lc7.py": "WA"}


def test_an_import_keeps_the_skip_of_a_disputed_example(workspace):
    header = "share(self, n: int) -> int"
    statement = page("Share 12 among n.", [("n = 0", "0"), ("n = 2", "5"), ("n = 3", "4")])
    folder = doocs(workspace, 7, "Spare Change", statement, py=python(header, "return 12 // n"))
    (folder / "Solution2.py").write_text(python(header, "return int(12 / n)"))
    done = workspace.judge("import", folder, "--name", "share")
    said = " ".join(done.said.split())
    assert "example 1 is left out" in said and "example 2 may be wrong" in said
    for name, body in (("same", "12 // n"), ("stated", "7 - n"), ("wrong", "n + 1")):
        workspace.write(f"{name}/share.py", python(header, f"return {body}"))
    verdicts = workspace.verdicts("same", "stated", "wrong")
    assert verdicts == {"same/share.py": "SKIP", "stated/share.py": "AC", "wrong/share.py": "WA"}


def test_a_crash_is_excused_only_if_two_of_the_collection_crash_too(workspace):
    header = "second(self, row: List[int]) -> int"
    folder = doocs(workspace, 7, "Spare Change", page("Get it.", [("row = [2]", "5")]), py=python(header, "row[1]"))
    workspace.write("mine/lc7.py", python(header, "return row[1]"))
    assert workspace.verdicts("mine", "--problems", "doocs") == {"mine/lc7.py": "RE"}
    (folder / "Solution2.py").write_text(python(header, "return row[1:][0]"))
    assert workspace.verdicts("mine", "--problems", "doocs") == {"mine/lc7.py": "SKIP"}


def searched(workspace, words, body, *options):
    bounds = ["1 &lt;= nums.length &lt;= 8", "1 &lt;= nums[i] &lt;= 9"]
    folder = leethub(workspace, "0007-spare-change", page(words, [("nums = [4]", "[4]")], bounds))
    for name, source in (("mine", body), ("right", "return sorted(nums)")):
        (folder / f"{name}.py").write_text(python("pick(self, nums: List[int]) -> List[int]", source))
    return workspace.judge("stress", folder / "mine.py", "--against", folder / "right.py", "--seconds", "1", *options)


def test_a_search_neither_clears_nor_accuses_on_a_doubt(workspace):
    words = "Return them in any order that keeps friends apart."
    ran = searched(workspace, words, "return nums")
    assert ran.returncode == 2 and words in ran.said
    assert searched(workspace, words, "return nums[:5]").returncode == 1


@pytest.mark.slow
def test_a_checker_decides_what_the_statement_leaves_open(workspace):
    checker = workspace.write(
        "check.py", "def check(input, expected, actual):\n    return len(actual) == len(expected)"
    )
    assert searched(workspace, SEVERAL, "return nums[:3]").returncode == 2
    assert searched(workspace, SEVERAL, "return nums[:3]", "--checker", checker).returncode == 1
    assert searched(workspace, SEVERAL, "return nums", "--checker", checker).returncode == 0
    mine = workspace.write("hub/0007-spare-change/mine.py", python("pick(self, nums)", "return [4, 4]"))
    assert list(workspace.verdicts(mine).values()) == ["SKIP"]
    assert list(workspace.verdicts(mine, "--checker", checker).values()) == ["WA"]


def test_any_letter_case_is_imported(workspace):
    pasted = "Print YES or NO. You may print it in any case.\n\nSample Input 1\n1\n\nSample Output 1\nYES\n"
    assert workspace.judge("import", "-", "--name", "ask", stdin=pasted).returncode == 0
    for word in ("yes", "no"):
        workspace.write(f"{word}/ask.py", f"print('{word}')")
    assert workspace.verdicts("yes", "no") == {"yes/ask.py": "AC", "no/ask.py": "WA"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [("doubts: {ordre: why}", "unknown key 'ordre' in doubts"), ("compare: ignore-case", "is for printed output")],
)
def test_a_wrong_setting_is_named(workspace, line, cause):
    workspace.problem(spec=f"function: {{}}\n{line}\n")
    with pytest.raises(InputError, match=cause):
        layouts.read(workspace / "problems/double")


@pytest.mark.parametrize(
    ("pasted", "right", "wrong", "verdict"),
    [
        (
            "Return the means in any order.\n\nExample 1:\n\nInput: nums = [1,2]\nOutput: [0.33333,2.50000]\n",
            "def means(nums): return [2.5, 1 / 3]",
            "def means(nums): return [2.5, 0.4]",
            "AC",
        ),
        (
            "An absolute error of 0.001 is allowed.\n\nSample Input 1\n1\n\nSample Output 1\n5000.5\n",
            "print(5000.5004)",
            "print(5002.5)",
            "AC",
        ),
        ("n\tresult\n3\t12\n", "def solution(n): return '12'", "def solution(n): return '13'", "SKIP"),
    ],
)
def test_an_import_keeps_all_that_is_known_of_the_answers(workspace, pasted, right, wrong, verdict):
    assert workspace.judge("import", "-", "--name", "ask", stdin=pasted).returncode == 0
    workspace.write("right/ask.py", right)
    workspace.write("wrong/ask.py", wrong)
    assert workspace.verdicts("right", "wrong") == {"right/ask.py": verdict, "wrong/ask.py": "WA"}
