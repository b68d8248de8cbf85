"""Variants as they were at a git revision, each with the helpers that it had then."""

import os
import subprocess
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from judge.discovery.intake.handed import File
from judge.discovery.intake.needs import Needs, OwnFiles
from judge.discovery.intake.work import Work
from judge.grading.task import Task
from judge.model.errors import InputError
from judge.model.program import Program

_REGULAR_FILE = b"100"  # starts its mode in a tree


def tasks_at(revision: str, tasks: Sequence[Task]) -> list[Task]:
    """Those whose files existed then."""
    sources_in = cache(partial(_sources_at, revision))
    earlier = []
    for task in tasks:
        path = Path(os.path.realpath(task.path))
        sources = sources_in(_top_around(path, revision))
        if program := _program_among(sources, path, task):
            earlier.append(task._replace(program=program._replace(path=task.path)))
    return earlier


def _program_among(sources: OwnFiles, path: Path, task: Task) -> Program | None:
    if path.name not in sources.names_in(path.parent):
        return None
    work = Work(sources.at(path), Path(task.problem.folder), Needs(sources, lone=()))
    return work.program(task.problem.kind.signature) or work.file.program()


def _top_around(file: Path, revision: str) -> Path:
    try:
        top = _git(file.parent, "rev-parse", "--show-toplevel")
    except FileNotFoundError:
        raise InputError(f"the baseline '{revision}' is no file, and git is not installed") from None
    if not top:
        raise _unknown(revision)
    return Path(os.fsdecode(top.removesuffix(b"\n")))


def _sources_at(revision: str, top: Path) -> OwnFiles:
    if not (commit := _git(top, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")):
        raise _unknown(revision)
    files = []
    for entry in _git(top, "ls-tree", "-rz", commit.decode().strip()).split(b"\0"):
        facts, _, name = entry.partition(b"\t")
        if facts.startswith(_REGULAR_FILE):
            path, blob = top / os.fsdecode(name), facts.split()[-1].decode()
            files.append(File(path, path, cache(partial(_git, top, "cat-file", "blob", blob))))
    return OwnFiles(files, top, is_on_disk=False)


def _git(folder: Path, *arguments: str) -> bytes:
    """Empty where it fails."""
    done = subprocess.run(["git", "-C", folder, *arguments], capture_output=True)
    return b"" if done.returncode else done.stdout


def _unknown(revision: str) -> InputError:
    return InputError(f"the baseline '{revision}' is neither a file nor a git revision")
