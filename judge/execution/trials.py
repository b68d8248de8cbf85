"""Tries each toolchain and each protection for real, on files and a server made for the purpose."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from judge.execution import build
from judge.execution.facts import Cause, CompileError
from judge.execution.problem_code import adapter_file
from judge.execution.runner import Isolation, Runner
from judge.languages import toolchains
from judge.languages.base import Language
from judge.model.errors import JudgeError
from judge.model.problem import MIB, Limits, payload_of
from judge.model.program import Program

_LIMITS = Limits(time=0.3, memory=32 * MIB, output=MIB)


def try_language(language: Language) -> str:
    """The toolchain's description. Raises JudgeError if it cannot run a program."""
    description = toolchains.describe(language, toolchains.find(language))
    program = Program.of_bytes(f"test{language.extensions[0]}", language.self_test.encode())
    try:
        with Runner(program, None, 0, Limits(time=10), Isolation()) as runner:
            run = runner.run(b"")
    except CompileError as error:
        raise JudgeError(f"{description} cannot compile: {error}") from None
    if run.stdout.strip() != b"ok":
        raise JudgeError(f"{description} cannot run a program: {run.fault.summary if run.fault else run.stdout!r}")
    return description


def try_protections() -> Iterator[tuple[str, bool]]:
    """Each promise, and whether it was kept."""
    secret = Path(build.stage({"secret": b"secret"}), "secret")
    program = Program("judge doctor", (adapter_file("judge_trials.py"),))
    with (
        Runner(program, "attempt", 2, _LIMITS, Isolation()) as runner,
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen([sys.executable, "-Sc", "import os; os.read(0, 1)"], stdin=subprocess.PIPE) as bystander,
    ):

        def is_refused(deed: str, target: object) -> bool:
            return bool(runner.run(payload_of([deed, target])).answer == "refused")

        def is_ended_for(deed: str, cause: Cause) -> bool:
            fault = runner.run(payload_of([deed, None])).fault
            return fault is not None and fault.cause is cause

        yield "cannot read other files", is_refused("read", str(secret))
        yield "cannot write other files", is_refused("write", str(secret))
        yield "cannot change other files' permissions", is_refused("chmod", str(secret))
        yield "cannot open a connection", is_refused("connect", server.getsockname())
        yield "cannot signal other processes", is_refused("signal", bystander.pid)
        yield "cannot read other processes' environment", is_refused("read", f"/proc/{bystander.pid}/environ")
        yield "leaves no process behind", _is_child_ended(runner)
        yield "is held to the time limit", is_ended_for("spin", Cause.TIME)
        yield "is held to the memory limit", is_ended_for("allocate", Cause.MEMORY)
        yield "is held to the output limit", is_ended_for("flood", Cause.OUTPUT)


def _is_child_ended(runner: Runner) -> bool:
    import psutil

    mark = f"3.{int.from_bytes(os.urandom(4)):010}"
    has_started = runner.run(payload_of(["detach", mark])).answer == "done"
    time.sleep(0.05)
    return has_started and not any(
        process.info["cmdline"] == ["sleep", mark] for process in psutil.process_iter(["cmdline"])
    )
