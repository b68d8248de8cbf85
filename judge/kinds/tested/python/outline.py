"""The cases that a file of tests shows in its source. pytest has the last word on those that are functions."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.kinds.tested.python import syntax
from judge.kinds.tested.python.syntax import Definition, Function
from judge.model.errors import InputError

WHOLE_FILE = "all"
_CHECKING = r"(?i)assert|^fail$|raises|warns"
_CATCHES_FAILURES = ("", "AssertionError", "Exception", "BaseException")


class Test(NamedTuple):
    name: str  # test_area, TestArea::test_zero, "line 7" for a bare assert, or WHOLE_FILE
    node: ast.stmt | ast.Module

    @property
    def is_bare(self) -> bool:
        return not isinstance(self.node, Function)


def tests_in(module: ast.Module, file: str) -> list[Test]:
    """A file that shows no function of tests and no bare assert is one case."""
    found = [test for statement in module.body for test in _tests_of(statement, module, file)]
    if found and not any(test.is_bare for test in found):
        found += [Test(f"line {block.lineno}", block) for block in main_blocks(module)]
    names: dict[str, int] = {}
    for name, node in found:
        assert isinstance(node, ast.stmt)
        if names.setdefault(name, node.lineno) != node.lineno:
            raise _defined_twice(file, name, names[name], node.lineno)
    if not found and not _may_have_tests(module):
        raise InputError.at(file, None, "has no test: no assert, and no function whose name starts with test")
    return list(dict(zip([test.name for test in found], found, strict=True)).values()) or [Test(WHOLE_FILE, module)]


def main_blocks(module: ast.Module) -> list[ast.stmt]:
    """Returns the blocks under `if __name__ == "__main__"` that check something which pytest would not."""
    return [block for block in module.body if syntax.is_main_block(block) and reaches_a_check([block], module)]


def reaches_a_check(statements: list[ast.stmt], module: ast.Module) -> bool:
    """Says whether these statements check anything, themselves or in the file's helpers that they name."""
    has_tests = any(isinstance(node, Function) and node.name.startswith("test") for node in ast.walk(module))
    unvisited = {
        node.name: node
        for node in module.body
        if isinstance(node, Function) and not node.name.startswith("test")
        or isinstance(node, ast.ClassDef) and not has_tests
    }  # fmt: skip
    pending = [statement for statement in statements if not isinstance(statement, Definition)]
    while pending:
        statement = pending.pop()
        if any(map(is_a_check, ast.walk(statement))):
            return True
        pending += [unvisited.pop(name) for name in syntax.names_in(statement) if name in unvisited]
    return False


def why_useless(test: ast.stmt) -> tuple[int, str] | None:
    """Returns the line and the reason, if a test could not fail in the way that its author meant."""
    nodes = [
        node for statement in (test.body if isinstance(test, Function) else [test]) for node in ast.walk(statement)
    ]
    for node in nodes:
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Tuple) and node.test.elts:
            return node.lineno, "it asserts a tuple, which is always true; remove the brackets"
    checks = [node for node in nodes if is_a_check(node) and not _is_always_true(node)]
    if checks:
        ignored = {id(part) for node in nodes if _ignores_failures(node) for part in _in_body_of(node)}
        is_ignored = all(id(check) in ignored for check in checks)
        return (test.lineno, "it catches its own failures, and ignores them") if is_ignored else None
    for node in nodes:
        is_a_statement = isinstance(node, ast.Expr) or (
            isinstance(node, ast.Return) and node in getattr(test, "body", ())
        )
        if is_a_statement and isinstance(getattr(node, "value", None), ast.Compare):
            return getattr(node, "lineno", test.lineno), "it makes a comparison, and does not assert it"
    does_something = any(
        isinstance(node, ast.Import | ast.ImportFrom | ast.With)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Attribute | ast.Subscript))
        or (isinstance(node, ast.Call) and not is_a_check(node) and syntax.dotted_name(node.func) != "print")
        for node in nodes
    )
    return None if does_something else (test.lineno, "it neither asserts nor calls anything")


def _may_have_tests(module: ast.Module) -> bool:
    """pytest may find some that the file inherits or imports."""
    imports_one = any(name.startswith(("test", "Test", "*")) for name, _ in syntax.imports(module))
    return imports_one or any(is_a_check(node) or isinstance(node, ast.ClassDef) for node in ast.walk(module))


def _tests_of(statement: ast.stmt, module: ast.Module, file: str) -> Iterator[Test]:
    if is_a_test(statement):
        assert isinstance(statement, Function)
        yield Test(statement.name, statement)
    elif isinstance(statement, ast.ClassDef):
        yield from _tests_of_class(statement, module, file)
    elif any(isinstance(node, ast.Assert) for node in _outside_tests(statement)) and not isinstance(
        statement, Function
    ):
        yield Test(f"line {statement.lineno}", statement)


def _outside_tests(node: ast.AST) -> Iterator[ast.AST]:
    """A block that only defines tests is no case itself."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, Definition | ast.Lambda):
            yield from _outside_tests(child)


def _tests_of_class(owner: ast.ClassDef, module: ast.Module, file: str) -> Iterator[Test]:
    family = list(_family_of(owner, module))
    is_unittest = any(ast.unparse(base).endswith("TestCase") for member in family for base in member.bases)
    if not is_unittest and not owner.name.startswith("Test"):
        return
    methods: dict[str, Function] = {}
    for member in reversed(family):
        for method in filter(is_a_test, member.body):
            assert isinstance(method, Function)
            if (earlier := methods.get(method.name)) in member.body:
                raise _defined_twice(file, method.name, earlier.lineno, method.lineno)
            methods[method.name] = method
    for name, method in methods.items():
        yield Test(f"{owner.name}::{name}", method)


def _defined_twice(file: str, name: str, first: int, second: int) -> InputError:
    return InputError.at(file, second, f"{name} is also defined on line {first}, and that one would never run")


def _family_of(child: ast.ClassDef, module: ast.Module) -> Iterator[ast.ClassDef]:
    yield child
    bases = set(map(ast.unparse, child.bases))
    for parent in module.body:
        if isinstance(parent, ast.ClassDef) and parent.lineno < child.lineno and parent.name in bases:
            yield from _family_of(parent, module)


def is_a_test(statement: ast.AST) -> bool:
    if not isinstance(statement, Function) or not statement.name.startswith("test"):
        return False
    return not any("fixture" in syntax.names_in(decorator) for decorator in statement.decorator_list)


def is_a_check(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return bool(re.search(_CHECKING, syntax.dotted_name(node.func).rpartition(".")[2]))
    return isinstance(node, ast.Assert | ast.Raise)


def _is_always_true(check: ast.AST) -> bool:
    """`assert False` may be all that a test needs, as in the line after a call that must raise."""
    parts: list[ast.expr] = []
    if isinstance(check, ast.Assert):
        parts = [check.test]
    elif isinstance(check, ast.Call) and syntax.dotted_name(check.func) in ("self.assertTrue", "self.assertEqual"):
        parts = check.args[: 1 + syntax.dotted_name(check.func).endswith("Equal")]
    if not parts or any(isinstance(node, ast.Name) for part in parts for node in ast.walk(part)):
        return False
    if len(parts) == 2:
        return ast.dump(parts[0]) == ast.dump(parts[1])
    return bool(parts[0].value) if isinstance(parts[0], ast.Constant) else isinstance(parts[0], ast.Compare)


def _ignores_failures(node: ast.AST) -> bool:
    for handler in node.handlers if isinstance(node, ast.Try) else ():
        if any(syntax.dotted_name(part) in _CATCHES_FAILURES for part in getattr(handler.type, "elts", [handler.type])):
            return all(map(_does_nothing, handler.body)) and not node.orelse  # type: ignore[attr-defined]
    return False


def _does_nothing(statement: ast.stmt) -> bool:
    called = getattr(getattr(statement, "value", None), "func", None)
    return isinstance(statement, ast.Pass | ast.Continue) or getattr(called, "id", "") == "print"


def _in_body_of(node: ast.AST) -> Iterator[ast.AST]:
    return (part for statement in getattr(node, "body", ()) for part in ast.walk(statement))
