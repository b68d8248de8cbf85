"""The record that --resume keeps."""

import json
import sqlite3
from contextlib import closing

import pytest
from support import DOUBLE, HOSTILE_NAME, wait_until

from judge.dispatch import record
from judge.grading.task import Options


def judged_anew(workspace, *options):
    results = workspace.results("class", "--resume", *options, JUDGE_CACHE=workspace / "cache")
    return {path for path, result in results.items() if not result["reused"]}


@pytest.mark.slow
def test_resume_judges_only_what_changed(classroom):
    cache = {"JUDGE_CACHE": classroom / "cache"}
    first, second = (classroom.results("class", "--resume", **cache) for _ in range(2))
    assert second == {path: result | {"reused": True} for path, result in first.items()}
    classroom.write("class/b/double.py", DOUBLE)
    assert judged_anew(classroom) == {"class/b/double.py"}
    classroom.problem("negate", cases=[([1], -1)])
    assert judged_anew(classroom) == {"class/김하나/Negate.py", f"class/{HOSTILE_NAME}/negate.py"}
    assert judged_anew(classroom, "--time-limit", "1s") == judged_anew(classroom, "--show-hidden") == set(first)


@pytest.mark.slow
def test_resume_keeps_no_judge_error_and_survives_a_damaged_record(classroom):
    classroom.write("cache/results.sqlite3", "not a database " * 999)
    classroom.write("problems/negate/checker.py", "check = None")
    assert len(judged_anew(classroom)) == 5
    assert judged_anew(classroom) == {"class/김하나/Negate.py", f"class/{HOSTILE_NAME}/negate.py"}


def test_judging_goes_on_when_nothing_can_be_recorded(classroom):
    (classroom / "cache/results.sqlite3").mkdir(parents=True)
    report = classroom.report("run", "class", "--resume", JUDGE_CACHE=classroom / "cache")
    assert len(report["submissions"]) == 5 and "could be recorded" in report["notes"][0]


@pytest.mark.parametrize(("kind", "uses_wal"), [("ext4", True), ("nfs4", False), ("fuse.sshfs", False), (None, False)])
def test_wal_is_used_only_on_a_disk_known_to_be_local(workspace, monkeypatch, kind, uses_wal):
    path = workspace.write("my home/cache/results.sqlite3", "")
    with closing(sqlite3.connect(path)) as earlier:
        earlier.execute("PRAGMA journal_mode = WAL")
    if kind:
        home = str(workspace / "my home").replace(" ", r"\040")
        workspace.write("mounts", f"/dev/a / ext4 rw 0 0\nauto {home} autofs rw 0 0\nb:/c {home} {kind} rw 0 0\n")
    (workspace / "linked").symlink_to(path.parent)
    monkeypatch.setattr(record, "_MOUNTS", workspace / "mounts")
    monkeypatch.setenv("JUDGE_CACHE", str(workspace / "linked"))
    with closing(record.Record(Options(), None)) as opened:
        assert opened.notes == [] and path.with_name("results.sqlite3-shm").exists() == uses_wal


@pytest.mark.slow
def test_a_killed_run_and_two_at_once_lose_nothing(workspace):
    workspace.problem()
    for number in range(24):
        workspace.write(f"class/{number}/double.py", f"import time\ntime.sleep(0.03)\n{DOUBLE}")
    path, cache = workspace / "cache/results.sqlite3", {"JUDGE_CACHE": workspace / "cache"}

    def recorded():
        with closing(sqlite3.connect(path)) as database:
            tables = database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
            return tables and database.execute("SELECT count(*) FROM results").fetchone()[0]

    with workspace.start("run", "class", "--resume", "-j1", **cache) as killed:
        wait_until(lambda: path.exists() and recorded() >= 3)
        killed.kill()
    kept = recorded()
    runs = [workspace.start("run", "class", "--resume", "--json", f"{name}.json", **cache) for name in "ab"]
    assert [(run.communicate() and run.returncode) for run in runs] == [0, 0]
    assert sum(result["reused"] for result in json.loads((workspace / "a.json").read_text())["submissions"]) >= kept
    assert judged_anew(workspace) == set()
