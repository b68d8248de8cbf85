"""Works out, from the tests' source, which of their variables may depend on the submission. In doubt, one does."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.kinds.tested.python import syntax
from judge.kinds.tested.python.folder import Module
from judge.kinds.tested.python.syntax import Definition, Function

# What a variable can depend on, besides other variables.
SUBMISSION = "<submission>"
PROGRAM = "<the submission, run as a program>"
OUTSIDE = "<files, streams and the state of libraries>"
_ANY_ATTRIBUTE = "<attribute>"  # of `self`, which changes if `self` is handed over
_SOURCES = frozenset((SUBMISSION, PROGRAM, OUTSIDE, _ANY_ATTRIBUTE))

_STATELESS = """bisect cmath collections copy dataclasses datetime decimal enum fractions functools heapq itertools json
    math operator pytest re statistics string textwrap typing"""
_RUNS_PROGRAMS = "subprocess runpy importlib doctest __import__ exec system popen importorskip"
_FINDS_ANYTHING = "eval globals locals modules getfixturevalue glob rglob iglob listdir iterdir scandir walk"
_OF_PYTEST = r"request|monkeypatch|mocker|subtests|recwarn|cap\w+|tmp\w+"
_BINDINGS = ast.Assign | ast.AugAssign | ast.AnnAssign | ast.NamedExpr | ast.Delete
_BLOCKS = ast.If | ast.For | ast.AsyncFor | ast.While | ast.Try | ast.With | ast.AsyncWith | ast.Match
_CHOICES = ast.IfExp | ast.BoolOp
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp | ast.Lambda


class Scope(NamedTuple):
    """One call of a function, with the functions inside it. All the tests' modules and classes count as one scope."""

    key: str = ""
    names: frozenset[str] = frozenset()

    @classmethod
    def of(cls, function: Function, call: str = "") -> "Scope":
        names, declared = set(), {"self", "cls"}
        for node in ast.walk(function):
            if isinstance(node, ast.Global):
                declared.update(node.names)
            elif node is not function and not isinstance(getattr(node, "ctx", None), ast.Load):
                names.add(getattr(node, "id", None) or getattr(node, "name", None) or _parameter(node))
        return cls(f"{id(function)}{call}:", frozenset(names - declared))

    def variable(self, name: str) -> str:
        return f"{self.key}{name}" if name in self.names else name


class Link(NamedTuple):
    """If any of what a piece of code `reads` depends on something, then so does all that it `changes`."""

    node: ast.AST
    reads: frozenset[str]
    changes: frozenset[str]


def dependents(sources: Iterable[str], links: Iterable[Link]) -> set[str]:
    found, pending = set(sources), list(links)
    while reached := [link for link in pending if not found.isdisjoint(link.reads)]:
        pending = [link for link in pending if found.isdisjoint(link.reads)]
        found.update(*(link.changes for link in reached))
    return found


class Dependence:
    def __init__(self, modules: Sequence[Module], aliases: Sequence[str], *, is_hostile: bool) -> None:
        """A submission that `is_hostile` changes even what it is only compared with."""
        self.trees = {module.file: syntax.parse(module.source, module.file) for module in modules}
        nodes = [node for tree in self.trees.values() for node in ast.walk(tree)]
        self.functions = {node.name for node in nodes if isinstance(node, Function)}
        self._is_hostile = is_hostile
        self._own = {syntax.top_of(module.name) for module in modules[1:]}
        self._aliases = aliases
        self._imports = [pair for tree in self.trees.values() for pair in syntax.imports(tree)]
        self._free = {name for module in modules for name in module.free_names}
        self._has_wide_fixtures = any("scope" in module.source for module in modules)
        self._names_the_submission = re.compile(rf"\b({'|'.join(map(re.escape, aliases))})\b|\.(py|ipynb)\b")
        owners = {
            node.value.id for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
        }
        theirs = [(name, dotted) for name, dotted in self._imports if self._source_of(dotted) == SUBMISSION]
        # Tests that take no name from the submission can only want what its import does.
        self.is_a_script = not self._free and not any("." in dotted or name in owners for name, dotted in theirs)

    def reads(self, node: ast.AST, scope: Scope) -> frozenset[str]:
        return frozenset(self._reads(node, scope))

    def links(self, node: ast.AST, scope: Scope) -> list[Link]:
        outer = scope
        if isinstance(node, Function) and not scope.key:
            scope = Scope.of(node)
        links = [link for child in ast.iter_child_nodes(node) for link in self.links(child, scope)]
        if isinstance(node, ast.For | ast.AsyncFor):
            links.append(self._joining(node.iter, scope, node.target))
        elif isinstance(node, ast.withitem):
            links.append(self._joining(node.context_expr, scope, node))
        elif isinstance(node, _BINDINGS | COMPREHENSIONS | ast.Match) or self._may_hand_over(node):
            links.append(self._joining(node, scope))
        if isinstance(node, Function) and scope is not outer and is_called_by_pytest(node):
            links += self.parameter_links(node, scope)
        if isinstance(node, _BLOCKS | _CHOICES | Function):
            named = {outer.variable(node.name)} if isinstance(node, Function) else set()
            bound = {scope.variable(name) for part in ast.walk(node) if (name := _bound_in_passing(part))}
            changes = frozenset(named | bound).union(*(link.changes for link in links))
            links.append(Link(node, self.reads(node, scope) | named, changes))
        elif isinstance(node, ast.ClassDef):
            links.append(Link(node, self.reads(node, scope), frozenset([scope.variable(node.name)])))
            links.append(self.heading_link(node))
        return links

    def heading_link(self, owner: ast.ClassDef) -> Link:
        """A class may get attributes from its bases, and from whatever is given one of its instances."""
        heading = (name for part in (*owner.bases, *owner.decorator_list) for name in self._reads(part, Scope()))
        return Link(owner, frozenset([*heading, "self", "cls"]) - {OUTSIDE}, frozenset([_ANY_ATTRIBUTE]))

    def parameter_links(self, function: Function, scope: Scope) -> list[Link]:
        """Says where pytest gets each argument, and which fixtures it runs besides."""
        listed = {word for it in function.decorator_list for text in syntax.strings_in(it) for word in _words(text)}
        given = frozenset(listed & self.functions).union(*(self.reads(it, Scope()) for it in function.decorator_list))
        links = [Link(function.args, given, frozenset())]
        for name in {_parameter(node) for node in ast.walk(function.args)} - {"", "self", "cls"}:
            is_known = name in self.functions or name in listed
            source = name if is_known else OUTSIDE if re.fullmatch(_OF_PYTEST, name) else SUBMISSION
            variable = frozenset([scope.variable(name)])
            links.append(Link(function.args, given | {source}, variable))
            if self._has_wide_fixtures or name in listed:  # Other tests may get the same object.
                links.append(Link(function.args, variable, (given | {name}) - _SOURCES))
        return links

    def _may_hand_over(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            return self._is_hostile or not only_compares(node)
        return self._is_hostile and isinstance(node, ast.Compare | ast.BinOp | ast.Subscript)

    def _joining(self, node: ast.AST, scope: Scope, *more: ast.AST) -> Link:
        """Any of these values may end up in any other."""
        names = self.reads(node, scope).union(*(self.reads(part, scope) for part in more))
        return Link(node, names, names - _SOURCES)

    def _reads(self, node: ast.AST, scope: Scope) -> Iterator[str]:
        if isinstance(node, ast.Attribute):
            yield from _sources_by_word(node.attr)
            owner = getattr(node.value, "id", "")
            if owner in ("self", "cls") or owner in self._own:
                yield from () if node.attr.startswith("assert") else (node.attr, _ANY_ATTRIBUTE)
                return
            if isinstance(node.ctx, ast.Store):  # It may be read as an attribute of `self`.
                yield node.attr
        elif isinstance(node, ast.Name):
            yield from self._meanings_of(node.id, scope)
        elif isinstance(node, ast.arg) and node.arg not in ("self", "cls"):
            yield scope.variable(node.arg)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            yield from {self._source_of(dotted) for _, dotted in syntax.imports(node)} & {SUBMISSION}
        elif isinstance(node, ast.Constant) and isinstance(text := node.value, str) and " " not in text:
            yield from [SUBMISSION] if self._names_the_submission.search(text) else []
        for child in ast.iter_child_nodes(node):
            yield from self._reads(child, scope)

    def _meanings_of(self, name: str, scope: Scope) -> Iterator[str]:
        imported = [dotted for bound, dotted in self._imports if bound == name]
        for dotted in imported:
            yield from (source for word in dotted.split(".") for source in _sources_by_word(word))
            yield from filter(None, [self._source_of(dotted)])
        if name in self._free:
            yield SUBMISSION
        elif name in scope.names or not (imported or syntax.is_builtin(name)) or name in self.functions:
            yield scope.variable(name)
        elif not imported:
            yield from (OUTSIDE,) if name in ("open", "input") else _sources_by_word(name)

    def _source_of(self, dotted: str) -> str:
        top = syntax.top_of(dotted)
        if top in self._own:
            return dotted.rpartition(".")[2]
        if top in self._aliases or top not in (*sys.stdlib_module_names, "pytest", "numpy", "pandas"):
            return SUBMISSION
        return "" if top in _STATELESS.split() else OUTSIDE


def is_called_by_pytest(function: Function) -> bool:
    return function.name.startswith("test") or any("fixture" in syntax.names_in(it) for it in function.decorator_list)


def only_compares(call: ast.Call) -> bool:
    return bool(re.search(r"(^print|\.fail|\.approx|\.assert(?!Raises|Warns)\w+)$", syntax.dotted_name(call.func)))


def _sources_by_word(word: str) -> tuple[str, ...]:
    if word in _RUNS_PROGRAMS.split():
        return SUBMISSION, PROGRAM
    return (SUBMISSION,) if word in _FINDS_ANYTHING.split() else ()


def _parameter(node: ast.AST) -> str:
    return node.arg if isinstance(node, ast.arg) else ""


def _bound_in_passing(node: ast.AST) -> str | None:
    if isinstance(node, ast.ExceptHandler | ast.MatchAs | ast.MatchStar | Definition):
        return node.name
    return name if (name := _parameter(node)) not in ("self", "cls") else None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)
