"""Finds the files that a submission asks for but is not given, because they may be another person's work."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.execution import held_back
from judge.grading.task import Task
from judge.model.results import SubmissionResult, Verdict
from judge.problems import supplied
from judge.submission_files import data_files
from judge.submission_files.dependencies import Dependencies, OwnFiles, project_around, source_of
from judge.submission_files.submission import Submission
from judge.submission_files.submitted import File

_HEAD_BYTES = 1024
_EXTENSION = r"\.[A-Za-z]\w*$"


def skipped_if_affected(result: SubmissionResult, found: Submission, task: Task) -> SubmissionResult:
    """Turns a failure into SKIP if a held-back file may have caused it.

    Such files are looked for only after a failure, because a folder may hold thousands of submissions.
    """
    is_the_problems_own = str(found.path) in task.problem.programs.example_submissions
    if is_the_problems_own or result.verdict in (Verdict.AC, Verdict.JE, Verdict.SKIP):
        return result
    # A missing helper is always an error, but a program may go on without its data, and answer wrongly.
    has_error = bool({result.verdict, *(case.verdict for case in result.cases)} & {Verdict.RE, Verdict.CE})
    given = {os.path.basename(name) for name, _ in task.program.files} if task.program else set()  # as by a library
    if not (names := [name for name in names_for(found, with_helpers=has_error) if name not in given]):
        return result
    reason = held_back.reason(result.path, names)
    return replace(
        result, verdict=Verdict.SKIP, message=reason, cases=(), score=None, max_score=None, subtasks="", surprise=""
    )


def names_for(found: Submission, *, with_helpers: bool = True) -> tuple[str, ...]:
    """Returns the helpers and data files that the submission would get if all the files around it were its author's."""
    is_on_disk = not found.own_folder and found.path.is_file()
    file = found.work.file if found.work else File.on_disk(found.path)
    around = [file] if is_on_disk else found.work.others if found.work else ()
    if not around or not (with_helpers or _may_name_data(file, around)):
        return ()
    dependencies = Dependencies(OwnFiles(around, project_around(file), is_on_disk=is_on_disk), lone=())
    data = dict.fromkeys(wanted.file for wanted in dependencies.data_of(file, found.problem_folder))
    needed = [*(dependencies.of(file, found.problem_folder) if with_helpers else ()), *data]
    names = [one.logical_path.name for one in needed if one.logical_path.suffix or not _is_a_program(one.path)]
    given = supplied.file_names(found.problem_folder) if names else ()
    return tuple(name for name in names if name not in given)


def _may_name_data(file: File, around: Sequence[File]) -> bool:
    """This quick test spares a large folder a listing for each wrong answer in it."""
    paths = [path for path in data_files.paths_in([source_of(file).text])[0] if path.name not in ("", "..")]
    if any(re.search(_EXTENSION, path.name) or path.parent.name for path in paths):
        return True
    top, names = project_around(file), {path.name for path in paths}
    folders = [folder for folder in file.logical_path.parents if folder.is_relative_to(top)]
    is_on_disk = any(os.path.lexists(folder / path) for folder in folders for path in paths)
    return is_on_disk or any(not names.isdisjoint(other.logical_path.parts) for other in around)


def _is_a_program(path: Path) -> bool:
    """A program that was built beside the sources, such as `a`, is not the data of every source with the string 'a'.

    Its mode alone does not tell, because every file on a Windows drive is executable.
    """
    if not os.path.isfile(path) or not os.access(path, os.R_OK | os.X_OK):
        return False
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    return b"\0" in head or head.startswith(b"#!")
