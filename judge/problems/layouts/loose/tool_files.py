"""Reads what a tool has stored about a problem: CPH's .prob files, and the metadata.json of atcoder-tools."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from judge.model import files, names, units, values
from judge.model.errors import InputError
from judge.model.rules import MIB, Answers, Comparison, Limits
from judge.problems import companion_task

CPH_FOLDER = ".cph"
METADATA = "metadata.json"
_MAX_BYTES = 64 * MIB
_PROB_NAME = re.compile(r"\.?(?P<source>.+)_[0-9a-f]{32}\.prob")  # Older releases of CPH write the dot.
_ERROR_TYPES = ("absolute", "relative", "absolute_or_relative")
_NEEDS_A_CHECKER = "{tool} decides this problem with a checker, so another answer may be right; pass --checker FILE"


class Settings(NamedTuple):
    title: str = ""
    address: str = ""
    limits: Limits = Limits()
    answers: Answers = Answers(may_allow_an_error=True)
    examples: Sequence[tuple[bytes, bytes]] = ()  # An empty answer was never filled in.
    skip_reason: str = ""
    notes: Sequence[str] = ()
    place: str = ""


def probs_by_source(paths: Iterable[Path]) -> dict[str, list[Path]]:
    by_source: dict[str, list[Path]] = {}
    for path in paths:
        if named := _PROB_NAME.fullmatch(names.composed(path.name)):
            by_source.setdefault(named["source"], []).append(path)
    return by_source


def of_cph(source: Path, probs: Sequence[Path]) -> list[Settings]:
    """Returns a source's problem, or each problem that it may be.

    A file's name has a hash of its source's absolute path, so a folder that was moved or cloned may have several.
    """
    digest = hashlib.md5(os.fsencode(source), usedforsecurity=False).hexdigest()
    current = sorted((path for path in probs if digest in path.name), key=lambda path: path.name.startswith("."))
    stored = [_read_prob(path) for path in current[:1] or probs]
    by_problem: dict[object, Settings] = {}
    for one in sorted(stored, key=lambda one: -len(one.examples)):
        if one.skip_reason or any(answer for _, answer in one.examples):
            by_problem.setdefault(one.address or tuple(one.examples), one)
    return list(by_problem.values())


def _read_prob(path: Path) -> Settings:
    task, place = _object_in(path), names.display(path)
    try:
        if not isinstance(tests := task.get("tests"), list):
            raise InputError("'tests' must be a list")
        examples = [example for example in companion_task.examples_in(tests) if any(example)]
        skip_reason = companion_task.why_not_judged(task)
    except InputError as error:
        raise InputError.at(place, None, str(error)) from None
    notes: list[str] = []
    limits = companion_task.limits_of(task, notes)
    answers = Settings().answers
    if task.get("customCheckerPath"):
        answers = Answers(needs_checker=_NEEDS_A_CHECKER.format(tool="CPH"))
    url = str(task.get("url"))  # That of a problem made by hand is the source's path.
    address = url if url.startswith(("http://", "https://")) else ""
    title = str(task.get("name") or "") if address else ""
    return Settings(title, address, limits, answers, examples, skip_reason, [f"{place}: {n}" for n in notes], place)


def is_of_atcoder_tools(path: Path) -> bool:
    """Many programs write a metadata.json. This looks at the text, so that a damaged one is reported when read."""
    try:
        return "sample_in_pattern" in files.read_text(path, MIB)
    except InputError:
        return False


def of_atcoder_tools(path: Path) -> Settings:
    metadata = _object_in(path)
    try:
        judge = metadata.get("judge") or {}
        if not isinstance(judge, dict):
            raise ValueError("'judge' must be an object")
        timeout = metadata.get("timeout_ms")
        limits = Limits(units.parse_seconds(f"{timeout} ms")) if timeout else Limits()
        settings = Settings(limits=limits._replace(memory=1024 * MIB))  # AtCoder's usual limit, which is not stored
        match judge.get("judge_type"):
            case None | "normal":  # Early releases store none, and a tolerance that was not understood is "normal".
                return settings
            case "decimal":
                return settings._replace(answers=Answers(_tolerance_of(judge)))
            case "interactive":
                return settings._replace(skip_reason=companion_task.INTERACTIVE)
            case "multisolution" | "other":
                return settings._replace(answers=Answers(needs_checker=_NEEDS_A_CHECKER.format(tool="atcoder-tools")))
            case unknown:
                raise ValueError(f"the judge_type {values.brief(unknown)} is not known")
    except ValueError as error:
        raise InputError.at(names.display(path), None, str(error)) from None


def _tolerance_of(judge: dict[str, Any]) -> Comparison:
    size, error_type = judge.get("diff"), judge.get("error_type")
    if isinstance(size, bool) or not isinstance(size, int | float) or not 0 <= size <= 1e9:
        raise ValueError(f"'diff' must be a number between 0 and 1e9, not {values.brief(size)}")
    if error_type not in _ERROR_TYPES:
        raise ValueError(f"'error_type' must be one of {', '.join(_ERROR_TYPES)}")
    return Comparison(
        absolute_tolerance=size if "absolute" in error_type else None,
        relative_tolerance=size if "relative" in error_type else None,
        exact_integers=False,
    )


def _object_in(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(files.read_text(path, _MAX_BYTES))
    except json.JSONDecodeError as error:
        raise InputError.at(names.display(path), error.lineno, f"is not JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise InputError.at(names.display(path), None, "has a number or a nesting that is too large") from None
    if not isinstance(content, dict):
        raise InputError.at(names.display(path), None, "must hold a JSON object")
    return content
