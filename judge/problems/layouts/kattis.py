"""Kattis problem packages, in the versions legacy and 2025-09."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from judge.formats import text_cases, yaml_nodes
from judge.formats.declarations import read_scalar
from judge.formats.yaml_nodes import Node
from judge.kinds.stdio import Stdio
from judge.model import names
from judge.model.case import Case, Store
from judge.model.errors import InputError
from judge.model.program import Program
from judge.model.results import ACCEPTED, REJECTIONS, Verdict
from judge.model.rules import MIB, Answers, Checker, Comparison, Limits
from judge.problems import spec
from judge.problems.layouts.base import Layout, Package
from judge.problems.problem import Places, Problem, TimedBy

# The format has no verdicts of its own for memory and output.
_CRASH = (Verdict.RE, Verdict.MLE, Verdict.OLE)
_EXPECTATIONS = {
    "accepted": ACCEPTED,
    "wrong_answer": (Verdict.WA,),
    "time_limit_exceeded": (Verdict.TLE,),
    "run_time_error": _CRASH,
    "rejected": REJECTIONS,
    "brute_force": (Verdict.TLE, *_CRASH),
}
_KEYS = """problem_format_version type name uuid version author credits source source_url license rights_owner
    embargo_until limits validation validator_flags scoring grading keywords languages allow_file_writing constants"""
_TOLERANCE_FLAGS = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")
_LANGUAGE_CODES = {"python3": "python"}


def _recognises(folder: Path) -> bool:
    has_its_parts = any((folder / part).is_dir() for part in ("data/sample", "data/secret", "submissions/accepted"))
    return has_its_parts and spec.file_in(folder) is not None and not (folder / "cases").is_dir()


def _expectation(submission: Path) -> tuple[Verdict, ...]:
    """Other folders, such as partially_accepted, promise only that the submission runs."""
    return _EXPECTATIONS.get(submission.parent.name, ACCEPTED + REJECTIONS)


def _folder_around(submission: Path) -> Path | None:
    shelf = submission.parent.parent
    return shelf.parent if shelf.name == "submissions" else None


def _submissions_in(folder: Path) -> list[Path]:
    entries = (entry for entry in folder.glob("submissions/*/*") if entry.name[0] != ".")
    return sorted(entries, key=names.natural_order)


def _read(folder: Path, store: Store) -> Problem:
    root = spec.parse(folder)
    fields = root.mapping("problem.yaml")
    version = " ".join(_words(fields, "problem_format_version")) or "legacy"
    is_legacy = version.startswith("legacy")
    kinds = _words(fields, "type") + _words(fields, "validation")
    notes = [
        f"{root.file}:{node.line}: the key '{key}' is unknown, and ignored"
        for key, node in fields.items()
        if key not in _KEYS.split()
    ]
    name = names.composed(folder.absolute().name)
    problem = Problem(name, names.display(folder), Stdio(), places=Places(submissions=(str(folder),)))
    for kind in ("interactive", "multi-pass", "submit-answer"):
        if kind in kinds:
            return replace(problem, skip_reason=f"{kind} problems are not judged")
    if any(folder.glob("data/*/**/*.files")):
        return replace(problem, skip_reason="problems whose cases bring files of their own are not judged")
    if "scoring" in kinds or "score" in kinds:
        notes.append(f"{name} is a scored problem; it is judged pass/fail")

    constants = {key: _constant(node) for key, node in _mapping(fields, "constants").items()}
    validator = _read_validator(folder, constants) if "custom" in kinds or not is_legacy else None
    if "custom" in kinds and not validator:
        raise root.error("validation is custom, but output_validators/ holds no validator")
    cases = tuple(_read_cases(folder / "data", store, _words(fields, "validator_flags"), validator is None))
    if not cases:
        raise root.error("the package has no cases in data/sample or data/secret")
    limits, multiplier = _read_limits(folder, _mapping(fields, "limits"), is_legacy)
    accepted = (Program.read(path) for path in _submissions_in(folder) if path.parent.name == "accepted")
    return replace(
        problem,
        cases=cases,
        limits=limits,
        answers=Answers(cases[-1].comparison or Comparison(), Checker(validator, "kattis") if validator else None),
        timed_by=TimedBy(multiplier, tuple(accepted)) if multiplier else None,
        included={
            _LANGUAGE_CODES.get(path.name, path.name): _with_constants(Program.read(path), constants).files
            for path in folder.glob("include/*/")
        },
        notes=tuple(notes),
    )


def _mapping(fields: dict[str, Node], key: str) -> dict[str, Node]:
    return fields[key].mapping(key) if key in fields else {}


def _words(fields: dict[str, Node], key: str) -> list[str]:
    if key not in fields:
        return []
    return [word for item in fields[key].items() for word in item.text(key).split()]


def _constant(node: Node) -> str:
    return (node.value.get("value", node) if isinstance(node.value, dict) else node).text("a constant")


def _with_constants(program: Program, constants: dict[str, str]) -> Program:
    def value(found: re.Match[bytes]) -> bytes:
        return constants[name].encode() if (name := found[1].decode()) in constants else found[0]

    return program._replace(
        files=tuple((name, re.sub(rb"\{\{(\w+)(?:\.value)?\}\}", value, text)) for name, text in program.files)
    )


def _read_validator(folder: Path, constants: dict[str, str]) -> Program | None:
    for name in ("output_validator", "output_validators"):
        entries = sorted(entry for entry in (folder / name).glob("*") if entry.name[0] != ".")
        if entries:
            return _with_constants(Program.read(entries[0] if len(entries) == 1 else folder / name), constants)
    return None


def _read_limits(folder: Path, fields: dict[str, Node], is_legacy: bool) -> tuple[Limits, float | None]:
    """The limits, and with no stated time limit, the multiple of the slowest accepted submission to take."""

    def number(within: dict[str, Node], key: str, default: float) -> float:
        if key not in within:
            return default
        if not 0 < (value := float(read_scalar(within[key], "float", key))) < 1e5:
            raise within[key].error(f"{key} must be between 0 and 100,000")
        return value

    if (domjudge_limit := folder / ".timelimit").is_file():
        fields = {"time_limit": yaml_nodes.read(domjudge_limit, spec.MAX_BYTES), **fields}
    limits = Limits(
        number(fields, "time_limit", 10.0),
        int(number(fields, "memory", 2048) * MIB),
        int(number(fields, "output", 8) * MIB),
    )
    if "time_limit" in fields:
        return limits, None
    if is_legacy:
        return limits, number(fields, "time_multiplier", 5.0)
    return limits, number(_mapping(fields, "time_multipliers"), "ac_to_time_limit", 2.0)


def _read_cases(data: Path, store: Store, package_flags: list[str], uses_default_validator: bool) -> list[Case]:
    @cache
    def flags_in(*candidates: Path) -> list[str] | None:
        for path in filter(Path.is_file, candidates):
            fields = yaml_nodes.read(path, spec.MAX_BYTES).mapping(path.name)
            for key in ("output_validator_args", "output_validator_flags"):
                if key in fields:
                    return _words(fields, key)
        return None

    cases = []
    for group in ("sample", "secret"):
        for case in text_cases.read_pairs(data / group, store, f"{group}/", exact_bytes=True):
            parents = [data / parent for parent in Path(case.name).parents]
            nearest_first = [flags_in(data / f"{case.name}.yaml")]
            nearest_first += [flags_in(parent / "test_group.yaml", parent / "testdata.yaml") for parent in parents]
            flags = package_flags + next((found for found in nearest_first if found is not None), [])
            comparison = comparison_of(flags, case.place) if uses_default_validator else None
            cases.append(replace(case, validator_flags=tuple(flags), comparison=comparison))
    return cases


def comparison_of(flags: list[str], place: str) -> Comparison:
    """What the default validator does with these flags."""
    rules = Comparison(case_sensitive=False, exact_integers=False)
    words = iter(flags)
    for flag in words:
        if flag == "case_sensitive":
            rules = rules._replace(case_sensitive=True)
        elif flag == "space_change_sensitive":
            rules = rules._replace(space_sensitive=True)
        elif flag in _TOLERANCE_FLAGS and (tolerance := _number(next(words, ""))) is not None:
            if flag != "float_relative_tolerance":
                rules = rules._replace(absolute_tolerance=tolerance)
            if flag != "float_absolute_tolerance":
                rules = rules._replace(relative_tolerance=tolerance)
        else:
            raise InputError.at(place, None, f"the default validator cannot take the flags '{' '.join(flags)}'")
    return rules


def _number(word: str) -> float | None:
    try:
        return float(word)
    except ValueError:
        return None


LAYOUT = Layout(_recognises, _read, package=Package(_submissions_in, _folder_around, _expectation))
