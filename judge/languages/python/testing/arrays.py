"""NumPy arrays. A view crosses as a view, so that arrays which share memory in one process do so in the other.

The tests may pass a part of an array and keep the rest secret. The submission then gets a view of an array of zeros.
"""

from __future__ import annotations

import sys
from importlib import import_module
from typing import Any, Iterable

from .copies import NUMPY_KINDS, Container, numpy_type


def _write(array: Any, items: list[Any]) -> None:
    array[...] = import_module("numpy").frombuffer(items[0], array.dtype).reshape(array.shape)


ARRAY = Container(lambda array: [array.tobytes()], _write, is_bytes=True)
VIEW = Container(lambda _: [], lambda *_: None)  # Its items cross with those of another array.
WITHHELD = Container(lambda _: [], lambda *_: None)  # an array of the tests, of which only views have crossed


def is_array(value: Any) -> bool:
    numpy = sys.modules.get("numpy")
    return type(value) is getattr(numpy, "ndarray", None) and value.dtype.kind in NUMPY_KINDS


def settings_of(array: Any) -> tuple[Any, ...]:
    """It has no order if its items do not lie in one block."""
    return array.shape, array.dtype.str, "C" if array.flags.c_contiguous else "F" if array.flags.f_contiguous else ""


def empty(shape: tuple[int, ...], text: str, order: str) -> Any:
    return import_module("numpy").zeros(shape, numpy_type(text), order or "C")


def owner_of(array: Any) -> Any:
    """Returns the array in whose block of memory a view lies, or else None."""
    owner = array
    while type(owner.base) is type(array):
        owner = owner.base
    return owner if owner is not array and array.nbytes and is_array(owner) and owner.flags.forc else None


def layout_of(view: Any, owner: Any) -> tuple[Any, ...]:
    offset = view.__array_interface__["data"][0] - owner.__array_interface__["data"][0]
    return view.shape, view.dtype.str, offset, view.strides


def view_of(owner: Any, shape: tuple[int, ...], text: str, offset: int, strides: tuple[int, ...]) -> Any:
    dtype = numpy_type(text)
    spans = [(length - 1) * stride for length, stride in zip(shape, strides)]
    first, last = offset + sum(min(span, 0) for span in spans), offset + sum(max(span, 0) for span in spans)
    if not is_array(owner) or len(shape) != len(strides) or first < 0 or last + dtype.itemsize > owner.nbytes:
        raise ValueError("a view lies outside its array")
    return import_module("numpy").ndarray(shape, dtype, owner, offset, strides)


def lies_within(view: Any, parts: Iterable[Any], owner: Any) -> bool:
    """Says whether each byte of a view is in one of these other views of the same array."""
    marks = import_module("numpy").zeros(owner.nbytes, bool)

    def marks_of(array: Any) -> Any:
        shape, _, offset, strides = layout_of(array, owner)
        return view_of(marks, (*shape, array.itemsize), "?", offset, (*strides, 1))

    for part in parts:
        marks_of(part)[...] = True
    return bool(marks_of(view).all())
