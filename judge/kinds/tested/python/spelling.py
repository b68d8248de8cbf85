"""Finds a name in the tests that the submission cannot be meant to define, where there is no reference to show that.

Tests may use the submission's names without an import, so only the rest of their source can show a typo.
"""

import ast
import builtins
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module

from judge.kinds.tested.python import syntax
from judge.kinds.tested.python.folder import TestFile

_OFTEN_USED = "collections copy functools heapq io itertools json math operator os random re string sys time"
_SHORTEST_WITH_A_SWAP = 4
_SHORTEST_WITH_A_GAP = 6


def why_misspelt(file: TestFile, all_files: Sequence[TestFile]) -> str | None:
    trees = {module.file: syntax.parse(module.source, module.file) for module in file.modules}
    names = _Names(file, [node for tree in trees.values() for node in ast.walk(tree)])
    elsewhere = {word for other in all_files if other.group != file.group for word in other.words}
    for module in file.modules:
        for node in ast.walk(trees[module.file]):
            if not isinstance(node, ast.Name | ast.Attribute) or not isinstance(node.ctx, ast.Load):
                continue
            reason = None
            if isinstance(node, ast.Attribute):
                reason = names.about_attribute(node.attr) if node.attr not in elsewhere else None
            elif node.id in module.free_names:
                reason = names.about_undefined(node.id, is_used_elsewhere=node.id in elsewhere)
            if reason:
                return f"{os.path.join(os.path.dirname(file.path), module.file)}:{node.lineno}: {reason}"
    return None


class _Names:
    def __init__(self, file: TestFile, nodes: list[ast.AST]) -> None:
        self._file = file
        plain = [node for node in nodes if isinstance(node, ast.Name)]
        self._attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        self._attribute_uses = Counter(node.attr for node in self._attributes)
        self._uses = Counter(node.id for node in plain if isinstance(node.ctx, ast.Load))
        self._variables = {node.id for node in plain if isinstance(node.ctx, ast.Store)}
        self._variables |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        self._called = {syntax.dotted_name(node.func) for node in nodes if isinstance(node, ast.Call)}
        self._defined = {node.name for node in nodes if isinstance(node, syntax.Definition)}
        self._defined |= {name for module in file.modules for name in syntax.global_names(module.source)[1]}
        has_star = any(isinstance(node, ast.alias) and node.name == "*" for node in nodes)
        self._may_come_later = bool({"NameError", "globals", "exec"}.intersection(file.words))
        self._has_all_imports = file.imports_by_name and not has_star
        self._has_star = has_star

    def about_undefined(self, name: str, *, is_used_elsewhere: bool) -> str | None:
        if self._may_come_later or (self._has_star and name in self._defined):
            return None
        if self._is_a_library(name):
            return f"{name} is not imported"
        meant = None if is_used_elsewhere or self._uses[name] > 1 else next(self._meant_by(name), None)
        if not meant and not self._has_all_imports:
            return None
        guess = f" (is it {meant}?)" if meant else ""
        return f"{name} is not defined{guess}; if the submission is to define it, import it by name"

    def about_attribute(self, name: str) -> str | None:
        if self._attribute_uses[name] > 1 or name in self._defined:
            return None
        meant = next(
            (other for other, uses in self._attribute_uses.items() if uses > 1 and _is_a_slip(name, other)), ""
        )
        return f"{name} looks like a typo for {meant}; if it is none, add a reference" if meant else None

    def _is_a_library(self, name: str) -> bool:
        used = [node.attr for node in self._attributes if getattr(node.value, "id", "") == name]
        if name in ("pytest", "unittest"):
            return True
        is_only_an_owner = name in _OFTEN_USED.split() and len(used) == self._uses[name]
        return is_only_an_owner and all(hasattr(import_module(name), attribute) for attribute in used)

    def _meant_by(self, name: str) -> Iterator[str]:
        if name in ("true", "false", "none"):
            yield name.title()
        if name not in self._called:
            for variable in sorted(self._variables):
                if is_one_edit(name, variable) and _is_a_typo_for_a_variable(name, variable, self._uses[variable] > 0):
                    yield variable
        yield from (other for other in sorted({*self._uses, *self._defined, *dir(builtins)}) if _is_a_slip(name, other))


def is_one_edit(one: str, other: str) -> bool:
    """An edit adds, drops or changes a character, or swaps two neighbours."""
    _, rest, others, _ = _split(one, other)
    return one != other and (max(len(rest), len(others)) == 1 or (len(rest) == 2 and rest == others[::-1]))


def _is_a_typo_for_a_variable(name: str, variable: str, is_read: bool) -> bool:
    """People tell names apart on purpose by a digit, a capital, a plural or a letter that stands alone."""
    before, rest, others, after = _split(name, variable)
    word = before.rpartition("_")[2] + max(rest, others, key=len) + after.partition("_")[0]
    if len(word) < _SHORTEST_WITH_A_SWAP or not (rest + others).isalpha():
        return False
    return not is_read or (bool(before) and rest.lower() != others.lower() and rest + others + after != "s")


def _is_a_slip(name: str, other: str) -> bool:
    """Few names that are both meant differ only by a swap inside a word, or by a letter inside a long one."""
    if not is_one_edit(name, other):
        return False
    before, rest, others, after = _split(name, other)
    start, end = before.rpartition("_")[2], after.partition("_")[0]
    word = start + max(rest, others, key=len) + end
    if not (rest + others).isalpha() or not start:
        return False
    if len(rest) == 2:
        return len(word) >= _SHORTEST_WITH_A_SWAP
    return len(rest) != len(others) and bool(end) and len(word) >= _SHORTEST_WITH_A_GAP


def _split(one: str, other: str) -> tuple[str, str, str, str]:
    """Returns the start that they share, the middle of each, and the end that they share."""
    start = os.path.commonprefix([one, other])
    one, other = one[len(start) :], other[len(start) :]
    end = os.path.commonprefix([one[::-1], other[::-1]])[::-1]
    return start, one.removesuffix(end), other.removesuffix(end), end
