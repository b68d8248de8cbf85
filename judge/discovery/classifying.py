"""Classifies one author's files as submissions, their helpers, or files that cannot be judged."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from judge import languages
from judge.discovery import walk
from judge.model import names
from judge.model.errors import InputError
from judge.problems import supplied
from judge.submission_files import submitted
from judge.submission_files.dependencies import Dependencies, OwnFiles
from judge.submission_files.naming import Naming
from judge.submission_files.placement import is_any_solution, is_verification
from judge.submission_files.submission import Work
from judge.submission_files.submitted import ARCHIVE, NOTEBOOK, File

_TEST_OR_BUILD_FOLDERS = ("test", "tests", "build", "target", "dist", "gradle")
# Each language adds the names of its own sources.
_TEST_OR_BUILD_FILE = (
    r".*[_.](test|spec)\.\w+|.*\.config\.\w+|.*\.(gradle|kts|toml|lock|cfg|ini|properties|ya?ml|mod|sum)|pom\.xml"
    r"|package.*\.json|tsconfig\.json|(?i:makefile|cmakelists\.txt|requirements.*\.txt|licen[sc]e.*|gradlew.*|mvnw.*)"
)


class Unjudged(NamedTuple):
    path: Path
    reason: str
    is_source: bool = False  # so that a run is incomplete without it
    is_work: bool = True
    problem_folder: Path | None = None


class Author(NamedTuple):
    files: Sequence[File]
    folder: Path | None  # their own, in which a file's helpers may lie; None for a lone file among other people's
    is_on_disk: bool = False  # so that helpers which were not asked for are found too
    is_in_a_class: bool = False
    assigned: Path | None = None  # the problem that their repository is named after
    lone: frozenset[Path] = frozenset()  # files that may be other people's after all, and so get no helpers
    others: Sequence[File] = ()  # around a lone file in an archive

    def place_of(self, file: File) -> Path:
        """Returns the file's path relative to the author's own folder."""
        return file.logical_path.relative_to(self.folder or self.files[0].logical_path.parent)


class Classifier:
    def __init__(self, author: Author, naming: Naming) -> None:
        self._author = author
        self._naming = naming
        self._files = [part for file in author.files for part in opened(file)]
        own = OwnFiles(self._files, author.folder, is_on_disk=author.is_on_disk)
        self._dependencies = Dependencies(own, author.lone)
        self._sources = [file for file in self._files if not file.fault and submitted.is_source(file.logical_path)]
        self._named = {file for file in self._sources if self._is_named(file)}
        self._problems = {file: problem for file in self._sources if (problem := self._problem_of(file))}
        self._guessed: set[File] = set()
        if author.is_in_a_class:
            self._guess(self._loosely)

    def assume(self, problem_folder: Path) -> None:
        """Takes a file such as main.py for the answer to an assignment that has only this problem."""
        if problem_folder not in self._problems.values():
            self._guess(lambda file: problem_folder if is_any_solution(file.logical_path) else None)

    def results(self) -> Iterator[Work | Unjudged]:
        given = {name for problem in set(self._problems.values()) for name in supplied.file_names(problem)}
        copies = {file for file in self._files if file.own_name in given and file not in self._named}
        self._problems = {file: problem for file, problem in self._problems.items() if file not in copies}
        starts = [file for file in self._problems if self._stands_alone(file)]
        helpers = {needed for file in starts for needed in self._needed_by(file)}
        if len(self._files) > len(self._sources):
            helpers |= {data.file for file in starts for data in self._dependencies.data_of(file, self._problems[file])}
        for file in self._files:
            if file in starts:
                notes = tuple(self._notes(file))
                yield Work(file, self._problems[file], self._dependencies, notes, self._author.others)
            elif file in copies and file not in helpers:
                yield Unjudged(file.path, supplied.IS_A_COPY, is_work=False)
            elif file not in helpers and (unjudged := self._unjudged(file, starts)):
                yield unjudged

    def _is_named(self, file: File) -> bool:
        named = self._naming.named(file.logical_path.stem)
        return named is not None and named == self._naming.by_path(file.logical_path)

    def _problem_of(self, file: File) -> Path | None:
        if file not in self._named and self._is_for_tests_or_building(file):
            return None
        return self._naming.by_path(file.logical_path) or self._author.assigned

    def _loosely(self, file: File) -> Path | None:
        parts = [file.logical_path.stem, *reversed(self._author.place_of(file).parts[:-1])]
        return next(filter(None, map(self._naming.loosely, parts)), None)

    def _guess(self, problem_of: Callable[[File], Path | None]) -> None:
        for file in self._sources:
            if file in self._problems or self._is_for_tests_or_building(file):
                continue
            if problem := problem_of(file):
                self._problems[file] = problem
                self._guessed.add(file)

    def _is_for_tests_or_building(self, file: File) -> bool:
        if file.path == self._author.files[0].path and len(self._files) == 1 and not self._author.is_in_a_class:
            return False  # It was asked for by itself.
        if is_verification(file.logical_path) and not self._author.is_in_a_class:
            return False
        *folders, _ = self._author.place_of(file).parts or [""]
        if not self._author.folder and not folders:
            return False
        return any(folder in _TEST_OR_BUILD_FOLDERS for folder in folders) or _is_test_or_build_file(file.own_name)

    def _stands_alone(self, file: File) -> bool:
        """Of files that need one another, the submission is the one named after the problem, or else the topmost."""
        if file in self._named:
            return True
        needed = self._needed_by(file)
        if any(other in self._named and self._problems[other] == self._problems[file] for other in needed):
            return False
        users = [other for other in self._problems if other is not file and file in self._needed_by(other)]
        return all(user in needed and self._rank(file) < self._rank(user) for user in users)

    def _needed_by(self, file: File) -> list[File]:
        return self._dependencies.of(file, self._problems[file])

    def _rank(self, file: File) -> tuple[bool, bool, int]:
        return file not in self._named, not is_any_solution(file.logical_path), self._sources.index(file)

    def _notes(self, file: File) -> Iterator[str]:
        problem = names.composed(self._problems[file].name)
        if file in self._guessed:
            yield f"{file.path.name} is not named after a problem, and was taken for {problem}"
        elif file.path.suffix.lower() == NOTEBOOK:
            yield f"the code cells of {file.path.name} were run one by one, from top to bottom"
        elif not names.composed(file.path.name).endswith(file.logical_path.name):
            yield f"{file.path.name} was taken as {file.logical_path.name}"

    def _unjudged(self, file: File, starts: list[File]) -> Unjudged | None:
        is_in_a_class = self._author.is_in_a_class
        path = file.logical_path
        meant_for = self._naming.loosely(path.stem) or self._naming.by_path(path) or self._author.assigned
        unjudged = partial(Unjudged, file.path, problem_folder=meant_for)
        is_plainly_source = submitted.is_in_our_languages(file.path) and os.path.isfile(file.path)
        is_stray_source = is_plainly_source and not is_in_a_class and not self._naming.by_path(file.logical_path)
        if self._is_for_tests_or_building(file) and not is_stray_source:
            return unjudged("is a test or a build file", is_work=False)
        if file.fault:
            is_judgeable = submitted.is_source(file.logical_path) or file.logical_path.suffix in (ARCHIVE, NOTEBOOK)
            return unjudged(file.fault, is_source=is_in_a_class and is_judgeable)
        if file not in self._sources:
            return None if submitted.is_by_product(file.logical_path) else unjudged(walk.NOT_A_SOURCE)
        if any(start in self._dependencies.of(file) for start in starts):
            return unjudged("only calls another file, which was judged", is_work=False)
        is_source = is_plainly_source or (is_in_a_class and submitted.is_in_our_languages(file.logical_path))
        return unjudged(walk.NO_PROBLEM, is_source=is_source)


def _is_test_or_build_file(name: str) -> bool:
    language = languages.of_file(name)
    if language and re.fullmatch(language.source_rules.test_or_build_files, name):
        return True
    return re.fullmatch(_TEST_OR_BUILD_FILE, name) is not None


def opened(file: File) -> list[File]:
    """Returns the file under its plain name or, if it is an archive, the files in it."""
    file = file.plainly_named()
    if file.fault or file.logical_path.suffix != ARCHIVE:
        return [_as_script(file)]
    from judge.submission_files import archives

    members = archives.of_a_student(file)
    if not any(
        member.fault or languages.is_code(member.logical_path.name) or _is_notebook(member) for member in members
    ):
        return [file._replace(fault="holds no source file")]
    return list(map(_as_script, members))


def _is_notebook(file: File) -> bool:
    return file.logical_path.suffix == NOTEBOOK and not file.fault


def _as_script(file: File) -> File:
    if not _is_notebook(file):
        return file
    from judge.languages.python import notebook_files

    try:
        extension, source = notebook_files.script_of(file.read())
    except (ValueError, InputError) as error:
        return file._replace(fault=f"is no notebook that can be read: {error}")
    return File(file.path, file.logical_path.with_suffix(extension), partial(source.encode, errors="replace"))
