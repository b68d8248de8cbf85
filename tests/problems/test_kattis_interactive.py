"""Kattis packages that are interactive, multi-pass, or both."""

import pytest

import judge

NEW = "problem_format_version: 2025-09\n"
# It wants its number doubled, until that reaches the answer. It counts the passes in its feedback folder.
VALIDATOR = """
    import os, sys
    _, given, answer, feedback, mode = sys.argv
    number = int(open(given).read())
    assert not os.path.exists(feedback + "nextpass.in")
    if mode == "talk":
        print(number, flush=True)
    said = int(input())
    open(feedback + "judgemessage.txt", "a").write(f"got {said}. ")
    if said == 0 or said == 2 * number < int(open(answer).read()):
        open(feedback + "nextpass.in", "w").write(f"{said}\\n")
    sys.exit(42 if said == 2 * number else 43)
"""
DOUBLES = "print(2 * int(input()))"


def package(workspace, kind, mode, answer, limits=""):
    workspace.write("pack/problem.yaml", f"{kind}\nlimits: {{time_limit: 1, {limits}}}")
    workspace.write("pack/data/secret/1.in", "1\n")
    workspace.write("pack/data/secret/1.ans", f"{answer}\n")
    is_new = kind.startswith(NEW)
    workspace.write(f"pack/output_validator{'' if is_new else 's'}/validate.py", VALIDATOR)
    if is_new:
        workspace.write("pack/data/secret/test_group.yaml", f"output_validator_args: [{mode}]")
    else:
        workspace.write("pack/data/secret/testdata.yaml", f"output_validator_flags: {mode}")


def graded(workspace, source):
    return judge.grade(workspace.write("mine.py", source), workspace / "pack")


@pytest.mark.parametrize("kind", ["validation: custom interactive", NEW + "type: interactive"])
def test_an_interactive_package(workspace, kind):
    package(workspace, kind, "talk", 2)
    assert graded(workspace, DOUBLES).verdict == "AC"
    assert graded(workspace, "print(3)").message == "got 3."


def test_what_a_submission_does_after_it_was_accepted_still_counts(workspace):
    package(workspace, NEW + "type: interactive", "talk", 2, "output: 2")
    after = "import sys\nprint(2, flush=True)\nsys.stdin.read()\n"
    assert graded(workspace, after + "print('x' * 1_500_000)").verdict == "AC"
    assert graded(workspace, after + "while True: print('x' * 9999)").verdict == "OLE"
    assert graded(workspace, after + "exit(1)").verdict == "RE"


@pytest.mark.parametrize(("kind", "mode"), [("multi-pass", "files"), ("[interactive, multi-pass]", "talk")])
@pytest.mark.slow
def test_a_multi_pass_package(workspace, kind, mode):
    package(workspace, f"{NEW}type: {kind}", mode, 8, "validation_passes: 3")
    assert graded(workspace, DOUBLES).verdict == "AC"
    (case,) = graded(workspace, "print(min(2 * int(input()), 7))").cases
    assert (case.verdict, case.message) == ("WA", "got 2. got 4. got 7.")
    assert case.evidence.dialogue.endswith("(pass 3)\n  judge: 4\nprogram: 7")
    assert graded(workspace, "print({1: 2}[int(input())])").verdict == "RE"
    assert "but also wrote nextpass.in" in graded(workspace, "print(0)").message
    package(workspace, f"{NEW}type: {kind}", mode, 8)
    too_many = graded(workspace, DOUBLES)
    assert too_many.verdict == "JE"
    assert "allows 2 runs" in too_many.message
