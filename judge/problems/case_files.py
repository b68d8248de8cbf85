"""Reads the cases of a function problem from YAML and JSON Lines."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge.model import files, values
from judge.model.errors import InputError, suggestion
from judge.model.problem import ANY, MIB, Case, Signature
from judge.problems import yaml_nodes
from judge.problems.scalars import value_of
from judge.problems.shapes import Misfit, conform, conform_arguments

MAX_YAML_BYTES = 16 * MIB
MAX_JSON_BYTES = 256 * MIB
EXTENSIONS = (".yaml", ".yml", ".jsonl", ".ndjson")
_KEYS = ("name", "input", "expected")


def read_cases(path: Path, signature: Signature) -> Iterator[Case]:
    file, group = files.display(path), files.composed(path.stem)
    read = _yaml_records if path.suffix.lower() in (".yaml", ".yml") else _json_records
    for number, (line, record) in enumerate(read(path, signature), start=1):
        try:
            if missing := [key for key in ("input", "expected") if key not in record]:
                raise Misfit(f"the case has no '{missing[0]}'")
            if isinstance(name := record.get("name"), list | dict):
                raise Misfit("a case's name must be text")
            arguments = conform_arguments(_in_call_order(record["input"], signature), signature.parameters)
            expected = conform(record["expected"], signature.returns, "expected")
            if expected != expected:
                raise Misfit("expected is NaN, which no answer equals")
        except Misfit as misfit:
            raise InputError.at(file, line, str(misfit)) from None
        yield Case(f"{group}/{number if name in (None, '') else name}", arguments, expected, f"{file}:{line}")


def _in_call_order(given: Any, signature: Signature) -> list[Any]:
    if isinstance(given, list):
        return given
    if not isinstance(given, dict):
        raise Misfit(f"input must be a list of the arguments, such as [{values.brief(given)}], or a mapping by name")
    if signature.parameters is None:
        return list(given.values())
    for key in given:
        if key not in signature.parameters:
            raise Misfit(f"unknown parameter '{key}'; {suggestion(key, signature.parameters)}")
    if missing := [name for name in signature.parameters if name not in given]:
        raise Misfit(f"the input has no '{missing[0]}'")
    return [given[name] for name in signature.parameters]


def _yaml_records(path: Path, signature: Signature) -> Iterator[tuple[int, dict[str, Any]]]:
    parameters = signature.parameters or {}
    shapes = list(parameters.values())
    for node in yaml_nodes.parse(files.read_text(path, MAX_YAML_BYTES), files.display(path)).items():
        record: dict[str, Any] = {}
        for key, field in node.fields("a case", _KEYS).items():
            if key == "name":
                record[key] = field.text("a case's name")
            elif key == "expected" and not (field.is_plain and field.value == ""):
                record[key] = value_of(field, signature.returns)
            elif key == "input" and isinstance(field.value, dict):
                record[key] = {name: value_of(item, parameters.get(name, ANY)) for name, item in field.value.items()}
            elif key == "input" and isinstance(field.value, list):
                record[key] = [
                    value_of(item, shapes[i] if i < len(shapes) else ANY) for i, item in enumerate(field.value)
                ]
            elif key == "input":
                record[key] = value_of(field)
        yield node.line, record


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(entries := dict(pairs)) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise Misfit(f"the key '{key}' is given twice")
            seen.add(key)
    return entries


_decode = json.JSONDecoder(object_pairs_hook=_without_repeats).decode


def _json_records(path: Path, signature: Signature) -> Iterator[tuple[int, dict[str, Any]]]:
    for line, text in enumerate(files.read_text(path, MAX_JSON_BYTES).split("\n"), start=1):
        if text := text.strip().lstrip("\ufeff"):  # Joined files keep their byte-order marks.
            try:
                yield line, _json_record(text)
            except Misfit as misfit:
                raise InputError.at(files.display(path), line, str(misfit)) from None


def _json_record(text: str) -> dict[str, Any]:
    try:
        record = _decode(text)
        if text.count("[") + text.count("{") > values.MAX_DEPTH and values.is_too_deep(record):
            raise RecursionError
    except json.JSONDecodeError as error:
        raise Misfit(f"is not JSON at column {error.colno}: {error.msg}; each case takes one line") from None
    except RecursionError:
        raise Misfit(f"is past the nesting limit of {values.MAX_DEPTH} levels") from None
    except ValueError:
        raise Misfit(f"a number is past the limit of {values.MAX_DIGITS:,} digits") from None
    if not isinstance(record, dict):
        raise Misfit('a case must be an object, such as {"input": [1, 2], "expected": 3}')
    record = _without_repeats([(key.strip().lower(), value) for key, value in record.items()])
    for key in record:
        if key not in _KEYS:
            raise Misfit(f"unknown key '{key}' in a case; {suggestion(key, _KEYS)}")
    return record
