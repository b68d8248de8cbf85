"""What discovery needs to know of a language's source files, such as which helper files each one needs."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.languages import listed
from judge.model.program import Program

MOST_FILES = 300
_MOST_CHARACTERS = 1 << 18
_COMMENTS_AND_STRINGS = r'(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"'


class SourceFile(NamedTuple):
    path: Path
    text: str

    @classmethod
    def of(cls, path: Path, program: Program) -> "SourceFile":
        """Keeps only the start of an enormous file, which is where its imports are."""
        return cls(path, program.text[:_MOST_CHARACTERS])


class Neighbours(ABC):
    """The files that a source may use. They may lie in an archive, so they are opened only through this class."""

    @abstractmethod
    def names_in(self, folder: Path) -> Collection[str]: ...

    @abstractmethod
    def read(self, path: Path) -> SourceFile:
        """Reads a file. One that cannot be read has no text here, and judging it reports the error."""

    def files_below(self, folder: Path) -> list[Path]:
        """Returns the files in a folder, and those in its subfolders where they can be listed."""
        return [folder / name for name in self.names_in(folder)]

    def first_of(self, *paths: Path) -> Path | None:
        """Returns the first of the paths that exists and is code."""
        for path in paths:
            path = normalised(path)
            if path.name in self.names_in(path.parent) and self._is_code(path.name):
                return path
        return None

    def _is_code(self, name: str) -> bool:
        return listed.is_code(name)


class SourceRules:
    """How to read a language's sources without building them. Each language's source_rules.py has a subclass."""

    reads_input = ""  # This pattern matches source that reads standard input. If empty, it matches all.
    main_function = ""  # This pattern matches the definition of main, if programs must have one.
    test_or_build_files = ""  # This pattern matches the names of sources that are not solutions.
    package_files: tuple[str, ...] = ()  # These files say how to read the sources in their folder and below it.
    missing_file_error = ""  # This pattern matches the error for a missing include or import.

    def starts_itself(self, text: str) -> bool:
        """Says whether a source is a program, rather than a part that another must call."""
        return re.search(self.main_function or self.reads_input, text) is not None

    def helpers_of(self, source: SourceFile, start: Path, neighbours: Neighbours) -> Iterable[Path]:
        """Returns the files that a source needs directly. The program's first file is in the folder `start`."""
        return ()

    def types_in(self, text: str) -> set[str]:
        """Returns the top-level types of a source, if other code can use them without naming its file."""
        return set()

    def includes_of(self, source: SourceFile, neighbours: Neighbours) -> Iterable[tuple[str, Path]]:
        """Returns the name and path of each file that a source includes as if it lay in the same folder."""
        return ()

    def import_root(self, source: SourceFile) -> Path | None:
        """Returns where a library must lie for a source to import it by name, or None if imports are paths."""
        return None

    def library_files_of(
        self, source: SourceFile, start: Path, library: Neighbours, searched: Sequence[Path]
    ) -> Iterable[tuple[Path, Path | None]]:
        """Returns the library files that a source needs, each with the `searched` folder in which it is found."""
        return ((path, None) for path in self.helpers_of(source, start, library))

    def root_of(self, source: SourceFile) -> Path | None:
        """Returns the top of a source's tree, if the source declares its place in one."""
        return None


def normalised(path: Path) -> Path:
    """Removes each `..` from a path, without looking at the disk."""
    return Path(os.path.normpath(path))


def code_in(text: str) -> str:
    """Removes comments and strings, as C and its descendants write them."""
    return re.sub(_COMMENTS_AND_STRINGS, " ", text)
