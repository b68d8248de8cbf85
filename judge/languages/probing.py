"""Asking an installed compiler or runtime about itself."""

import os
from collections.abc import Sequence
from typing import NamedTuple


class Toolchain(NamedTuple):
    executable: str
    version: str
    readable: Sequence[str]  # its own files
    import_path: Sequence[str] = ()
    flags: Sequence[str] = ()  # given by the user
    stamp: str = ""  # changes when the executable does
    environment: dict[str, str] = {}  # that it needs, to build or to run a program
    c_compiler: str = ""  # for a language that links with one


def by_version_flag(executable: str) -> Toolchain:
    version = ask(executable, "--version").splitlines()[0]
    return Toolchain(executable, version, installed_beside(executable))


def ask(*command: str) -> str:
    """What a toolchain prints, on either stream."""
    import subprocess

    try:
        answer = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=60, cwd="/")
    except subprocess.TimeoutExpired:
        raise ValueError("it did not answer") from None
    text = (answer.stdout + answer.stderr).decode(errors="replace").strip()
    if answer.returncode or not text:
        raise ValueError(text.partition("\n")[0] or f"it printed nothing and exited with {answer.returncode}")
    return text


def installed_beside(executable: str) -> list[str]:
    """An executable, and the folders of the prefix that it is installed in."""
    real = os.path.realpath(executable)
    prefix, folder = os.path.split(os.path.dirname(real))
    parts = ("bin", "lib", "lib64", "libexec", "include") if folder == "bin" else ()
    return [real, *(os.path.join(prefix, part) for part in parts)]
