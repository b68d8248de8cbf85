"""Lists the functions and methods that a file defines, by the patterns in its language's outline.scm."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple, Protocol

from judge.languages import syntax_trees
from judge.languages.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

MAX_BYTES = 1 << 20
PRIVATE, UNMARKED, PUBLIC = 0, 1, 2

_RECEIVERS = ("self", "cls", "this")
_NO_PARAMETERS = ("comment", "line_comment", "block_comment", "self_parameter", "receiver_parameter")
_NAME_FIELDS = ("name", "pattern", "declarator")
# These match JSDoc, and the docstrings in LeetCode's older Python templates.
_DOCUMENTED_TYPE = r"@param\s*\{{([^}}]*)\}}\s*{0}\b|:type\s+{0}\s*:(.*)"
_DOCUMENTED_RESULT = r"@returns?\s*\{([^}]*)\}|:rtype\s*:\s*(\S*)"


class HasGrammar(Protocol):
    """The part of a `FunctionLanguage` that an outline needs."""

    grammar: str

    def resource(self, name: str) -> bytes: ...

    def for_grammar(self, content: bytes) -> bytes: ...


class Parameter(NamedTuple):
    name: str
    type: str  # as it is written, if it is
    is_optional: bool = False


class Definition(NamedTuple):
    name: str
    owner: str  # its class, if it has one
    parameters: tuple[Parameter, ...]
    returns: str  # as it is written, if it is
    visibility: int
    body: str
    line: int = 0

    def takes(self, count: int) -> bool:
        return sum(not parameter.is_optional for parameter in self.parameters) <= count <= len(self.parameters)


def of(language: HasGrammar, source: bytes) -> list[Definition]:
    """Returns the definitions in the file's order. A very large file has none, and a broken one may still have some."""
    if not language.grammar or len(source) > MAX_BYTES:
        return []
    source = language.for_grammar(source)
    cursor = syntax_trees.cursor(language.grammar, language.resource("outline.scm").decode())
    matches = cursor.matches(syntax_trees.parse(language.grammar, source))
    found = [{name: nodes[0] for name, nodes in captures.items()} for _, captures in matches]
    return [_definition(parts, source) for parts in sorted(found, key=lambda parts: parts["name"].start_byte)]


def _definition(parts: dict[str, Node], source: bytes) -> Definition:
    """The capture `@function` is the whole definition. `@void` marks one that returns nothing unless it says so."""
    function, listed = parts["function"], parts["parameters"]
    documentation = _comment_before(function) + text_of(function)
    nodes = [listed] if listed.type == "identifier" else listed.named_children
    parameters = [
        parameter._replace(type=parameter.type or _documented(_DOCUMENTED_TYPE.format(parameter.name), documentation))
        for node in nodes
        if node.type not in _NO_PARAMETERS
        for parameter in _parameters(node)
        if parameter.name not in _RECEIVERS
    ]
    returns = text_of(parts.get("returns")).lstrip(": ") or _documented(_DOCUMENTED_RESULT, documentation)
    return Definition(
        name=text_of(parts["name"]),
        owner=text_of(parts.get("owner")),
        parameters=tuple(parameters),
        returns=returns or ("void" if "void" in parts else ""),
        visibility=_visibility(function, parts["name"], source),
        body=source[listed.end_byte : function.end_byte].decode(errors="replace"),
        line=source.count(b"\n", 0, parts["name"].start_byte) + 1,
    )


def _parameters(node: Node) -> list[Parameter]:
    """Returns the parameters that one node declares. Several may share a type, as in Go."""
    named = next(filter(None, map(node.children_by_field_name, _NAME_FIELDS)), None) or [node]
    names = [_first_identifier(part) for part in named]
    written, has_default, _ = text_of(node).partition("=")
    for name in filter(None, names):
        written = re.sub(rf"\b{name}\b", "", written, count=1)
    is_optional = bool(has_default) or "splat" in node.type or node.type == "optional_parameter"
    return [Parameter(name, written.strip(" \n\t,:?"), is_optional) for name in names if name or written != "void"]


def _first_identifier(node: Node) -> str:
    pending = [node]
    while pending:
        if (part := pending.pop()).type == "identifier":
            return re.sub(r"\W", "", text_of(part))
        pending += reversed(part.named_children)
    return ""


def _visibility(function: Node, name: Node, source: bytes) -> int:
    words = source[function.start_byte : name.start_byte].decode(errors="replace")
    before = function.prev_named_sibling
    while before and before.type != "access_specifier":  # C++ has them as headings.
        before = before.prev_named_sibling
    words += " " + text_of(before)
    if text_of(name).startswith(("_", "#")) or re.search(r"\b(private|protected)\b", words):
        return PRIVATE
    return PUBLIC if re.search(r"\b(public|pub|export)\b", words) else UNMARKED


def _comment_before(function: Node) -> str:
    before = function.prev_named_sibling
    return text_of(before) if before and "comment" in before.type else ""


def _documented(pattern: str, documentation: str) -> str:
    found = re.search(pattern, documentation)
    return (found[1] or found[2] or "").strip() if found else ""
