"""Reading text as people save it, and writing files whole or not at all."""

import codecs
import os
import re
import stat
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from judge.model.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError.at(display(path), None, "is not a regular file")
        if status.st_size > limit:
            raise InputError.at(display(path), None, f"is past the size limit of {limit >> 20} MiB")
        return path.read_bytes()
    except OSError as error:
        raise InputError.at(display(path), None, f"cannot be read: {error.strerror}") from None


def read_text(path: Path, limit: int) -> str:
    data = read_bytes(path, limit)
    try:
        return decode(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = "is not text in UTF-8, UTF-16 or CP949; save it as UTF-8"
        raise InputError.at(display(path), line, cause) from None


def decode(data: bytes) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Korean Windows' code page."""
    if encoding := _wide_or_marked_encoding(data):
        text = data.decode(encoding)
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError as not_utf8:
            text = data.decode("cp949", errors="replace")
            # Western code pages often decode as CP949 too, but to rare syllables outside its EUC-KR core.
            if "\ufffd" in text or not _is_everyday_korean(text):
                raise not_utf8 from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _wide_or_marked_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if len(data) >= 2 and len(data) % 2 == 0 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return None


def _is_everyday_korean(text: str) -> bool:
    pairs = [letter.encode("cp949") for letter in set(text) if not letter.isascii()]
    return 2 * sum(min(pair) < 0xA1 for pair in pairs) < len(pairs)


def write_atomically(path: Path, content: str | bytes | Iterable[str]) -> None:
    """Replace a file in one step, so that an interruption leaves the old one."""
    chunks = [content] if isinstance(content, str | bytes) else content
    is_device = path.exists() and not path.is_file()
    target = path if is_device else path.resolve()
    draft = target if is_device else target.with_name(f".judge-{os.urandom(6).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as stream:
            for chunk in chunks:
                stream.write(chunk.encode(errors="backslashreplace") if isinstance(chunk, str) else chunk)
        if not is_device:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
    except OSError as error:
        raise InputError.at(display(path), None, f"cannot be written: {error.strerror}") from None
    finally:
        if not is_device and os.path.lexists(draft):
            draft.unlink()


def display(path: Path | str) -> str:
    """A path as its user would type it: relative when it lies below the current folder."""
    absolute, here = os.path.abspath(path), os.getcwd()
    return "." if absolute == here else absolute.removeprefix(os.path.join(here, ""))


def fold_name(name: str) -> str:
    """What names have in common when they differ only in case, spacing, width or composition."""
    folded = unicodedata.normalize("NFKC", composed(name)).casefold()
    return "".join(folded.replace("_", " ").replace("-", " ").split())


def natural_order(name: object) -> list[tuple[str, int, str]]:
    """A sort key that puts 2 before 10."""
    parts = re.findall(r"([^0-9]*)([0-9]{0,100})", str(name))
    return [(text, int(digits or -1), digits) for text, digits in parts]


def cache_folder() -> Path:
    if chosen := os.environ.get("JUDGE_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "judge").absolute()


def digest(text: str) -> str:
    try:
        from _blake2 import blake2b  # `hashlib` would load OpenSSL, a noticeable part of a short run.
    except ImportError:
        from hashlib import blake2b

    return blake2b(text.encode(errors="backslashreplace"), digest_size=20).hexdigest()


def composed(name: str) -> str:
    """macOS keeps Korean file names as separate letters, and an ASCII locale as undecoded bytes."""
    if name.isascii():
        return name
    with suppress(UnicodeError):
        name = name.encode(errors="surrogateescape").decode()
    return unicodedata.normalize("NFC", name)


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data
