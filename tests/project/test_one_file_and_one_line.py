"""A layout and a report, each written as one file and listed in one line, reach the real command.

tests/kinds/test_another_kind.py and tests/execution/test_no_driver.py show the same for a kind and a language.
"""

import subprocess
import sys

from support import DOUBLE, WRONG, environment

PAIRS_LAYOUT = """
    from judge.kinds.stdio import Stdio
    from judge.problems.layouts.base import Layout
    from judge.problems.problem import Problem

    def read(folder, store):
        pairs = [line.split(b" -> ") for line in (folder / "pairs.txt").read_bytes().splitlines()]
        cases = [Stdio().case(f"line-{number}", *pair) for number, pair in enumerate(pairs, 1)]
        return Problem(folder.name, str(folder), Stdio(), cases=tuple(cases))

    LAYOUT = Layout(lambda folder: (folder / "pairs.txt").is_file(), read)
"""
VERDICTS_REPORT = """
    def of_run(run):
        return "".join(f"{result.verdict} {result.path}\\n" for result in run.submissions)
"""


def judge_with(line, *arguments, cwd):
    script = f"{line}\nfrom judge.cli import main\nmain()"
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, cwd=cwd, env=environment(), capture_output=True, text=True)


def test_a_layout(workspace):
    workspace.write("pairs_layout.py", PAIRS_LAYOUT)
    workspace.write("repository/twice/pairs.txt", "1 -> 2\n3 -> 6\n")
    workspace.write("repository/twice/right.py", "print(2 * int(input()))")
    workspace.write("repository/twice/wrong.py", "print(2)")
    line = "import pairs_layout; from judge.problems import layouts; layouts.LAYOUTS += (pairs_layout.LAYOUT,)"
    said = " ".join(judge_with(line, "run", "repository", cwd=workspace.folder).stdout.split())
    assert "AC repository/twice/right.py 2/2" in said
    assert "WA repository/twice/wrong.py 1/2" in said
    assert "case | line-2" in said


def test_a_report(workspace):
    workspace.write("verdicts_report.py", VERDICTS_REPORT)
    workspace.problem()
    workspace.write("a.py", DOUBLE)
    workspace.write("b.py", WRONG)
    line = "from judge.report import run_reports as r; r.REPORTS += (r.Report('list', 'a list', 'verdicts_report'),)"
    judge_with(line, "run", "a.py", "b.py", "-p", "double", "--list", "list.txt", cwd=workspace.folder)
    assert (workspace / "list.txt").read_text() == "AC a.py\nWA b.py\n"
    assert "Write a list" in judge_with(line, "run", "--help", cwd=workspace.folder).stdout
