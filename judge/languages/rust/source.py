"""Finds what a Rust program defines and uses, by its syntax tree."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from judge.languages import syntax_trees
from judge.languages.syntax_trees import text_of
from judge.model.program import Program

if TYPE_CHECKING:
    from tree_sitter import Node

GRAMMAR = "tree_sitter_rust:language"
_TYPES = ("struct_item", "enum_item", "union_item", "type_item", "trait_item")


class Function(NamedTuple):
    header: str  # its parameters and its result
    takes_self: bool


class RustSource:
    def __init__(self, program: Program) -> None:
        self._roots = [
            syntax_trees.parse(GRAMMAR, content)
            for name, content in program.files
            if name == program.entry or name.lower().endswith(".rs")
        ]
        self._own_text = b"\n".join(content for _, content in program.own_files)
        self._items = [item for root in self._roots for item in _items_in(root)]

    def functions(self) -> dict[str, Function]:
        """Returns the top-level functions of the first file."""
        return _functions_among(self._roots[0].named_children)

    def is_own_function(self, name: str) -> bool:
        """Says whether the author wrote it as a function, and so means no method of a library's `Solution`."""
        return name in self.functions() and b"Solution" not in self._own_text

    def methods_of(self, owner: str) -> dict[str, Function]:
        blocks = (item for item in self._items if item.type == "impl_item" and _owner(item) == owner)
        return _functions_among(member for block in blocks for member in _children(block, "body"))

    def has_type(self, name: str) -> bool:
        """Says whether the program defines or imports a type."""
        defined = (_name(item) for item in self._items if item.type in _TYPES)
        imports = (text_of(item) for item in self._items if item.type == "use_declaration")
        return name in defined or any(re.search(rf"\b{name}\b(?!\s*::)", line) for line in imports)

    def fields_of(self, name: str) -> dict[str, str]:
        """Returns the fields of a struct, with their types."""
        structs = (item for item in self._items if item.type == "struct_item" and _name(item) == name)
        fields = (field for struct in structs for field in _children(struct, "body") if _name(field))
        return {_name(field): text_of(field.child_by_field_name("type")) for field in fields}

    def mentions(self, name: str) -> bool:
        return bool(self._places_of(name))

    def uses_crate(self, name: str) -> bool:
        """Returns False where the name may be the program's own, or the code that uses it may not be compiled."""
        places = self._places_of(name)
        parents = {place.parent.type for place in places if place.parent}
        if parents & {"mod_item", "use_as_clause", *_TYPES}:
            return False
        return any(_starts_a_path(place) and not _is_conditional(place) for place in places)

    def _places_of(self, name: str) -> list[Node]:
        places = []
        for root in self._roots:
            for found in re.finditer(rf"\b{name}\b".encode(), root.text or b""):
                start = root.start_byte + found.start()
                node = root.descendant_for_byte_range(start, start + len(name))
                if node and node.type.endswith("identifier"):
                    places.append(node)
        return places


def _items_in(root: Node) -> Iterator[Node]:
    """Yields the items of a file and of its inline modules, except a module for tests."""
    waiting = list(root.named_children)
    while waiting:
        item = waiting.pop()
        if not _has_attribute(item, r"cfg\(\s*test\s*\)"):
            yield item
            if item.type == "mod_item":
                waiting += _children(item, "body")


def _functions_among(items: Iterable[Node]) -> dict[str, Function]:
    functions = {}
    for item in items:
        if item.type == "function_item":
            header = text_of(item.child_by_field_name("parameters")) + text_of(item.child_by_field_name("return_type"))
            takes_self = any(parameter.type == "self_parameter" for parameter in _children(item, "parameters"))
            functions[_name(item).removeprefix("r#")] = Function(header, takes_self)
    return functions


def _owner(block: Node) -> str:
    name, _, _ = text_of(block.child_by_field_name("type")).partition("<")
    return name


def _starts_a_path(place: Node) -> bool:
    if place.parent and place.parent.type == "extern_crate_declaration":
        return True
    before, after = place.prev_sibling, place.next_sibling
    return bool(after and after.type == "::" and not (before and before.type == "::"))


def _is_conditional(place: Node) -> bool:
    node: Node | None = place
    while node:
        if node.type == "macro_definition" or _has_attribute(node, r"cfg\b"):
            return True
        node = node.parent
    return False


def _has_attribute(item: Node, pattern: str) -> bool:
    before = item.prev_named_sibling
    while before and before.type in ("attribute_item", "line_comment", "block_comment"):
        if re.match(rf"#\[\s*{pattern}", text_of(before)):
            return True
        before = before.prev_named_sibling
    return False


def _children(node: Node, field: str) -> list[Node]:
    part = node.child_by_field_name(field)
    return part.named_children if part else []


def _name(node: Node) -> str:
    return text_of(node.child_by_field_name("name"))
