"""A result that a used runtime or a moment's noise may have caused is not believed until the case is run again."""

import json
import os
import subprocess
import sys

import pytest
from support import DOUBLE, needs

DIGITS = "function: {parameters: {n: {type: int, range: [0, 9]}}, returns: int}\n"
# The file mode mask belongs to the process, so no new context resets it.
NOTICES_A_USED_RUNTIME = "const isUsed = process.umask(0o123) === 0o123;\n"
SPINS = "for (;;);"
HOARDS = "for (const hoard = []; ; ) hoard.push(new Array(1e6).fill(n));"
THROWS = "throw new Error('broken');"


def write_javascript(workspace, name, body):
    needs("javascript")
    return workspace.write(name, f"{NOTICES_A_USED_RUNTIME}function solution(n) {{ {body} }}\n")


def case_verdicts(workspace, body, *options):
    """With one job, so that the cases meet one runtime in their order."""
    write_javascript(workspace, "double.js", body)
    result = workspace.results("double.js", "-j1", *options)["double.js"]
    return [case["verdict"] for case in result["cases"]]


def counterexample(workspace, *arguments):
    return workspace.report("stress", *arguments, "--seed", 1, "--seconds", 60)["counterexample"]


def test_a_submission_can_tell_that_its_runtime_was_used(workspace):
    """If it no longer can, the tests below prove nothing until they get another way to tell."""
    workspace.problem(cases=[([1], False), ([2], True), ([3], 3)])
    assert case_verdicts(workspace, "return n < 3 ? isUsed : n;") == ["AC", "AC", "AC"]


@pytest.mark.parametrize(
    ("excess", "limits"),
    [(SPINS, ["--time-limit", "1s"]), (HOARDS, ["--time-limit", "30s", "--memory-limit", "64MiB"])],
    ids=["time", "memory"],
)
@pytest.mark.slow
def test_a_limit_passed_only_in_a_used_runtime_does_not_count(workspace, excess, limits):
    workspace.problem()
    # The first case really fails, so the second is not run again merely for being the first failure.
    body = f"if (n === 1) return 0; if (n === 2 && isUsed) {excess} return 2 * n;"
    assert case_verdicts(workspace, body, *limits) == ["WA", "AC", "AC"]


@pytest.mark.parametrize("failure", ["return 0;", THROWS], ids=["wrong", "throws"])
def test_a_first_failure_only_in_a_used_runtime_does_not_count(workspace, failure):
    workspace.problem()
    assert case_verdicts(workspace, f"if (isUsed) {failure} return 2 * n;") == ["AC", "AC", "AC"]


def test_the_verdict_of_the_new_process_stands_even_if_it_is_another_failure(workspace):
    workspace.problem(cases=[([1], 2), ([2], 4)])
    assert case_verdicts(workspace, f"if (n === 1) return 2; if (isUsed) return 0; {THROWS}") == ["AC", "RE"]


def test_once_state_has_leaked_later_cases_cannot_pass_by_it(workspace):
    workspace.problem(cases=[([n], 2 * n) for n in range(1, 5)])
    body = "if (n === 2 && isUsed) return 0; if (n === 3 && !isUsed) return 0; return 2 * n;"
    assert case_verdicts(workspace, body) == ["AC", "AC", "WA", "AC"]


def test_stress_reports_only_what_fails_in_a_new_process(workspace):
    workspace.problem(spec=DIGITS)
    workspace.write("problems/double/reference.py", DOUBLE)
    write_javascript(workspace, "double.js", "if (isUsed) return -1; return n < 7 ? 2 * n : 0;")
    found = counterexample(workspace, "double.js")
    assert (found["input"], found["expected"], found["actual"]) == ([7], 14, 0)


def test_stress_survives_an_oracle_that_fails_only_in_a_used_runtime(workspace):
    workspace.problem(spec=DIGITS)
    write_javascript(workspace, "right.js", f"if (isUsed) {THROWS} return 2 * n;")
    workspace.write("double.py", "def solution(n):\n    return 2 * n if n < 7 else 0")
    found = counterexample(workspace, "double.py", "--against", "right.js")
    assert (found["input"], found["expected"], found["actual"]) == ([7], 14, 0)


def test_stress_does_not_believe_a_wrong_answer_from_an_oracles_used_runtime(workspace):
    workspace.problem(spec=DIGITS)
    write_javascript(workspace, "right.js", "return isUsed ? -1 : 2 * n;")
    workspace.write("double.py", "def solution(n):\n    return 2 * n if n < 7 else 0")
    found = counterexample(workspace, "double.py", "--against", "right.js")
    assert (found["input"], found["expected"], found["actual"]) == ([7], 14, 0)


def test_gen_survives_a_reference_that_fails_only_in_a_used_runtime(workspace):
    workspace.problem(spec=DIGITS + "groups: {random: {generate: {count: 3, sizes: [5, 9]}}}")
    write_javascript(workspace, "problems/double/reference.js", f"if (isUsed) {THROWS} return 2 * n;")
    done = workspace.judge("gen")
    assert done.returncode == 0, done.said
    cases = [json.loads(line) for line in (workspace / "problems/double/cases/random.jsonl").read_text().splitlines()]
    assert len({case["expected"] for case in cases}) > 1
    assert [case["expected"] for case in cases] == [2 * case["input"][0] for case in cases]


@pytest.mark.parametrize(
    ("seconds_of_each_run", "verdict"),
    [([2.05, 0], "AC"), ([2.05, 2.05, 0], "TLE"), ([9, 0], "TLE")],
    ids=["narrow once", "narrow twice", "wide"],
)
@pytest.mark.slow
def test_only_a_narrow_miss_of_the_time_limit_gets_a_second_run(workspace, seconds_of_each_run, verdict):
    # A run can leave nothing for the next, so each takes its orders from a pipe among its interpreter's libraries.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", workspace / "venv"], check=True)
    (packages,) = (workspace / "venv").glob("lib/*/site-packages")
    orders = packages / "orders"
    os.mkfifo(orders)
    source = f"""
        import time
        def solution(n):
            with open("{orders}", "rb", buffering=0) as orders:
                seconds = float(orders.read(4))
            while time.process_time() < seconds:
                pass
            return 2 * n
    """
    workspace.problem(spec="function: {}\nlimits: {time: 2s}", cases=[([1], 2)])
    workspace.write("class/double.py", source)
    with open(orders, "r+b", buffering=0) as pipe:
        pipe.write("".join(f"{seconds:.2f}" for seconds in seconds_of_each_run).encode())
        verdicts = workspace.verdicts("class/double.py", JUDGE_PYTHON=workspace / "venv/bin/python")
    assert verdicts == {"class/double.py": verdict}


COUNTS_ITS_CALLS = """class Solution { int solution(int n) {
        Thread home = Thread.getAllStackTraces().keySet().stream().filter(t -> t.getId() == 1).findAny().get();
        home.setName(home.getName() + "x");
        return 2 * (home.getName().length() - "main".length());
    } }"""


def test_a_function_that_counts_its_calls_does_not_pass(workspace):
    needs("java")
    workspace.problem()
    workspace.write("double.java", COUNTS_ITS_CALLS)
    result = workspace.results("double.java", "-j1")["double.java"]
    assert [case["verdict"] for case in result["cases"]] == ["AC", "WA", "WA"]


@pytest.mark.slow
def test_resume_judges_again_after_an_installed_module_was_edited(workspace):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", workspace / "venv"], check=True)
    (packages,) = (workspace / "venv").glob("lib/*/site-packages")
    module = workspace.write(packages / "tools/factor.py", "FACTOR = 2")
    workspace.problem()
    workspace.write("class/double.py", "from tools.factor import FACTOR\nsolution = lambda n: FACTOR * n")

    def outcome():
        (result,) = workspace.results("class", "--resume", JUDGE_PYTHON=workspace / "venv/bin/python").values()
        return result["verdict"], result["reused"]

    assert [outcome(), outcome()] == [("AC", False), ("AC", True)]
    module.write_text("FACTOR = 3")
    assert outcome() == ("WA", False)
