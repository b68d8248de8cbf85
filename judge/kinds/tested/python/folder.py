"""Reads a problem's Python tests, with their helper modules and data files."""

import ast
import builtins
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from judge.kinds.tested import case_files
from judge.kinds.tested.case_files import DataFile as DataFile
from judge.kinds.tested.python import outline, sharing, syntax
from judge.kinds.tested.python.outline import WHOLE_FILE
from judge.model import files, names, tree
from judge.model.errors import InputError
from judge.model.rules import MIB

MAX_SOURCE_BYTES = 4 * MIB
ANY_MODULE = "solution"
_OF_THE_PROBLEM = r"(?i)problem\.ya?ml|statement\.md|(reference|checker|generator|validator)\b.*|submissions|supplied"
_LISTS_FOLDERS = frozenset(("glob", "rglob", "iglob", "listdir", "iterdir", "scandir", "walk"))


class Module(NamedTuple):
    name: str  # as it is imported
    file: str  # relative to cases/
    source: str
    free_names: tuple[str, ...]


class Test(NamedTuple):
    name: str
    line: int
    source: str


class TestFile(NamedTuple):
    """One group. It has all that a session needs to know of the tests' source."""

    group: str
    path: str  # as shown to the user
    modules: tuple[Module, ...]  # itself first, and then what it imports
    tests: tuple[Test, ...]
    checks: tuple[tuple[int, str], ...]  # the line and the name of each bare assert
    last_check: str  # It answers for whatever follows it in the file.
    main_blocks: tuple[int, ...]
    aliases: tuple[str, ...]  # of the submission; its file is named after the first
    imported: tuple[str, ...]  # all other top-level modules
    imports_by_name: bool  # If so, a name that it does not define is probably a mistake.
    words: tuple[str, ...]
    called_builtins: tuple[str, ...]
    patched_names: tuple[str, ...]
    shared: dict[str, str]  # why a test shares the submission's process
    useless: dict[str, str]  # the place and the reason, for a test that checks nothing
    out_of_reach: tuple[str, ...] = ()  # the data files of hidden groups
    skipped: tuple[str, ...] = ()  # tests that skip themselves, and so are no cases
    replaced_builtins: tuple[str, ...] | None = None  # those that the reference defines anew

    @property
    def text(self) -> str:
        return "".join(module.source for module in self.modules)

    @property
    def opens_all_data(self) -> bool:
        """Whether the submission can read even the data that it is not given."""
        return bool(self.shared)

    def why_shared(self, name: str) -> str:
        is_known = any(test.name == name for test in self.tests)
        return self.shared.get(name, "") if is_known else self.shared.get(sharing.ANY_TEST, "")


class _Source(NamedTuple):
    name: str
    file: str
    path: str
    text: str
    tree: ast.Module
    is_in_cases: bool


def read(cases: Path, declared_module: str) -> tuple[list[TestFile], list[DataFile]]:
    root = cases.absolute().parent
    paths = case_files.below(cases, root)
    sources = {source.name: source for source in (_source(path, cases) for path in paths if _is_python(path))}
    in_cases = list(sources.values())
    aliases = list(dict.fromkeys(filter(None, [declared_module, names.composed(root.name), ANY_MODULE])))
    _add_helpers_beside_the_spec(sources, root, aliases)
    supplied = {entry.stem for entry in (files.member(root, "supplied") or root / "supplied").glob("[!.]*")}
    groups = [source for source in in_cases if _is_a_group(source, sources, aliases)]
    test_files = [_test_file(source, sources, aliases, supplied) for source in groups]
    text = "\n".join(source.text for source in sources.values())
    return test_files, _data_files([path for path in paths if not _is_python(path)], cases, root, text)


def of_text(text: str, name: str) -> TestFile:
    """Reads tests that are in no folder."""
    source = _Source(name, f"{name}.py", name, text, syntax.parse(text, name), True)
    return _test_file(source, {name: source}, [ANY_MODULE], set())


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _source(path: Path, folder: Path, *, is_in_cases: bool = True) -> _Source:
    file, shown = names.composed(str(path.relative_to(folder))), names.display(path)
    text = files.read_text(path, MAX_SOURCE_BYTES)
    name = file[:-3].removesuffix("/__init__").replace("/", ".")
    return _Source(name, file, shown, text, syntax.parse(text, shown), is_in_cases)


def _imports_of(source: _Source) -> set[str]:
    """Returns the top-level modules that it imports."""
    found = {syntax.top_of(dotted) for _, dotted in syntax.imports(source.tree)}
    for call in (node for node in ast.walk(source.tree) if isinstance(node, ast.Call)):
        if re.search(r"(import_module|__import__|importorskip|run_module)$", syntax.dotted_name(call.func)):
            found.update(map(syntax.top_of, syntax.strings_in(call)))
    return found - {""}


def _add_helpers_beside_the_spec(sources: dict[str, _Source], root: Path, aliases: list[str]) -> None:
    wanted = ["conftest", *(name for source in sources.values() for name in _imports_of(source))]
    while wanted:
        name = wanted.pop()
        if name in sources or name in aliases or name in sys.stdlib_module_names or not name.isidentifier():
            continue
        paths = [root / f"{name}.py"] if (root / f"{name}.py").is_file() else []
        if not paths and name != "supplied":
            paths = list(filter(_is_python, case_files.below(root / name, root)))
        for source in (_source(path, root, is_in_cases=False) for path in paths):
            if source.name not in sources:
                sources[source.name] = source
                wanted += _imports_of(source)


def _is_a_helper_name(name: str, aliases: list[str]) -> bool:
    """A group may be named after the submission, or after a standard module."""
    return syntax.top_of(name) not in (*aliases, *sys.stdlib_module_names) or name == "test"


def _is_a_group(source: _Source, sources: dict[str, _Source], aliases: list[str]) -> bool:
    if "/" in source.file:
        is_imported = any(syntax.top_of(source.name) in _imports_of(other) for other in sources.values())
        if not is_imported and re.search(r"(?m)^\s*def test", source.text):
            raise InputError.at(source.path, None, "has tests, which would not run there; move it up into cases/")
        return False
    if source.name == "conftest" or source.name == "__init__":
        return False
    importers = [other for other in sources.values() if other is not source and source.name in _imports_of(other)]
    is_private = source.name.startswith("_")
    if not is_private and not (importers and _is_a_helper_name(source.name, aliases)):
        return True
    try:
        return not is_private and outline.tests_in(source.tree, source.path)[0].name != WHOLE_FILE
    except InputError:
        return False


def _needed_by(source: _Source, sources: dict[str, _Source], aliases: list[str]) -> list[_Source]:
    """Another group's tests are never among them, unless it imports those."""
    needed = [source, *filter(None, [sources.get("conftest")])]
    for importer in needed:
        imported = {name for name in _imports_of(importer) if _is_a_helper_name(name, aliases)}
        needed += [it for it in sources.values() if syntax.top_of(it.name) in imported and it not in needed]
    return needed


def _test_file(source: _Source, sources: dict[str, _Source], aliases: list[str], supplied: set[str]) -> TestFile:
    needed = _needed_by(source, sources, aliases)
    own = {syntax.top_of(helper.name) for helper in needed[1:]}
    imported = {name for part in needed for name in _imports_of(part)} - own
    words = {word for part in needed for word in re.findall(r"[^\W\d]\w*", part.text)}
    aliases = _aliases_in_use(aliases, imported, words)
    tests = outline.tests_in(source.tree, source.path)
    trees = [part.tree for part in needed]
    is_importable = re.fullmatch(r"test\w+|\w+_tests?", source.name) and source.name not in (*imported, *aliases)
    name = source.name if is_importable else "tests_of_" + re.sub(r"\W", "_", source.name)
    modules = [
        Module(name if part is source else part.name, part.file, part.text, tuple(syntax.free_names(part.text)))
        for part in needed
    ]
    bare = [test for test in tests if test.is_bare]
    from_submission = [dotted for _, dotted in syntax.imports(source.tree) if syntax.top_of(dotted) in aliases]
    calls = (node.func for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    return TestFile(
        group=source.name,
        path=source.path,
        modules=tuple(modules),
        tests=tuple(_shown(test, source.text) for test in tests),
        checks=tuple((test.node.lineno, test.name) for test in bare if isinstance(test.node, ast.stmt)),
        last_check=bare[-1].name if bare else "",
        main_blocks=tuple(block.lineno for block in outline.main_blocks(source.tree)),
        aliases=tuple(aliases),
        imported=tuple(sorted(imported.difference(aliases))),
        imports_by_name=bool(from_submission) and not any(dotted.endswith("*") for dotted in from_submission),
        words=tuple(sorted(words)),
        called_builtins=tuple(sorted({it.id for it in calls if isinstance(it, ast.Name) and hasattr(builtins, it.id)})),
        patched_names=tuple(sorted(sharing.patched_names(trees))),
        shared=sharing.reasons(tests, source.tree, trees[1:], own, {*aliases, *supplied}),
        useless=dict(_useless(tests, source, _names_the_submission(modules, words, aliases, supplied))),
    )


def _aliases_in_use(aliases: list[str], imported: set[str], words: set[str]) -> list[str]:
    """Tests that import the submission by one name mean the library by another that is a standard module's."""
    ranked = sorted(
        aliases, key=lambda name: (name not in imported, name in sys.stdlib_module_names, name not in words)
    )
    return [ranked[0], *(name for name in ranked[1:] if name not in sys.stdlib_module_names)]


def _names_the_submission(modules: list[Module], words: set[str], aliases: list[str], supplied: set[str]) -> bool:
    if any(module.free_names or ".py" in module.source for module in modules) or words & _LISTS_FOLDERS:
        return True
    return any(name in words or name in modules[0].source for name in (*aliases, *supplied, "open"))


def _useless(tests: list[outline.Test], source: _Source, names_the_submission: bool) -> Iterator[tuple[str, str]]:
    for name, node in tests:
        if isinstance(node, ast.stmt) and (found := outline.why_useless(node)):
            yield name, f"{source.path}:{found[0]}: {name} checks nothing: {found[1]}"
        elif isinstance(node, ast.Module) and not outline.reaches_a_check(node.body, node):
            yield name, f"{source.path} checks nothing: pytest finds no test in it, and none of its asserts is run"
        elif not names_the_submission:
            yield name, f"{source.path} checks nothing: it never uses the submission"


def _shown(test: outline.Test, text: str) -> Test:
    if isinstance(test.node, ast.Module):
        return Test(test.name, 1, text)
    first = syntax.first_line(test.node)
    return Test(test.name, first, dedent("\n".join(text.split("\n")[first - 1 : test.node.end_lineno])))


def _data_files(in_cases: list[Path], cases: Path, root: Path, text: str) -> list[DataFile]:
    """A file in cases/ that no test could be reading must be there for the submission."""
    lists_folders = any(re.search(rf"\b{word}\b", text) for word in _LISTS_FOLDERS)
    data: dict[str, DataFile] = {}
    for file in case_files.read_data(cases, in_cases, _data_beside_the_spec(cases, root, text)):
        is_given = not file.is_beside_the_spec and not lists_folders and not _may_be_named(Path(file.name), text)
        data[file.name] = file._replace(is_given=is_given)
    return list(data.values())


def _may_be_named(path: Path, text: str) -> bool:
    """A test may also put a name together, as in f"case{n}.out"."""
    parts = [*path.parts[:-1], re.sub(r"[\W_\d]+$", "", path.stem) or path.name]
    ends_a_pattern = path.suffix and re.search(rf"""([}}"'*]|%\w){re.escape(path.suffix)}["']""", text)
    return bool(ends_a_pattern) or any(part in text for part in parts)


def _data_beside_the_spec(cases: Path, root: Path, text: str) -> Iterable[Path]:
    for entry in sorted(root.glob("[!.]*")):
        if re.fullmatch(_OF_THE_PROBLEM, entry.name) or entry.name == cases.name or _is_python(entry):
            continue
        if entry.is_dir() and entry.name in text:
            yield from (path for path in case_files.below(entry, root) if not _is_python(path))
        elif entry.is_file() and (entry.name in text or entry.stat().st_size <= MAX_SOURCE_BYTES):
            tree.require_within(entry, root)
            yield entry
