"""What an exception in a test means: whose fault it is, the verdict, and the words for it."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any

from .equality import brief
from .loading import NotCompiled, frames_of
from .submissions import Submission

_LONGEST_LINE = 300
_LONGEST_MESSAGE = 2000
SIDES = "__judge_sides__"  # An AssertionError has the two sides of its comparison under this name.


class BrokenTest(Exception):
    """The test cannot judge the submission."""


def failure_of(error: BaseException, submission: Submission, sources: dict[str, str]) -> dict[str, Any]:
    """`sources` has the text of each of the tests' files, by its name."""
    if isinstance(error, NotCompiled):
        return {"verdict": "CE", "message": str(error)}
    name = type(error).__name__
    place = next(((file, line) for file, line, _ in reversed(frames_of(error)) if file in sources), None)
    text = "".join(sources[place[0]].split("\n")[place[1] - 1 : place[1]]).strip()[:_LONGEST_LINE] if place else ""
    words = _words_of(error)
    is_submissions = submission.raised(error)
    if not is_submissions and (isinstance(error, AssertionError) or _is_pytests(error, "Failed")):
        lines = [f"{place[0]}:{place[1]}: {text}"] if place else []
        if sides := vars(error).get(SIDES):
            lines.append(f"the left side is {brief(sides[0])}, the right {brief(sides[1])}")
        return {"verdict": "WA", "message": "\n".join([*lines, words]).strip()[:_LONGEST_MESSAGE]}
    trace = f'File "{place[0]}", line {place[1]}\n    {text}\n' if place else ""
    summary = f"{name}: {words}".rstrip(": ")
    if isinstance(error, BrokenTest):
        return {"verdict": "JE", "message": words}
    if isinstance(error, RecursionError):
        summary = f"stack overflow ({summary})"
    elif isinstance(error, ModuleNotFoundError):
        summary += f". If it is a library, install it for {sys.executable}, or set JUDGE_PYTHON to a Python with it"
    elif isinstance(error, SystemExit):
        summary = f"called exit({'' if error.code is None else brief(error.code)})"
    elif name == "FixtureLookupError":
        summary = f"there is no fixture named {getattr(error, 'argname', '')}"
    is_miscalled = type(error) is TypeError and not place and "argument" in words  # as a method without `self` is
    return {
        "verdict": "MLE" if isinstance(error, MemoryError) else "RE",
        "message": summary[:_LONGEST_MESSAGE],
        "trace": trace + submission.trace_of(error),
        "blames_test": not is_submissions and (is_miscalled or _blames_test(error, submission)),
    }


def _blames_test(error: BaseException, submission: Submission) -> bool:
    """Says whether the exception is of a kind that no submission could have avoided."""
    if isinstance(error, ImportError):
        return not submission.has_module(error.name or "")
    if isinstance(error, AttributeError):
        owner = getattr(error, "obj", None)
        if type(owner) is ModuleType:
            return not submission.has_module(owner.__name__)
        is_test_case = any(cls.__module__ == "unittest.case" for cls in type(owner).__mro__)
        return is_test_case and str(getattr(error, "name", "")).startswith("assert")
    return _is_pytests(error, "FixtureLookupError") or _is_pytests(error, "CollectError")


def _is_pytests(error: BaseException, name: str) -> bool:
    """pytest says that its outcomes are built in."""
    return type(error).__name__ == name and type(error).__module__.startswith(("_pytest", "builtins"))


def _words_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""
