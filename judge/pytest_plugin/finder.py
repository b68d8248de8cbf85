"""Tells submissions from the user's own tests, and keeps pytest from importing a conftest.py among the former."""

import glob
import os
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType

import pytest

from judge.discovery.links import common_folder
from judge.discovery.search import Discovery
from judge.model import names
from judge.model.results import LeftOut
from judge.problems import layouts
from judge.problems.catalog import nearest_problems
from judge.submission_files.submission import Submission

_TEST_FOLDERS = {"test", "tests"}


class SubmissionFinder:
    """Each top folder of the user's project either holds submissions as a whole, or holds none.

    Everything outside the project is treated as one such folder.
    """

    def __init__(self, config: pytest.Config, arguments: Sequence[str]) -> None:
        here = config.invocation_params.dir
        paths = [names.absolute(here / argument.partition("::")[0]) for argument in arguments]
        self.paths = [path for path in paths if os.path.lexists(path)]
        self._projects = _projects(config, self.paths)
        self._is_handed_in = cache(self._holds_submissions)

    def is_among_submissions(self, path: Path) -> bool:
        project = self._project_of(path)
        if "submissions" in (path.relative_to(project) if project else path).parts:
            return True
        if project is None:
            return self._outside is not None and path.is_relative_to(self._outside)
        return path != project and self._is_handed_in(self._top_of(path, project))

    @cached_property
    def entries(self) -> dict[Path, Submission | LeftOut]:
        """For each file, the submission to judge, or the reason why it cannot be judged."""
        entries: dict[Path, Submission | LeftOut] = {}
        for discovery in self._discoveries.values():
            for found in discovery.found:
                # pytest collects files, so a submission that is a folder goes by its first.
                entries[min(found.path.rglob("*.*"), default=found.path)] = found
            for file in discovery.left_out:
                path = names.absolute(file.path)
                if (file.is_source or path.is_symlink() or path in self.paths) and self.is_among_submissions(path):
                    entries[path] = file
        return entries

    @cached_property
    def hidden_folders(self) -> tuple[str, ...]:
        return tuple(folder for discovery in self._discoveries.values() for folder in discovery.hidden_folders)

    @cached_property
    def _discoveries(self) -> dict[Path | None, Discovery]:
        """Paths in one top folder are searched together, as `judge run` would, so that a link among them shows."""
        groups: dict[Path | None, list[Path]] = {}
        for path in self.paths:
            if os.path.isdir(path / "submissions") and not layouts.package_at(path) and not path.is_symlink():
                path /= "submissions"
            project = self._project_of(path)
            groups.setdefault(self._top_of(path, project) if project else None, []).append(path)
        return {top: Discovery(paths, reads_loose_samples=False) for top, paths in groups.items()}

    @cached_property
    def _outside(self) -> Path | None:
        """The folder of the submissions that are in no project."""
        discovery = self._discoveries.get(None)
        if discovery is None:
            return None
        folder = common_folder([path for path in self.paths if not self._project_of(path)] or self.paths)
        return folder if _has_work_of_others(discovery, folder) else None

    def _holds_submissions(self, top: Path) -> bool:
        is_asked_for = any(path.is_relative_to(top) or top.is_relative_to(path) for path in self.paths)
        if not is_asked_for or top.name in _TEST_FOLDERS or top.name.startswith(".") or not os.path.isdir(top):
            return False
        return _has_work_of_others(Discovery([top], reads_loose_samples=False), top)

    def _project_of(self, path: Path) -> Path | None:
        return next((folder for folder in (path, *path.parents) if folder in self._projects), None)

    @staticmethod
    def _top_of(path: Path, project: Path) -> Path:
        return project.joinpath(*path.relative_to(project).parts[:1])


def _has_work_of_others(discovery: Discovery, folder: Path) -> bool:
    """A test's sample files say nothing of the folder around them, nor does a submissions/ of its own."""
    ways = (found.path.relative_to(folder).parts for found in discovery.found)
    return any({"submissions", *_TEST_FOLDERS}.isdisjoint(way) for way in ways)


def _projects(config: pytest.Config, paths: list[Path]) -> set[Path]:
    here = config.invocation_params.dir
    projects = {marker.parent for marker in (config.inipath, nearest_problems(here)) if marker}
    is_only_a_starting_point = not projects and bool(paths) and common_folder(paths) != here
    if is_only_a_starting_point or os.path.isdir(here / "submissions"):
        projects.add(here)
    return projects


def block_conftest(folder: Path, config: pytest.Config) -> None:
    # pytest names a conftest.py's plugin after its path, and imports none whose name is taken.
    conftest = folder / "conftest.py"
    if not config.pluginmanager.has_plugin(str(conftest)):
        config.pluginmanager.register(ModuleType("conftest"), str(conftest))


def block_initial_conftests(config: pytest.Config) -> None:
    """Blocks the files that pytest loads before it collects: at and above each argument, and in its test* folders."""
    finder = SubmissionFinder(config, _arguments(config))
    for path in finder.paths:
        for folder in (path, *path.parents, *path.glob("test*")):
            if os.path.isfile(folder / "conftest.py") and finder.is_among_submissions(folder):
                block_conftest(folder, config)


def _arguments(config: pytest.Config) -> list[str]:
    """Works out what `config.args` will be, which pytest has not set yet."""
    arguments: list[str] = config.known_args_namespace.file_or_dir
    if not arguments and config.invocation_params.dir == config.rootpath:
        arguments = [path for pattern in config.getini("testpaths") for path in glob.glob(pattern, recursive=True)]
    return arguments or ["."]
