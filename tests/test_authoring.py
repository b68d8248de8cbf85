import pytest
from support import needs

from judge import languages
from judge.authoring.mutation import mutants

GENERATED = "groups: {random: {generate: {seed: 4, count: 12, sizes: [1, 30]}}}\n"


@pytest.fixture
def started(workspace):
    assert workspace.judge("new", "sums").returncode == 0
    return workspace


def add_to_spec(workspace, text):
    with (workspace / "problems/sums/problem.yaml").open("a") as spec:
        spec.write(text)


def test_a_new_problem_passes_check_and_is_never_overwritten(started):
    done = started.judge("check")
    assert done.returncode == 0 and "no hole" in done.said
    started.write("problems/sums/statement.md", "mine")
    assert started.judge("new", "sums").returncode == 2
    assert (started / "problems/sums/statement.md").read_text() == "mine"


@pytest.mark.parametrize("language", languages.NAMES)
def test_starters_run_and_are_never_overwritten(workspace, language):
    needs(language)
    workspace.write("problems/words/problem.yaml", "")
    workspace.write("problems/words/cases/1.in", "a b c")
    workspace.write("problems/words/cases/1.ans", "3")
    expected = {"words": "AC"} | ({"bandage": "WA"} if languages.named(language).has_functions else {})
    for problem in expected:
        assert [workspace.judge("new", problem, "--language", language).returncode for _ in range(2)] == [0, 2]
    assert {result["problem"]: result["verdict"] for result in workspace.results().values()} == expected


def test_gen_is_repeatable_and_check_notices_stale_cases(started):
    add_to_spec(started, GENERATED)
    sample, generated = (
        (started / "problems/sums/cases/sample.yaml").read_bytes(),
        started / "problems/sums/cases/random.jsonl",
    )
    assert "out of date" in started.judge("check").said
    started.judge("gen", PYTHONHASHSEED=1)
    first = generated.read_bytes()
    generated.write_text("damaged")
    started.judge("gen", PYTHONHASHSEED=2)
    assert generated.read_bytes() == first and len(set(first.splitlines())) == 12
    assert (started / "problems/sums/cases/sample.yaml").read_bytes() == sample
    assert started.judge("check").returncode == 0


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


def test_each_mutant_differs_in_one_place():
    changed = {mutant.source for mutant in mutants("x = min(a, b) if a < 2 else c")}
    assert {"x = max(a, b) if a < 2 else c", "x = b if a < 2 else c", "x = min(a, b) if a <= 2 else c"} < changed
    assert "x = min(a, b) if a < 2 else c" not in changed
