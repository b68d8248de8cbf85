import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from support import Workspace, lacking

from judge.dispatch import dispatcher

NOBODY = 65534


@pytest.fixture
def full_sandbox():
    for warning in dispatcher.shared().protections.notes:
        lacking(warning)


@pytest.fixture(scope="session")
def shared_copy():
    """The judge and its libraries, where another user can read them."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        for name in ("judge", "click", "yaml", "rich"):
            shutil.copytree(Path(importlib.util.find_spec(name).origin).parent, Path(folder, name))
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        yield folder


@pytest.fixture(params=["this user", "an ordinary user"])
def user(request, shared_copy):
    """A workspace that the user owns, and a way to start a Python there as that user."""
    is_other = request.param != "this user"
    if is_other and os.geteuid() != 0:
        pytest.skip("this user is an ordinary one")
    if is_other and subprocess.run("/usr/bin/python3 -c 'import tomllib'", shell=True).returncode:
        lacking("the system has no Python 3.11 for another user")
    with tempfile.TemporaryDirectory() as folder:

        def start(*arguments, **variables):
            if is_other:
                subprocess.run(["chown", "-R", f"{NOBODY}:{NOBODY}", folder], check=True)
            identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if is_other else {}
            variables |= {"PYTHONPATH": shared_copy, "HOME": f"{folder}/home", "PRIVATE_TOKEN": "x"}
            variables |= {key: os.environ[key] for key in ("LD_LIBRARY_PATH",) if key in os.environ}
            command = ["/usr/bin/python3" if is_other else sys.executable, *arguments]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            return subprocess.Popen(command, cwd=folder, env=variables, **pipes, **identity)

        yield Workspace(Path(folder)), start
