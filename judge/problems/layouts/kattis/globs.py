"""The patterns of submissions.yaml: * within one name, and {a,b}."""

import re
from functools import cache

from judge.problems.layouts.kattis.settings import ancestors


def matches(pattern: str, path: str) -> bool:
    return _compiled(pattern).fullmatch(path) is not None


def covers(pattern: str, path: str) -> bool:
    """Whether it matches the path, or a folder above it."""
    return any(matches(pattern, part) for part in (path, *ancestors(path)) if part)


def fault_in(pattern: str) -> str | None:
    if "**" in pattern or "[" in pattern:
        return "the format has no ** and no [...]"
    try:
        _compiled(pattern)
    except re.error:
        return "its braces do not pair up"
    return None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    pieces = []
    depth = 0
    for character in pattern.rstrip("/"):
        if character == "*":
            pieces.append("[^/]*")
        elif character == "{":
            pieces.append("(?:")
            depth += 1
        elif character == "}":
            pieces.append(")")
            depth -= 1
        elif character == "," and depth:
            pieces.append("|")
        else:
            pieces.append(re.escape(character))
    return re.compile("".join(pieces))
