"""Gives a Python sample what the evaluators of APPS, TACO and LiveCodeBench import for it."""

import ast
from functools import cache
from importlib import import_module
from typing import NamedTuple

from judge.evaluation.formats.base import reading_python
from judge.kinds.tested.python import syntax
from judge.languages.python import judge_leetcode
from judge.model.errors import InputError

_MOST_CHARACTERS = 1 << 20


class Prelude(NamedTuple):
    recursion_limit: int = 0
    more_modules: dict[str, str] = {}  # by the name that each is given

    def added_to(self, source: str) -> str:
        """Adds one line with the names that the sample uses and lacks. As built-ins, they replace none of its own.

        The line follows the sample's imports, since a fork server loads those only while they come first.
        """
        try:
            with reading_python:
                statements = syntax.parse(source, "sample").body if len(source) < _MOST_CHARACTERS else []
                lacking = syntax.free_names(source) if statements else []
        except InputError:  # Running it says why it is no Python.
            return source
        known = _expressions() | {name: f"__import__({module!r})" for name, module in self.more_modules.items()}
        steps = []
        if given := [f"{name}={known[name]}" for name in lacking if name in known]:
            steps.append(f"vars(__import__('builtins')).update({', '.join(given)})")
        if self.recursion_limit:
            steps.append(f"__import__('sys').setrecursionlimit({self.recursion_limit})")
        first = next((it for it in statements if not _is_an_import_or_text(it)), None)
        if not steps or not first:
            return source
        lines = source.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        before = [it for it in statements if it.end_lineno == first.lineno and it is not first]
        lines.insert(min(map(syntax.first_line, [first, *before])) - 1, "; ".join(steps))
        return "\n".join(lines)


LIVECODEBENCH = Prelude(recursion_limit=50_000)
APPS = Prelude(more_modules={"np": "numpy", "time": "time", "fractions": "fractions"})


def _is_an_import_or_text(statement: ast.stmt) -> bool:
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, ast.Import | ast.ImportFrom)


@cache
def _expressions() -> dict[str, str]:
    """LiveCodeBench imports the modules that LeetCode does, and all of their names."""
    found: dict[str, str] = {}
    for name in judge_leetcode.MODULES.split():
        module = import_module(name)
        members = getattr(module, "__all__", [member for member in vars(module) if not member.startswith("_")])
        found |= {member: f"__import__({name!r}).{member}" for member in members}
    return found | {name: f"__import__({name!r})" for name in judge_leetcode.MODULES.split()}
