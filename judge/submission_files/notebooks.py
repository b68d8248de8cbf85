"""Reads a notebook that is named on the command line."""

from pathlib import Path

from judge.languages.python.notebook_files import script_of
from judge.model import names
from judge.model.errors import InputError
from judge.model.program import Program
from judge.submission_files.submitted import NOTEBOOK, File


def program_at(path: Path) -> Program:
    """Reads a notebook, or any other program. Raises InputError."""
    if path.suffix.lower() != NOTEBOOK:
        return Program.read(path)
    try:
        extension, source = script_of(File.on_disk(path).read())
    except ValueError as error:
        raise InputError.at(names.display(path), None, f"is no notebook that can be read: {error}") from None
    return Program.of_bytes(f"a{extension}", source.encode(errors="replace"))._replace(path=names.display(path))
