"""Source code, held by content so that it can travel and be cached."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.model import encodings, files, names
from judge.model.errors import InputError

MAX_SOURCE_BYTES = 16 << 20

# A lone file runs under this name, since its own may be anything: a standard module's, say.
STAND_IN_NAME = "__submission__"


class Program(NamedTuple):
    path: str  # as shown to the user
    files: tuple[tuple[str, bytes], ...]  # by relative name; the first one is where it starts

    @classmethod
    def of_bytes(cls, path: str, source: bytes) -> "Program":
        return cls(path, ((STAND_IN_NAME + Path(path).suffix.lower(), _as_utf8(source)),))

    @classmethod
    def read(cls, path: Path) -> "Program":
        """A source file, or a folder of them, in UTF-8 whatever it was saved in."""
        if not path.is_dir():
            return cls.of_bytes(names.display(path), files.read_bytes(path, MAX_SOURCE_BYTES))
        members = [member for member in path.rglob("*") if member.is_file() and not member.is_symlink()]
        if not members:
            raise InputError.at(names.display(path), None, "holds no source file")
        members.sort(key=lambda member: (member.stem.strip("_").lower() != "main", member))
        sources = tuple(
            (str(member.relative_to(path)), _as_utf8(files.read_bytes(member, MAX_SOURCE_BYTES))) for member in members
        )
        return cls(names.display(path), sources)

    @property
    def entry(self) -> str:
        name, _ = self.files[0]
        return name

    @property
    def source(self) -> bytes:
        _, content = self.files[0]
        return content

    @property
    def text(self) -> str:
        return self.source.decode(errors="replace")


def _as_utf8(source: bytes) -> bytes:
    declared = re.match(rb"(?:#.*\n)?#.*?coding[:=][ \t]*([-\w.]+)", source)
    if declared and not encodings.is_utf8(source):
        with suppress(LookupError, ValueError):
            return source.decode(declared[1].decode()).replace("\r\n", "\n").replace("\r", "\n").encode()
    try:
        return encodings.decode(source).encode()
    except UnicodeError:
        return source.decode("cp1252", errors="replace").replace("\r\n", "\n").encode()
