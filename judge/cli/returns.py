"""What a teacher hands back: a page for each student, and the course site's own sheet."""

import os
from pathlib import Path

from judge.cli.output import Outputs
from judge.model import files
from judge.model.errors import InputError
from judge.model.results import RunResult


class Returns:
    """Made before the run, which may be long, so that what is wrong with the call is said at once."""

    def __init__(self, feedback: str | None, roster: str | None, lms: str | None, outputs: Outputs) -> None:
        self._feedback = feedback
        self._lms = lms
        if bool(roster) != bool(lms):
            raise InputError("--roster and --lms go together: the course site's export, and where its copy is written")
        if lms == "-":
            raise InputError("--lms needs a file's name: the copy keeps the roster's own encoding")
        if feedback and os.path.exists(feedback) and not os.path.isdir(feedback):
            raise InputError.at(feedback, None, "is a file, and --feedback needs a folder")
        if roster and lms:
            from judge.report import course_site

            Outputs({**outputs.wanted, "lms": lms}, [roster])  # only for its checks
            self._roster = course_site.read(Path(roster))

    def write(self, run: RunResult) -> RunResult:
        """With notes on what was written, and on whoever matched nobody."""
        if self._feedback:
            from judge.report import feedback

            for name, page in feedback.pages(run):
                files.write_atomically(Path(self._feedback, name), page)
        notes: list[str] = []
        if self._lms:  # Last, since only now may it turn out that no column fits.
            from judge.report import course_site

            content, notes = course_site.filled(self._roster, run)
            files.write_atomically(Path(self._lms), content)
        return run._replace(notes=(*run.notes, *notes))
