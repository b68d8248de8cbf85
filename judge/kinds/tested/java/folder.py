"""Reads a problem's Java tests, with their helper classes and data files."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from judge.kinds.tested import case_files
from judge.kinds.tested.case_files import DataFile
from judge.kinds.tested.java import outline
from judge.kinds.tested.java.outline import Outline, Test
from judge.languages.java.source_rules import package_of
from judge.languages.source_rules import code_in
from judge.model import names
from judge.model.errors import InputError
from judge.model.program import Program

_NAMED_AS_TESTS = r"Test[A-Z_\d]\w*|\w+Tests?"
_IS_A_SUITE = r"@Suite\b|\bSuiteClasses\b|\bTestSuite\b"
_MAIN_SOURCES = "src/main/java/"


class Source(NamedTuple):
    file: str  # relative to cases/
    path: str  # as shown to the user
    text: str


class TestFile(NamedTuple):
    """One group. The fields from `no_cases` on say what running it on the reference, or alone, has shown."""

    group: str
    sources: tuple[Source, ...]  # itself first, and then those that it uses
    tests: tuple[Test, ...]
    out_of_reach: tuple[str, ...] = ()  # the data files of hidden groups
    no_cases: tuple[str, ...] = ()  # the tests that are skipped for everyone
    skipped_parts: tuple[str, ...] = ()  # JUnit's ids of what is skipped, such as one parameter of a test
    shadowed: tuple[str, ...] = ()  # names like Stack, by which the tests mean the submission's class, not a library's
    may_equal_anything: bool = False
    doubts: dict[str, str] = {}  # by `running.mark_of`: what to say of a failure or a skip that may be the test's own

    @property
    def path(self) -> str:
        return self.sources[0].path

    @property
    def text(self) -> str:
        return "".join(source.text for source in self.sources)

    @property
    def opens_all_data(self) -> bool:
        return True

    @property
    def main_class(self) -> str:
        return Path(self.sources[0].file).stem


def read(cases: Path) -> tuple[list[TestFile], list[DataFile]]:
    paths = list(filter(_is_used, case_files.below(cases, cases.absolute().parent)))
    sources = [_source(path, cases) for path in paths if path.suffix.lower() == ".java"]
    types = {source: outline.types_in(source.text, source.path) for source in sources}
    whole = Outline([one for found in types.values() for one in found])
    tests = {source: whole.tests_in(types[source], Path(source.file).stem) for source in sources}
    declared = {source: {one.name for one in types[source]} for source in sources}
    groups = [source for source in sources if tests[source]]
    needed = {source: _needed_by(source, declared, groups) for source in sources}
    for source in sources:
        is_used = any(source in needed[other][1:] for other in sources)
        is_meant_as_tests = re.fullmatch(_NAMED_AS_TESTS, Path(source.file).stem) or "@Test" in code_in(source.text)
        if not tests[source] and not is_used and is_meant_as_tests and not re.search(_IS_A_SUITE, source.text):
            is_a_helper = re.search(r"\b(abstract|interface|static)\b", code_in(source.text))
            groups += [] if is_a_helper else [source]  # Preparing the problem reports that it checks nothing.
    stems = Counter(Path(source.file).stem for source in groups)
    test_files = []
    for source in groups:
        stem = Path(source.file).stem
        group = stem if stems[stem] == 1 else ".".join([*package_of(source.text), stem])
        # A group with no case could not be named in problem.yaml, and would never be prepared.
        found = tests[source] or [Test(stem, source.path, 1, source.text)]
        test_files.append(TestFile(group, tuple(needed[source]), tuple(found)))
    return test_files, list(case_files.read_data(cases, (path for path in paths if path.suffix.lower() != ".java")))


def _is_used(path: Path) -> bool:
    name = path.name.lower()
    is_a_copy_of_code = name.endswith((".class", ".jar")) or ".java" in name.removesuffix(".java")
    return not is_a_copy_of_code and name != "module-info.java"


def _source(path: Path, cases: Path) -> Source:
    file = names.composed(str(path.relative_to(cases)))
    if _MAIN_SOURCES in file:
        cause = "would replace the submission's class; move it to reference/, or to supplied/ if all get it"
        raise InputError.at(names.display(path), None, cause)
    return Source(file, names.display(path), Program.read(path).text)


def _needed_by(source: Source, declared: dict[Source, set[str]], groups: list[Source]) -> list[Source]:
    """A helper may be named in a string, as in @MethodSource. Another group counts only if the code itself uses it."""
    needed = [source]
    for user in needed:  # It grows on the way.
        in_code, anywhere = (set(re.findall(r"[\w$]+", text)) for text in (code_in(user.text), user.text))
        for other, types in declared.items():
            if other not in needed and (types - declared[user]) & (in_code if other in groups else anywhere):
                needed.append(other)
    return needed
