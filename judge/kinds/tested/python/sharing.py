"""Decides, from the tests' source alone, which of them must share a process with the submission.

A test runs apart if all that it does to the submission can cross to another process: calls, attributes, exceptions,
files, the standard streams, and the state of `random`.
"""

import ast
import builtins
import re
from collections.abc import Collection, Iterator, Sequence

from judge.kinds.tested.python import outline, syntax
from judge.kinds.tested.python.comparisons import Identities
from judge.kinds.tested.python.outline import Test
from judge.kinds.tested.python.syntax import Definition, Function

WHOLE_FILE = "*"
ANY_TEST = "?"  # for a test that the source does not show
# Any other library may look inside an object, or change the process in a way that the submission should notice.
_WORKS_APART = """__future__ ast base64 bisect builtins calendar cmath collections contextlib copy csv dataclasses
    datetime decimal difflib errno filecmp fractions functools glob gradescope_utils hashlib heapq hypothesis importlib
    io itertools json math mock numbers numpy operator os parameterized pathlib pprint pytest random re secrets shutil
    statistics string struct sys tempfile textwrap traceback typing unicodedata unittest uuid zoneinfo"""
_NEEDS_ONE_PROCESS = r"""(?x)
    os\.(environ|putenv|chdir|system|popen|fork|exec|spawn|dup) | contextlib\.chdir
  | sys\.(argv|settrace|setprofile|[gs]etrecursionlimit|getsizeof|getrefcount|set_int_max)
  | importlib\.(util|machinery) | dataclasses\.(?!Frozen) | typing\.get_
  | decimal\.(get|set|local)context | numpy\.(random\.(seed|set_state)|shares_memory|may_share|seterr|set_print)
  | pytest\.(warns|deprecated_call|mark\.filterwarnings) | unittest\.IsolatedAsyncio"""
_LOOKS_INSIDE = r"""(?x)
    assert(Warns|Logs|NoLogs)\w* | caplog | capfd(binary)? | recwarn | pytester | tmpdir(_factory)?
  | exec | compile | create_autospec | __globals__ | writeable | setflags | owndata"""
_STREAMS = ("sys.stdin", "sys.stdout", "sys.stderr", "builtins.input")
_FOR_EVERY_TEST = r"(?i)(set_?up|tear_?down)\w*|pytest_\w+"
_MANY_CALLS = 20_000


def reasons(
    tests: Sequence[Test],
    module: ast.Module,
    helpers: Sequence[ast.Module],
    own: Collection[str],
    theirs: Collection[str],
) -> dict[str, str]:
    """Returns the reason for each test that needs it. `own` are the tests' modules, and `theirs` the submission's."""
    found: dict[ast.AST, str] = {}
    users: list[tuple[ast.AST, str]] = []  # each part of the source, with the name by which it passes its reason on
    for tree in (module, *helpers):
        finder = _Finder(tree, own, theirs)
        for part, name in _parts_of(tree):
            users.append((part, name))
            if reason := next(finder.reasons_in(part), None):
                found[part] = reason
    by_name: dict[str, str] = {}
    names = {part: syntax.names_in(part) for part, _ in users}
    while new := [(part, name) for part, name in users if part in found and name not in by_name]:
        by_name.update({name: found[part] for part, name in new})
        for part, _ in users:
            if used := names[part].intersection(by_name):
                found.setdefault(part, by_name[min(used)])
    of_tests = {
        test.name: by_name.get(WHOLE_FILE) or found.get(test.node) or by_name.get(test.name.partition("::")[0], "")
        for test in tests
    }
    return {name: reason for name, reason in {**of_tests, ANY_TEST: next(iter(found.values()), "")}.items() if reason}


def patched_names(trees: Sequence[ast.Module]) -> set[str]:
    """Returns the names of all that the tests may replace themselves."""
    names = {text.rpartition(".")[2] for tree in trees for text in syntax.strings_in(tree)}
    stores = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    names |= {it.arg or "" for call in calls if getattr(call.func, "attr", "") == "multiple" for it in call.keywords}
    return {name for name in names if name.isidentifier()} | {node.attr for node in stores if _is_stored(node)}


def is_for_every_test(function: Function) -> bool:
    return bool(re.fullmatch(_FOR_EVERY_TEST, function.name)) or "autouse" in syntax.names_in(function)


def _parts_of(tree: ast.Module) -> Iterator[tuple[ast.AST, str]]:
    running = outline.main_blocks(tree)
    for statement in tree.body:
        if isinstance(statement, ast.ClassDef):
            for member in statement.body:
                is_a_test = isinstance(member, Function) and member.name.startswith("test")
                yield member, f"{statement.name}::{getattr(member, 'name', '')}" if is_a_test else statement.name
            heading = ast.ClassDef("", statement.bases, statement.keywords, [], statement.decorator_list)  # type: ignore[call-overload,unused-ignore]
            yield heading, statement.name
        elif isinstance(statement, Function):
            yield statement, WHOLE_FILE if is_for_every_test(statement) else statement.name
        elif not syntax.is_main_block(statement) or statement in running:
            yield statement, WHOLE_FILE


class _Finder:
    def __init__(self, tree: ast.Module, own: Collection[str], theirs: Collection[str]) -> None:
        self._imports = dict(syntax.imports(tree))
        self._own, self._theirs = own, theirs
        self._identities = Identities(tree)
        self._classes = {node.name for node in ast.walk(tree) if isinstance(node, Definition)}

    def reasons_in(self, part: ast.AST) -> Iterator[str]:
        for node in ast.walk(part):
            if reason := self._reason(node):
                yield reason

    def _reason(self, node: ast.AST) -> str | None:
        if isinstance(node, ast.AsyncFunctionDef):
            return "it is asynchronous"
        if isinstance(node, ast.ClassDef) and any(map(self._may_be_theirs, node.bases)):
            return "it inherits from a class of the submission"
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and re.match(r"/tmp\b", node.value):
            return "it uses /tmp"
        if isinstance(node, ast.For | ast.ListComp | ast.GeneratorExp) and self._is_a_long_loop(node):
            return f"it makes {_MANY_CALLS:,} calls or more"
        if self._identities.may_tell_a_copy(node):
            return "it compares identities"
        if isinstance(node, ast.Call):
            return self._patch_in(node)
        if isinstance(node, ast.arg) and re.fullmatch(_LOOKS_INSIDE, node.arg):
            return f"it uses {node.arg}"
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*" and self._is_foreign(node.module or ""):
            return f"it uses {node.module}"
        return self._use_in(node) if isinstance(node, ast.Name | ast.Attribute | ast.Subscript) else None

    def _use_in(self, node: ast.expr) -> str | None:
        name, written = self._resolved(node), syntax.dotted_name(node)
        last = written.rpartition(".")[2]
        is_a_namesake = (last == "compile" and written != last) or last == "tmpdir"  # Only the fixture counts.
        if re.fullmatch(_LOOKS_INSIDE, last) and not is_a_namesake:
            return f"it uses {last}"
        if not self._is_library(name):
            return None
        if _is_stored(node) and not isinstance(node, ast.Name) and name not in _STREAMS and last != "maxDiff":
            return f"it replaces {name}"
        if self._is_foreign(name):
            return f"it uses {syntax.top_of(name)}"
        return f"it uses {name}" if re.match(_NEEDS_ONE_PROCESS, name) else None

    def _patch_in(self, call: ast.Call) -> str | None:
        called = self._resolved(call.func) or syntax.dotted_name(call.func)
        is_a_patch = re.search(r"(^|\.)patch(\.\w+)?$|^mocker\.spy|^(monkeypatch|mp)\.(?!context|undo)", called)
        is_a_setattr = called in ("setattr", "delattr") and call.args and self._is_library(self._resolved(call.args[0]))
        if not (is_a_patch or is_a_setattr) or called.endswith("stopall"):
            return None
        if called.endswith("chdir"):
            return "it changes the current folder"
        words = [str(getattr(part, "value", "")) if isinstance(part, ast.Constant) else "" for part in call.args[:2]]
        target = words[0] if words else ""
        if call.args and not target:
            target = ".".join([self._resolved(call.args[0]) or ast.unparse(call.args[0]), *words[1:]]).rstrip(".")
        return None if target in _STREAMS else f"it patches {target or 'something'}"

    def _is_a_long_loop(self, loop: ast.For | ast.ListComp | ast.GeneratorExp) -> bool:
        sources = [loop.iter] if isinstance(loop, ast.For) else [clause.iter for clause in loop.generators]
        bounds = [part for source in sources if getattr(getattr(source, "func", None), "id", "") == "range"
                  for part in getattr(source, "args", ())]  # fmt: skip
        if max(map(_number, bounds), default=0) < _MANY_CALLS:
            return False
        calls = (node.func for node in ast.walk(loop) if isinstance(node, ast.Call))
        return any(not self._is_library(self._resolved(it)) and not hasattr(builtins, ast.unparse(it)) for it in calls)

    def _resolved(self, node: ast.AST) -> str:
        """Returns the dotted name of what an expression takes from an import, or else nothing."""
        root, dot, rest = syntax.dotted_name(node).partition(".")
        return f"{self._imports[root]}{dot}{rest}" if root in self._imports else ""

    def _is_library(self, name: str) -> bool:
        return bool(top := syntax.top_of(name)) and top not in self._own and top not in self._theirs

    def _is_foreign(self, name: str) -> bool:
        return self._is_library(name) and syntax.top_of(name) not in _WORKS_APART.split()

    def _may_be_theirs(self, base: ast.expr) -> bool:
        if name := self._resolved(base):
            return syntax.top_of(name) in self._theirs
        root = syntax.top_of(syntax.dotted_name(base))
        return bool(root) and root not in self._classes and not hasattr(builtins, root)


def _is_stored(node: ast.expr) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def _number(node: ast.expr) -> float:
    """Returns about what a constant expression comes to, and 0 for any other."""
    if isinstance(node, ast.Constant) and type(node.value) is int:
        return min(node.value, 10**9)
    if not isinstance(node, ast.BinOp):
        return 0
    left, right = _number(node.left), _number(node.right)
    if isinstance(node.op, ast.Pow):
        return float(min(left ** min(right, 30), 10**9))
    return left * right if isinstance(node.op, ast.Mult) else max(left, right)
