"""Where a kernel refuses a call, as gVisor and containers do, judging goes on and says what is off."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import environment, processes_with

pytestmark = pytest.mark.usefixtures("full_sandbox")

LIKE_GVISOR = "subreaper,landlock,unshare"


def judge_without(calls, workspace, *arguments, **variables):
    command = [sys.executable, Path(__file__).with_name("refusing_kernel.py"), calls, *arguments]
    done = subprocess.run(command, cwd=workspace.folder, env=environment(**variables), capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


def diagnosis_without(calls, workspace):
    done = judge_without(calls, workspace, "doctor", PATH="/nowhere")  # Python alone is quick to try.
    return done.returncode, " ".join(done.stdout.replace("|", "").split())


@pytest.mark.parametrize(
    ("calls", "gap"),
    [
        ("subreaper", "hide detached processes"),
        (LIKE_GVISOR, "read and write your files"),
        ("death_signal,memfd_create,mount", None),
        ("seccomp,unshare", "use the network"),
        ("landlock_restrict_self", "read and write your files"),
        ("no_new_privileges", "root's privileges"),
        ("capset", "root's privileges" if os.geteuid() == 0 else None),
    ],
)
def test_judging_goes_on_and_leaves_nothing_running(workspace, calls, gap):
    mark = f"9.{os.getpid()}"
    workspace.problem(cases=[([1], 2)])
    source = f"""
        import subprocess
        def solution(n):
            subprocess.Popen(["sleep", "{mark}"], start_new_session=True)
            return 2 * n
    """
    workspace.write("double.py", source)
    report = json.loads(judge_without(calls, workspace, "run", "double.py", "--json", "-").stdout)
    assert [result["verdict"] for result in report["submissions"]] == ["AC"]
    assert gap in report["notes"][0] if gap else not report["notes"]
    assert not processes_with(mark)


def test_doctor_says_why_each_facility_is_off(workspace):
    status, said = diagnosis_without(LIKE_GVISOR, workspace)
    assert status == 0
    assert "subreaper: prctl: Invalid argument" in said
    assert "namespaces: unshare: Operation not permitted" in said
    assert "Function not implemented" in said
    assert "hide detached processes" in said


def test_doctor_says_why_nothing_can_run(workspace):
    status, said = diagnosis_without("setsid", workspace)
    assert status == 3
    assert "the sandbox could not be tried: a program could not be started: Operation not permitted" in said
