"""Scores, the gradebook and --resume."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from support import DOUBLE, lacking, wait_until

SPEC = """
function: {}
groups:
  sample: {points: 30, scoring: share}
  secret: {points: 70, hidden: true}
"""
SMALL_ONLY = "def solution(n):\n    print('saw', n)\n    return 2 * n if n < 3 else str(n)"
HOSTILE = "=1+1<img src=x onerror=alert(1)>"


@pytest.fixture
def classroom(workspace):
    workspace.problem(spec=SPEC)
    workspace.problem(spec=SPEC, cases=[([987654], 1975308), ([0], 0)], group="secret")
    workspace.problem("negate", cases=[([1], -1), ([0], 0)])
    workspace.write("class/김하나/double.py", DOUBLE)
    workspace.write("class/김하나/Negate.py", "solution = abs")
    workspace.write("class/b/double.py", SMALL_ONLY)
    workspace.write("class/b/negaet.py", DOUBLE)
    workspace.write(f"class/{HOSTILE}/double.py", "")
    workspace.write(f"class/{HOSTILE}/negate.py", "def solution(n):\n    return '</template><script>alert(1)</script>'")
    workspace.write("class/c/double.docx", "")
    (workspace / "class/d").mkdir()
    return workspace


def sheet(workspace, path):
    workspace.judge("run", path, "--csv", "book.csv")
    assert (workspace / "book.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    return list(csv.reader((workspace / "book.csv").read_text("utf-8-sig").splitlines()))


def test_the_sheet_tells_absent_from_zero_and_lists_strays(classroom):
    absent = "not handed in"
    assert sheet(classroom, "class") == [
        ["student", "double", "negate", "total", "files not judged"],
        [f"'{HOSTILE}", "0", "0", "0", ""],
        ["b", "20", absent, "20", "class/b/negaet.py"],
        ["c", absent, absent, "0", "class/c/double.docx"],
        ["d", absent, absent, "0", ""],
        ["김하나", "100", "50", "150", ""],
    ]


def test_a_folder_a_problem_gives_the_same_kind_of_sheet(classroom):
    classroom.write("submissions/double/a.py", DOUBLE)
    classroom.write("submissions/negate/a.py", "solution = abs")
    classroom.write("submissions/negate/b.py", "solution = lambda n: -n")
    assert [row[:3] for row in sheet(classroom, "submissions")[1:]] == [
        ["a", "100", "50"],
        ["b", "not handed in", "100"],
    ]


def test_hidden_cases_appear_in_no_report_unless_asked_for(classroom):
    reports = [word for name in ("json", "junit", "markdown", "csv", "html") for word in (f"--{name}", f"r.{name}")]
    done = classroom.judge("run", "class", *reports)
    everything = done.said + "".join(path.read_text("utf-8") for path in classroom.folder.glob("r.*"))
    assert "saw 3" in everything and "987654" not in everything and "1975308" not in everything
    assert "saw 987654" in classroom.judge("run", "class/b", "--show-hidden", "--json", "-").stdout


def test_a_student_cannot_bring_their_own_problem(classroom):
    classroom.write("class/e/problems/double/problem.yaml", "function: {}")
    classroom.write("class/e/problems/double/cases/sample.yaml", "- {input: [0], expected: 0}")
    classroom.write("class/e/double.py", "solution = abs")
    classroom.write("class/e/README.md", "# [level 1] mine - 9\n")
    classroom.write("class/f/mine.py", "print(1)")
    classroom.write("class/f/test/1.in", "")
    classroom.write("class/f/test/1.out", "1")
    (classroom / "class/f/double.py").symlink_to(classroom / "class/김하나/double.py")
    report = classroom.report("run", "class")
    own = [result for result in report["submissions"] if result["student"] in ("e", "f")]
    assert [(result["verdict"], result["problem_folder"]) for result in own] == [("WA", "problems/double")]
    assert {"class/f/mine.py", "class/f/double.py"} < {file["path"] for file in report["unmatched"]}


def test_the_page_in_a_browser(classroom):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or lacking("Chromium is not installed")
    classroom.judge("run", "class", "--html", "book.html")
    with sync_playwright() as playwright:
        page, surprises = playwright.chromium.launch(executable_path=chromium).new_page(), []
        for event in ("dialog", "pageerror", "console"):
            page.on(event, lambda surprise: surprises.append(surprise))
        page.goto((classroom / "book.html").as_uri())
        for _ in range(2):
            page.get_by_role("button", name="Total").click()
        assert page.locator("#grid tbody th").all_inner_texts()[:2] == ["김하나", "b"]
        page.get_by_role("row").filter(has_text=HOSTILE).get_by_role("button", name="0 WA").click()
        assert "</template><script>alert(1)</script>" in page.locator("dialog pre").inner_text()
        page.get_by_role("button", name="Close").click()
        assert "negate\tsample/1\t2 of 2" in page.locator("body").inner_text()
        assert "class/b/negaet.py" in page.locator("ul").inner_text()
        assert page.locator("img").count() == 0 and surprises == []


def judged_anew(workspace, *options):
    results = workspace.results("class", "--resume", *options, JUDGE_CACHE=workspace / "cache")
    return {path for path, result in results.items() if not result["reused"]}


def test_resume_judges_only_what_changed(classroom):
    cache = {"JUDGE_CACHE": classroom / "cache"}
    first, second = (classroom.results("class", "--resume", **cache) for _ in range(2))
    assert second == {path: result | {"reused": True} for path, result in first.items()}
    classroom.write("class/b/double.py", DOUBLE)
    assert judged_anew(classroom) == {"class/b/double.py"}
    classroom.problem("negate", cases=[([1], -1)])
    assert judged_anew(classroom) == {"class/김하나/Negate.py", f"class/{HOSTILE}/negate.py"}
    assert judged_anew(classroom, "--time-limit", "1s") == judged_anew(classroom, "--show-hidden") == set(first)


def test_resume_keeps_no_judge_error_and_survives_a_damaged_record(classroom):
    classroom.write("cache/results.sqlite3", "not a database " * 999)
    classroom.write("problems/negate/checker.py", "check = None")
    assert len(judged_anew(classroom)) == 5
    assert judged_anew(classroom) == {"class/김하나/Negate.py", f"class/{HOSTILE}/negate.py"}


def test_judging_goes_on_when_nothing_can_be_recorded(classroom):
    (classroom / "cache/results.sqlite3").mkdir(parents=True)
    report = classroom.report("run", "class", "--resume", JUDGE_CACHE=classroom / "cache")
    assert len(report["submissions"]) == 5 and "could be recorded" in report["notes"][0]


def test_a_killed_run_and_two_at_once_lose_nothing(workspace):
    workspace.problem()
    for number in range(24):
        workspace.write(f"class/{number}/double.py", f"import time\ntime.sleep(0.03)\n{DOUBLE}")
    record, cache = workspace / "cache/results.sqlite3", {"JUDGE_CACHE": workspace / "cache"}

    def recorded():
        with closing(sqlite3.connect(record)) as database:
            tables = database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
            return tables and database.execute("SELECT count(*) FROM results").fetchone()[0]

    with workspace.start("run", "class", "--resume", "-j1", **cache) as killed:
        wait_until(lambda: record.exists() and recorded() >= 3)
        killed.kill()
    kept = recorded()
    runs = [workspace.start("run", "class", "--resume", "--json", f"{name}.json", **cache) for name in "ab"]
    assert [(run.communicate() and run.returncode) for run in runs] == [0, 0]
    assert sum(result["reused"] for result in json.loads((workspace / "a.json").read_text())["submissions"]) >= kept
    assert judged_anew(workspace) == set()


@pytest.mark.parametrize("folder", ["class/a", "class/a/9. mine", "class/bandage/9. mine"])
def test_a_readme_does_not_replace_a_bundled_problem(workspace, folder):
    examples = "<h5>입출력 예</h5><table><tr><td>n</td><td>result</td></tr><tr><td>1</td><td>1</td></tr></table>"
    workspace.write(f"{folder}/README.md", f"# [level 1] mine - 9\n{examples}")
    workspace.write(f"{folder}/{'x' if 'bandage' in folder else 'bandage'}.py", "solution = lambda *_: 1")
    assert [(result["problem"], result["verdict"]) for result in workspace.results("class").values()] == [
        ("bandage", "WA")
    ]
