"""Reads the JSON in which the Competitive Companion extension sends a problem, and in which CPH stores one."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from judge.model import units, values
from judge.model.errors import InputError
from judge.model.rules import Limits

INTERACTIVE = "it is interactive, and its examples alone cannot judge it"


def why_not_judged(task: dict[str, Any]) -> str:
    """Says why the examples could only misjudge a solution, or returns "". Raises InputError."""
    if task.get("interactive"):
        return INTERACTIVE
    for side, stream in (("input", "stdin"), ("output", "stdout")):
        way = task.get(side) or {"type": stream}
        if not isinstance(way, dict):
            raise InputError(f"'{side}' must be an object with a 'type'")
        if way.get("type") != stream:
            file = values.brief(way.get("fileName") or way.get("pattern") or way.get("type"))
            return f"its {side} is the file {file}, and only standard input and output are judged"
    return ""


def limits_of(task: dict[str, Any], notes: list[str]) -> Limits:
    """Adds a note for each limit that cannot be read."""
    return Limits(
        time=_limit(task, "timeLimit", "ms", units.parse_seconds, notes) or Limits().time,
        memory=_limit(task, "memoryLimit", "MiB", units.parse_bytes, notes) or Limits().memory,
    )


def examples_in(tests: list[Any]) -> list[tuple[bytes, bytes]]:
    """Raises InputError."""
    examples = []
    for number, test in enumerate(tests, 1):
        if not isinstance(test, dict) or not all(isinstance(test.get(side), str) for side in ("input", "output")):
            raise InputError(f"test {number} must have an 'input' and an 'output', both text")
        examples.append((test["input"].encode(errors="replace"), test["output"].encode(errors="replace")))
    return examples


def _limit(task: dict[str, Any], key: str, unit: str, parse: Callable[[str], Any], notes: list[str]) -> Any:
    """The extension sends null or 0 where a page has no limit that it can read."""
    with suppress(ValueError):
        return parse(f"{task.get(key)} {unit}")
    notes.append(f"its {key} is {values.brief(task.get(key))}, so the default is used")
    return None
