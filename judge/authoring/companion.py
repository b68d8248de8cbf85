"""Reads the problems that the Competitive Companion extension sends."""

import json
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from judge.authoring import scaffolding, spec_text
from judge.authoring.importing import Imported
from judge.kinds.stdio import Stdio
from judge.model import names, values
from judge.model.errors import InputError
from judge.model.inference import Inference, Strength
from judge.model.rules import Answers, Freedom
from judge.problems import companion_task, spec
from judge.problems.layouts.baekjoonhub.reader import with_examples
from judge.problems.problem import Description, Problem
from judge.statements.example_tables import Examples

_LONGEST_NAME = 50  # at four bytes a letter, a file system still takes it
_LONGEST_FIELD = 2000
# People name their solutions after these.
_IDS_IN_ADDRESSES = (
    r"acmicpc\.net/problem/(\d+)",
    r"codeforces\.com/(?:contest|gym|problemset/problem)/(\d+)/(?:problem/)?(\w+)",
    r"atcoder\.jp/contests/[\w-]+/tasks/(\w+)",
    r"kattis\.com/(?:.*/)?problems/([\w.]+)",
)


def read(body: bytes) -> Imported:
    """Reads one request's body. Raises InputError, also for a problem that could only be misjudged."""
    try:
        task = json.loads(body)
        json.dumps(task, ensure_ascii=False).encode()  # JSON can spell half of a character.
    except (ValueError, RecursionError) as error:
        raise InputError(f"the request is not JSON text: {error}") from None
    if not isinstance(task, dict) or not (title := _text(task, "name")):
        raise InputError("the request is no problem: it has no 'name'")
    try:
        return _problem(task, title)
    except InputError as error:
        raise InputError(f"{values.brief(title)} is not imported: {error}") from None


def save(problem: Problem, root: Path) -> Path:
    """Saves the problem in a new folder of `root`.

    Titles repeat between contests, so a name that is taken gets a number.
    """
    for number in count(1):
        folder = root / (problem.name if number == 1 else f"{problem.name}-{number}")
        if not os.path.lexists(folder) or _source_of(folder) in (None, problem.description.source):
            break
    scaffolding.create_folder(folder, spec_text.files_of(problem, {}))  # It refuses one that exists.
    return folder


def _problem(task: dict[str, Any], title: str) -> Imported:
    if reason := companion_task.why_not_judged(task):
        raise InputError(reason)
    address = _text(task, "url")
    notes: list[str] = []
    limits = companion_task.limits_of(task, notes)
    statement = "\n\n".join(filter(None, (title, _text(task, "group"), address)))
    ids = tuple("".join(found.groups()) for pattern in _IDS_IN_ADDRESSES if (found := re.search(pattern, address)))
    description = Description(address, ids, statement)
    problem = Problem(_folder_name(title), "", Stdio(), title=title, description=description, limits=limits)
    problem = with_examples(problem, Examples(None, _examples(task)))
    if any(re.search(rb"\d\.\d", case.expected) for case in problem.cases):
        why = "an answer has decimals, and the site may allow an error"
        problem = replace(problem, answers=Answers(doubts=(Inference(Freedom.ANSWER, Strength.WEAK, why),)))
        notes.append(
            f"{why}, so other answers are SKIP; replace `doubts` with compare: {{tolerance: 1e-6}}, or delete it"
        )
    return Imported(problem, notes)


def _examples(task: dict[str, Any]) -> list[tuple[bytes, bytes]]:
    tests = task.get("tests")
    if not isinstance(tests, list) or not tests:
        raise InputError("it came with no examples in 'tests'")
    return companion_task.examples_in(tests)


def _text(task: dict[str, Any], key: str) -> str:
    text = task.get(key) or ""
    if not isinstance(text, str) or len(text) > _LONGEST_FIELD:
        raise InputError(f"'{key}' must be text of at most {_LONGEST_FIELD:,} characters")
    return text.strip()


def _folder_name(title: str) -> str:
    """Returns a name of only letters, digits and hyphens, so that it cannot lead out of its folder."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", names.composed(title)).lower())
    return "-".join(words)[:_LONGEST_NAME].rstrip("-") or "imported"


def _source_of(folder: Path) -> str | None:
    """Returns the `source` of the problem in a folder. With None, it may be the problem that is being imported."""
    with suppress(InputError):
        if source := spec.parse(folder).mapping("problem.yaml").get("source"):
            return source.text("source")
    return None
