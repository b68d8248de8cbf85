"""Finds the LeetCode problem that a file from NeetCode answers.

NeetCode gives many problems slugs of its own, and changes some. So the slug and the file's function must both agree.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.discovery.solution_file import SolutionFile
from judge.languages import entry, written_types
from judge.model.signature import ANY, NOTHING, Shape, Signature
from judge.problems import sites
from judge.problems.catalog import Catalog
from judge.problems.problem import Problem
from judge.problems.sites import LEETCODE, SiteId

if TYPE_CHECKING:
    from judge.languages.outline import Definition

_PYTHON_REFERENCE = "Solution.py"
_DEFINED = rb"(?m)^(?:class|    def) (\w+)"
_SEQUELS = frozenset(("ii", "iii", "iv", "v", "vi", "vii", "viii"))
_FILLERS = frozenset(("a", "an", "and", "for", "from", "i", "in", "is", "of", "on", "the", "to", "with"))
_STEM_LETTERS = 5  # so that "scheduling" meets "scheduler"


class _Rival(NamedTuple):
    """A problem that has the file's function."""

    folder: Path
    title: frozenset[str]
    shared: frozenset[str]  # the words of the slug that its title has
    has_same_parameters: bool  # by their names

    def beats(self, other: "_Rival") -> bool:
        """A title that only adds words which the slug lacks, such as "with Cooldown", is that of a variant."""
        if self.shared != other.shared:
            return self.shared > other.shared
        if self.has_same_parameters != other.has_same_parameters:
            return self.has_same_parameters
        return self.title < other.title


class NeetCodeMatcher:
    def __init__(self, catalog: Catalog, problem_at: Callable[[Path], Problem | None]) -> None:
        self._catalog = catalog
        self._problem_at = problem_at

    def problem_of(self, file: SolutionFile) -> Path | None:
        """Returns None unless the problem is certain, and unchanged as far as the file shows."""
        slug = file.path.parent.name
        letters = sites.slug_of(slug).replace("-", "")
        if not letters or letters.isdecimal():
            return None
        if titled := self._catalog.collected(SiteId("", LEETCODE, letters)):
            signature = self._signature_at(titled)
            return titled if not signature or _answers(file.definitions, signature) else None
        words = _words_of(slug)
        rivals = list(self._rivals(file.definitions, words))
        best = next((one for one in rivals if all(one is other or one.beats(other) for other in rivals)), None)
        if not best:
            return None
        is_unique = len(rivals) == 1 and best.has_same_parameters
        return best.folder if len(best.shared - _SEQUELS) >= (1 if is_unique else 2) else None

    def _rivals(self, definitions: Sequence["Definition"], words: frozenset[str]) -> Iterator[_Rival]:
        entries = _entries(definitions)
        names = {one.name for one in entries} | {one.owner for one in definitions} - {entry.SOLUTION_CLASS}
        for folder in sorted({folder for name in names for folder in self._by_name.get(entry.folded(name), ())}):
            title = _words_of(folder.name.partition(".")[2])
            if title & _SEQUELS != words & _SEQUELS:
                continue
            if not (signature := self._signature_at(folder)):
                if title & words:  # It is not judged, but it may still be the one.
                    yield _Rival(folder, title, title & words, has_same_parameters=False)
            elif _answers(definitions if signature.methods else entries, signature):
                own = entry.named(entries, signature.name)
                is_same = bool(signature.methods) or (own is not None and _names_of(own) == _names_in(signature))
                yield _Rival(folder, title, title & words, is_same)

    def _signature_at(self, folder: Path) -> Signature | None:
        """Returns None for a problem that gives no verdict, and says why itself."""
        problem = self._problem_at(folder)
        return problem.kind.signature if problem else None

    @cached_property
    def _by_name(self) -> dict[str, set[Path]]:
        """Lists the problems by the classes and methods in their references. Parsing them all would take too long."""
        by_name = defaultdict(set)
        for collection in self._catalog.collections:
            for folder in collection.folders() if collection.site is LEETCODE else ():
                try:
                    source = (folder / _PYTHON_REFERENCE).read_bytes()
                except OSError:
                    continue
                for name in re.findall(_DEFINED, source):
                    by_name[entry.folded(name.decode())].add(folder)
        return by_name


def _entries(definitions: Sequence["Definition"]) -> list["Definition"]:
    """Leaves out helpers, since one may be the whole answer to an easier problem."""
    functions = entry.functions_among(definitions)

    def is_called(name: str) -> bool:
        return any(re.search(rf"\b{re.escape(name)}\s*\(", other.body) for other in functions if other.name != name)

    return [one for one in functions if not is_called(one.name)]


def _answers(definitions: Sequence["Definition"], signature: Signature) -> bool:
    if not signature.methods:
        return _has(entry.functions_among(definitions), signature)
    methods = [one for one in definitions if entry.folded(one.owner) == entry.folded(signature.name)]
    return all(_has(methods, method) for method in signature.methods.values())


def _has(definitions: Sequence["Definition"], signature: Signature) -> bool:
    name = entry.folded(signature.name)
    return any(entry.folded(one.name) == name and _is_declared_as(one, signature) for one in definitions)


def _is_declared_as(own: "Definition", signature: Signature) -> bool:
    """NeetCode's starters declare every parameter's type. Without one, the input may have another form."""
    if not own.takes(len(signature.parameters)):
        return False
    ours, theirs = _names_of(own)[: len(signature.parameters)], _names_in(signature)
    if ours != theirs and sorted(ours) == sorted(theirs):
        return False
    pairs = zip(own.parameters, signature.parameters.values(), strict=False)
    if not all(
        parameter.type and _is_alike(written_types.shape_of(parameter.type), shape) for parameter, shape in pairs
    ):
        return False
    return not own.returns or _is_alike(written_types.shape_of(own.returns), signature.returns)


def _is_alike(written: Shape | None, stated: Shape) -> bool:
    if written is None:
        return False
    if written.node or stated.node:
        return written.node == stated.node
    if ANY in (written, stated):  # A `number` is no list, but only the examples say which kind it is.
        return stated == ANY or not (stated.item or stated == NOTHING)
    if written.item and stated.item:
        return _is_alike(written.item, stated.item)
    return written.kind == stated.kind or {written.kind, stated.kind} == {"int", "float"}


def _names_of(own: "Definition") -> list[str]:
    return [entry.folded(parameter.name) for parameter in own.parameters]


def _names_in(signature: Signature) -> list[str]:
    return list(map(entry.folded, signature.parameters))


def _words_of(title: str) -> frozenset[str]:
    words = re.findall(r"[a-z]+|\d+", title.lower())
    return frozenset((word.removesuffix("s") or word)[:_STEM_LETTERS] for word in words if word not in _FILLERS)
