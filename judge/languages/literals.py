"""What the languages with declared types share in writing a value as source code."""

import json
from typing import Any

from judge.model.problem import ANY, Shape


def shape_of(examples: list[Any], declared: Shape = ANY) -> Shape:
    """The declared shape, or one that fits the examples where none is declared."""
    return _fitting(examples) if declared.kind == "any" else declared


def _fitting(values: list[Any]) -> Shape:
    kinds = {type(value).__name__ for value in values}
    if kinds == {"list"}:
        return Shape("list", _fitting([item for value in values for item in value]))
    if kinds == {"dict"}:
        return Shape("dict", _fitting([item for value in values for item in value.values()]))
    if kinds <= {"int"}:
        return Shape("int", range=(min(values, default=0), max(values, default=0)))
    if kinds <= {"int", "float"}:
        return Shape("float")
    return Shape(kinds.pop()) if kinds in ({"str"}, {"bool"}) else ANY


def scalar(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
