"""Finds problems by name, alias or folder."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from judge.model import files
from judge.model.errors import InputError, suggestion
from judge.model.problem import Problem
from judge.problems import baekjoonhub_layout, kattis_layout, oj_layout, own_layout, spec

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the repository's problems/ inside the package.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent / "problems"


def absolute(path: Path | str) -> Path:
    return Path(os.path.abspath(path))


def is_problem(folder: Path) -> bool:
    return bool(own_layout.spec_file(folder)) or oj_layout.recognises(folder) or baekjoonhub_layout.recognises(folder)


def read(folder: Path) -> Problem:
    if kattis_layout.recognises(folder):
        return kattis_layout.read(folder)
    if own_layout.spec_file(folder):
        return own_layout.read(folder)
    for layout in (oj_layout, baekjoonhub_layout):
        if layout.recognises(folder):
            problem: Problem = layout.read(folder)
            return problem
    raise InputError.at(files.display(folder), None, "is no problem folder: it has no problem.yaml")


def problems_in(root: Path) -> list[Path]:
    try:
        return sorted(folder for folder in root.iterdir() if own_layout.spec_file(folder))
    except OSError:
        return []


def nearest_problems(start: Path) -> Path | None:
    return next((root for folder in (start, *start.parents) if problems_in(root := folder / "problems")), None)


class Catalog:
    """The problems within reach; of two with one name, the one in the earlier root."""

    def __init__(self, problems: Path | str | None = None, paths: Sequence[Path] = ()) -> None:
        if problems and not Path(problems).is_dir():
            raise InputError.at(problems, None, "is no folder of problems")
        above_paths = absolute(os.path.commonpath([absolute(path) for path in paths] or [Path.cwd()]))
        self.own_root = (
            absolute(problems) if problems else nearest_problems(Path.cwd()) or nearest_problems(above_paths)
        )
        # Last of all, so that a folder handed in with its own problems/ replaces nothing.
        beside_paths = (nearest_problems(absolute(path)) for path in paths if not problems)
        self.roots = [root for root in dict.fromkeys((self.own_root, BUNDLED, *beside_paths)) if root]
        self.unreadable: dict[Path, InputError] = {}  # specs whose aliases are therefore unknown

    @cached_property
    def folders(self) -> list[Path]:
        by_name: dict[str, Path] = {}
        for root in self.roots:
            for folder in problems_in(root):
                by_name.setdefault(files.composed(folder.name), folder)
        return list(by_name.values())

    @cached_property
    def _by_name(self) -> dict[str, Path]:
        names: dict[str, Path] = {}
        for root in self.roots:
            folders = [folder for folder in self.folders if folder.parent == root]
            for name, folder in [*((folder.name, folder) for folder in folders), *self._aliases(folders)]:
                names.setdefault(files.fold_name(name), folder)
        return names

    def _aliases(self, folders: Iterable[Path]) -> Iterable[tuple[str, Path]]:
        for folder in folders:
            try:
                root = own_layout.parse_yaml_file(own_layout.spec_file(folder) or folder)
                yield from ((alias, folder) for alias in spec.read_aliases(root))
            except InputError as error:
                self.unreadable[folder] = error

    def named(self, name: str) -> Path | None:
        return self._by_name.get(files.fold_name(name))

    def find(self, name_or_folder: str | Path) -> Path:
        """The folder that -p means. A bare word is a name first, and a folder only failing that."""
        text = str(name_or_folder)
        if os.sep not in text and text not in (".", ".."):
            exact = (root / text for root in self.roots[:1] if own_layout.spec_file(root / text))
            if folder := next(exact, None) or self.named(text):
                return folder
        if os.path.isdir(text):
            return absolute(text)
        if Path(text).name.lower() in ("problem.yaml", "problem.yml") and os.path.isfile(text):
            return absolute(text).parent
        for error in self.unreadable.values():
            raise error
        raise InputError(f"no problem is named '{text}'; {suggestion(text, (folder.name for folder in self.folders))}")
