"""Closed streams, an early Ctrl-C, and Windows."""

import os
import subprocess
import sys

import pytest
from support import DOUBLE, JUDGE, environment

POINTS_TO_WSL = "the judge does not run on Windows itself; use it inside WSL 2 (wsl --install)\n"
# Libraries are imported first, since the real Windows has the modules that they would then ask for.
AS_ON_WINDOWS = """
import os, sys, click, pytest
sys.platform = "win32"
sys.modules.update(fcntl=None, resource=None, pwd=None)
del os.fork, os.register_at_fork, os.posix_spawn
"""


def start(workspace, *command):
    env = environment(PYTEST_DISABLE_PLUGIN_AUTOLOAD=1)
    return subprocess.run(command, cwd=workspace.folder, env=env, capture_output=True, text=True)


def redirected(workspace, redirections, *arguments):
    workspace.problem()
    workspace.write("double.py", DOUBLE)
    return start(workspace, "sh", "-c", f'exec "$@" {redirections}', "sh", *JUDGE, *arguments)


@pytest.mark.parametrize("arguments", [["run", "double.py"], ["list"], ["--help"]])
def test_closed_output_is_said_plainly(workspace, arguments):
    done = redirected(workspace, ">&-", *arguments)
    assert done.returncode == 2
    assert done.stderr == "Error: standard output is closed; to discard it, send it to /dev/null\n"


@pytest.mark.parametrize("redirections", ["<&-", "2>&-", "<&- 2>&-"])
def test_judging_needs_neither_input_nor_a_place_for_errors(workspace, redirections):
    done = redirected(workspace, redirections, "run", "double.py")
    assert (done.returncode, done.stderr) == (0, "") and "1 as expected" in done.stdout


def test_closed_input_reads_as_empty(workspace):
    done = redirected(workspace, "<&-", "import", "-", "--name", "new")
    assert done.returncode == 2 and done.stderr == redirected(workspace, "</dev/null", *done.args[-4:]).stderr


def test_output_that_cannot_be_written_is_said_once(workspace):
    done = redirected(workspace, f"1<{os.devnull}", "list")
    assert done.returncode == 3 and done.stderr.startswith("Error: ") and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("module", "moment"),
    [("click", "interrupt()"), ("judge.cli.run", "type('Wrapping', (), {'field': Field()})")],
)
def test_ctrl_c_during_an_import_prints_nothing(workspace, module, moment):
    script = f"""
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(*_):
    signal.raise_signal(signal.SIGINT)
class Field:
    __set_name__ = interrupt
class Finder:
    def find_spec(name, *_):
        if name == {module!r}:
            {moment}
sys.meta_path.insert(0, Finder)
runpy.run_module("judge", run_name="__main__")
"""
    done = start(workspace, sys.executable, "-c", script, "run")
    assert (done.returncode, done.stderr) == (130, "")


def test_on_windows_the_command_and_the_api_point_to_wsl(workspace):
    done = start(workspace, sys.executable, "-c", f"{AS_ON_WINDOWS}import judge.__main__", "run")
    assert (done.returncode, done.stderr) == (3, f"Error: {POINTS_TO_WSL}")
    done = start(workspace, sys.executable, "-c", f"{AS_ON_WINDOWS}from judge import grade")
    assert done.stderr.endswith(f"ImportError: {POINTS_TO_WSL}")


def test_on_windows_pytest_works_and_the_flags_point_to_wsl(workspace):
    workspace.write("test_own.py", "def test_it(): pass")
    script = f"{AS_ON_WINDOWS}sys.exit(pytest.main())"
    command = [sys.executable, "-c", script, "-s", "-p", "judge.pytest_plugin"]
    assert "1 passed" in start(workspace, *command).stdout
    assert start(workspace, *command, "--judge").stderr.strip() == f"ERROR: {POINTS_TO_WSL.strip()}"
