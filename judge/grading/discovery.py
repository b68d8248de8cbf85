"""Finds the submissions under some paths, and the problem folder of each."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.grading import placement
from judge.grading.walk import TOOL_FOLDERS, Walk, is_in_our_languages
from judge.model import files
from judge.model.errors import InputError
from judge.model.results import LeftOut, Verdict
from judge.problems import baekjoonhub_layout, kattis_layout, own_layout
from judge.problems.catalog import BUNDLED, Catalog, absolute, is_problem

_NO_PROBLEM = "matches no problem: name it, or its folder, after one, or pass -p"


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
        self._named = cache(self.catalog.named)
        self._base = absolute(os.path.commonpath([path if path.is_dir() else path.parent for path in self.paths]))
        self._walk = Walk(self.catalog.roots, is_class=is_class)
        self.left_out: list[LeftOut] = []
        self.found = list({found.path: found for path in self.paths for found in self._search(path)}.values())
        for path, reason in self._walk.passed_over:
            self._leave_out(path, reason)

    @property
    def students(self) -> tuple[str, ...]:
        """Everyone with a file, and where students have folders, everyone with a folder."""
        names = {found.student for found in self.found}
        folders = {files.composed(entry.name) for entry in self._base.glob("[!.]*") if entry.is_dir()}
        if self._base in self.paths and names & folders and not any(map(self._names_problem, folders)):
            names |= folders - {"problems", *TOOL_FOLDERS, *placement.EXPECTATIONS}
        return tuple(sorted(names, key=files.natural_order))

    @property
    def private_folders(self) -> tuple[str, ...]:
        """Where answers and other people's work lie."""
        folders = {self._base, *self.catalog.roots, *(path if path.is_dir() else path.parent for path in self.paths)}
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

    def _search(self, given: Path) -> Iterator[Found]:
        named = {path: self._chosen or self._problem_by_name(path) for path in self._walk.submissions_at(given)}
        # Among a class's work, a folder with cases or a README of its own is not taken for a problem.
        is_class = any(folder and self._was_set_by_a_teacher(path, folder) for path, folder in named.items())
        workspaces = [*([root.parent] if (root := self.catalog.own_root) else []), Path.cwd()]
        for path, folder in named.items():
            package = self._walk.package_of(path)
            if not is_class and not self._chosen:
                folder = package or folder or self._problem_beside(path)
            if folder is None:
                self._leave_out(path, _NO_PROBLEM)
                continue
            if folder == package:
                expected = kattis_layout.expectation(path.parent.name)
            else:
                expected = placement.expectation(path, given, workspaces, self._names_problem)
            yield Found(path, folder, expected, placement.student(path, self._base, self._names_problem))

    def _was_set_by_a_teacher(self, path: Path, folder: Path) -> bool:
        has_own_layout = baekjoonhub_layout.id_in_name(path.parent) or self._walk.package_of(path)
        return (self._is_class or folder.parent != BUNDLED) and not has_own_layout

    def _names_problem(self, name: str) -> bool:
        return self._named(name) is not None or (self._chosen is not None and name == self._chosen.name)

    def _leave_out(self, path: Path, reason: str) -> None:
        is_source = is_in_our_languages(path) or (path.is_dir() and not path.is_symlink())
        student = placement.student(path, self._base, self._names_problem)
        self.left_out.append(LeftOut(files.display(path), reason, is_source, student))

    def _problem_by_name(self, path: Path) -> Path | None:
        parts = (path.stem, *reversed(path.parts[1:-1]))
        if lesson := baekjoonhub_layout.id_in_name(path.parent):
            # Titles repeat and levels are numbers, so of the aliases only the id counts here.
            folders = (folder for part in parts if not part.isdecimal() and (folder := self._named(part)))
            return self._named(lesson) or next((folder for folder in folders if folder.name in parts), None)
        return next(filter(None, map(self._named, parts)), None)

    def _problem_beside(self, path: Path) -> Path | None:
        if self._walk.is_problem(path.parent):
            lesson = baekjoonhub_layout.lesson_id(path.parent)
            return (self._named(lesson) if lesson else None) or path.parent
        return next((folder for folder in path.parents[:3] if own_layout.spec_file(folder)), None)
