import pytest
from lessons import DOUBLING, HEADING, lesson
from support import DOUBLE


@pytest.mark.parametrize("source", ["lesson", "page.html", "table.txt", "table.md", "-"])
def test_import(workspace, source):
    pasted = "n\tresult\n1\t2\n2\t4\n"
    workspace.write("page.html", f"<html><title>연습 - 두 배 | 사이트</title><body>{HEADING}{DOUBLING}</body></html>")
    workspace.write("table.txt", pasted)
    workspace.write("table.md", "| n | result |\n|---|---|\n| 1 | `2` |\n| 2 | 4 |\n")
    source = lesson(workspace, 1, HEADING + DOUBLING) if source == "lesson" else source
    assert [workspace.judge("import", source, "--name", "double", stdin=pasted).returncode for _ in range(2)] == [0, 2]
    assert workspace.results(workspace.write("double.py", DOUBLE))["double.py"]["passed"] == 2
    workspace.write("problems/double/reference.py", DOUBLE)
    assert workspace.judge("check").returncode == 0
