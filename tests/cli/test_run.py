"""judge run, as a person or a script meets it."""

import os

import pytest
from support import DOUBLE, WRONG


@pytest.mark.parametrize(
    ("files", "options", "code"),
    [
        ({"double/a.py": DOUBLE, "double/wrong_answer/b.py": WRONG, "double/rejected/c.py": WRONG}, [], 0),
        ({"double/a.py": WRONG}, [], 1),
        ({"double/wrong_answer/a.py": DOUBLE}, [], 1),
        ({"double/rejected/a.py": "def"}, [], 1),
        ({"kim/wrong_answer/double.py": WRONG}, [], 1),
        ({"double/kim/wrong_answer/a.py": WRONG}, [], 1),
        ({"double/a.py": DOUBLE, "dobule.py": DOUBLE}, [], 1),
        ({"double/a.py": DOUBLE, "dobule.py": DOUBLE}, ["--skip-missing"], 0),
        ({"double/a.py": WRONG, "double/b.js": "1"}, [], 3),
        ({"double/a.py": DOUBLE, "double/b.js": "1"}, ["--skip-missing"], 0),
        ({"double/b.js": "1"}, ["--skip-missing"], 2),
        ({"double/b.js": "1", "../problems/bad/problem.yaml": "x", "bad/a.py": DOUBLE}, [], 2),
        ({"double/notes.txt": ""}, [], 2),
        ({"double/a.py": DOUBLE}, ["--case", "nothing"], 2),
        ({"double/a.py": DOUBLE}, ["--time-limit", "soon"], 2),
        ({"double/a.py": DOUBLE}, ["-p", "doubel"], 2),
    ],
)
def test_exit_code(workspace, files, options, code):
    workspace.problem()
    for name, content in files.items():
        workspace.write(os.path.normpath(f"submissions/{name}"), content)
    assert workspace.judge("run", *options, JUDGE_NODE="/no/node").returncode == code


def test_watch_judges_again_after_a_save(workspace):
    workspace.problem()
    workspace.write("double.py", WRONG)
    with workspace.start("run", "double.py", "--watch", "--json", "report.json") as watching:
        try:
            assert "1 not as expected" in "".join(
                iter(watching.stdout.readline, "Watching for changes; Ctrl-C ends.\n")
            )
            workspace.write("draft", DOUBLE).replace(workspace / "double.py")
            assert "1 as expected" in "".join(iter(watching.stdout.readline, "Watching for changes; Ctrl-C ends.\n"))
        finally:
            watching.kill()


@pytest.mark.parametrize("command", ["run", "try", "stress", "bench"])
def test_a_report_never_replaces_the_file_that_is_judged(workspace, command):
    workspace.problem()
    solution = workspace.write("double.py", DOUBLE)
    done = workspace.judge(command, "double.py", "--json", "./double.py")
    assert (done.returncode, solution.read_text()) == (2, DOUBLE)
    assert "a report would replace it" in done.said
