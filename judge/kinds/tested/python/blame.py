"""Decides whether an exception in a test is the test's own fault, where there is no reference to show that.

It is if the expression that failed owes nothing to the submission, since it then fails for every submission that gets
so far. Files and streams may owe something to it once it has run.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from judge.execution.sessions import Event
from judge.kinds.tested.python import dependence, outline, sharing, syntax
from judge.kinds.tested.python.dependence import OUTSIDE, PROGRAM, SUBMISSION, Dependence, Link, Scope, dependents
from judge.kinds.tested.python.folder import Module, TestFile
from judge.kinds.tested.python.syntax import Function

_SPEAKS_FOR_ITSELF = ast.Name | ast.Attribute | ast.Subscript | ast.Call | ast.BinOp | ast.UnaryOp | ast.Compare
_RUNS_IN_ANY_ORDER = ast.For | ast.AsyncFor | ast.While | ast.Try
_EXPECTS_OUTPUT = r"os\.remove\b|\b(unlink|exists|is_?file)\("


class _Frame(NamedTuple):
    """A place in a traceback."""

    file: str
    path: list[Any]  # from the module down to what failed

    @property
    def node(self) -> Any:
        return self.path[-1]

    @property
    def function(self) -> Function | None:
        return next((node for node in self.path if isinstance(node, Function)), None)

    @property
    def statement(self) -> ast.stmt:
        return next(node for node in reversed(self.path) if isinstance(node, ast.stmt))

    @property
    def may_follow_a_test(self) -> bool:
        """Code that cleans up after a test finds whatever the submission left."""
        functions = [node for node in self.path if isinstance(node, Function | ast.Lambda)]
        if not functions or functions != [self.function]:
            return bool(functions)
        assert self.function
        is_first = dependence.is_called_by_pytest(self.function) or re.match("(?i)set_?up", self.function.name)
        return not is_first or any(isinstance(it, ast.Yield) and self.comes_after(it) for it in ast.walk(self.function))

    def comes_after(self, node: Any) -> bool:
        """Says whether a part of the same function, or of the module if it is in none, may have run before."""
        function = self.function
        inside = self.path[self.path.index(function) + 1 :] if function else self.path
        if block := next((it for it in inside if isinstance(it, _RUNS_IN_ANY_ORDER | Function)), None):
            return isinstance(block, Function) or _end_of(node) <= _end_of(block)
        return _end_of(node) <= (self.node.lineno, self.node.col_offset)


def is_the_tests_fault(file: TestFile, event: Event, *, has_stand_in: bool) -> bool:
    """A real submission may set out to get no grade, so less is put down to the test then."""
    if not (origin := event.get("origin")):
        return bool(event.get("blames_test"))
    if origin["is_a_check"] and not has_stand_in:
        return False
    source = _source_of(file.modules, file.aliases, has_stand_in)
    frames = [_frame_at(source.trees[name], name, *span) for name, *span in origin["places"]]
    if not all(len(frame.path) > 1 for frame in frames):
        return bool(event.get("blames_test"))
    failure = _Failure(source, frames, is_in_first_test=has_stand_in and origin["is_in_first_test"])
    if event.get("blames_test"):  # It is about a missing module or attribute, which a call could have asked for.
        return has_stand_in or not isinstance(frames[-1].node, ast.Call) or not failure.depends_on(SUBMISSION)
    if frames[0].may_follow_a_test:
        return False
    if has_stand_in and origin["lacks_a_file"]:
        return not failure.may_await_output(any(re.search(_EXPECTS_OUTPUT, it.source) for it in file.modules))
    if origin["is_about_a_file"] or failure.depends_on(SUBMISSION) or failure.may_be_avoided():
        return False
    is_early = has_stand_in and not failure.follows_the_submission()
    if origin["is_a_check"] or isinstance(frames[-1].statement, ast.Raise):
        return is_early and not failure.depends_on(OUTSIDE)
    return (is_early and not failure.follows_another_tests_effect()) or not failure.depends_on(OUTSIDE)


class _Source(Dependence):
    def __init__(self, modules: Sequence[Module], aliases: Sequence[str], *, is_hostile: bool) -> None:
        super().__init__(modules, aliases, is_hostile=is_hostile)
        self.parts = [(name, part) for name, tree in self.trees.items() for part in _parts_of(tree)]
        self.class_links = [link for tree in self.trees.values() for it in tree.body for link in self._class_links(it)]
        self._links_of_parts: dict[ast.AST, list[Link]] = {}

    def links_of(self, part: ast.AST) -> list[Link]:
        if part not in self._links_of_parts:
            self._links_of_parts[part] = self.links(part, Scope())
        return self._links_of_parts[part]

    def _class_links(self, owner: ast.stmt) -> Iterator[Link]:
        """The members of a class are parts of their own."""
        if isinstance(owner, ast.ClassDef):
            yield (heading := self.heading_link(owner))
            members = {getattr(member, "name", "") for member in owner.body}
            yield Link(owner, heading.reads | members, frozenset([owner.name]))


@lru_cache(32)
def _source_of(modules: tuple[Module, ...], aliases: tuple[str, ...], has_stand_in: bool) -> _Source:
    return _Source(modules, aliases, is_hostile=not has_stand_in)


class _Failure:
    def __init__(self, source: _Source, frames: Sequence[_Frame], *, is_in_first_test: bool) -> None:
        self._source, self._frames, self._is_in_first_test = source, frames, is_in_first_test
        self._scopes = [
            Scope.of(it.function, f"#{depth}") if it.function else Scope() for depth, it in enumerate(frames)
        ]
        self._others = [part for file, part in source.parts if self._may_have_run(file, part)]
        self._dependents: dict[str, set[str]] = {}

    def depends_on(self, source: str) -> bool:
        reads: set[str] = set()
        for frame, scope in zip(self._frames, self._scopes, strict=True):
            parts = [frame.node]
            if frame is not self._frames[-1] and self._calls_a_helper(frame.node):  # The next frame speaks for that.
                parts = [*frame.node.args, *frame.node.keywords]
            reads.update(*(self._source.reads(part, scope) for part in parts))
        return source in reads or not reads.isdisjoint(self._dependents_of(source))

    def may_be_avoided(self) -> bool:
        """Says whether a right submission may never get there, as after a call that must raise."""
        theirs = self._dependents_of(SUBMISSION)
        for frame, scope in zip(self._frames, self._scopes, strict=True):
            for block in frame.path[:-1]:
                deciding: list[ast.AST] = [block.test] if isinstance(block, ast.If | ast.While | ast.IfExp) else []
                if _expects_an_exception(block):
                    inside = (node for node in ast.walk(block) if isinstance(node, ast.stmt) and node not in frame.path)
                    deciding = [*filter(frame.comes_after, inside)]
                if any(self._source.reads(node, scope) & theirs for node in deciding if node not in frame.path):
                    return True
        return False

    def follows_the_submission(self) -> bool:
        """Says whether this test or its set-up has used the submission, or has got past a check."""
        theirs = self._dependents_of(SUBMISSION)
        if self._source.is_a_script or any(not theirs.isdisjoint(link.reads) for link in self._own_links()):
            return True
        for node, scope in self._earlier_statements():
            if outline.is_a_check(getattr(node, "value", node)) or self._source.reads(node, scope) & theirs:
                return True
        return any(not theirs.isdisjoint(link.reads) for part in self._set_up() for link in self._source.links_of(part))

    def follows_another_tests_effect(self) -> bool:
        is_a_test = _is_a_test(self._frames[0].function)
        return is_a_test and self._has_effects([(part, Scope()) for part in self._others if _is_a_test(part)])

    def may_await_output(self, is_output_expected: bool) -> bool:
        """Says whether a missing file may be one that the submission is to write, under a name that it knows."""
        if not self.follows_the_submission():
            return is_output_expected and self.follows_another_tests_effect()
        if is_output_expected or self._source.is_a_script:
            return True
        function = self._frames[0].function
        heading = [function.args, *function.decorator_list] if function else []
        earlier = [*self._earlier_statements(), *((part, Scope()) for part in (*self._set_up(), *heading))]
        return self._has_effects(earlier) and not self._is_read_for_the_submissions_values()

    def _has_effects(self, pending: list[tuple[Any, Scope]]) -> bool:
        """Says whether this code runs the submission as a program, or calls it and wants no value."""
        theirs = self._dependents_of(SUBMISSION)
        helpers = [part for _, part in self._source.parts if isinstance(part, Function) and not _is_a_test(part)]
        for part, scope in pending:
            scope = Scope.of(part) if isinstance(part, Function) and not scope.key else scope
            if PROGRAM in self._source.reads(part, scope):
                return True
            for node in ast.walk(part):
                call = node.value if isinstance(node, ast.Expr) else None
                call = call.value if isinstance(call, ast.Await) else call
                is_for_effect = isinstance(call, ast.Call) and not dependence.only_compares(call)
                if is_for_effect and self._source.reads(node, scope) & theirs:
                    return True
            names = syntax.names_in(part)
            pending += [(helper, Scope()) for helper in helpers if helper.name in names]
            helpers = [helper for helper in helpers if helper.name not in names]
        return False

    def _is_read_for_the_submissions_values(self) -> bool:
        """Data is passed to the submission or compared with its answers. Its output is compared with the test's own."""
        frame, scope = self._frames[0], self._scopes[0]
        statements = [it for it in ast.walk(frame.function or frame.path[0]) if isinstance(it, ast.stmt)]
        simple = [(it, self._source.reads(it, scope)) for it in statements if not hasattr(it, "body")]
        assignments = [Link(it, reads, _stored_in(it, scope)) for it, reads in simple]
        fixtures = [link for link in self._own_links() if isinstance(link.node, ast.arguments)]
        answers = dependents(self._dependents_of(SUBMISSION) & self._source.functions | {SUBMISSION}, fixtures)
        answers = dependents(answers, assignments)
        content = _stored_in(frame.statement, scope)
        return any(reads & answers and (it is frame.statement or reads & content) for it, reads in simple)

    def _dependents_of(self, source: str) -> set[str]:
        if source not in self._dependents:
            others = (link for part in self._others for link in self._source.links_of(part))
            self._dependents[source] = dependents([source], [*self._own_links(), *others, *self._source.class_links])
        return self._dependents[source]

    def _own_links(self) -> Iterator[Link]:
        """Yields the links of what has run in the frames themselves."""
        if function := self._frames[0].function:
            yield from self._source.parameter_links(function, self._scopes[0])
        for frame, scope in zip(self._frames, self._scopes, strict=True):
            for statement in frame.function.body if frame.function else frame.path[1:2]:
                yield from (link for link in self._source.links(statement, scope) if frame.comes_after(link.node))

    def _earlier_statements(self) -> Iterator[tuple[Any, Scope]]:
        for frame, scope in zip(self._frames, self._scopes, strict=True):
            for node in ast.walk(frame.function or frame.path[1]):
                if isinstance(node, ast.stmt) and node not in frame.path and frame.comes_after(node):
                    yield node, scope

    def _set_up(self) -> Iterator[ast.stmt]:
        """Yields the code that runs before every test."""
        for part in self._others:
            is_for_all = not isinstance(part, Function) or sharing.is_for_every_test(part)
            if is_for_all and all(part is not frame.function for frame in self._frames):
                yield part

    def _may_have_run(self, file: str, part: ast.stmt) -> bool:
        first = self._frames[0]
        is_later = file == first.file and _end_of(part) >= _end_of(first.node)
        if not first.function:
            return not is_later
        if any(part is frame.function for frame in self._frames):
            is_run_once = _is_a_test(part) and not getattr(part, "decorator_list", ())
            return not self._is_in_first_test and not is_run_once
        return not _is_a_test(part) or not (self._is_in_first_test or (is_later and _is_a_test(first.function)))

    def _calls_a_helper(self, node: ast.AST) -> bool:
        name = syntax.dotted_name(node.func) if isinstance(node, ast.Call) else ""
        return name.removeprefix("self.") in self._source.functions


def _frame_at(tree: ast.Module, file: str, line: int, last: int, start: int | None, end: int | None) -> _Frame:
    """Without columns, or where an expression does not show all that it used, the statement is what failed."""

    def has_it(node: Any) -> bool:
        if not hasattr(node, "lineno"):
            return any(map(has_it, ast.iter_child_nodes(node)))
        first = syntax.first_line(node), 0 if getattr(node, "decorator_list", ()) else node.col_offset
        if start is None or end is None:
            return isinstance(node, ast.stmt | ast.ExceptHandler) and first[0] <= line <= _end_of(node)[0]
        return first <= (line, start) and (last, end) <= _end_of(node)

    path: list[Any] = [tree]
    while not isinstance(path[-1], dependence.COMPREHENSIONS):
        if not (inner := next(filter(has_it, ast.iter_child_nodes(path[-1])), None)):
            break
        path.append(inner)
    if not isinstance(path[-1], _SPEAKS_FOR_ITSELF) or isinstance(getattr(path[-1], "ctx", None), ast.Store):
        while len(path) > 1 and not isinstance(path[-1], ast.stmt):
            path.pop()
    return _Frame(file, path)


def _expects_an_exception(block: ast.AST) -> bool:
    managers = (ast.unparse(item) for item in block.items) if isinstance(block, ast.With) else ()
    return bool(getattr(block, "handlers", ())) or any(re.search("(?i)raises|suppress", it) for it in managers)


def _parts_of(owner: ast.Module | ast.ClassDef) -> Iterator[ast.stmt]:
    for statement in owner.body:
        yield from _parts_of(statement) if isinstance(statement, ast.ClassDef) else [statement]


def _is_a_test(node: ast.AST | None) -> bool:
    return node is not None and outline.is_a_test(node)


def _stored_in(statement: ast.stmt, scope: Scope) -> frozenset[str]:
    stores = (node for node in ast.walk(statement) if isinstance(getattr(node, "ctx", None), ast.Store))
    return frozenset(scope.variable(getattr(node, "id", None) or getattr(node, "attr", "")) for node in stores)


def _end_of(node: Any) -> tuple[int, int]:
    return node.end_lineno, node.end_col_offset
