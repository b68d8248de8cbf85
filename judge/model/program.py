"""Source code, held by content so that it can travel and be cached."""

import re
from pathlib import Path
from typing import NamedTuple

from judge.model import files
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
            return cls.of_bytes(files.display(path), files.read_bytes(path, MAX_SOURCE_BYTES))
        members = [member for member in path.rglob("*") if member.is_file() and not member.is_symlink()]
        if not members:
            raise InputError.at(files.display(path), None, "holds no source file")
        members.sort(key=lambda member: (member.stem.strip("_").lower() != "main", member))
        sources = tuple(
            (str(member.relative_to(path)), _as_utf8(files.read_bytes(member, MAX_SOURCE_BYTES))) for member in members
        )
        return cls(files.display(path), sources)

    @property
    def entry(self) -> str:
        return self.files[0][0]

    @property
    def text(self) -> str:
        return self.files[0][1].decode(errors="replace")


def _as_utf8(data: bytes) -> bytes:
    if not files.is_utf8(data) and (declared := re.match(rb"(?:#.*\n)?#.*?coding[:=][ \t]*([-\w.]+)", data)):
        try:
            return data.decode(declared[1].decode()).replace("\r\n", "\n").replace("\r", "\n").encode()
        except (LookupError, ValueError):
            pass
    try:
        return files.decode(data).encode()
    except UnicodeError:
        return data.decode("cp1252", errors="replace").replace("\r\n", "\n").encode()
