"""Arguments and answers: JSON values whose integers may be very large."""

import json
import sys
from typing import Any, NamedTuple

# Converting digits takes quadratic time, so there is a limit, but a higher one than Python's own.
MAX_DIGITS = 200_000
MAX_DEPTH = 200

if 0 < sys.get_int_max_str_digits() < MAX_DIGITS:
    sys.set_int_max_str_digits(MAX_DIGITS)

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
encode_readably = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_decoder = json.JSONDecoder()


def decode(json_text: bytes) -> Any:
    """For what `encode` or `call_line` wrote."""
    return _decoder.raw_decode(json_text.decode())[0]


class Foreign(NamedTuple):
    """A returned object that is no JSON value, such as a set or a generator."""

    type_name: str
    text: str
    members: list[Any] | None = None  # of a set


def call_line(arguments: object) -> bytes:
    """One call, as a driver receives it."""
    return encode(arguments).encode() + b"\n"


def type_name(value: object) -> str:
    if isinstance(value, Foreign):
        return value.type_name
    return "null" if value is None else type(value).__name__


def shorten(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    tail = limit // 4
    return f"{text[: limit - tail]} ...({len(text) - limit:,} more characters)... {text[-tail:]}"


def brief(value: object, limit: int = 60) -> str:
    text = value.text if isinstance(value, Foreign) else encode_readably(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nested = [item for item in level if isinstance(item, list | dict)]
        if not nested:
            return False
        level = [inner for item in nested for inner in (item.values() if isinstance(item, dict) else item)]
    return True


def json_fault(error: json.JSONDecodeError) -> str:
    """Some of the parser's messages lead up to a position, which ours give first."""
    return error.msg.removesuffix(" at").removesuffix(" starting")
