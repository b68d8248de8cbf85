"""The types that cross between the two processes as copies, and how each is taken apart and built again."""

from __future__ import annotations

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from importlib import import_module
from itertools import chain
from typing import Any, Callable, NamedTuple

SCALARS = frozenset((type(None), bool, int, float, str, bytes))
IMMUTABLE_BASES = (int, float, str, bytes, tuple, frozenset)
NUMPY_KINDS = "biufcSUMm"  # Any other array holds pointers.


class Value(NamedTuple):
    """An immutable type."""

    parts: Callable[[Any], Any]
    build: Callable[..., Any]


class Container(NamedTuple):
    """A mutable type. Its functions bypass whatever a subclass overrides."""

    read: Callable[[Any], list[Any]]
    write: Callable[[Any, list[Any]], Any]
    settings: Callable[[Any], tuple[Any, ...]] = lambda _: ()  # for its constructor
    is_bytes: bool = False  # If so, what is read is compared by value, and not by identity.


def _of(module: str, name: str) -> Callable[..., Any]:
    return lambda *parts: getattr(import_module(module), name)(*parts)


def _fields(*names: str) -> Callable[[Any], Any]:
    return lambda value: [getattr(value, name) for name in names]


def numpy_type(text: str) -> Any:
    dtype = import_module("numpy").dtype(text)
    if dtype.kind not in NUMPY_KINDS:
        raise TypeError(f"an array of {text} cannot be copied")
    return dtype


def _numpy_scalar(text: str, content: bytes) -> Any:
    return import_module("numpy").frombuffer(content, numpy_type(text))[0]


def _some_traceback() -> Any:
    """`__exit__` is given one, and may print it. The real one would lead to the other process's frames."""
    try:
        raise LookupError
    except LookupError as error:
        return error.__traceback__


_DATE, _TIME = ("year", "month", "day"), ("hour", "minute", "second", "microsecond", "tzinfo")
VALUES = {
    "builtins.complex": Value(_fields("real", "imag"), complex),
    "builtins.frozenset": Value(list, lambda *items: frozenset(items)),
    "builtins.range": Value(_fields("start", "stop", "step"), range),
    "builtins.slice": Value(_fields("start", "stop", "step"), slice),
    "builtins.ellipsis": Value(_fields(), lambda: ...),
    "builtins.NotImplementedType": Value(_fields(), lambda: NotImplemented),
    "builtins.traceback": Value(_fields(), _some_traceback),
    "builtins.dict_keys": Value(list, lambda *keys: dict.fromkeys(keys).keys()),
    "builtins.dict_values": Value(list, lambda *items: dict(enumerate(items)).values()),
    "builtins.dict_items": Value(list, lambda *pairs: dict(pairs).items()),
    "decimal.Decimal": Value(lambda value: [str(value)], _of("decimal", "Decimal")),
    "fractions.Fraction": Value(_fields("numerator", "denominator"), _of("fractions", "Fraction")),
    "datetime.date": Value(_fields(*_DATE), _of("datetime", "date")),
    "datetime.time": Value(_fields(*_TIME), _of("datetime", "time")),
    "datetime.datetime": Value(_fields(*_DATE, *_TIME), _of("datetime", "datetime")),
    "datetime.timedelta": Value(_fields("days", "seconds", "microseconds"), _of("datetime", "timedelta")),
    "datetime.timezone": Value(lambda value: value.__getinitargs__(), _of("datetime", "timezone")),
    "zoneinfo.ZoneInfo": Value(_fields("key"), _of("zoneinfo", "ZoneInfo")),
    "pathlib.PosixPath": Value(lambda value: [str(value)], _of("pathlib", "PosixPath")),
    "pathlib.PurePosixPath": Value(lambda value: [str(value)], _of("pathlib", "PurePosixPath")),
    "re.Pattern": Value(_fields("pattern", "flags"), _of("re", "compile")),
    "numpy.generic": Value(lambda value: [value.dtype.str, value.tobytes()], _numpy_scalar),
}


def value_name(value: Any) -> str | None:
    """Returns its key in VALUES, if it has one."""
    name = _name_of(type(value))
    if name.startswith("numpy.") and isinstance(value, sys.modules["numpy"].generic):
        return "numpy.generic" if value.dtype.kind in NUMPY_KINDS and value.itemsize else None
    if name in ("datetime.time", "datetime.datetime") and value.tzinfo and not value_name(value.tzinfo):
        return None
    return name if name in VALUES else None


def _name_of(cls: type) -> str:
    return f"{str(cls.__module__).partition('.')[0]}.{cls.__name__}"


def _mapping(base: Any, settings: Callable[[Any], tuple[Any, ...]] = lambda _: ()) -> Container:
    def write(mapping: Any, items: list[Any]) -> None:
        base.clear(mapping)
        for key, item in zip(items[::2], items[1::2]):
            base.__setitem__(mapping, key, item)

    return Container(lambda mapping: list(chain.from_iterable(base.items(mapping))), write, settings)


def _collection(base: Any, fill: Any, settings: Callable[[Any], tuple[Any, ...]] = lambda _: ()) -> Container:
    def write(collection: Any, items: list[Any]) -> None:
        base.clear(collection)
        fill(collection, items)

    return Container(lambda collection: list(base.__iter__(collection)), write, settings)


def _write_bytes(buffer: Any, items: list[Any]) -> None:
    bytearray.__setitem__(buffer, slice(None), items[0])


# A subclass comes before its base.
CONTAINERS: dict[type, Container] = {
    list: _collection(list, list.extend),
    set: _collection(set, set.update),
    deque: _collection(deque, deque.extend, lambda queue: ((), queue.maxlen)),
    OrderedDict: _mapping(OrderedDict),
    defaultdict: _mapping(dict, lambda mapping: (mapping.default_factory,)),
    Counter: _mapping(dict),
    dict: _mapping(dict),
    bytearray: Container(lambda buffer: [bytes(bytearray.copy(buffer))], _write_bytes, is_bytes=True),
}


def container_base(cls: type) -> Any:
    return next((base for base in CONTAINERS if base in cls.__mro__), None)


def immutable_base(cls: type) -> Any:
    return next((base for base in IMMUTABLE_BASES if base in cls.__mro__), None)


def base_value(value: Any, base: Any) -> Any:
    """Returns the plain value that an instance of a subclass holds."""
    return frozenset(frozenset.__iter__(value)) if base is frozenset else base.__getnewargs__(value)[0]


def is_plain(value: Any) -> bool:
    """Says whether Python itself decides what this equals, whatever may be inside it."""
    cls = type(value)
    return cls in SCALARS or cls is tuple or cls in CONTAINERS or value_name(value) is not None
