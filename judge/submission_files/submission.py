"""Represents a submission that was found, and makes its task once its problem has been read."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.grading.task import Task
from judge.languages import entry
from judge.languages.base import FunctionLanguage
from judge.model.errors import InputError
from judge.model.program import Program
from judge.model.results import Verdict
from judge.model.signature import Signature
from judge.problems import supplied
from judge.problems.problem import Problem
from judge.submission_files.dependencies import Dependencies, OwnFiles, source_of
from judge.submission_files.library import Library
from judge.submission_files.submitted import File, Listing, on_disk


class Work(NamedTuple):
    """A submission's own file, with the means to find the other files that it needs."""

    file: File
    problem_folder: Path
    dependencies: Dependencies
    notes: tuple[str, ...] = ()
    others: Sequence[File] = ()  # around it in an archive, and perhaps not its author's

    @property
    def is_all_there_is(self) -> bool:
        """Whether the program is just the file at its path, whatever the problem is."""
        return self.dependencies.own.are_one_file and self.file.is_at_its_path

    @classmethod
    def of_file(cls, file: File, problem_folder: Path, own_folder: Path | None, listing: Listing = on_disk) -> "Work":
        """The file gets helpers only if it has an `own_folder`."""
        own = OwnFiles([file], own_folder, is_on_disk=own_folder is not None, listing=listing)
        return cls(file, problem_folder, Dependencies(own, lone=()))

    def program(self, signature: Signature | None, library: Library | None = None, calling_code: str = "") -> Program:
        """Raises InputError."""
        start = self._start(signature)
        if calling_code:
            start = self.dependencies.called_by(calling_code, start, self.problem_folder)
        return self.dependencies.program(start, library, self.problem_folder, calling_code)

    def is_plain(self, signature: Signature | None) -> bool:
        """Whether the program is just the file at its path, so that reading it can wait."""
        if self._start(signature) is not self.file or not self.file.is_at_its_path:
            return False
        needed = self.dependencies.of(self.file, self.problem_folder)
        return not needed and not self.dependencies.data_of(self.file, self.problem_folder)

    def _start(self, signature: Signature | None) -> File:
        """Chooses the entry: a function may be in a file that this one imports, and a main in one that imports this."""
        if signature:
            needed = self.dependencies.of(self.file)
            candidates = [self.file, *self._not_supplied(needed)] if needed else []
            return next((file for file in candidates if _defines(file, signature)), self.file)
        if _starts_itself(self.file):
            return self.file
        beside = self._not_supplied(self.dependencies.beside(self.file))
        users = (other for other in beside if self.file in self.dependencies.of(other, self.problem_folder))
        return next(filter(_starts_itself, users), self.file)

    def _not_supplied(self, files: list[File]) -> list[File]:
        given = supplied.file_names(self.problem_folder) if files else ()
        return [file for file in files if file.logical_path.name not in given]


def _starts_itself(file: File) -> bool:
    return file.language is None or file.language.source_rules.starts_itself(source_of(file).text)


def _defines(file: File, signature: Signature) -> bool:
    from judge.languages import outline

    if not isinstance(file.language, FunctionLanguage):
        return False
    definitions = outline.of(file.language, source_of(file).text.encode())
    defined = [name for one in definitions for name in (one.name, one.owner)]
    return entry.folded(signature.name) in map(entry.folded, [*defined, file.logical_path.stem])


class Submission(NamedTuple):
    path: Path
    problem_folder: Path
    expected: tuple[Verdict, ...]
    student: str
    author: str = ""  # as a course site names the student
    notes: tuple[str, ...] = ()
    work: Work | None = None  # where it may have helpers, another name, or an archive around it
    own_folder: Path | None = None  # on disk, in which its helpers may lie
    guess: str = ""  # the evidence for its problem, where that is too weak to reject on

    @property
    def owner(self) -> str:
        return self.author or self.student

    def task(self, problem: Problem, library: Library | None = None) -> Task:
        task = Task.of_file(self.path, problem, self.expected, self.student)
        if task.program:
            return task
        task = task._replace(author=self.author, notes=self.notes, guess=self.guess)
        work, signature = self.work, problem.parts[0].kind.signature
        if not work and library and self.path.is_file():
            work = Work.of_file(File.on_disk(self.path), self.problem_folder, None)
        calling_code = problem.kind.calling_code
        if not work or (not library and not calling_code and work.is_plain(signature)):
            return task
        try:
            alone = work.file.program()
        except InputError:  # Grading tells of a file that cannot be read.
            return task
        try:
            return task._replace(program=work.program(signature, library, calling_code)._replace(path=task.path))
        except InputError as error:
            return task._replace(program=alone, skip_reason=f"a file that it needs cannot be used: {error}")
