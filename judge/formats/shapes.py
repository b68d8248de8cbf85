"""Declared types and bounds: reading them, and holding values to them."""

import math
import re
from itertools import chain, pairwise
from typing import Any

from judge.formats.scalars import value_of
from judge.formats.yaml_nodes import Node
from judge.model import values
from judge.model.errors import suggestion
from judge.model.signature import ANY, Shape, Signature

SCALAR_TYPES = ("int", "float", "bool", "str", "any")
BOUND_KEYS = ("range", "length", "distinct", "sorted", "alphabet", "items")
_PYTHON_TYPES = {"int": int, "float": float, "bool": bool, "str": str, "list": list, "dict": dict}


class Misfit(Exception):
    """A value is of another type than declared, or out of bounds."""


def read_shape(node: Node, what: str) -> Shape:
    if not isinstance(node.value, dict):
        return _parse_type(node, node.text(what))
    fields = node.fields(what, ("type", *BOUND_KEYS))
    if "type" not in fields:
        raise node.error(f"{what} needs a type")
    type_node = fields.pop("type")
    return _with_bounds(_parse_type(type_node, type_node.text("type")), fields)


def read_scalar(node: Node, kind: str, what: str) -> Any:
    """A setting. Its type is known, so quotes around it change nothing."""
    shape = Shape(kind)
    try:
        return conform(value_of(node._replace(is_plain=isinstance(node.value, str)), shape), shape, what)
    except Misfit as misfit:
        raise node.error(str(misfit)) from None


def read_interval(node: Node, kind: str, what: str) -> tuple[Any, Any]:
    """[low, high], or one number for both."""
    ends = [read_scalar(item, kind, what) for item in node.items()]
    if len(ends) not in (1, 2) or not 0 <= ends[-1] - ends[0] < float("inf"):
        raise node.error(f"{what} must be [lowest, highest]")
    return ends[0], ends[-1]


def describe_bounds(shape: Shape, length_word: str = "length") -> list[str]:
    """In words, from the outermost to the innermost."""
    bounds = []
    if shape.length:
        bounds.append("{} {} to {}".format(length_word, *shape.length))
    if shape.range:
        bounds.append("values {} to {}".format(*shape.range))
    if shape.distinct:
        bounds.append("distinct")
    if shape.sorted:
        bounds.append("sorted")
    if shape.alphabet:
        bounds.append(f"letters {shape.alphabet}")
    if shape.item:
        bounds += describe_bounds(shape.item, "items of length")
    return bounds


def _parse_type(node: Node, text: str) -> Shape:
    text = "".join(text.lower().split())
    if text.count("[") > 20:
        raise node.error("a type is past the nesting limit of 20 levels")
    if text in SCALAR_TYPES:
        return Shape(text)
    if text in ("list", "dict"):
        return Shape(text, ANY)
    if nested := re.fullmatch(r"list\[(.+)\]", text):
        return Shape("list", _parse_type(node, nested[1]))
    if nested := re.fullmatch(r"dict\[str,(.+)\]", text):
        return Shape("dict", _parse_type(node, nested[1]))
    raise node.error(f"unknown type '{text}'; {suggestion(text, (*SCALAR_TYPES, 'list[int]', 'dict[str, int]'))}")


def _with_bounds(shape: Shape, fields: dict[str, Node]) -> Shape:
    for key in sorted(fields, key=lambda key: key == "items"):
        node, innermost = fields[key], _innermost(shape).kind
        applies = {
            "range": innermost in ("int", "float"),
            "alphabet": innermost == "str",
            "items": shape.item is not None,
            "length": shape.kind in ("list", "str", "dict"),
        }.get(key, shape.kind in ("list", "str"))
        if not applies:
            raise node.error(f"{key} does not apply to {shape}")
        if key == "range":
            shape = _with_innermost(shape, range=read_interval(node, innermost, key))
        elif key == "alphabet":
            shape = _with_innermost(shape, alphabet=_read_alphabet(node))
        elif key == "items":
            shape = shape._replace(item=_with_bounds(shape.item or ANY, node.fields(key, BOUND_KEYS)))
        elif key == "length":
            shape = shape._replace(length=read_interval(node, "int", key))
            if shape.length and shape.length[0] < 0:
                raise node.error("length cannot be negative")
        else:
            shape = shape._replace(**{key: read_scalar(node, "bool", key)})
    return shape


def _read_alphabet(node: Node) -> str:
    letters = "".join(item.text("alphabet") for item in node.items())
    if not letters:
        raise node.error("alphabet is empty")
    letters = re.sub(r"[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]|[가-힣]-[가-힣]", _letters_in_range, letters)
    return "".join(dict.fromkeys(letters))


def _letters_in_range(written: re.Match[str]) -> str:
    first, last = written[0].split("-")
    if first > last:
        return written[0]
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


def _innermost(shape: Shape) -> Shape:
    return _innermost(shape.item) if shape.item else shape


def _with_innermost(shape: Shape, **bounds: Any) -> Shape:
    return shape._replace(item=_with_innermost(shape.item, **bounds)) if shape.item else shape._replace(**bounds)


def conform(value: Any, shape: Shape, place: str) -> Any:
    """The value, with whole numbers as the declared kind of number. Raises Misfit."""
    if _all_fit([value], shape):
        return value
    if shape.kind == "float" and type(value) is int and abs(value) < 1e308:
        value = float(value)
    elif shape.kind == "int" and type(value) is float and value.is_integer() and abs(value) <= 2**53:
        value = int(value)
    if type(value) is not _PYTHON_TYPES[shape.kind]:
        raise Misfit(f"{place} must be {shape}, not {values.brief(value)} ({values.type_name(value)})")
    if shape.item and isinstance(value, list):
        value = [conform(item, shape.item, f"{place}[{index}]") for index, item in enumerate(value)]
    elif shape.item and isinstance(value, dict):
        value = {key: conform(item, shape.item, f"{place}[{values.brief(key)}]") for key, item in value.items()}
    if broken := _broken_bound([value], shape):
        raise Misfit(f"{place} is out of bounds: {values.brief(value)} {broken}")
    return value


def as_type(value: Any, shape: Shape) -> Any:
    """As `conform`, whatever the bounds."""
    return conform(value, _without_bounds(shape), "")


def _without_bounds(shape: Shape) -> Shape:
    return Shape(shape.kind, shape.item and _without_bounds(shape.item))


def _all_fit(level: list[Any], shape: Shape) -> bool:
    """Checks one level of nesting at a time, so that the loops run in C."""
    if shape.kind == "any" or not level:
        return True
    if set(map(type, level)) != {_PYTHON_TYPES[shape.kind]}:
        return False
    if shape.item:
        members = map(dict.values, level) if shape.kind == "dict" else level
        if not _all_fit(list(chain.from_iterable(members)), shape.item):
            return False
    return not _broken_bound(level, shape)


def _broken_bound(level: list[Any], shape: Shape) -> str | None:
    if shape.range:
        lowest, highest = shape.range
        has_nan = shape.kind == "float" and any(map(math.isnan, level))
        if has_nan or min(level) < lowest or max(level) > highest:
            return f"is outside the range {list(shape.range)}"
    if shape.length:
        shortest, longest = shape.length
        if any(not shortest <= length <= longest for length in set(map(len, level))):
            return f"has length {len(level[0])}, outside {list(shape.length)}"
    if shape.alphabet and (strangers := set("".join(level)).difference(shape.alphabet)):
        return f"has {values.brief(min(strangers))}, which is not in the alphabet"
    if shape.distinct:
        is_flat = not shape.item or shape.item.kind in ("int", "float", "str", "bool")
        if any(len(set(items if is_flat else map(values.encode, items))) < len(items) for items in level):
            return "is not distinct"
    try:
        if shape.sorted and any(a > b for items in level for a, b in pairwise(items)):
            return "is not sorted"
    except TypeError:
        return "has no order"
    return None


def conform_arguments(arguments: list[Any], signature: Signature) -> list[Any]:
    if not signature.is_declared:
        return arguments
    parameters = signature.parameters
    if len(arguments) != len(parameters):
        raise Misfit(
            f"the input has {len(arguments)} arguments, "
            f"but there are {len(parameters)} parameters: {', '.join(parameters)}"
        )
    return [conform(value, shape, name) for value, (name, shape) in zip(arguments, parameters.items(), strict=True)]
