"""What the tests' source shows about the two sides of their comparisons."""

import ast
import builtins
from collections.abc import Iterator, Sequence
from functools import lru_cache

from judge.kinds.tested.python import syntax

_CONTAINERS = ast.List | ast.Dict | ast.Set | ast.ListComp | ast.DictComp | ast.SetComp
_MAKERS = ("type", "object", "list", "dict", "set", "bool")


def sides_in(node: ast.AST, operators: tuple[type, ...], functions: Sequence[str]) -> Iterator[tuple[ast.expr, ...]]:
    """Yields the two sides of each comparison that this one node makes."""
    if isinstance(node, ast.Compare):
        for left, operator, right in zip([node.left, *node.comparators], node.ops, node.comparators, strict=False):
            if isinstance(operator, operators):
                yield left, right
    elif isinstance(node, ast.Call) and syntax.dotted_name(node.func).rpartition(".")[2] in functions:
        yield tuple(node.args[:2])


class Identities:
    """A copy of a tuple, a string or a number is another object, so `is` could tell it from the original."""

    def __init__(self, tree: ast.Module) -> None:
        nodes = list(ast.walk(tree))
        self._classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
        assignments = [node for node in nodes if isinstance(node, ast.Assign) and self._is_never_copied(node.value)]
        safe = {target for node in assignments for target in node.targets if isinstance(target, ast.Name)}
        stores = {node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        self._variables = {node.id for node in safe} - {node.id for node in stores - safe}
        self._variables -= {node.arg for node in nodes if isinstance(node, ast.arg)}

    def may_tell_a_copy(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Name) and node.id == "id" and isinstance(node.ctx, ast.Load):
            return True
        pairs = sides_in(node, (ast.Is, ast.IsNot), ("assertIs", "assertIsNot", "is_", "is_not"))
        return any(not any(map(self._keeps_its_identity, pair)) for pair in pairs)

    def _keeps_its_identity(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Name):
            is_a_class = node.id in self._classes or isinstance(getattr(builtins, node.id, None), type)
            return is_a_class or node.id in self._variables or node.id == "NotImplemented"
        return self._is_never_copied(node) or getattr(node, "attr", "") == "__class__"

    def _is_never_copied(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Constant):
            return node.value is None or node.value is ... or isinstance(node.value, bool)
        is_made = isinstance(node, ast.Call) and syntax.dotted_name(node.func) in (*_MAKERS, *self._classes)
        return is_made or isinstance(node, _CONTAINERS | ast.Compare)


@lru_cache(32)
def compared_classes(sources: tuple[str, ...]) -> frozenset[str]:
    """Returns the classes whose own `==` is under test: the tests make an instance, and compare it with a value."""
    nodes = [node for source in sources for node in ast.walk(syntax.parse(source, "tests"))]
    made: dict[str, set[str]] = {}  # by the name of a variable or a fixture

    def classes_of(node: ast.expr | None) -> set[str]:
        if isinstance(node, ast.BinOp):
            return classes_of(node.left) | classes_of(node.right)
        if isinstance(node, ast.UnaryOp):
            return classes_of(node.operand)
        if isinstance(node, ast.List | ast.Tuple):
            return set().union(*map(classes_of, node.elts))
        if isinstance(node, ast.Call):
            # The class may be a module's, and the call may be of one of its class methods.
            words = syntax.dotted_name(node.func).split(".")[-2:]
            return {word for word in words if word[:1].isupper()} | made.get(words[-1], set())
        return made.get(syntax.dotted_name(node), set()) if isinstance(node, ast.Name | ast.Attribute) else set()

    for node in nodes:
        if isinstance(node, ast.Assign):
            for target in (part for whole in node.targets for part in getattr(whole, "elts", [whole])):
                made.setdefault(syntax.dotted_name(target), set()).update(classes_of(node.value))
        elif isinstance(node, syntax.Function):
            results = (part.value for part in ast.walk(node) if isinstance(part, ast.Return | ast.Yield))
            made.setdefault(node.name, set()).update(*map(classes_of, results))
    pairs = (pair for node in nodes for pair in sides_in(node, (ast.Eq, ast.NotEq), ("assertEqual", "assertNotEqual")))
    sides = [[classes_of(side) for side in pair] for pair in pairs]
    return frozenset().union(*(classes for pair in sides if not all(pair) for classes in pair))
