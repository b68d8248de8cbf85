"""Lists the submissions below a path."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from judge import languages
from judge.model import files
from judge.problems import catalog, kattis_layout, own_layout

_OTHER_SOURCES = ".cs .dart .go .hs .kt .lisp .lua .ml .php .pl .rb .scala .sql .swift .ts .undefined"
_BY_PRODUCTS = ".in .out .ans .pyc .class .o .h .hpp .iml .swp"
_PROBLEM_CODE = ("generator", "checker")
TOOL_FOLDERS = ("__pycache__", "node_modules", "__MACOSX")


def is_in_our_languages(path: Path) -> bool:
    return languages.of_file(path.name) is not None


class Walk:
    def __init__(self, problem_roots: Sequence[Path], *, is_class: bool) -> None:
        self._problem_roots, self._is_class = problem_roots, is_class
        self.is_problem, self._is_package = cache(catalog.is_problem), cache(kattis_layout.recognises)
        self.passed_over: list[tuple[Path, str]] = []  # each with the reason

    def submissions_at(self, given: Path) -> Iterator[Path]:
        if not given.is_dir() or self.package_of(given):  # A Kattis submission may be a folder.
            yield given
        elif self._is_package(given):
            yield from kattis_layout.submissions_in(given)
        else:
            yield from self._inside(given)

    def package_of(self, path: Path) -> Path | None:
        """The Kattis package that has this among its submissions."""
        is_placed = len(path.parts) > 3 and path.parts[-3] == "submissions"
        return path.parents[2] if is_placed and self._is_package(path.parents[2]) else None

    def _inside(self, folder: Path) -> Iterator[Path]:
        try:
            entries = sorted(folder.iterdir(), key=lambda entry: (entry.is_dir(), files.natural_order(entry.name)))
        except OSError as error:
            self.passed_over.append((folder, f"cannot be read: {error.strerror}"))
            return
        for entry in entries:
            if entry.name[0] == "." or entry.name in TOOL_FOLDERS:
                continue
            if entry.is_symlink() and (entry.is_dir() or not entry.resolve().is_relative_to(folder.resolve())):
                self.passed_over.append((entry, "is a link that leads out of its folder"))
            elif not entry.is_dir():
                yield from [entry] * self._is_submission(entry)
            elif self._is_package(entry) and not self._is_class:
                yield from kattis_layout.submissions_in(entry)
            elif not self._holds_no_work(entry):
                yield from [entry] if self.package_of(entry) else self._inside(entry)

    def _holds_no_work(self, folder: Path) -> bool:
        is_known_problem = folder.parent in self._problem_roots and own_layout.spec_file(folder) is not None
        return is_known_problem or os.path.exists(folder / "pyvenv.cfg")

    def _is_submission(self, file: Path) -> bool:
        if is_in_our_languages(file) or file.suffix.lower() in _OTHER_SOURCES.split():
            return file.stem not in _PROBLEM_CODE or not self.is_problem(file.parent)
        is_expected = file.suffix.lower() in _BY_PRODUCTS.split() or file.stem.lower() == "readme"
        if not is_expected and not any(map(self.is_problem, file.parents[:2])):
            self.passed_over.append((file, "is not a source file"))
        return False
