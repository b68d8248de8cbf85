import pytest
from support import needs


def test_check_finds_holes_and_save_closes_them(started):
    started.write("problems/sums/cases/sample.yaml", "- {input: [[5]], expected: 5}")
    done = started.judge("check", "sums")
    assert done.returncode == 1 and "hole: problems/sums/reference.py:2 with `0 -> 1`" in done.said
    assert started.judge("check", "--save").returncode == started.judge("check").returncode == 0


@pytest.mark.parametrize(
    ("name", "content", "code", "words"),
    [
        ("problems/sums/cases/more.yaml", "- {input: [[1]], expected: 2}", 1, "more.yaml:1: expected 2, got 1"),
        ("problems/sums/cases/more.yaml", "- {input: [[101]], expected: 101}", 2, "out of bounds"),
        ("problems/sums/reference.py", "def solution(numbers):\n    return 1 / 0", 3, "reference.py failed"),
        ("submissions/sums/a.py", "solution = sum", 1, "a.py got WA, not AC"),
        (
            "submissions/sums/a.js",
            "function solution(numbers) { const start = process.cpuUsage();"
            " while (process.cpuUsage(start).user < 1.2e6) for (let i = 0; i < 1e6; i++);"
            " return numbers.reduce((sum, n) => sum + Math.max(n, 0), 0); }",
            1,
            "the time limit is tight",
        ),
    ],
)
def test_check_reports_what_is_unsound(started, name, content, code, words):
    needs("javascript" if name.endswith(".js") else "python")
    started.write(name, content)
    done = started.judge("check")
    assert done.returncode == code and words in done.said
