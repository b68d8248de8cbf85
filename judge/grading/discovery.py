"""Finds the submissions under some paths, and the problem folder of each."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge import languages
from judge.grading import placement
from judge.model import files
from judge.model.errors import InputError
from judge.model.results import LeftOut, Verdict
from judge.problems import baekjoonhub_layout, kattis_layout, own_layout
from judge.problems.catalog import BUNDLED, Catalog, absolute, is_problem

_OTHER_SOURCES = ".cs .dart .go .hs .kt .lisp .lua .ml .php .pl .rb .scala .sql .swift .ts .undefined"
_NOT_HANDED_IN = ".md .in .out .ans .pyc .class .o .h .hpp .iml .swp"
_NOT_SUBMISSIONS = ("__pycache__", "node_modules", "__MACOSX")
_PROBLEM_CODE = ("generator", "checker")


class Found(NamedTuple):
    path: Path
    problem_folder: Path
    expected: tuple[Verdict, ...]
    student: str


class Discovery:
    def __init__(
        self,
        paths: Sequence[Path | str],
        problem: Path | str | None = None,
        problems: Path | str | None = None,
        *,
        is_class: bool = False,
    ) -> None:
        self.catalog = Catalog(problems, [Path(path) for path in paths])
        self.paths = [absolute(path) for path in paths] or [self._default_path()]
        for path in self.paths:
            if not os.path.exists(path):
                raise InputError.at(files.display(path), None, "no such file or folder")
        self._chosen = self.catalog.find(problem) if problem else None
        self._is_class = is_class
        self._is_problem, self._lesson_id = cache(is_problem), cache(baekjoonhub_layout.lesson_id)
        self._named, self._is_package = cache(self.catalog.named), cache(kattis_layout.recognises)
        self._base = absolute(os.path.commonpath([path if path.is_dir() else path.parent for path in self.paths]))
        self._seen: set[Path] = set()
        self.found: list[Found] = []
        self.left_out: list[LeftOut] = []
        for path in self.paths:
            self._search(path)

    @property
    def students(self) -> tuple[str, ...]:
        """Everyone with a file or a folder, whether or not anything in it was judged."""
        names = {found.student for found in self.found}
        if not self._chosen or any(found.path.parent != self._base for found in self.found):
            folders = [entry.name for entry in self._base.iterdir() if entry.is_dir() and entry.name[0] != "."]
            if (
                self._base in self.paths
                and names & set(map(files.composed, folders))
                and not any(map(self._named, folders))
            ):
                names |= {
                    files.composed(name)
                    for name in folders
                    if name not in ("problems", *_NOT_SUBMISSIONS, *placement.EXPECTATIONS)
                }
        return tuple(sorted(names, key=files.natural_order))

    @property
    def private_folders(self) -> tuple[str, ...]:
        """Where answers and other people's work lie."""
        folders = {path if path.is_dir() else path.parent for path in self.paths} | {
            self._base,
            *self.catalog.roots,
        }
        folders |= {root.parent for root in self.catalog.roots if root != BUNDLED}
        folders |= {found.problem_folder for found in self.found if not found.problem_folder.is_relative_to(self._base)}
        return tuple(sorted(os.path.realpath(folder) for folder in folders))

    def _default_path(self) -> Path:
        here, root = Path.cwd(), self.catalog.own_root
        if is_problem(here):
            return here
        for folder in (here, *([root.parent] if root else [])):
            if (folder / "submissions").is_dir():
                return folder / "submissions"
        raise InputError("there is no submissions/ folder here; name what to judge, as in: judge run my.py -p bandage")

    def _search(self, given: Path) -> None:
        candidates = [path for path in self._walk(given, given) if path not in self._seen]
        self._seen.update(candidates)
        matches = {path: self._chosen or self._problem_by_name(path) for path in candidates}
        # Among a class's work, a folder with cases or a README of its own is not taken for a problem.
        is_class = any(
            folder
            and (self._is_class or folder.parent != BUNDLED)
            and not self._lesson_id(path.parent)
            and not self._package_of(path)
            for path, folder in matches.items()
        )
        for path, folder in matches.items():
            package = self._package_of(path)
            package = None if is_class and package != folder else package
            folder = self._chosen or package or folder or (None if is_class else self._problem_beside(path))
            if folder is None:
                self._leave_out(
                    path, "matches no problem: name it, or its folder, after one, or pass -p", _is_ours(path)
                )
                continue

            def names_problem(name: str, folder: Path = folder) -> bool:
                return name == folder.name or self._named(name) is not None

            if package == folder:
                expected = kattis_layout.expectation(path.parent.name)
            else:
                workspaces = [*([root.parent] if (root := self.catalog.own_root) else []), Path.cwd()]
                expected = placement.expectation(path, given, workspaces, names_problem)
            self.found.append(Found(path, folder, expected, placement.student(path, self._base, names_problem)))

    def _walk(self, path: Path, given: Path) -> Iterator[Path]:
        if not path.is_dir() or (path == given and self._package_of(path)):
            if path == given or self._is_candidate(path):
                yield path
        elif self._is_package(path) and not self._is_class:
            yield from kattis_layout.submissions_in(path)
        elif self._package_of(path):
            yield path  # A Kattis submission may be a folder.
        else:
            try:
                entries = sorted(path.iterdir(), key=lambda entry: (entry.is_dir(), files.natural_order(entry.name)))
            except OSError as error:
                return self._leave_out(path, f"cannot be read: {error.strerror}", True)
            for entry in entries:
                is_tooling = (
                    entry.name[0] == "." or entry.name in _NOT_SUBMISSIONS or os.path.exists(entry / "pyvenv.cfg")
                )
                is_teachers = path in self.catalog.roots and own_layout.spec_file(entry) and not self._is_package(entry)
                if is_tooling or is_teachers:
                    continue
                if entry.is_symlink() and (entry.is_dir() or not entry.resolve().is_relative_to(path.resolve())):
                    self._leave_out(entry, "is a link that leads out of its folder", _is_ours(entry))
                else:
                    yield from self._walk(entry, given)

    def _is_candidate(self, path: Path) -> bool:
        if self._is_problem(path.parent) and (path.stem in _PROBLEM_CODE or not _is_source(path)):
            return False
        is_problem_data = any(own_layout.spec_file(folder) for folder in path.parents[1:2])
        if not _is_source(path) and path.suffix.lower() not in _NOT_HANDED_IN.split() and not is_problem_data:
            self._leave_out(path, "is not a source file", False)
        return _is_source(path)

    def _leave_out(self, path: Path, reason: str, is_source: bool) -> None:
        student = placement.student(path, self._base, lambda name: self._named(name) is not None)
        self.left_out.append(LeftOut(files.display(path), reason, is_source, student))

    def _package_of(self, path: Path) -> Path | None:
        is_placed = len(path.parts) > 3 and path.parts[-3] == "submissions"
        return path.parents[2] if is_placed and self._is_package(path.parents[2]) else None

    def _problem_by_name(self, path: Path) -> Path | None:
        if lesson := self._lesson_id(path.parent):
            return self._named(lesson)  # Titles repeat; ids do not.
        return next(filter(None, map(self._named, (path.stem, *reversed(path.parts[1:-1])))), None)

    def _problem_beside(self, path: Path) -> Path | None:
        if self._is_problem(path.parent):
            return path.parent
        return next((folder for folder in path.parents[:3] if own_layout.spec_file(folder)), None)


def _is_ours(path: Path) -> bool:
    return languages.of_file(path.name) is not None


def _is_source(path: Path) -> bool:
    return _is_ours(path) or path.suffix.lower() in _OTHER_SOURCES.split()
