"""A language that is only declared: its programs are started as they are, once for each case."""

import sys
from types import SimpleNamespace

import pytest

import judge
from judge.languages import listed
from judge.languages.base import Language

SPEC = "limits: {time: 0.3s, memory: 32MiB, output: 1MiB}"


class Bash(Language):
    name = "bash"
    title = "Bash"
    variable = "JUDGE_BASH"
    executables = ("bash",)
    how_to_install = "Bash"
    self_test = "echo ok"

    def command(self, target, folder, limits):
        return [target.toolchain.executable, f"{folder}/{target.program.entry}"]


@pytest.fixture
def grade(workspace, monkeypatch):
    monkeypatch.setitem(listed.EXTENSIONS, "bash", (".sh",))
    monkeypatch.setitem(sys.modules, "judge.languages.bash", SimpleNamespace(LANGUAGE=Bash()))
    workspace.write("double/problem.yaml", SPEC)
    for number in (1, 2):
        workspace.write(f"double/cases/{number}.in", str(number))
        workspace.write(f"double/cases/{number}.out", str(2 * number))
    return lambda source: judge.grade(workspace.write("a.sh", source), workspace / "double")


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("read n; echo $((2 * n))", "AC"),
        ("test -e mark && exit 1; : > mark; read n; echo $((2 * n))", "AC"),
        ("echo 2", "WA"),
        ("exit 3", "RE"),
        ("echo 'done 0 1 1 1' >&4", "RE"),
        ("while ((SECONDS < 20)); do :; done", "TLE"),
        ("sleep 20", "TLE"),
        ("dd if=/dev/zero of=/dev/null bs=64M count=1", "MLE"),
        ("head -c 2000000 /dev/zero", "OLE"),
    ],
)
def test_it_gets_every_verdict(grade, source, verdict):
    result = grade(source)
    assert result.verdict == verdict, result.message


def test_it_gets_figures_and_its_own_name_in_messages(grade):
    case = grade("no_such_command").cases[0]
    assert case.cpu_ms > 0 and case.memory_kib > 0
    assert case.evidence.stderr.startswith("a.sh: line 1")


def test_it_is_skipped_on_a_function_problem(grade, workspace):
    workspace.problem()
    assert judge.grade(workspace.write("a.sh", "echo"), workspace / "problems/double").verdict == "SKIP"
