import re
from pathlib import Path

import pytest
from fakes import FakeJob, doubling_problem, task

from judge.grading.task import Options


@pytest.mark.parametrize("cache", ["cache", "a file/cache"])
def test_a_fault_in_one_task_is_its_judge_error_with_a_traceback_in_a_log(workspace, monkeypatch, cache):
    workspace.write("a file", "")
    monkeypatch.setenv("JUDGE_CACHE", str(workspace / cache))
    monkeypatch.setattr("tempfile.tempdir", str(workspace.folder))
    job, problem = FakeJob(broken=lambda n, is_used: 1 / 0, sound=lambda n, is_used: 2 * n), doubling_problem()
    broken, sound = job.grade_in_order([task("broken", problem), task("sound", problem)], Options())
    assert (broken.verdict, broken.score, sound.verdict) == ("JE", None, "AC")
    (log,) = re.findall(r"ZeroDivisionError.*the traceback is in (.*)", broken.message)
    assert "grading broken\nTraceback (most recent call last)" in Path(log).read_text()
