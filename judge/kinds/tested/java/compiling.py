"""Compiles a problem's Java tests against one submission, and says whose fault an error is."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.execution.runner import Runner, Runners
from judge.kinds.tested.java.folder import TestFile
from judge.languages.java import LANGUAGE
from judge.languages.java.source_rules import package_of
from judge.languages.source_rules import code_in

_FOLDER = "tests/"
_MOST_ERRORS = 3
_LIBRARIES = (
    r"(java|javax|junit|net\.jqwik|org\.(junit|assertj|hamcrest|mockito|opentest4j|apache|json)"
    r"|com\.(google|gradescope|fasterxml))\b"
)
# No submission is asked for a class with one of these names, so the test has forgotten an import.
_WELL_KNOWN = r"Test|Assert(ions)?|Assumptions|Arguments|Arrays|Collections|Collectors|Files|Paths|IOException"
# A submission may be asked for one of these.
_OFTEN_IMPORTED = (
    r"(Array|Linked)?List|(Hash|Tree|LinkedHash)?(Map|Set)|(Priority)?Queue|(Array)?Deque|Stack|Collection|Iterator"
    r"|Comparator|Optional|Random|Scanner|(Int)?Stream|Duration|LocalDate|Big(Integer|Decimal)|File|Path"
    r"|(Buffered|File|String|Print)(Reader|Writer)|(ByteArray|File)?(In|Out)putStream|PrintStream"
    r"|(NoSuchElement|FileNotFound|EmptyStack|ConcurrentModification)Exception"
)
LIBRARY_REMEDY = "judge doctor lists the libraries that tests may use, and JUDGE_JUNIT chooses others"


class Compiled(NamedTuple):
    errors: tuple[str, ...]  # as javac words them; they quote the tests
    bundle: bytes
    classes: list[str]  # of the file of tests itself
    shadowed: list[str]  # names that mean something of the submission's, but would mean a library's without it
    uses_submission: bool
    archive_folder: str  # with what lets JUnit start quickly

    removed: Sequence[str] = ()  # by a compile without the submission: the methods and classes that depend on it

    @property
    def message(self) -> str:
        return "\n".join(self.errors[:_MOST_ERRORS])


def compile_tests(
    files: Sequence[TestFile], runners: Runners, runner: Runner, *, is_alone: bool = False
) -> dict[str, Compiled]:
    """Returns the result for each group. The build is in the cache, where no submission can read it.

    With `is_alone`, whatever needs a name that is missing is left out, and the errors are only the tests' own.
    """
    launch = runner.launch
    contents = {_FOLDER + source.file: source.text.encode() for file in files for source in file.sources}
    contents["submission.bundle"] = Path(launch.folder, "classes.bundle").read_bytes()
    groups = [[_FOLDER + source.file for source in file.sources] for file in files]
    recipe = LANGUAGE.tests_recipe(launch.target, contents, groups, is_alone=is_alone)
    folder = Path(runners.builder.program(LANGUAGE, [recipe], launch.target).folder, "groups")
    archive = runners.builder.program(LANGUAGE, [LANGUAGE.tests_archive_recipe(launch.target)], launch.target).folder
    compiled = {}
    for position, file in enumerate(files):
        fields = json.loads((folder / f"{position}.json").read_bytes())
        bundle = folder / f"{position}.bundle"
        compiled[file.group] = Compiled(
            errors=_errors_in(fields["errors"]) if fields["errors"] else (),
            bundle=bundle.read_bytes() if fields["classes"] and not fields["errors"] else b"",
            classes=sorted(fields["classes"]),
            shadowed=fields.get("shadowed", []),
            uses_submission=fields.get("uses_submission", False),
            archive_folder=archive,
            removed=fields.get("removed", ()),
        )
    return compiled


def _errors_in(printed: str) -> tuple[str, ...]:
    printed = re.sub(r"(?m)^(\d+ (errors?|warnings?)|Note: .*)$", "", printed)
    parts = [part.strip() for part in re.split(rf"(?m)^{_FOLDER}(?=.*:\d+: (?:error|warning): )", printed)]
    return tuple(part for part in parts if "error: " in part.partition("\n")[0]) or (printed.strip(),)


def missing_library(compiled: Compiled) -> str | None:
    """Returns an error about a name that no submission is asked to define."""
    patterns = (f"error: package {_LIBRARIES}", f"^import (static )?{_LIBRARIES}", rf"symbol: +\w+ ({_WELL_KNOWN})$")
    return next((error for error in compiled.errors if re.search("|".join(patterns), error, re.MULTILINE)), None)


def name_in_doubt(compiled: Compiled, file: TestFile, submission: Runner) -> str | None:
    """Returns an error about a name that may be a library's, in tests whose other names the submission does define."""
    if not compiled.uses_submission:
        return None
    sources = (content for name, content in submission.program.files if name.lower().endswith(".java"))
    handed_in = code_in(b"\n".join(sources).decode(errors="replace"))
    types = set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", handed_in))
    packages = set(re.findall(r"\bpackage\s+(\w+)", handed_in))
    packages.update(top for source in file.sources for top in package_of(source.text)[:1])
    imported = set(re.findall(r"\bimport\s[\w.]*\.(\w+)\s*;", code_in(file.text)))
    may_borrow_names = re.search(rf"\bimport\s+static\s+(?!{_LIBRARIES})|\b(extends|implements)\b", code_in(file.text))
    for error in compiled.errors:
        if package := re.search(r"does not exist\n\s*import (?:static )?(\w+)\.([\w.]*)", error):
            if package[1] not in packages and types.isdisjoint(package[2].split(".")):
                return error
        elif name := re.search(r"symbol: +(?:class|variable) (\w+)\n +location: class (\w+)", error):
            is_in_a_test = name[2] not in types and name[1] not in types | imported
            is_a_variable = name[1][0].islower() and not may_borrow_names
            if is_in_a_test and (is_a_variable or re.fullmatch(_OFTEN_IMPORTED, name[1])):
                return error
    return None
