from lessons import DOUBLING, HEADING, lesson, table
from support import DOUBLE


def test_a_baekjoonhub_clone(workspace):
    lesson(workspace, 1, HEADING + DOUBLING, py=DOUBLE, python3="solution = abs")
    lesson(workspace, 2, HEADING + DOUBLING, sql="SELECT 1")
    lesson(workspace, 3, "", py=DOUBLE)
    lesson(
        workspace,
        4,
        HEADING + table(["b", "a", "result"], [3, 1, 0.333333]),
        undefined="def solution(a, b):\n    return a / b",
    )
    lesson(workspace, 5, HEADING + DOUBLING, py="solution = lambda n: str(2 * n)")
    lesson(workspace, 6, "<p>답이 여러 개면 아무거나 return 하세요</p>" + HEADING + DOUBLING, py="solution = abs")
    lesson(workspace, 250137, HEADING + table(["b", "h", "a", "result"], [1, 1, 1, 5]), py="solution = lambda *_: 5")
    before = sorted(workspace.folder.rglob("*"))
    results = list(workspace.results("clone").values())
    assert [(result["problem"], result["verdict"]) for result in results] == [
        *(("1", "AC"), ("1", "WA"), ("2", "SKIP"), ("3", "SKIP"), ("4", "AC"), ("5", "SKIP"), ("6", "SKIP")),
        ("bandage", "WA"),
    ]
    assert "1 SKIP SQL is not judged" in workspace.judge("run", "clone").said
    assert sorted(workspace.folder.rglob("*")) == before
