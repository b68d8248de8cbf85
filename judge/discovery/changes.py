"""Finds the submissions that a change since a git revision can affect, for --changed."""

import os
from functools import cache
from pathlib import Path

from judge.discovery.git import Revision
from judge.discovery.history import History
from judge.discovery.privacy import folder_of
from judge.discovery.search import Discovery
from judge.model import tree
from judge.model.case import DiscardingStore
from judge.model.errors import InputError
from judge.model.names import real
from judge.model.results import LeftOut
from judge.problems import layouts, spec, testlib_header
from judge.submission_files.submission import Submission


def narrow(discovery: Discovery, name: str) -> int:
    """Keeps only what a change since that revision can affect. Returns the number of submissions that it removed."""
    if _is_under_pre_commit() and name == "HEAD":
        name = os.environ.get("PRE_COMMIT_FROM_REF") or name
        # pre-commit does not tell a hook of --all-files, so a run that no commit started judges everything.
        if name == "HEAD" and "GIT_INDEX_FILE" not in os.environ:
            return 0
    changes, before = _Changes(discovery, name), len(discovery.found)
    discovery.found = list(filter(changes.affect, discovery.found))
    discovery.left_out = list(filter(changes.may_have_left_out, discovery.left_out))
    return before - len(discovery.found)


class _Changes:
    def __init__(self, discovery: Discovery, name: str) -> None:
        self._name = name
        # pre-commit sets aside what is not staged, but for untracked files. They are no part of the commit either.
        self._is_for_a_commit = _is_under_pre_commit()
        self._history = History(discovery, with_untracked=not self._is_for_a_commit)
        self._has_a_library = discovery.library is not None
        self._submissions = {real(found.path) for found in discovery.found}
        self._touched_in = cache(_touched_in)
        self._has_lost_a_problem = cache(_has_lost_a_problem)
        self._is_problem_changed = cache(self._has_changed)
        for path in () if discovery.found else discovery.paths:  # A wrong revision is an error all the same.
            self._history.revision_around(path, name)

    def affect(self, found: Submission) -> bool:
        revision, path = self._history.revision_around(found.path, self._name), _on_disk(found.path)
        if path.is_file() and path not in revision.tracked:
            return not self._is_for_a_commit
        if not revision.changed and not self._has_a_library:
            return False
        if path in self._touched_in(revision) or self._has_lost_a_problem(revision):
            return True
        return self._is_problem_changed(found.problem_folder, revision) or self._history.differs(found, revision)

    def may_have_left_out(self, file: LeftOut) -> bool:
        """A file that did not change may have lost its problem."""
        path = Path(file.path).absolute()
        revision = self._history.revision_around(path.parent, self._name)
        is_touched = real(path.parent) / path.name in self._touched_in(revision)
        is_new = _on_disk(path) not in revision.tracked and path.is_file()
        if is_new:
            return not self._is_for_a_commit and is_touched
        return is_touched or any(changed.name.lower() in spec.FILE_NAMES for changed in revision.changed)

    def _has_changed(self, problem: Path, revision: Revision) -> bool:
        folder = folder_of(problem)
        places = {real(folder), *map(real, tree.links_in(folder))}
        inside = [path for path in revision.changed if any(_overlap(path, place) for place in places)]
        if any(path not in self._submissions for path in inside):
            return True
        if inside and not _programs_that_judge(problem).isdisjoint(inside):
            return True
        has_new_testlib = any(path.name == testlib_header.NAME for path in revision.changed)
        return has_new_testlib and any(file.suffix in (".cpp", ".cc", ".cxx") for file in folder.rglob("*"))


def _is_under_pre_commit() -> bool:
    return os.environ.get("PRE_COMMIT") == "1"


def _on_disk(path: Path) -> Path:
    """Returns the path itself, or the archive that it lies in."""
    return next(real(part) for part in (path, *path.parents) if os.path.lexists(part))


def _touched_in(revision: Revision) -> set[Path]:
    """Returns the paths that changed, and all the folders around them."""
    return {part for path in revision.changed for part in (path, *path.parents)}


def _has_lost_a_problem(revision: Revision) -> bool:
    """Whether a problem was deleted. Any file may then match another problem of the same name."""
    return any(path.name.lower() in spec.FILE_NAMES and not path.exists() for path in revision.changed)


def _overlap(one: Path, other: Path) -> bool:
    shared = min(len(one.parts), len(other.parts))
    return one.parts[:shared] == other.parts[:shared]


def _programs_that_judge(folder: Path) -> set[Path]:
    """Solutions in a problem's folder may also set its time limit, or give its answers."""
    try:
        problem = layouts.read(folder, DiscardingStore())
    except InputError:
        return set()
    timed = [one.program for one in problem.programs.timed_by.programs] if problem.programs.timed_by else []
    return {
        real(Path(program.path))
        for program in (*timed, *(problem.programs.case_sources.references if problem.programs.case_sources else ()))
    }
