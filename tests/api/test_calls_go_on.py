"""What happens to one call of the API, or to the process that starts programs, does not reach other calls.

Each story runs in a script of its own, so that its signals cannot reach pytest or pytest's own judge.
"""

import json
import subprocess
import sys
import textwrap

import pytest
from support import DOUBLE, environment

# It tells when it is running, and holds its first case until it is let go, so no story rests on timing.
HELD = """
import os
import time

def solution(n):
    if n == 1:
        open("NAME", "w").close()
        deadline = time.monotonic() + 15
        while not os.path.exists("go") and time.monotonic() < deadline:
            time.sleep(0.01)
    return 2 * n
"""
SETTING = """
import json
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

import judge

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits that it is ignored.
pool = ThreadPoolExecutor(2)
told = {}

def grade(name):
    result = judge.grade(f"{name}.py", "double")
    return f"{result.verdict} {result.message}".strip()

def folders_of(name):
    folders = set()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError):
            folder = Path(process.cwd())
            if (folder / name).exists():
                folders.add(folder)
    return folders

def wait_for(name):
    deadline = time.monotonic() + 60
    while not (folders := folders_of(name)):
        assert time.monotonic() < deadline, f"{name} never ran"
        time.sleep(0.01)
    return folders

def let_go(name, folders, call):
    # The judge may run the case again, in another folder.
    while not call.done():
        for folder in folders | folders_of(name):
            with suppress(OSError):
                (folder / "go").touch()
        time.sleep(0.01)
    return call.result()

def kill_the_spawner():
    children = psutil.Process().children()
    assert children, "the judge keeps no process of its own"
    for child in children:
        child.kill()
    # They are not reaped here: that is for the judge to do.
    for child in children:
        with suppress(psutil.NoSuchProcess):
            while child.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.01)
"""


@pytest.fixture
def play(workspace):
    workspace.problem(spec="function: {}\nlimits: {time: 30s}\n")
    workspace.write("plain.py", DOUBLE)
    for name in ("held", "doomed"):
        workspace.write(f"{name}.py", HELD.replace("NAME", name))
    temporary = workspace / "temporary"  # A killed spawner may leave its folder behind.
    temporary.mkdir()

    def run(story):
        workspace.write("story.py", SETTING + textwrap.dedent(story) + "print(json.dumps(told))\n")
        done = subprocess.run(
            [sys.executable, "story.py"],
            cwd=workspace.folder,
            env=environment(TMPDIR=temporary),
            capture_output=True,
            encoding="utf-8",
            timeout=180,
        )
        assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.mark.parametrize(
    "call",
    ['judge.grade("doomed.py", "double")', 'judge.bench(["doomed.py"], "double")'],
    ids=["grade", "bench"],
)
def test_an_interrupted_call_ends_no_other(play, call):
    told = play(f"""
        def interrupt():
            wait_for("doomed")
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

        other = pool.submit(grade, "held")
        folders = wait_for("held")
        pool.submit(interrupt)
        try:
            {call}
        except KeyboardInterrupt:
            told["interrupted"] = True
        told["other"] = let_go("held", folders, other)
        told["later"] = grade("plain")
    """)
    assert told == {"interrupted": True, "other": "AC", "later": "AC"}


def test_calls_go_on_each_time_the_spawner_is_killed_between_them(play):
    told = play("""
        told["before"] = grade("plain")
        kill_the_spawner()
        told["after one"] = grade("plain")
        kill_the_spawner()
        told["after two"] = grade("plain")
    """)
    assert told == {"before": "AC", "after one": "AC", "after two": "AC"}


def test_calls_that_find_the_spawner_dead_at_the_same_time_all_go_on(play):
    told = play("""
        told["before"] = grade("plain")
        kill_the_spawner()
        told["together"] = list(pool.map(grade, ["plain", "plain"]))
    """)
    assert told == {"before": "AC", "together": ["AC", "AC"]}


def test_a_call_goes_on_when_the_spawner_is_killed_during_it(play):
    told = play("""
        call = pool.submit(grade, "held")
        folders = wait_for("held")
        kill_the_spawner()
        told["during"] = let_go("held", folders, call)
        told["later"] = grade("plain")
    """)
    assert told == {"during": "AC", "later": "AC"}
