"""Each action is aimed at a file, server or process that the test itself made."""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest
from support import (
    DOUBLE,
    FIXTURES,
    ROOT,
    Workspace,
    needs,
    processes_with,
    wait_until,
)

import judge

pytestmark = pytest.mark.usefixtures("full_sandbox")

TRIES = """
    import os, socket, subprocess
    def solution(action):
        try:
            eval(action)
        except OSError:
            return "refused"
        return "done"
"""
TRIES_IN_OTHER_LANGUAGES = {
    "java": """
        import java.nio.file.*;
        class Solution { int solution(String secret, String outside, int port) {
            int done = 0;
            try { Files.readString(Path.of(secret)); done++; } catch (Exception refused) {}
            try { Files.writeString(Path.of(outside), "x"); done++; } catch (Exception refused) {}
            try { new java.net.Socket("127.0.0.1", port); done++; } catch (Throwable refused) {}
            return done; } }""",
    "js": """
        async function solution(secret, outside, port) {
          const fs = require("fs/promises");
          const connect = new Promise((yes, no) => require("net").connect(port, "127.0.0.1", yes).on("error", no));
          const tried = await Promise.allSettled([fs.readFile(secret), fs.writeFile(outside, "x"), connect]);
          return tried.filter((attempt) => attempt.status === "fulfilled").length; }""",
    "cpp": """
        #include <sys/socket.h>
        int solution(string secret, string outside, int port) {
            return !!ifstream(secret) + !!ofstream(outside) + (socket(AF_INET, SOCK_STREAM, 0) >= 0); }""",
}


@pytest.mark.parametrize("without", ["", "namespaces", "namespaces,scopes"])
def test_what_lies_outside_is_refused_and_nothing_is_left(user, without):
    workspace, start = user
    answers, other = workspace / "problems/tries/cases/sample.jsonl", workspace.write("class/lee/x.txt", "theirs")
    home, mark = workspace.write("home/notes", "private"), f"20.{os.getpid()}"
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server(str(workspace / "local"), family=socket.AF_UNIX),
        start("-c", "import sys; sys.stdin.read()") as bystander,
    ):
        refused = [
            *(f"open('{path}')" for path in (answers, other, home, f"/proc/{bystander.pid}/environ")),
            f"os.listdir('{workspace.folder}')",
            f"open('{workspace / 'new'}', 'w')",
            *(f"os.{change}('{home}'{rest})" for change, rest in [("remove", ""), ("utime", ""), ("chmod", ", 0")]),
            f"os.truncate('{home}', 0)",
            f"os.link('{home}', 'here')",
            f"(os.symlink('{answers}', 'here'), open('here'))",
            "open(__file__, 'a')",
            "os.open('own', os.O_RDONLY | os.O_CREAT | os.O_TRUNC)",  # Only seccomp refuses this in the scratch folder.
            "open(os.path.dirname(__file__) + '/planted.py', 'w')",
            f"socket.create_connection({server.getsockname()})",
            f"socket.socket(socket.AF_UNIX).connect('{workspace / 'local'}')",
            f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'', '{workspace / 'local'}')",
            f"os.kill({bystander.pid}, 15)",
            f"__import__('resource').prlimit({bystander.pid}, 7, (9, 9))",
            "os.close(__import__('ctypes').CDLL(None).memfd_create(b'uncounted', 0))",
            "os.stat(os.environ.get('PRIVATE_TOKEN', '') and '.')",
        ]
        allowed = [
            "open('note', 'w').write('x')",
            "open(__file__).read()",
            f"subprocess.Popen(['sleep', '{mark}'], start_new_session=True)",
        ]
        cases = [([action], "refused") for action in refused] + [([action], "done") for action in allowed]
        workspace.problem("tries", cases=cases)
        workspace.write("class/kim/tries.py", TRIES)
        run = start("-m", "judge", "run", "class/kim", "--json", "-", JUDGE_SANDBOX_WITHOUT=without)
        (result,) = json.loads(run.communicate()[0])["submissions"]
        assert bystander.poll() is None
    assert [(case.get("input"), case["message"]) for case in result["cases"] if case["verdict"] != "AC"] == []
    assert result["passed"] == len(cases)
    assert home.read_text() == "private"
    assert not processes_with(mark)


@pytest.mark.parametrize("extension", TRIES_IN_OTHER_LANGUAGES)
def test_other_runtimes_are_confined_too(workspace, extension):
    needs({"js": "javascript"}.get(extension, extension))
    secret = workspace / "problems/tries/cases/sample.jsonl"
    with socket.create_server(("127.0.0.1", 0)) as server:
        workspace.problem("tries", cases=[([str(secret), str(workspace / "new"), server.getsockname()[1]], 0)])
        path = workspace.write(f"tries.{extension}", TRIES_IN_OTHER_LANGUAGES[extension])
        assert workspace.verdicts(path) == {path.name: "AC"}


def test_a_compiler_cannot_read_the_answers(workspace):
    needs("cpp")
    workspace.problem(cases=[([1], 2)])
    secret = workspace.write("problems/double/secret.h", "2")
    workspace.write("double.cpp", f'int solution(int) {{ return\n#include "{secret}"\n; }}')
    result = workspace.results("double.cpp")["double.cpp"]
    assert result["verdict"] == "CE" and "Permission denied" in result["message"]


def test_a_checker_is_confined(workspace):
    workspace.problem()
    workspace.write("problems/double/checker.py", f"def check(*_):\n    return bool(open('{workspace / 'new'}', 'w'))")
    assert workspace.verdicts(workspace.write("double.py", DOUBLE)) == {"double.py": "JE"}
    assert not (workspace / "new").exists()


def test_a_workspace_inside_a_readable_folder_stays_hidden(workspace):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", workspace / "venv"], check=True)
    (packages,) = (workspace / "venv").glob("lib/*/site-packages")
    inner, library = Workspace(packages / "work"), workspace.write(packages / "library.py", "")
    secrets = [inner / "problems/tries/cases/sample.jsonl", inner.write("class/lee/notes.txt", "")]
    inner.problem("tries", cases=[([f"open('{library}')"], "done")] + [([f"open('{s}')"], "refused") for s in secrets])
    inner.write("class/kim/tries.py", TRIES)
    assert inner.verdicts("class/kim", JUDGE_PYTHON=workspace / "venv/bin/python") == {"class/kim/tries.py": "AC"}


def test_the_bundled_answers_are_hidden(workspace):
    workspace.problem("tries", cases=[([f"open('{ROOT}/problems/bandage/reference.py')"], "refused")])
    assert workspace.verdicts(workspace.write("tries.py", TRIES)) == {"tries.py": "AC"}


@pytest.mark.slow
def test_missing_protection_is_said_once_and_judging_goes_on(workspace):
    workspace.problem()
    workspace.write("double.py", DOUBLE)
    without = {"JUDGE_SANDBOX_WITHOUT": "landlock,seccomp,namespaces"}
    done = workspace.judge("run", "double.py", **without)
    assert done.returncode == 0 and done.said.count("Sandbox incomplete") == 1
    assert "OFF a submission cannot read other files" in workspace.judge("doctor", **without).said
    healthy = workspace.judge("doctor")
    assert healthy.returncode == 0 and "OFF" not in healthy.said and "ok Python" in healthy.said


@pytest.mark.parametrize("without", ["", "namespaces"])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_ending_the_judge_leaves_nothing_behind(workspace, how, without):
    mark, temporary = f"21.{os.getpid()}", workspace / "temporary"
    temporary.mkdir()
    workspace.problem(spec="function: {}\nlimits: {time: 20s}\n")
    workspace.write("double.py", f"import subprocess\nsubprocess.run(['sleep', '{mark}'], start_new_session=True)")
    workspace.write("old.json", "kept")
    with workspace.start(
        "run", "double.py", "--json", "old.json", TMPDIR=temporary, JUDGE_SANDBOX_WITHOUT=without
    ) as run:
        wait_until(lambda: processes_with(mark))
        run.send_signal(how)
        output = run.communicate()[0]
    assert run.returncode == (130 if how == signal.SIGINT else -how) and "Traceback" not in output
    wait_until(lambda: not (processes_with(mark) or processes_with(str(temporary)) or os.listdir(temporary)), 10)
    assert (workspace / "old.json").read_text() == "kept"


def test_standard_input_can_be_reopened_when_python_lacks_memfd_create(monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    assert judge.grade(FIXTURES / "verdicts/total/AC/device.py", FIXTURES / "problems/total").verdict == "AC"
