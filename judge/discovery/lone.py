"""One plain source file, named alone. That is the commonest run, and it need not wait for the intake to load."""

import os
from collections.abc import Collection
from pathlib import Path

from judge import languages
from judge.languages.helpers import Neighbours, Source
from judge.model.errors import InputError
from judge.model.program import Program
from judge.model.signature import Signature


def is_plain(file: Path) -> bool:
    """True only where the intake would neither rename it nor take it for part of a course site's download."""
    language = languages.of_file(file.name)
    if not language or file.suffix not in language.extensions or file.is_symlink() or not file.is_file():
        return False
    words = file.stem.replace("-", "_").split("_")
    may_be_from_a_site = "_assignsubmission_" in str(file) or any(word.isdecimal() for word in words[1:-1])
    return file.stem.isascii() and "".join(words).isalnum() and not may_be_from_a_site


def is_whole(file: Path, signature: Signature | None) -> bool:
    """True only where it needs no other file, and no other must start it."""
    language, anywhere = languages.of_file(file.name), _Anywhere()
    source = anywhere.read(file)
    if not language or any(language.helpers_of(source, file.parent, anywhere)):
        return False
    return signature is not None or language.starts_itself(source.text)


class _Anywhere(Neighbours):
    """More than may be used: if anything is found, the intake decides whether it is the author's."""

    def names_in(self, folder: Path) -> Collection[str]:
        try:
            return os.listdir(folder)
        except OSError:
            return ()

    def read(self, path: Path) -> Source:
        try:
            return Source.of(path, Program.read(path)) if path.is_file() else Source(path, "")
        except InputError:
            return Source(path, "")
