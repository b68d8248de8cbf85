"""Turns objects into messages of plain data and back, and remembers which objects the two processes have in common.

A scalar stands for itself, a tuple for a tuple, `[number]` for an object that was defined earlier, and `[name, *parts]`
for another immutable value. A mutable container is copied. For as long as both processes hold it, each message carries
the changes to it. Any other object stays where it is, and the peer gets a proxy.
"""

from __future__ import annotations

import sys
import types
from collections import Counter
from importlib import import_module
from itertools import count
from operator import is_
from typing import Any, Callable

from . import arrays, copies
from .arrays import ARRAY, VIEW, WITHHELD
from .copies import CONTAINERS, SCALARS, VALUES, Container
from .proxies import SPECIAL_METHODS, Peer, Proxies, loaded_class

# The tests' process takes a class by name only from these, whose constructors read no file and run no code.
_HARMLESS_MODULES = ("builtins", "collections", "collections.abc", "datetime", "decimal", "fractions", "numbers")
# An exception of these would steer the test runner.
_RUNNERS = ("unittest", "pytest", "_pytest", "pluggy", "bdb", "doctest", __package__)
_FUNCTIONS = (types.FunctionType, types.BuiltinFunctionType, types.MethodDescriptorType)
# Without reference counts, as on PyPy, a container is followed for one message only.
_references_to: Callable[[Any], int] = getattr(sys, "getrefcount", lambda _: 0)
_IN_A_TABLE = [[0]]
_ONLY_IN_THE_TABLE = _references_to(_IN_A_TABLE[0])


class Codec:
    def __init__(self, peer: Peer, folder: str, *, is_guarded: bool) -> None:
        """Code from `folder` is the process's own, and all other code is a library's, which the peer has too."""
        self.on_text: Callable[[str], str] | None = None  # sees each string that is sent
        self._folder = folder
        self._is_guarded = is_guarded
        self._proxies = Proxies(peer)
        self._next_number = count(int(is_guarded), 2)
        self._objects: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}  # by id
        self._proxy_classes: dict[int, Any] = {}  # what the instances of each class of the peer's are made of
        self._followed: dict[int, tuple[Container, list[Any] | None]] = {}  # each with what the peer knows of it
        self._owners: dict[int, int] = {}  # of each view of an array that is withheld
        self._rearranged: set[int] = set()  # arrays whose items lie in another order in the peer's memory
        self._unsent: list[int] = []
        self._definitions: list[tuple[Any, ...]] = []

    def is_proxy(self, value: Any) -> bool:
        return isinstance(value if type(value) is self._proxies.metaclass else type(value), self._proxies.metaclass)

    def was_sent(self, value: Any) -> bool:
        return self._is_own(self._numbers.get(id(value), -1 - self._is_guarded))

    def came_from_peer(self, value: Any) -> bool:
        return id(value) in self._numbers and not self.was_sent(value)

    def is_from_library(self, definition: Any) -> bool:
        module = sys.modules.get(getattr(definition, "__module__", None) or "")
        return module is not None and not str(vars(module).get("__file__")).startswith(self._folder)

    def pack(self, encoded: Any) -> tuple[Any, ...]:
        """Adds the definitions that an encoded value needs, the changes to containers, and those that are let go."""
        contents = []
        self._unsent += [number for number in self._followed if self._has_changed(number)]
        while self._unsent:
            number = self._unsent.pop()
            container, _ = self._followed[number]
            items = container.read(self._objects[number])
            self._followed[number] = container, items
            is_flat = SCALARS.issuperset(map(type, items)) and not self.on_text
            contents.append((number, is_flat, items if is_flat else list(map(self.encode, items))))
            del items
        definitions, self._definitions = self._definitions, []
        released, needed = [], self._views_needed() if self._owners else ()
        for number in list(self._followed):  # A container precedes what is in it, so that both go in one pass.
            if not self._holders_of(number) and not self._has_proxy(number) and number not in needed:
                del self._followed[number], self._numbers[id(self._objects.pop(number))]
                released.append(number)
        return encoded, definitions, contents, released

    def unpack(self, encoded: Any, definitions: list[Any], contents: list[Any], released: list[int]) -> Any:
        for number, sort, *parts in definitions:
            if self._is_own(number) or number in self._objects:
                raise ValueError("an object is defined twice")
            self._objects[number] = getattr(self, f"_new_{sort}")(number, *parts)
        containers = {number: self._followed[number][0] for number, _, _ in contents}
        for number in released:  # This comes first, since filling a set may ask the peer for a hash.
            del self._followed[number], self._numbers[id(self._objects[number])]
        for number, is_flat, items in contents:
            container, target = containers[number], self._objects[number]
            if container is WITHHELD and not self._is_guarded:
                container = ARRAY
            container.write(target, items if is_flat else list(map(self._decode, items)))
            if number in self._followed:
                self._followed[number] = container, container.read(target)
        value = self._decode(encoded)
        for number in released:
            del self._objects[number]
        for number, sort, *_ in definitions:
            if sort == "class":
                self._proxies.register(self._proxy_classes[number])
        return value

    def encode(self, value: Any) -> Any:
        cls = type(value)
        if cls in SCALARS:
            return self.on_text(value) if self.on_text and cls is str else value
        if cls is tuple:
            return tuple(map(self.encode, value))
        if id(value) in self._numbers:
            number = self._numbers[id(value)]
            if self._is_guarded and self._is_withheld(number):
                self._follow(number, ARRAY)
            return [number]
        if cls not in CONTAINERS and (name := copies.value_name(value)):
            return [name, *map(self.encode, VALUES[name].parts(value))]
        return [self._define(value)]

    def _decode(self, encoded: Any) -> Any:
        if type(encoded) is tuple:
            return tuple(map(self._decode, encoded))
        if type(encoded) is not list:
            return encoded
        head, *parts = encoded
        if type(head) is str:
            return VALUES[head].build(*map(self._decode, parts))
        if self._is_guarded and self._is_withheld(head):
            raise ValueError("the submission was not given that array")
        return self._objects[head]

    def _is_own(self, number: int) -> bool:
        return number % 2 == self._is_guarded

    def _has_proxy(self, number: int) -> bool:
        """An instance of a subclass has attributes too, which the peer may still ask for."""
        return type(self._objects[number]) not in CONTAINERS and not arrays.is_array(self._objects[number])

    def _holders_of(self, number: int) -> int:
        return max(_references_to(self._objects[number]) - _ONLY_IN_THE_TABLE, 0)

    def _is_withheld(self, number: int) -> bool:
        return number in self._followed and self._followed[number][0] is WITHHELD

    def _views_needed(self) -> set[int]:
        """Returns the views that carry the items of a withheld array, which this process can reach in other ways."""
        owners = self._owners = {
            view: owner for view, owner in self._owners.items() if view in self._followed and self._is_withheld(owner)
        }
        carriers = {view for view in owners if self._followed[view][0] is ARRAY}
        known = Counter(owner for view, owner in owners.items() if view in carriers or not self._holders_of(view))
        return {view for view in carriers if self._holders_of(owners[view]) > known[owners[view]]}

    def _has_changed(self, number: int) -> bool:
        container, known = self._followed[number]
        if known is None:
            return False  # It is new, and listed already.
        items = container.read(self._objects[number])
        return items != known if container.is_bytes else len(items) != len(known) or not all(map(is_, items, known))

    def _define(self, value: Any) -> int:
        cls, container = type(value), None
        definition: tuple[Any, ...]
        if cls in CONTAINERS or (base := copies.container_base(cls)):
            container = CONTAINERS.get(cls) or CONTAINERS[base]
            definition = "container", self._class_number(cls), self.encode(container.settings(value))
        elif arrays.is_array(value):
            return self._define_array(value)
        elif type in cls.__mro__:
            definition = "class", *self._description_of(value)
        elif BaseException in cls.__mro__:
            definition = "exception", self._class_number(cls), *self._state_of(value)
        elif self._is_guarded and cls in _FUNCTIONS and (place := self._place_of(value)):
            definition = "function", *place
        else:
            base = copies.immutable_base(cls)
            definition = "instance", self._class_number(cls), self.encode(base and copies.base_value(value, base))
        return self._add(value, definition, container)

    def _define_array(self, array: Any) -> int:
        owner = arrays.owner_of(array)
        if owner is None or self._numbers.get(id(owner)) in self._rearranged:
            return self._add(array, ("array", arrays.settings_of(array), False), ARRAY)
        if id(owner) not in self._numbers:
            definition = "array", arrays.settings_of(owner), self._is_guarded
            self._add(owner, definition, WITHHELD if self._is_guarded else ARRAY)
        base = self._numbers[id(owner)]
        container = ARRAY if self._is_guarded and self._is_withheld(base) else VIEW
        number = self._add(array, ("view", base, arrays.layout_of(array, owner)), container)
        if self._is_withheld(base):
            self._owners[number] = base
        return number

    def _add(self, value: Any, definition: tuple[Any, ...], container: Container | None) -> int:
        number = next(self._next_number)
        self._objects[number], self._numbers[id(value)] = value, number
        self._definitions.append((number, *definition))
        if container is WITHHELD:
            self._followed[number] = WITHHELD, []
        elif container:
            self._follow(number, container)
        return number

    def _follow(self, number: int, container: Container) -> None:
        self._followed[number] = container, None
        self._unsent.append(number)

    def _class_number(self, cls: type) -> int:
        return self._numbers[id(cls)] if id(cls) in self._numbers else self._define(cls)

    def _description_of(self, cls: type) -> tuple[Any, ...]:
        specials = {name: member is not None for name, member in vars(cls).items() if name in SPECIAL_METHODS}
        bases = [self._class_number(base) for base in cls.__bases__]
        return str(cls.__module__), cls.__qualname__, self.is_from_library(cls), bases, specials

    def _state_of(self, error: BaseException) -> tuple[Any, ...]:
        recipe: Any = error.__reduce__() if self.is_from_library(type(error)) else (None, error.args)
        arguments, attributes = recipe[1], recipe[2] if len(recipe) > 2 and recipe[2] else {}
        cause = error.__cause__ if error.__cause__ is not error else None
        return self.encode((tuple(arguments), tuple(attributes.items()), cause)), error.__suppress_context__

    def _place_of(self, function: Any) -> tuple[str, str] | None:
        """Returns the module and the name under which the peer has the same function."""
        owner = getattr(function, "__objclass__", function)
        if not self.is_from_library(owner) or owner.__module__.startswith(_RUNNERS):
            return None
        place = owner.__module__, function.__qualname__
        return place if _found_at(*place) is function else None

    def _new_container(self, number: int, class_number: int, settings: Any) -> Any:
        cls = self._proxy_classes[class_number]
        base = copies.container_base(cls)
        empty = base.__new__(cls)
        if settings:
            base.__init__(empty, *self._decode(settings))
        self._followed[number] = CONTAINERS[base], []
        return self._numbered(empty, number)

    def _new_array(self, number: int, settings: Any, is_withheld: bool) -> Any:
        self._followed[number] = (WITHHELD, []) if is_withheld else (ARRAY, None)
        if not settings[-1]:
            self._rearranged.add(number)
        return self._numbered(arrays.empty(*settings), number)

    def _new_view(self, number: int, base: int, layout: Any) -> Any:
        view = arrays.view_of(self._objects[base], *layout)
        self._followed[number] = VIEW, []
        if self._is_withheld(base):
            given = (it for it, owner in self._owners.items() if owner == base and it in self._followed)
            if not self._is_guarded:
                self._followed[number] = ARRAY, None
            elif not arrays.lies_within(view, map(self._objects.get, given), self._objects[base]):
                raise ValueError("the submission was not given that part of the array")
            self._owners[number] = base
        return self._numbered(view, number)

    def _new_class(
        self, number: int, module: str, name: str, is_from_library: bool, bases: list[int], specials: dict[str, bool]
    ) -> Any:
        real = self._library_class(module, name) if is_from_library else None
        if real and (real is object or real in CONTAINERS or real in copies.IMMUTABLE_BASES or _is_an_error(real)):
            self._proxy_classes[number] = real
            return real
        parents = [self._proxy_classes[base] for base in bases if self._proxy_classes[base] is not object]
        proxy = self._proxy_classes[number] = self._proxies.make_class(module, name, parents, specials, real)
        self._numbered(proxy, number)
        is_harmless = module in _HARMLESS_MODULES and getattr(sys.modules.get(module), name, None) is real
        return real if real and (is_harmless or not self._is_guarded) else proxy

    def _library_class(self, module: str, name: str) -> type | None:
        if module.startswith(_RUNNERS):
            return None
        real = loaded_class(module, name)
        return real if real and self.is_from_library(real) and not real.__module__.startswith(_RUNNERS) else None

    def _new_exception(self, number: int, class_number: int, state: Any, hides_context: bool) -> Any:
        cls = self._proxy_classes[class_number]
        arguments, attributes, cause = self._decode(state)
        if self.is_proxy(cls):
            base: Any = next(base for base in cls.__mro__ if base.__module__ == "builtins" and not self.is_proxy(base))
            error = base.__new__(cls, *arguments)
        else:
            error = cls(*arguments)
            vars(error).update(attributes)
        error.__cause__, error.__suppress_context__ = cause, hides_context
        return self._numbered(error, number)

    def _new_function(self, number: int, module: str, name: str) -> Any:
        if self._is_guarded:
            raise ValueError("the submission may not name a function of the tests' process")
        import_module(module)
        return self._numbered(_found_at(module, name), number)

    def _new_instance(self, number: int, class_number: int, value: Any) -> Any:
        cls = self._proxy_classes[class_number]
        if cls is not object and not self.is_proxy(cls):
            raise ValueError("a plain value is sent as an object")
        base = copies.immutable_base(cls)
        return self._numbered(base.__new__(cls, self._decode(value)) if base else object.__new__(cls), number)

    def _numbered(self, value: Any, number: int) -> Any:
        self._numbers[id(value)] = number
        return value


def _is_an_error(cls: type) -> bool:
    return issubclass(cls, BaseException)


def _found_at(module: str, name: str) -> Any:
    found: Any = sys.modules[module]
    for part in name.split("."):
        found = getattr(found, part, None)
    return found
