"""Values and printed text, cut down to what a report can hold."""

import re
from typing import NamedTuple

from judge.model.data import Data
from judge.model.values import Foreign, encode_readably, shorten

MAX_JSON_BYTES = 64 * 1024
_SHORT_LENGTH = 2000
_FIRST_LINES, _LAST_LINES, _LINE_LENGTH = 9, 3, 150


class Shown(NamedTuple):
    text: str  # for a person; shortened when there is no JSON
    json: str | None = None  # only when it is small, and means the same to every reader


def of_value(value: object) -> Shown:
    if isinstance(value, Foreign):
        return Shown(shorten(value.text, _SHORT_LENGTH))
    json = encode_readably(value)
    if len(json.encode(errors="replace")) <= MAX_JSON_BYTES and _is_portable(json, value):
        return Shown(json, json)
    return Shown(shorten(value if isinstance(value, str) else json, _SHORT_LENGTH))


def of_text(content: Data) -> Shown:
    if content.size <= MAX_JSON_BYTES:
        text = content.read().decode(errors="replace")
        if json := of_value(text).json:
            return Shown(text, json)
    return excerpt(content)


def excerpt(content: Data) -> Shown:
    """Both ends of something large, and how much lies between them."""
    head = tail = b""
    line_ends = 0
    for chunk in content.chunks():
        head += chunk[: MAX_JSON_BYTES - len(head)]
        tail = (tail + chunk)[-MAX_JSON_BYTES:]
        line_ends += chunk.count(b"\n")
    lines = line_ends if tail.endswith(b"\n") else line_ends + 1
    first_lines = head.split(b"\n")[:_FIRST_LINES]
    last_lines = tail.removesuffix(b"\n").split(b"\n")[1:][-_LAST_LINES:]  # The first may be a part of a line.
    if lines > _FIRST_LINES + _LAST_LINES + 1:
        gap = f"... ({lines - len(first_lines) - len(last_lines):,} more lines)"
        return Shown("\n".join([*map(_clipped, first_lines), gap, *map(_clipped, last_lines)]))
    start = head[: _SHORT_LENGTH * 3 // 4].decode(errors="ignore")
    end = tail[-_SHORT_LENGTH // 4 :].decode(errors="ignore")
    return Shown(f"{start} ...({content.size - _SHORT_LENGTH:,} more bytes)... {end}")


def _clipped(line: bytes) -> str:
    text = line.decode(errors="replace")
    return text if len(text) <= _LINE_LENGTH else text[: _LINE_LENGTH - 3] + "..."


def _is_portable(json: str, value: object) -> bool:
    """Whether every JSON reader gets this value back."""
    if not re.search(r"\d{16}|NaN|Infinity", json):
        return True
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, list):
            pending.extend(item)
        elif isinstance(item, dict):
            pending.extend(item.values())
        elif not _is_portable_scalar(item):
            return False
    return True


def _is_portable_scalar(value: object) -> bool:
    if isinstance(value, float):
        return abs(value) < float("inf")  # False for NaN too.
    return not isinstance(value, int) or abs(value) <= 2**53
