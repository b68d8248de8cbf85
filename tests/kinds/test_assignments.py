"""Several functions, a teacher's own tests, prompts, and a main() that is not guarded."""

import pytest
from support import needs

from judge.compare import prompts

SHAPES = """
functions:
  area: {parameters: {side: int}, returns: int}
  area_of_two:
  Counter:
    methods: {add: {parameters: {n: int}, returns: int}}
groups:
  area: {points: 20}
  area-secret: {points: 10, hidden: true}
  area_of_two: {points: 30}
  Counter: {points: 40}
"""
COUNTER = "class Counter:\n    total = 0\n    def add(self, n):\n        self.total += n\n        return self.total\n"


@pytest.fixture
def shapes(workspace):
    workspace.problem("shapes", SHAPES, [([3], 9)], "area")
    workspace.problem("shapes", SHAPES, [([4], 16)], "area-secret")
    workspace.problem("shapes", SHAPES, [([1, 2], 5)], "area_of_two")
    workspace.problem("shapes", SHAPES, [([["Counter", "add", "add"], [[], [1], [2]]], [None, 1, 3])], "Counter")
    return workspace


@pytest.mark.slow
def test_each_function_earns_its_own_points(shapes):
    needs("java")
    shapes.write("a/shapes.py", f"def area(side): return side**2\ndef area_of_two(a, b): return a*a + b*b\n{COUNTER}")
    shapes.write("b/shapes.py", f"def area(side): return 9\n{COUNTER}")
    shapes.write("c/shapes.py", "def area(side)")
    shapes.write("d/shapes.java", "class Shapes { static int area(int side) { return side * side; } }")
    results = shapes.results("a", "b", "c", "d")
    assert [result["score"] for result in results.values()] == [100, 60, 0, 30]
    assert "no function named area_of_two" in results["b/shapes.py"]["cases"][2]["message"]
    assert shapes.report("try", "a/shapes.py", "--input", "area_of_two(2, 3)")["actual"] == 13
    assert shapes.report("try", "b/shapes.py", "--case", "Counter/1")["verdict"] == "AC"
    assert "area(side) -> int" in shapes.judge("show", "shapes").said


def test_cases_for_no_function_are_an_error(shapes):
    shapes.problem("shapes", SHAPES, [([3], 9)], "aera")
    assert "did you mean 'area'" in shapes.judge("show", "shapes").said


TESTS = {
    "bare": """
        from hw1 import half
        assert half(4) == 2
        assert half(3) == 1.5, "no floor division"
        for n in (0, 2):
            assert half(n) * 2 == n
    """,
    "plain": """
        import unittest
        def test_even():
            assert half(8) == 4
        def test_odd():
            assert [half(5)] == [2.5]
        class Halves(unittest.TestCase):
            def setUp(self):
                self.n = 7
            def test_seven(self):
                self.assertEqual(half(self.n), 3.5)
        if __name__ == "__main__":
            unittest.main()
    """,
    "with_pytest": """
        import pytest
        import hw1
        @pytest.mark.parametrize("n, answer", [(2, 1), (1, 0.5)])
        def test_many(n, answer):
            assert hw1.half(n) == pytest.approx(answer)
        def test_text():
            with pytest.raises(TypeError):
                hw1.half("a")
        class TestQuiet:
            def test_prints_nothing(self, capsys):
                hw1.half(2)
                assert capsys.readouterr().out == ""
    """,
}


@pytest.fixture
def tested(workspace):
    workspace.write("problems/hw1/problem.yaml", "tests:\n")
    for group, source in TESTS.items():
        workspace.write(f"problems/hw1/cases/{group}.py", source)
    return workspace


def cases_of(workspace, source):
    (result,) = workspace.results(workspace.write("hw1.py", source)).values()
    return {case["name"]: case for case in result["cases"]}


def failures(cases):
    return {name: case["verdict"] for name, case in cases.items() if case["verdict"] != "AC"}


def test_each_test_is_a_case(tested):
    cases = cases_of(tested, "def half(n): return n / 2")
    assert len(cases) == 9 and failures(cases) == {}


def test_a_failed_assertion_shows_both_sides_and_costs_only_its_case(tested):
    cases = cases_of(tested, "def half(n): return n // 2")
    wrong = ["bare/line 4", "plain/test_odd", "plain/Halves::test_seven", "with_pytest/test_many"]
    assert failures(cases) == dict.fromkeys(wrong, "WA")
    assert "the left side is 1, the right 1.5\nno floor division" in cases["bare/line 4"]["message"]
    assert "3 != 3.5" in cases["plain/Halves::test_seven"]["message"]
    assert "test_many[1-0.5]" in cases["with_pytest/test_many"]["message"]
    assert cases["plain/test_odd"]["input"] == "def test_odd():\n    assert [half(5)] == [2.5]"


def test_an_exception_is_traced_to_the_students_line(tested):
    cases = cases_of(tested, "def half(n):\n    return [][0]")
    assert set(failures(cases).values()) == {"RE"} and len(failures(cases)) == 9
    assert all("line 2, in half" in case["traceback"] for case in cases.values())


@pytest.mark.parametrize("body", ["exit()", "__import__('os')._exit(0)", "__import__('pytest').skip()"])
@pytest.mark.slow
def test_a_test_passes_only_by_running_to_its_end(tested, body):
    assert len(failures(cases_of(tested, f"def half(n): {body}"))) == 9


def test_an_object_that_equals_anything_is_no_answer(tested):
    cases = cases_of(tested, "class Any:\n    def __eq__(self, other): return True\ndef half(n): return Any()")
    assert "equals anything" in cases["bare/line 3"]["message"] and cases["plain/test_odd"]["verdict"] == "WA"


@pytest.mark.parametrize(("source", "words"), [("def test_a(:", "broken.py:1: is no Python"), ("x = 1", "has no test")])
def test_a_broken_file_of_tests_is_the_problems_fault(tested, source, words):
    tested.write("problems/hw1/cases/broken.py", source)
    done = tested.judge("run", tested.write("hw1.py", "half = abs"))
    assert done.returncode == 2 and words in done.said


@pytest.mark.slow
def test_bench_ranks_submissions_to_a_problem_with_tests(workspace):
    workspace.write("problems/hw1/problem.yaml", "tests:\n")
    workspace.write("problems/hw1/cases/basics.py", "from hw1 import half\nassert half(3) == 1.5\n")
    workspace.write("slow.py", "def half(n):\n    sum(range(3_000_000))\n    return n / 2\n")
    workspace.write("quick.py", "def half(n): return n / 2")
    report = workspace.report("bench", "slow.py", "quick.py", "-p", "hw1", "--seconds", "2")
    slow, quick = sorted(report["variants"], key=lambda variant: variant["path"], reverse=True)
    assert report["exit"] == 0 and slow["median_ms"] > quick["median_ms"]


def test_a_submission_that_tests_call_is_not_profiled(tested):
    done = tested.judge(
        "try", tested.write("hw1.py", "def half(n): return n / 2"), "--case", "plain/test_odd", "--profile"
    )
    assert done.returncode == 2 and "cannot be profiled" in done.said


def test_an_unguarded_main_gets_a_hint(workspace):
    workspace.problem()
    workspace.write("double.py", "def solution(n):\n    return 2 * n\ndef main():\n    solution(input())\nmain()\n")
    said = workspace.judge("run", "double.py").said
    assert "put line 5" in said and 'under `if __name__ == "__main__":`' in said


@pytest.mark.parametrize(
    ("expected", "printed", "left"),
    [
        ("8\n", "Enter a number: 8\n", "8\n"),
        ("8\n", "First? Second (1-9): 8\n", "8\n"),
        ("8\n", "Enter a number:\n8\n", "8\n"),
        ("8\n", "Enter a number 8\n", "8\n"),
        ("8\n", "> > 8\n", "8\n"),
        ("yes\n", "Please enter a word\nyes\n", "yes\n"),
        ("Sum: 8\n", "n: m: Sum: 8\n", "Sum: 8\n"),
        ("Sum: 8\n", "n: Sum: 9\n", "Sum: 9\n"),
        ("Rows:\n1\n", "n: Rows:\n1\nAgain? ", "Rows:\n1"),
        ("0.5\n", "x = 0.50\n", "0.50\n"),
        ("30\n", "12:30\n", None),
        ("8\n", "7\n8\n", None),
        ("8\n", "Enter a number 7 8\n", None),
        ("prime\n", "not prime\n", None),
        ("prime\n", "Enter n: not prime\n", None),
    ],
)
def test_prompts_are_told_from_the_answer(expected, printed, left):
    assert prompts.without_prompts(expected, printed) == left


def test_prompts_count_unless_the_problem_ignores_them(workspace):
    workspace.write("problems/hw1/cases/sample/1.in", "4\n")
    workspace.write("problems/hw1/cases/sample/1.out", "8\n")
    workspace.write("a/hw1.py", 'print(2 * int(input("Enter a number: ")))')
    workspace.write("b/hw1.py", 'print(3 * int(input("Enter a number, such as 8: ")))')
    workspace.write("problems/hw1/problem.yaml", "name: Twice")
    assert "prompts: ignore" in workspace.judge("run", "a").said
    workspace.write("problems/hw1/problem.yaml", "prompts: ignore")
    workspace.write("c/hw1.py", 'i = 1\nprint(2 * int(input(f"Number {i} - ")))')
    assert workspace.verdicts("a", "b", "c") == {"a/hw1.py": "AC", "b/hw1.py": "WA", "c/hw1.py": "AC"}
