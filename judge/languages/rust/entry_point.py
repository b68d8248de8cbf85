"""Writes the lines that call a Rust file's function or type, and those that define what LeetCode would."""

from collections.abc import Mapping

from judge.languages.rust.source import RustSource
from judge.model.signature import LIST_NODE, TREE_NODE, Signature

_MACROS = {LIST_NODE: "list_like", TREE_NODE: "tree_like"}
_LINKS = {LIST_NODE: ("next",), TREE_NODE: ("left", "right")}
_KEYWORDS = ("box", "do", "final", "gen", "in", "loop", "match", "mod", "move", "ref", "type", "use", "where", "yield")


def lines_after(source: RustSource, signature: Signature, node_types: Mapping[str, str]) -> str:
    """Returns the lines to append. Since they come last, the submission's lines keep their numbers."""
    body = _session(source, signature) if signature.methods else _call(signature, *_callee(source, signature.name))
    lines = [f"::judge_driver::serve!(|judge_exchange| {{ {body} }});"]
    for name, definition in node_types.items():
        lines += _node_type(source, signature, name, definition)
    if source.methods_of("Solution") and not source.has_type("Solution"):
        lines.append("pub struct Solution;")
    if "main" not in source.functions():
        lines.append("fn main() {}")
    return "\n" + "\n".join(lines)


def identifier(name: str) -> str:
    return f"r#{name}" if name in _KEYWORDS else name


def _node_type(source: RustSource, signature: Signature, name: str, definition: str) -> list[str]:
    if not source.mentions(name):
        return []
    lines = [] if source.has_type(name) else [definition]
    fields, links = source.fields_of(name), _LINKS[name]
    is_passed = name in signature.node_classes or any(name in header for header in _headers(source, signature))
    # A type of the program's own may have nothing to do with the site's.
    if lines or (is_passed and {"val", *links} <= set(fields)):
        make = f"{name}::new"
        if set(fields) == {"val", *links}:
            make = f"(|val| {name} {{ val, {', '.join(f'{link}: None' for link in links)} }})"
        lines.append(f"::judge_driver::{_MACROS[name]}!({name}, {make});")
    return lines


def _headers(source: RustSource, signature: Signature) -> list[str]:
    """Returns the parameters and result of each function that the judge calls."""
    if not signature.methods:
        functions = source.functions() | source.methods_of("Solution")
        return [function.header for name, function in functions.items() if name == signature.name]
    called = {"new", *(method.name for method in signature.methods.values())}
    return [method.header for name, method in source.methods_of(signature.name).items() if name in called]


def _callee(source: RustSource, name: str) -> tuple[str, str]:
    """Returns the expression to call, and the statement that must come before the call."""
    methods = source.methods_of("Solution")
    if source.is_own_function(name) or (name not in methods and (name in source.functions() or not methods)):
        return identifier(name), ""
    if name not in methods or not methods[name].takes_self:
        return f"Solution::{identifier(name)}", ""
    instance = "Solution {}"
    if "new" in methods:
        instance = "Solution::new()"
    elif source.fields_of("Solution"):
        instance = "Solution::default()"
    return f"judge_object.{identifier(name)}", f"let mut judge_object = {instance};"


def _session(source: RustSource, signature: Signature) -> str:
    methods = source.methods_of(signature.name)
    branches = []
    for name, method in signature.methods.items():
        is_static = method.name in methods and not methods[method.name].takes_self
        callee = (f"{signature.name}::" if is_static else "judge_object.") + identifier(method.name)
        branches.append(f'"{name}" => {{ {_call(method, callee)} }}')
    return "\n".join(
        [
            "judge_exchange.start_session();",
            *_reading(signature),
            *_timing(signature, f"{signature.name}::new"),
            "let mut judge_object = judge_result;",
            "while let Some(judge_name) = judge_exchange.next_method() { match judge_name.as_str() {",
            *branches,
            "_ => ::std::unreachable!() } }",
        ]
    )


def _call(signature: Signature, callee: str, first: str = "") -> str:
    """Returns code that reads the arguments, makes the call, and writes the answer."""
    lines = _reading(signature)
    answer = ["judge_exchange.answer(judge_result);"]
    if left_in := signature.left_in:
        argument = f"judge_argument_{left_in.position}"
        lines.append(f"let ({argument}, judge_write) = ::judge_driver::Watched::watched({argument});")
        write = "judge_write(&mut judge_exchange.output);"
        opening, comma, closing = (f'judge_exchange.output.put("{mark}");' for mark in "[,]")
        answer = [opening, *answer, comma, write, closing] if left_in.is_counted else [write]
    return "\n".join([*lines, *_timing(signature, callee, first), *answer])


def _reading(signature: Signature) -> list[str]:
    return [f"let {name} = judge_exchange.argument();" for name in _arguments(signature)]


def _timing(signature: Signature, callee: str, first: str = "") -> list[str]:
    return [
        f"judge_exchange.start_clock(); {first}",
        f"let judge_result = judge_exchange.stop_clock({callee}({', '.join(_arguments(signature))}));",
    ]


def _arguments(signature: Signature) -> list[str]:
    return [f"judge_argument_{position}" for position in range(len(signature.parameters))]
