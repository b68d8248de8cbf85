"""A limit of the user's shell is lifted where it can be, and named where it cannot."""

import json
import os
import sys

import pytest
from support import DOUBLE

from judge.model.rules import MIB

JUDGE_UNDER_LIMITS = """
import json, os, resource, sys
for name, (soft, hard) in json.loads(sys.argv[1]).items():
    which = getattr(resource, f"RLIMIT_{name}")
    resource.setrlimit(which, (soft, hard or resource.getrlimit(which)[1]))
os.dup2(os.open("said", os.O_WRONLY | os.O_CREAT), 2)
os.execv(sys.executable, [sys.executable, "-m", "judge", "run", "double.py", "--json", "-"])
"""
NEEDS_ROOM = """
    import mmap, os, resource, threading, time
    def solution(n):
        assert resource.getrlimit(resource.RLIMIT_STACK)[0] >= 64 << 20
        reserved = mmap.mmap(-1, 768 << 20)
        files = [open(os.devnull) for _ in range(100)]
        threading.stack_size(1 << 20)
        for _ in range(20):
            threading.Thread(target=time.sleep, args=[0.1], daemon=True).start()
        return 2 * n
"""


def run_under(user, source, **limits):
    workspace, start = user
    workspace.problem(cases=[([1], 2)])
    workspace.write("double.py", source)
    run = start("-c", JUDGE_UNDER_LIMITS, json.dumps(limits))
    report = run.communicate()[0]
    said = " ".join((workspace / "said").read_text().split())
    assert "Traceback" not in said and "fault in the judge" not in said
    return run.returncode, json.loads(report) if report else None, said


ordinary = pytest.mark.parametrize(
    "user", ["an ordinary user" if os.geteuid() == 0 else "this user"], indirect=True
)  # Root ignores the limit on processes.


@ordinary
def test_soft_limits_do_not_reach_a_submission(user):
    soft = {"STACK": MIB, "AS": 600 * MIB, "NOFILE": 20, "NPROC": 2}
    status, report, _ = run_under(user, NEEDS_ROOM, **{name: (value, None) for name, value in soft.items()})
    assert (status, report["notes"]) == (0, [])


@ordinary
def test_each_low_hard_limit_is_named_and_judging_goes_on(user):
    hard = {"STACK": 8 * MIB, "AS": 2048 * MIB, "NOFILE": 64}
    status, report, _ = run_under(user, DOUBLE, **{name: (value, value) for name, value in hard.items()})
    assert status == 0
    named = {note.partition(" is low")[0] for note in report["notes"]}
    assert named == {"ulimit -s 8192", "ulimit -v 2097152", "ulimit -n 64"}


@ordinary
def test_a_low_limit_on_processes_is_named(user):
    _, _, said = run_under(user, DOUBLE, NPROC=(300, 300))
    assert "ulimit -u 300" in said


@ordinary
@pytest.mark.parametrize(
    ("name", "value", "shown"),
    [("NPROC", 3, "-u 3"), ("NOFILE", 16, "-n 16"), ("AS", 100 * MIB, "-v 102400"), ("STACK", MIB // 8, "-s 128")],
)
def test_a_limit_that_the_judge_cannot_work_under_is_an_error(user, name, value, shown):
    status, report, said = run_under(user, DOUBLE, **{name: (value, value)})
    assert (status, report) == (3, None)
    assert f"ulimit {shown} is too low" in said


def test_a_function_recurses_in_a_thread_where_the_stack_cannot_grow(user):
    through_c = "import functools\ndepth = functools.cache(lambda n: n and depth(n - 1))\n"
    source = through_c + "solution = lambda n: 2 * n + depth(100_000)"
    if sys.version_info[:2] in ((3, 12), (3, 13)):
        pytest.skip("these versions cap recursion through C")
    status, report, said = run_under(user, source, STACK=(8 * MIB, 8 * MIB))
    assert (status, report["submissions"][0]["verdict"]) == (0, "AC"), said
