"""Finds the submissions under some paths, and the problem folder of each."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.classroom import answers, students
from judge.classroom.assignment import Assignment
from judge.discovery import privacy
from judge.discovery.gathering import Gathering, Request
from judge.discovery.library_limits import LibraryLimits, folders_named
from judge.discovery.links import Links, common_folder
from judge.discovery.matching import Matcher
from judge.discovery.other_solutions import OtherSolutions
from judge.discovery.walk import UNMATCHED
from judge.model import names
from judge.model.errors import InputError
from judge.model.inference import Strength
from judge.model.program import Program
from judge.model.results import ACCEPTED
from judge.problems import input_code, layouts, own_code
from judge.problems.catalog import BUNDLED, VARIABLE, Ambiguous, Catalog, Roots, nearest_problems
from judge.problems.layouts.loose.ownership import listing_of
from judge.problems.problem import Problem
from judge.submission_files import held_back, notebooks
from judge.submission_files.library import Library
from judge.submission_files.submission import Submission, Work
from judge.submission_files.submitted import File, is_in_our_languages


class Discovery:
    def __init__(
        self,
        paths: Sequence[Path | str],
        problem: Path | str | None = None,
        problems: Roots = None,
        libraries: Sequence[Path | str] = (),
        *,
        is_class: bool = False,
        is_one_student: bool = False,
        reads_loose_samples: bool = True,
        among: Sequence[str] = (),
    ) -> None:
        """`problem` is that of every file. With `among`, files find theirs by name, and only those are judged."""
        self.catalog = Catalog(problems, [Path(path) for path in paths])
        given = [names.absolute(path) for path in paths] or [self._default_path()]
        if is_one_student and (trusted := self._root_outside(given)):
            self.catalog = Catalog(trusted, given)
        on_disk = {path: _archive_around(path) or path for path in given}
        self._base = common_folder(list(on_disk.values()))
        links = Links(self._base)
        self.paths = [path for path in on_disk.values() if not links.refused_on_the_way_to(path)]
        for path in self.paths:
            if not os.path.exists(path):
                raise InputError.at(names.display(path), None, "no such file or folder")
        self._matcher = Matcher(self.catalog, self.catalog.find(problem) if problem else None)
        named = [self._matcher.chosen] if self._matcher.chosen else list(map(self._known_by_name, among))
        self.assignment = Assignment(self.catalog, named, self.paths, self._base, is_one_student=is_one_student)
        request = Request(
            on_disk, self._base, self._workspaces(), is_class, is_one_student, self.assignment.only_problem
        )
        gathering = Gathering(request, self._matcher, links)
        self.found = gathering.gather(reads_loose_samples=reads_loose_samples and not among)
        self._with_loose_samples = gathering.with_loose_samples
        self.unusable_samples = next(iter(gathering.with_unusable_samples), None)  # a file left out for that reason
        self.left_out = gathering.left_out
        self.errors = gathering.errors
        self.enrolled = gathering.enrolled
        self.library = self._library_in(libraries, is_class=is_class) if libraries else None
        self._students_with_work = {found.owner for found in self.found}
        if is_class and not is_one_student:
            unsure = answers.in_folders_of_several(self.found, self.assignment.naming, self._base)
            self.found = [found for found in self.found if found.path not in unsure]
            self.left_out += unsure.values()
        if is_class or among:
            self.found, for_other_problems = self.assignment.settle(self.found, self.left_out)
            self.left_out += for_other_problems
        self._by_path = {found.path: found for found in self.found}
        if any(file.is_source for file in self.left_out):  # Its alias may be in a spec that cannot be read.
            self.errors += map(str, self.catalog.unreadable.values())

    @property
    def students(self) -> tuple[str, ...]:
        return students.everyone(
            self._students_with_work, self.enrolled, self.left_out, self.paths, self._base, self._matcher.names_problem
        )

    def name_match(self, found: Submission) -> Strength | None:
        return answers.name_match(found, self.assignment.naming, self._base)

    @property
    def matches_no_problem(self) -> bool:
        """Whether the lack of a problem is all that keeps the files from being judged."""
        if self.found:
            folders = {found.problem_folder for found in self.found}
            return not any(self._matcher.is_problem(one) or layouts.has_loose_samples(one) for one in folders)
        return not self.errors and {file.reason.partition(":")[0] for file in self.left_out} == {UNMATCHED}

    @property
    def hidden_folders(self) -> tuple[str, ...]:
        problems = {found.problem_folder for found in self.found}
        elsewhere = [folder for folder in problems if not folder.is_relative_to(self._base)]
        return privacy.hidden_folders(elsewhere, [self._base, *self.paths], self.catalog.roots)

    @property
    def inputs(self) -> list[Path]:
        """The files and folders that judging reads, and the other problems beside them."""
        libraries = self.library.folders if self.library else ()
        return [*self.paths, *self.problem_folders, *self.catalog.folders, *libraries]

    @property
    def problem_folders(self) -> list[Path]:
        """The folders that hold the problems' cases. A problem that is known by a source has them beside it."""
        return list(dict.fromkeys(map(privacy.folder_of, dict.fromkeys(one.problem_folder for one in self.found))))

    @property
    def own_root(self) -> Path | None:
        """The user's own folder of problems."""
        return None if self.catalog.own_root == BUNDLED else self.catalog.own_root

    def program_of(self, file: Path, problem: Problem) -> Program:
        """Returns the file's program, with the helpers and the library files that it needs."""
        own = self._found_at(file)
        if own and (task := own.task(problem, self.library)).skip_reason:
            raise InputError.at(task.path, None, task.skip_reason)
        program = (task.program if own else self._assembled(names.absolute(file))) or notebooks.program_at(file)
        return program._replace(held_back=held_back.names_for(own)) if own else program

    def other_solutions_for(self, file: Path, against: Path | None = None) -> OtherSolutions:
        other_solutions = OtherSolutions()
        if own := self._found_at(file):
            beside = [entry for entry in own_code.files_in(own.path.parent) if entry != own.path]
            if own.expected != ACCEPTED:  # Those beside it are meant to fail too.
                beside = []
            siblings = tuple(entry for entry in beside if self._is_sibling(entry, own))
            collected = self._matcher.in_a_collection(own.path)
            lessons = self.catalog.cloned_lessons(self._matcher.site_id_of(own.problem_folder))
            lessons.pop(own.path.parent, None)  # Those are its siblings, which the site may never have seen.
            cloned = tuple(file for lesson in lessons for file in own_code.files_in(lesson) if _is_solution(file))
            brief_names = lessons | self.catalog.brief_names(filter(None, (collected, own.problem_folder)))
            other_solutions = OtherSolutions(collected, siblings, cloned=cloned, brief_names=brief_names)
        solutions = map(names.absolute, filter(None, (file, against, *other_solutions.siblings)))
        return other_solutions._replace(
            assembled={path: program for path in solutions if (program := self._assembled(path))}
        )

    def _root_outside(self, given: Sequence[Path]) -> Path | None:
        """Finds the teacher's problems, where the nearest problems/ is one that the student handed in."""
        root = self.catalog.own_root
        if not root or self.catalog.chosen_roots or not any(map(root.is_relative_to, given)):
            return None
        further = [Path(folder) for folder in os.environ.get(VARIABLE, "").split(os.pathsep) if folder]
        further = [folder for folder in further if names.absolute(folder.expanduser()) in self.catalog.roots]
        return nearest_problems(common_folder(list(given)).parent) or next(iter(further), BUNDLED)

    def _known_by_name(self, name_or_folder: str) -> Path:
        folder = self.catalog.find(name_or_folder)
        if self.catalog.named(folder.name) != folder:
            cause = (
                "with several -p, files find their problems by name; name the folder around this one with --problems"
            )
            raise InputError.at(name_or_folder, None, cause)
        return folder

    def _library_in(self, given: Sequence[Path | str], *, is_class: bool) -> Library:
        folders = folders_named(given)
        limits = LibraryLimits(folders, self.paths, [found.path for found in self.found], self._matcher)
        limits.require_apart(is_class=is_class)
        self.found = [found for found in self.found if not limits.is_passed_over(found.path)]
        self.left_out = [file for file in self.left_out if not limits.is_passed_over(Path(file.path))]
        return Library(folders, limits.is_open)

    def _assembled(self, path: Path) -> Program | None:
        """Returns None if the program is just that one file, or cannot be read."""
        own = self._found_at(path)
        work = own.work if own else None
        if not work and self.library and path.is_file():
            work = Work.of_file(File.on_disk(path), path.parent, None)
        try:
            program = work and work.dependencies.program(work.file, self.library, work.problem_folder)
        except InputError:
            return None
        return program if program and len(program.files) > 1 else None

    def _found_at(self, file: Path) -> Submission | None:
        return self._by_path.get(names.absolute(file))

    def _is_sibling(self, file: Path, own: Submission) -> bool:
        """Whether a file that lies beside a solution is another solution to the same problem."""
        if not _is_solution(file):
            return False
        if own.path in self._with_loose_samples:
            return self._matcher.loose.are_variants(own.path, file)
        if self._matcher.is_of_one_problem(file.parent) or self.catalog.knows(file.parent.name):
            return file.stem.lower() not in ("reference", *own_code.JUDGING_ROLES)
        if self._matcher.chosen:
            return False
        try:
            return (self._matcher.by_path(file) or self._matcher.by_place(file)) == own.problem_folder
        except Ambiguous:
            return False

    def _default_path(self) -> Path:
        if layouts.is_problem(Path.cwd()):
            return Path.cwd()
        for folder in reversed(self._workspaces()):
            if (folder / "submissions").is_dir():
                return folder / "submissions"
        if not listing_of(Path.cwd()).is_empty:
            return Path.cwd()
        raise InputError("there is no submissions/ folder here; name what to judge, as in: judge run my.py -p bandage")

    def _workspaces(self) -> list[Path]:
        root = self.catalog.own_root
        return [root.parent, Path.cwd()] if root else [Path.cwd()]


def _is_solution(file: Path) -> bool:
    return is_in_our_languages(file) and not file.is_symlink() and not input_code.is_generator_or_validator(file)


def _archive_around(path: Path) -> Path | None:
    """Returns the zip that a path leads into. Reports show such paths, so users may type them."""
    if os.path.lexists(path):
        return None
    return next((part for part in path.parents if part.suffix.lower() == ".zip" and os.path.isfile(part)), None)
