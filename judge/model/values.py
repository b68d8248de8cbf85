"""Arguments and answers: JSON values whose integers may be very large."""

import json
import re
import sys
from typing import Any, NamedTuple

# Converting digits takes quadratic time, so there is a limit, but a higher one than Python's own.
MAX_DIGITS = 200_000
MAX_DEPTH = 200
MAX_SHOWN_BYTES = 64 * 1024

if 0 < sys.get_int_max_str_digits() < MAX_DIGITS:
    sys.set_int_max_str_digits(MAX_DIGITS)

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_encode_readably = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode

_TYPE_NAMES = {type(None): "null", bytes: "text"}


class Foreign(NamedTuple):
    """A returned object that is no JSON value, such as a set or a generator."""

    type_name: str
    text: str
    members: list[Any] | None = None  # of a set


class Shown(NamedTuple):
    """A value as reports keep it: its JSON when that is small and portable, otherwise shortened text."""

    text: str
    is_json: bool


def type_name(value: object) -> str:
    if isinstance(value, Foreign):
        return value.type_name
    return _TYPE_NAMES.get(type(value), type(value).__name__)


def shorten(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    tail = limit // 4
    return f"{text[: limit - tail]} ...({len(text) - limit:,} more characters)... {text[-tail:]}"


def brief(value: object, limit: int = 60) -> str:
    text = value.text if isinstance(value, Foreign) else _encode_readably(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def show(value: object) -> Shown:
    if isinstance(value, Foreign):
        return Shown(shorten(value.text, 2000), False)
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    text = _encode_readably(value)
    if len(text.encode(errors="replace")) <= MAX_SHOWN_BYTES and _is_portable(text, value):
        return Shown(text, True)
    return Shown(shorten(value if isinstance(value, str) else text, 2000), False)


def _is_portable(text: str, value: object) -> bool:
    """Whether every JSON reader gets this value back."""
    if not re.search(r"\d{16}|NaN|Infinity", text):
        return True
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, list | dict):
            pending.extend(item.values() if isinstance(item, dict) else item)
        elif isinstance(item, int) and abs(item) > 2**53 or isinstance(item, float) and item - item != 0:
            return False
    return True


def is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nested = [item for item in level if isinstance(item, list | dict)]
        if not nested:
            return False
        level = [inner for item in nested for inner in (item.values() if isinstance(item, dict) else item)]
    return True
