"""What users stored with the second release opens, whole. Only public interfaces are used.

Stored cases are data: nothing here asks that today's generator would draw them again.
"""

import json
import shutil
import subprocess
import sys

import pytest
from support import FIXTURES, Workspace, environment
from test_release import FASTER_THAN_ANY_CALL_MS, SLOWER_THAN_ANY_CALL_MS, contents, differences

import judge

RELEASE = FIXTURES / "release-2"
PROBLEMS = sorted(folder.name for folder in (RELEASE / "problems").iterdir())
ENCODINGS = ["cp949", "utf16le", "utf16be", "utf16le-bom", "utf16be-bom"]
GAINED_A_HINT = ["cp949", "encoded"]  # A failure's message now adds the code page that its case was read in.


def copy_into(folder):
    return Workspace(shutil.copytree(RELEASE, folder / "release"))


@pytest.fixture
def released(tmp_path):
    return copy_into(tmp_path)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Today's report and gradebook of a right and a wrong solution to each problem."""
    workspace = copy_into(tmp_path_factory.mktemp("graded"))
    return workspace.report("run", "class", "--csv", "book.csv"), (workspace / "book.csv").read_bytes()


@pytest.fixture
def bench_against_baseline(released, graded):
    """Uses the release's report as if it had been timed here. Its `cases_digest` must serve as it is."""
    report, _ = graded

    def bench(problem, sample_ms):
        baseline = released_report(f"bench-{problem}.json")
        (variant,) = baseline["variants"]
        variant["toolchain"] = report["submissions"][0]["toolchain"]
        variant["samples_ms"] = [sample_ms for _ in variant["samples_ms"]]
        path = released.write("baseline.json", json.dumps(baseline))
        return released.judge("bench", variant["path"], "--seconds", 0.2, "--baseline", path, "--json", "-")

    return bench


def released_report(name):
    return json.loads((RELEASE / "reports" / name).read_bytes())


def messages(report, problem):
    results = [result for result in report["submissions"] if result["problem"] == problem]
    return [part.get("message") for result in results for part in (result, *result["cases"])]


def test_every_case_keeps_its_name_and_its_values(released):
    done = subprocess.run(
        [sys.executable, "list_cases.py"],
        cwd=released.folder,
        env=environment(PYTHONIOENCODING="utf-8"),
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == (RELEASE / "reports/cases.txt").read_text("utf-8")


def test_right_and_wrong_solutions_keep_their_verdicts_and_scores(graded):
    report, gradebook = graded
    assert {result["path"]: result["verdict"] for result in report["submissions"]} == {
        f"class/{student}/{problem}.py": verdict
        for student, verdict in [("right", "AC"), ("wrong", "WA")]
        for problem in PROBLEMS
    }
    assert gradebook == (RELEASE / "reports/run.csv").read_bytes()


def test_run_keeps_its_json(graded):
    report, _ = graded
    changes = differences(released_report("run.json"), report)
    assert [change for change in changes if not change.partition(" was ")[0].endswith(".message")] == []


@pytest.mark.parametrize("problem", [name for name in PROBLEMS if name not in GAINED_A_HINT])
def test_run_keeps_its_messages(graded, problem):
    report, _ = graded
    assert messages(report, problem) == messages(released_report("run.json"), problem)


@pytest.mark.parametrize("problem", GAINED_A_HINT)
def test_a_message_that_gained_a_hint_still_starts_as_it_did(graded, problem):
    report, _ = graded
    old, new = messages(released_report("run.json"), problem), messages(report, problem)
    assert any(old)
    assert [now[: len(before)] if before else now for before, now in zip(old, new, strict=True)] == old


@pytest.mark.slow
def test_check_passes_and_rewrites_nothing(released):
    done = released.judge("check")
    assert done.returncode == 0, done.said
    assert [problem for problem in PROBLEMS if f"problems/{problem}" not in done.said.split()] == []
    assert contents(released.folder) == contents(RELEASE)


@pytest.mark.parametrize(
    ("arguments", "culprit"),
    [([[10_001], 1], "nums"), ([list(range(21)), 1], "nums"), ([[3, 3], 1], "nums"), ([[1, 2], 3], "k")],
    ids=["range", "length", "distinct", "formula"],
)
def test_imported_bounds_still_refuse_an_illegal_case(released, arguments, culprit):
    released.write("problems/prefix/cases/added.jsonl", json.dumps({"input": arguments, "expected": 0}))
    with pytest.raises(judge.JudgeError, match=rf"added\.jsonl:1: {culprit}\b"):
        judge.load_problem(released / "problems/prefix")


def test_a_line_that_import_did_not_understand_still_holds_back_a_find(released):
    (released / "problems/prefix/cases/found-if-legal.jsonl").unlink()  # Or it would fail before any search.
    command = ("stress", "class/wrong/prefix.py", "--against", "class/right/prefix.py", "--seed", 1)
    report = released.report(*command)
    assert report["outcome"] == "inconclusive" and "nums was measured on a calm day." in report["notes"][0]

    spec = released / "problems/prefix/problem.yaml"
    spec.write_text(spec.read_text().replace("# unread: nums was measured on a calm day.", ""))
    assert released.report(*command)["counterexample"]["conditions"] == []


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_encoded_problem_keeps_its_alias_and_its_statement(released, encoding):
    done = released.judge("show", f"인사말 {encoding}")
    assert done.returncode == 0 and "이름 뒤에 님을 붙입니다." in done.said, done.said


@pytest.mark.parametrize("problem", ["spread", "tally", "encoded"])
def test_a_baseline_still_stops_a_slowdown(bench_against_baseline, problem):
    done = bench_against_baseline(problem, FASTER_THAN_ANY_CALL_MS)
    assert done.returncode == 1, done.said
    assert json.loads(done.stdout)["variants"][0]["change"]["is_regression"] is True


def test_a_baseline_still_passes_what_is_no_slower(bench_against_baseline):
    done = bench_against_baseline("spread", SLOWER_THAN_ANY_CALL_MS)
    assert done.returncode == 0, done.said
    assert json.loads(done.stdout)["variants"][0]["change"]["is_regression"] is False


def test_a_baseline_is_still_refused_once_a_saved_find_is_gone(released, bench_against_baseline):
    (released / "problems/spread/cases/found.jsonl").unlink()
    done = bench_against_baseline("spread", SLOWER_THAN_ANY_CALL_MS)
    assert done.returncode == 2 and "other cases" in done.said
