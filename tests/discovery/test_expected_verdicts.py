from support import DOUBLE


def test_folders_above_the_workspace_expect_nothing(workspace):
    inner = type(workspace)(workspace / "wrong_answer")
    inner.problem()
    assert inner.judge("run", inner.write("double.py", DOUBLE)).returncode == 0
