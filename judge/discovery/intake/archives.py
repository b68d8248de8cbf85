"""Reads zip archives into memory, within limits. Nothing is ever written, so no name in one can lead anywhere."""

import io
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from judge import languages
from judge.discovery.intake import handed
from judge.discovery.intake.handed import ARCHIVE, MAX_NOTEBOOK_BYTES, NOTEBOOK, File
from judge.discovery.walk import IS_A_LINK
from judge.model import names, units
from judge.model.errors import InputError
from judge.model.program import MAX_SOURCE_BYTES
from judge.model.rules import MIB

MAX_ENTRIES = 100_000
MAX_DEPTH = 3  # of archives in one that a student handed in, itself included
MAX_FOLDER_DEPTH = 40
MAX_UNPACKED_BYTES = 8192 * MIB
MAX_READ_BYTES = 1024 * MIB  # of sources, notebooks and archives; nothing else is unpacked
MAX_STUDENT_BYTES = 128 * MIB

_UTF8_NAMES = 0x800
_ENCRYPTED = 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)


class Refused(Exception):
    """The message follows the archive's name."""


class Room:
    """What an archive and those in it may still take."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = self._bytes = most_bytes
        self._entries = MAX_ENTRIES

    def take(self, entries: int, size: int) -> None:
        self._entries -= entries
        self._bytes -= size
        if self._entries < 0:
            raise Refused(f"is past the limit of {MAX_ENTRIES:,} files in an archive")
        if self._bytes < 0:
            limit = units.format_bytes(self._most_bytes)
            raise Refused(f"is past the limit of {limit} of sources, notebooks and archives, once unpacked")


def of_a_class(path: Path) -> list[File]:
    """The archives in it stay as they are."""
    try:
        with open(path, "rb") as packed:
            return list(_members(packed, File(path, path), Room(MAX_READ_BYTES)))
    except OSError as error:
        raise InputError.at(names.display(path), None, f"cannot be read: {error.strerror}") from None
    except Refused as refusal:
        raise InputError.at(names.display(path), None, str(refusal)) from None


def of_a_student(archive: File) -> list[File]:
    """All that is in it, to any depth. Where it is refused, that is its own fault, and costs nobody else."""
    try:
        return list(_unpacked(archive, Room(MAX_STUDENT_BYTES), depth=1))
    except Refused as refusal:
        return [archive._replace(fault=str(refusal))]


def _unpacked(archive: File, room: Room, depth: int) -> Iterator[File]:
    if depth > MAX_DEPTH:
        raise Refused(f"is past the limit of {MAX_DEPTH} archives inside one another")
    try:
        packed = open(archive.path, "rb") if archive.path.is_file() else io.BytesIO(archive.read())  # noqa: SIM115
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}") from None
    with packed:
        members = list(_members(packed, archive._replace(meant=archive.meant.with_suffix("")), room))
    for member in map(File.plainly_named, members):
        if member.meant.suffix == ARCHIVE and not member.fault:
            yield from _unpacked(member, room, depth + 1)
        else:
            yield member


def _members(packed: IO[bytes], archive: File, room: Room) -> Iterator[File]:
    try:
        opened = zipfile.ZipFile(packed)
    except _DAMAGE:
        raise Refused("is no zip archive, or is cut short") from None
    room.take(len(opened.infolist()), 0)
    if sum(entry.file_size for entry in opened.infolist()) > MAX_UNPACKED_BYTES:
        raise Refused(f"is past the limit of {units.format_bytes(MAX_UNPACKED_BYTES)}, once unpacked")
    named = {_parts_of(entry): entry for entry in opened.infolist() if not entry.filename.endswith(("/", "\\"))}
    kept = {parts: entry for parts, entry in named.items() if parts and (".." in parts or not _is_clutter(parts))}
    faults = {parts: _fault(parts, entry) for parts, entry in kept.items()}
    room.take(0, sum(entry.file_size for parts, entry in kept.items() if _limit(parts[-1]) and not faults[parts]))
    for parts in sorted(kept, key=lambda parts: list(map(names.natural_order, parts))):
        safe = ["…" if part == ".." else part for part in parts[:MAX_FOLDER_DEPTH]]
        file = File(archive.path.joinpath(*safe), archive.meant.joinpath(*safe), fault=faults[parts])
        yield _with_content(file, opened, kept[parts]) if _limit(parts[-1]) and not file.fault else file


def _with_content(file: File, opened: zipfile.ZipFile, entry: zipfile.ZipInfo) -> File:
    try:
        with opened.open(entry) as member:
            return file._replace(read=partial(bytes, member.read(entry.file_size + 1)))
    except _DAMAGE:
        return file._replace(fault="is damaged in its archive")


def _parts_of(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    """macOS writes UTF-8 without saying so, and Windows its own code page and, at times, backslashes."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAMES:
        for encoding in ("cp949", "utf-8"):  # The last that fits stands.
            with suppress(UnicodeError):
                name = entry.filename.encode("cp437").decode(encoding)
    return tuple(part for part in names.composed(name).replace("\\", "/").split("/") if part not in ("", "."))


def _is_clutter(parts: tuple[str, ...]) -> bool:
    return any(map(handed.is_clutter, parts))


def _limit(name: str) -> int:
    """0 for what is not read."""
    plain = handed.plain_name(name)
    if languages.is_code(plain):
        return MAX_SOURCE_BYTES
    return {NOTEBOOK: MAX_NOTEBOOK_BYTES, ARCHIVE: MAX_STUDENT_BYTES}.get(Path(plain).suffix, 0)


def _fault(parts: tuple[str, ...], entry: zipfile.ZipInfo) -> str:
    if ".." in parts:
        return "has a name that leads out of its folder"
    if len(parts) > MAX_FOLDER_DEPTH:
        return f"is past the limit of {MAX_FOLDER_DEPTH} folders inside one another"
    if stat.S_ISLNK(entry.external_attr >> 16):
        return IS_A_LINK
    if not (limit := _limit(parts[-1])):
        return ""
    if entry.file_size > limit:
        return f"is past the limit of {units.format_bytes(limit)}"
    if entry.flag_bits & _ENCRYPTED:
        return "is locked with a password"
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Others unpack with no bound.
        return "is compressed in an unusual way; zip it again with the default settings"
    return ""
