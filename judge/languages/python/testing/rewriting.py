"""Compiles a module of tests, so that each bare assert reports itself and each comparison can be shown.

In a shared process, the tests also look for replacements whenever the submission may have run. With a stand-in, a test
goes on after a statement that fails.
"""

from __future__ import annotations

import ast
import operator
import warnings
from itertools import count
from types import CodeType, SimpleNamespace
from typing import Any, Callable

CHECK, COMPARE, ASSERTION, IMPORT_ALL = "__judge_check__", "__judge_compare__", "__judge_assertion__", "__judge_all__"
BLOCK, LOOK, STEP = "__judge_block__", "__judge_look__", "__judge_step__"
_SHOULD_RUN = "__judge_should_run__"
_MAY_RUN_CODE = (ast.Attribute, ast.Subscript, ast.BinOp, ast.Compare, ast.Await)
_places = count()
_MEASURES = ("abs", "fabs", "round")
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "Is": operator.is_,
    "IsNot": operator.is_not,
    "In": lambda item, container: item in container,
    "NotIn": lambda item, container: item not in container,
    "Sub": operator.sub,  # as in `abs(answer - expected) < 0.01`
}


def compiled(source: str, file: str, plan: SimpleNamespace, has_the_cases: bool) -> CodeType:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        module = _Rewriter(plan).visit(ast.parse(source, file))
        if has_the_cases:
            module.body = [_as_planned(statement, plan) for statement in module.body]
        code: CodeType = compile(ast.fix_missing_locations(module), file, "exec", dont_inherit=True, optimize=0)
    return code


def _as_planned(statement: ast.stmt, plan: SimpleNamespace) -> ast.stmt:
    if statement.lineno in plan.main_blocks and isinstance(statement, ast.If):
        statement.test = ast.copy_location(ast.Constant(True), statement.test)
    if statement.lineno not in plan.checks:
        return statement
    entering = ast.withitem(_call(CHECK, plan.checks[statement.lineno]), ast.Name(_SHOULD_RUN, ast.Store()))
    guarded = ast.copy_location(ast.If(ast.Name(_SHOULD_RUN, ast.Load()), [statement], []), statement)
    return ast.copy_location(ast.With([entering], [guarded]), statement)


def _call(name: str, *arguments: Any) -> ast.expr:
    nodes = [argument if isinstance(argument, ast.expr) else ast.Constant(argument) for argument in arguments]
    return ast.Call(ast.Name(name, ast.Load()), nodes, [])


def _within(hook: str, body: list[ast.stmt]) -> ast.stmt:
    return ast.copy_location(ast.With([ast.withitem(_call(hook), None)], body), body[0])


def _in_steps(body: list[ast.stmt]) -> list[ast.stmt]:
    """The test may expect an exception in any other block."""
    for statement in body:
        if isinstance(statement, (ast.For, ast.If)):
            statement.body, statement.orelse = _in_steps(statement.body), _in_steps(statement.orelse)
    return [_within(STEP, [statement]) for statement in body]


class _Rewriter(ast.NodeTransformer):
    def __init__(self, plan: SimpleNamespace) -> None:
        self._plan = plan
        self._is_guarded = plan.is_shared and not plan.has_stand_in
        self._is_in_a_function = False

    def visit_FunctionDef(self, node: Any) -> Any:
        is_nested, self._is_in_a_function = self._is_in_a_function, True
        self.generic_visit(node)
        self._is_in_a_function = is_nested
        start = int(ast.get_docstring(node) is not None)
        is_a_test = node.name.startswith("test") and not any("fixture" in ast.dump(it) for it in node.decorator_list)
        if self._plan.has_stand_in and is_a_test and not is_nested:
            node.body[start:] = _in_steps(node.body[start:])
        elif self._is_guarded and node.body[start:] and node.name.startswith(("test", "setUp", "tearDown", "runTest")):
            node.body[start:] = [_within(BLOCK, node.body[start:])]
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_With(self, node: ast.With) -> ast.AST:
        is_a_subtest = any("subtest" in ast.dump(item).lower() for item in node.items)
        self.generic_visit(node)
        if self._is_guarded and is_a_subtest:
            node.body = [_within(BLOCK, node.body)]
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        if _is_simple(test := node.test):
            node.test = self._noted(test, is_asserted=True)
            error = _call(ASSERTION, *filter(None, [node.msg]))

            failing = ast.copy_location(ast.Raise(error, None), node)
            return ast.copy_location(ast.If(node.test, [ast.copy_location(ast.Pass(), node)], [failing]), node)
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if self._plan.is_shared and _is_simple(node) and isinstance(node.ops[0], (ast.Eq, ast.NotEq, ast.In)):
            return self._noted(node, is_asserted=False)
        return self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if node.names[0].name == "*" and node.module in (*self._plan.aliases, *self._plan.other_modules):
            return ast.copy_location(ast.Expr(_call(IMPORT_ALL, node.module)), node)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        owner = getattr(getattr(node.func, "value", None), "id", "")
        if owner in ("unittest", "pytest") and getattr(node.func, "attr", "") == "main":
            return ast.copy_location(ast.Constant(0), node)  # A runner is running already.
        self.generic_visit(node)
        if self._plan.is_shared and getattr(node.func, "id", getattr(node.func, "attr", "")) in _MEASURES:
            for index, part in enumerate(node.args):
                if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Sub):
                    node.args[index] = ast.copy_location(_call(COMPARE, "Sub", part.left, part.right, False), part)
        if not self._is_guarded:
            return node
        node.args = [self._looking(it) if isinstance(it, _MAY_RUN_CODE) else it for it in node.args]
        return self._looking(node)

    def _looking(self, node: ast.expr) -> ast.expr:
        return ast.copy_location(_call(LOOK, node, next(_places)), node)

    def _noted(self, node: Any, *, is_asserted: bool) -> ast.expr:
        sides = self.visit(node.left), self.visit(node.comparators[0])
        return ast.copy_location(_call(COMPARE, type(node.ops[0]).__name__, *sides, is_asserted), node)


def _is_simple(node: ast.expr) -> bool:
    return isinstance(node, ast.Compare) and len(node.ops) == 1
