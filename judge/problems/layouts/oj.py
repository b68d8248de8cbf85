"""Reads folders as online-judge-tools keeps them: a solution beside test/NAME.in and test/NAME.out."""

from collections.abc import Callable
from pathlib import Path

from judge import languages
from judge.casefiles import text_cases
from judge.kinds import STDIN
from judge.model import names
from judge.model.case import Store
from judge.model.program import Program
from judge.problems import input_code, own_code
from judge.problems.layouts.base import Layout
from judge.problems.problem import Problem, ProblemPaths, ProblemPrograms

TESTS_FOLDERS = ("test", "tests")  # atcoder-cli, which wraps oj, uses the second.


def tests_folder(folder: Path) -> Path | None:
    for name in TESTS_FOLDERS:
        if any((folder / name).glob("*.[iI][nN]")):
            return folder / name
    return None


def programs_in(folder: Path, may_be: Callable[[Path], bool] = bool) -> ProblemPrograms:
    """Finds the reference, the generator and the validator among the files that `may_be` this problem's."""
    tests = tests_folder(folder) or folder / "test"
    named = (file for file in own_code.files_in(folder) if file.stem.lower() == "reference" and may_be(file))
    return ProblemPrograms(
        references=tuple(Program.read(file) for file in named if languages.of_file(file.name))[:1],
        generators=input_code.generators_in(folder, may_be) or input_code.generators_in(tests),
        validator=input_code.validator_in(folder, may_be) or input_code.validator_in(tests),
    )


def read(folder: Path, store: Store) -> Problem:
    tests = tests_folder(folder) or folder / "test"
    return Problem(
        name=names.composed(folder.absolute().name),
        folder=names.display(folder),
        kind=STDIN.load()(),
        cases=tuple(text_cases.read_pairs(tests, store, f"{tests.name}/", needs_answers=False)),
        programs=programs_in(folder),
        paths=ProblemPaths(cases=str(tests), found_prefix="found-", submissions=(str(folder),)),
    )


LAYOUT = Layout(lambda folder: tests_folder(folder) is not None, read)
