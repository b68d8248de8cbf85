from support import DOUBLE

from judge.discovery.search import Discovery


def test_folders_above_the_workspace_expect_nothing(workspace):
    inner = type(workspace)(workspace / "wrong_answer")
    inner.problem()
    assert inner.judge("run", inner.write("double.py", DOUBLE)).returncode == 0


def test_a_problems_interactor_is_no_submission(workspace):
    workspace.write("guess/problem.yaml", "name: Guess")
    for name in ("interactor.py", "checker.py", "mine.py"):
        workspace.write(f"guess/{name}", "")
    assert [found.path.name for found in Discovery([workspace / "guess"]).found] == ["mine.py"]
