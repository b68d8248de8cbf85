"""Facts about the source of Python tests, found without running it."""

import ast
import builtins
import symtable
import warnings
from collections.abc import Iterator

from judge.model.errors import InputError

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef


def parse(source: str, file: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            symtable.symtable(source, file, "exec")
            return ast.parse(source, file)
    except SyntaxError as error:
        raise InputError.at(file, error.lineno, f"is no Python: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise InputError.at(file, None, f"is no Python: {error}") from None


def global_names(source: str) -> tuple[set[str], set[str]]:
    """Returns the global names that a module reads, and those that it binds."""
    with warnings.catch_warnings(action="ignore"):
        top = symtable.symtable(source, "tests", "exec")
    read, bound = set(), set()
    pending = [top]
    while pending:
        table = pending.pop()
        pending += table.get_children()
        for symbol in table.get_symbols():
            if table is top or symbol.is_global():
                if symbol.is_referenced():
                    read.add(symbol.get_name())
                if symbol.is_assigned() or symbol.is_imported():
                    bound.add(symbol.get_name())
    return read, bound


def free_names(source: str) -> list[str]:
    """Returns the names that a module uses, and that neither it nor Python defines."""
    read, bound = global_names(source)
    return sorted(name for name in read - bound if not is_builtin(name) and not name.startswith("__"))


def is_builtin(name: str) -> bool:
    return hasattr(builtins, name)


def imports(tree: ast.AST) -> Iterator[tuple[str, str]]:
    """Yields each name that an import binds, with the dotted name of what it stands for."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.asname or top_of(alias.name), alias.name if alias.asname else top_of(alias.name)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield alias.asname or alias.name, f"{'.' * node.level}{node.module or ''}.{alias.name}"


def top_of(dotted: str) -> str:
    return dotted.partition(".")[0]


def dotted_name(node: ast.AST) -> str:
    """Returns `a.b.c` for such an expression, less any subscripts. It starts with a dot if its root is no name."""
    if isinstance(node, ast.Attribute):
        return f"{dotted_name(node.value)}.{node.attr}"
    if isinstance(node, ast.Subscript):
        return dotted_name(node.value)
    return node.id if isinstance(node, ast.Name) else ""


def names_in(node: ast.AST) -> set[str]:
    """Returns all that could name a function, a class or a fixture."""
    found = set(strings_in(node))
    for part in ast.walk(node):
        found.add(getattr(part, "id", None) or getattr(part, "attr", None) or getattr(part, "arg", None) or "")
    return found - {""}


def strings_in(node: ast.AST) -> Iterator[str]:
    return (part.value for part in ast.walk(node) if isinstance(part, ast.Constant) and isinstance(part.value, str))


def is_main_block(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.If) or not isinstance(test := statement.test, ast.Compare):
        return False
    return isinstance(test.ops[0], ast.Eq | ast.In) and {"__name__", "__main__"} <= names_in(test)


def first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
