"""Annotations for GitHub Actions."""

import os
import re
from collections.abc import Iterator

from judge.model.results import RunResult, SubmissionResult
from judge.report import text


def annotations(run: RunResult) -> Iterator[str]:
    for result in run.submissions:
        if result.is_failure:
            yield annotation(
                result.path, _line_of(result), f"{result.verdict}: {text.headline(result)}", text.explanation(result)
            )
    for file in run.unmatched:
        if file.is_source and not run.skip_missing:
            yield annotation(file.path, 1, "Not judged", file.reason)
    for error in run.errors:
        place = re.match(r"(.*?)(?::(\d+))?: ", error)
        yield annotation(place[1] if place else "", int(place[2] or 1) if place else 1, "Broken problem", error)


def annotation(path: str, line: int, title: str, message: str) -> str:
    if os.path.abspath(path).startswith(workspace := os.environ.get("GITHUB_WORKSPACE", "\0") + os.sep):
        path = os.path.abspath(path).removeprefix(workspace)
    return f"::error file={_property(path)},line={line},title={_property(title)}::{_data(message)}"


def _line_of(result: SubmissionResult) -> int:
    case = result.smallest_failure
    said = case.evidence.trace if case and case.evidence else result.message
    found = re.search(re.escape(os.path.basename(result.path)) + r'(?:", line |:)(\d{1,9})', said)
    return int(found[1]) if found else 1


def _data(words: str) -> str:
    return text.inert(words).replace("%", "%25").replace("\n", "%0A")


def _property(words: str) -> str:
    return _data(words).replace(":", "%3A").replace(",", "%2C")
