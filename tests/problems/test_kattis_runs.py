"""The rules of a package that only real programs can show."""

import uuid

import pytest
from packages import NEW, OLD, RIGHT, SCORED, write_package
from support import needs

import judge
from judge.execution import build
from judge.execution.watchdog import Watchdog


def results_of(workspace, *arguments):
    return {path.rpartition("/")[2]: result for path, result in workspace.results("pack", *arguments).items()}


def test_what_a_submission_is_given(workspace):
    files = {
        "data/secret/test_group.yaml": "args: [two words]",
        "data/secret/1.files/own.txt": "1",
        "include/python3/__main__.py": "import solution; print(solution.answer)",
        "include/python3/table.bin": b"\xff\r\n",
        "submissions/accepted/solution.py3": "answer = 0",
        "submissions/accepted/solution.py": """
            import sys
            assert sys.argv[1:] == ["two words"] and open("table.bin", "rb").read() == b"\\xff\\r\\n"
            answer = {{k}} * int(open("own.txt").read())
            """,
        "submissions/accepted/long.py": "#" * 1025,
        "submissions/accepted/other.js": "console.log(2)",
    }
    spec = "problem_format_version: 2025-09\nlimits: {time_limit: 2, code: 1}\nconstants: {k: 2}\nlanguages: [python3]"
    write_package(workspace, spec, files=files)
    verdicts = {name: result["verdict"] for name, result in results_of(workspace).items()}
    assert verdicts == {"solution.py": "AC", "solution.py3": "RE", "long.py": "CE", "other.js": "SKIP"}


@pytest.mark.slow
def test_scores_from_validators_survive_resume(workspace):
    files = {
        "data/secret/test_group.yaml": "static_validation_score: 20\nstatic_validator_args: [eval]",
        "static_validator/v.py": """
            import sys
            _, language, entry, feedback, word = sys.argv
            sys.exit(43 if language != "python3" or word in open(entry).read() else 42)
            """,
        "output_validator/v.py": """
            import sys
            open(sys.argv[3] + "score_multiplier.txt", "w").write("1" if input() == "2" else "0.25")
            sys.exit(42)
            """,
        "submissions/submissions.yaml": "accepted: {score: 100}",
        "submissions/accepted/full.py": RIGHT,
        "submissions/accepted/poor.py": "print(3)",
        "submissions/rejected/sly.py": "print(eval('2'))",
    }
    write_package(workspace, NEW + SCORED, files=files)
    for _ in range(2):
        results = results_of(workspace, "--resume")
        told = {name: (result["verdict"], result["score"], result["as_expected"]) for name, result in results.items()}
        assert told == {"full.py": ("AC", 100, True), "poor.py": ("AC", 40, False), "sly.py": ("WA", 80, True)}
    assert results["poor.py"]["reused"]


def test_a_custom_grader(workspace):
    files = {
        "data/secret/testdata.yaml": "grading: custom\ngrader_flags: 7\non_reject: continue",
        "graders/g.py": "import sys; print('AC', int(sys.argv[1]) * sys.stdin.read().count('AC'))",
        "submissions/partially_accepted/half.py": "print(2)",
    }
    write_package(workspace, OLD + SCORED, ["secret/1", "secret/2"], files)
    (result,) = results_of(workspace).values()
    assert (result["verdict"], result["score"], result["as_expected"]) == ("WA", 7, True)


def test_check_runs_the_validators(workspace):
    files = {
        "input_validators/most.py": "import sys; sys.exit(42 if int(input()) <= int(sys.argv[1]) else 'too large')",
        "input_validators/grammar.ctd": "INT(1, 9) NEWLINE",
        "data/test_group.yaml": "input_validator_args: {most: ['2']}",
        "data/secret/2.yaml": "input_validator_args: ['1']",
        "data/invalid_input/large.in": "3\n",
        "data/invalid_output/1.in": "1\n",
        "data/invalid_output/1.ans": "2\n",
        "data/invalid_output/1.out": "2\n",
    }
    write_package(workspace, NEW, ["secret/1", "secret/2"], files)
    done = workspace.judge("check", "pack")
    assert done.returncode == 1
    for words in (
        "most.py rejects 1 input pack/data/secret/2.in: exited with status 1 (too large)",
        "grammar.ctd was not run",
        "the input validators reject 1 invalid input",
        "its output got AC, not WA",
    ):
        assert words in done.said


def test_subtasks_that_add_up_to_more_than_the_whole_are_the_problems_fault(workspace):
    workspace.write("pack/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}\n")
    for group, points in (("a", 30), ("b", 80)):
        workspace.write(f"pack/data/secret/{group}/test_group.yaml", f"max_score: {points}\n")
        workspace.write(f"pack/data/secret/{group}/1.in", "1\n")
        workspace.write(f"pack/data/secret/{group}/1.ans", "1\n")
    workspace.write("pack/submissions/accepted/a.py", "print(1)")
    (result,) = workspace.results("pack").values()
    assert (result["verdict"], result["score"]) == ("JE", None) and "is 110" in result["message"]


@pytest.mark.parametrize(("spec", "verdict"), [(NEW, "RE"), (NEW + "allow_file_writing: true", "AC"), (OLD, "AC")])
@pytest.mark.parametrize("isolation", ["warm", "process"])
def test_files_are_written_only_where_the_package_allows_it(workspace, spec, verdict, isolation):
    files = {f"submissions/any/{name}.py": f"open('notes', 'w')\n{RIGHT}" for name in "abc"}
    files["submissions/any/lock.py"] = f"import multiprocessing\nmultiprocessing.Lock()\n{RIGHT}"
    write_package(workspace, spec, files=files)
    results = results_of(workspace, "--isolation", isolation)
    assert [results[f"{name}.py"]["verdict"] for name in "abc"] == [verdict] * 3
    assert results["lock.py"]["verdict"] == "AC"


@pytest.mark.parametrize(("stated", "seconds", "mib"), [(1, 30, 2048), (4000, 4000, 4000)])
def test_a_compiler_gets_at_least_what_the_package_guarantees(workspace, monkeypatch, stated, seconds, mib):
    needs("c")
    given = []
    monkeypatch.setattr(build, "Watchdog", lambda *arguments: given.append(arguments[1]) or Watchdog(*arguments))
    limits = f"time_limit: 1, compilation_time: {stated}, compilation_memory: {stated}"
    source = workspace.write("new.c", f'int main() {{ return !"{uuid.uuid4()}"; }}')
    judge.grade(source, write_package(workspace, f"limits: {{{limits}}}"))
    assert (seconds, mib << 20) in [limits[:2] for limits in given]


@pytest.mark.parametrize(("seconds", "rule", "is_loose"), [(0.4, "", True), (9, "", False), (0.4, "false", False)])
@pytest.mark.slow
def test_check_wants_a_time_out_to_be_clear(workspace, seconds, rule, is_loose):
    files = {"submissions/time_limit_exceeded/slow.py": f"import time\nwhile time.process_time() < {seconds}: pass"}
    if rule:
        files["submissions/submissions.yaml"] = f"time_limit_exceeded: {{use_for_time_limit: {rule}}}"
    spec = "problem_format_version: 2025-09\nlimits: {time_limit: 0.2, time_multipliers: {time_limit_to_tle: 4}}"
    write_package(workspace, spec, files=files)
    done = workspace.judge("check", "pack")
    assert ("the time limit is loose" in done.said, done.returncode) == (is_loose, is_loose)


@pytest.mark.parametrize(("version", "verdict"), [("2025-09", "OLE"), ("legacy", "AC")])
def test_the_output_limit_is_for_the_sum_of_what_is_written(workspace, version, verdict):
    half = "' ' * 600_000"
    files = {
        "data/secret/1.files/given.txt": " " * 600_000,
        "submissions/any/once.py": f"print(2, {half})",
        "submissions/any/twice.py": f"import sys\nprint(2, {half})\nprint({half}, file=sys.stderr)",
    }
    write_package(workspace, f"problem_format_version: {version}\nlimits: {{time_limit: 1, output: 1}}", files=files)
    assert [result["verdict"] for result in results_of(workspace).values()] == ["AC", verdict]
