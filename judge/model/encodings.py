"""Text as people save it: UTF-8, UTF-16, UTF-32 or Korean Windows' code page, with any line ends."""

import codecs
import io
from collections.abc import Iterator
from typing import NamedTuple

from judge.model.data import Data, Held


class Mark(NamedTuple):
    """A byte-order mark, and its two codecs."""

    start: bytes
    dropped_by: str
    kept_by: str  # which leaves it in the text, so that it is written back, and in the same byte order


_MARKS = (
    Mark(codecs.BOM_UTF32_LE, "utf-32", "utf-32-le"),
    Mark(codecs.BOM_UTF32_BE, "utf-32", "utf-32-be"),
    Mark(codecs.BOM_UTF8, "utf-8-sig", "utf-8"),
    Mark(codecs.BOM_UTF16_LE, "utf-16", "utf-16-le"),
    Mark(codecs.BOM_UTF16_BE, "utf-16", "utf-16-be"),
)


class NotText(UnicodeError):
    def __init__(self, line: int) -> None:
        super().__init__(f"line {line} is not text")
        self.line = line


def decode(content: bytes) -> str:
    """With plain line ends. Raises NotText."""
    held = Held(content)
    return "".join(decode_chunks(held, detect(held)))


def detect(content: Data) -> str:
    """An encoding in which all of the content is text. Raises NotText."""
    declared = _wide_or_marked_encoding(next(content.chunks(), b""), content.size)
    bad_line = _first_bad_line(content, declared or "utf-8")
    if bad_line is None:
        return declared or "utf-8"
    if not declared and _is_everyday_korean(content):
        return "cp949"
    raise NotText(bad_line)


def decode_chunks(content: Data, encoding: str) -> Iterator[str]:
    """With plain line ends."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    for chunk in content.chunks():
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True)


def is_utf8(content: bytes) -> bool:
    return _first_bad_line(Held(content), "utf-8") is None


def mark_of(content: bytes) -> Mark | None:
    return next((mark for mark in _MARKS if content.startswith(mark.start)), None)


def _wide_or_marked_encoding(start: bytes, size: int) -> str | None:
    if mark := mark_of(start):
        return mark.dropped_by
    if size >= 2 and size % 2 == 0 and start[:2].count(0) == 1:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def _first_bad_line(content: Data, encoding: str) -> int | None:
    decoder = codecs.getincrementaldecoder(encoding)()
    line = 1
    try:
        for chunk in content.chunks():
            line += decoder.decode(chunk).count("\n")
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        return line + error.object.count(b"\n", 0, error.start)
    return None


def _is_everyday_korean(content: Data) -> bool:
    """Western code pages often decode as CP949 too, but to rare syllables outside its EUC-KR core."""
    letters: set[str] = set()
    try:
        for text in decode_chunks(content, "cp949"):
            letters.update(text)
    except UnicodeError:
        return False
    pairs = [letter.encode("cp949") for letter in letters if not letter.isascii()]
    rare = [pair for pair in pairs if min(pair) < 0xA1]
    return 2 * len(rare) < len(pairs)
