"""Folders as online-judge-tools keeps them: a solution beside test/NAME.in and test/NAME.out."""

from pathlib import Path

from judge.model import files
from judge.model.problem import Problem
from judge.problems import own_layout, text_cases


def _tests_folder(folder: Path) -> Path | None:
    # atcoder-cli, which wraps oj, names it tests.
    return next((tests for name in ("test", "tests") if any((tests := folder / name).glob("*.[iI][nN]"))), None)


def recognises(folder: Path) -> bool:
    return _tests_folder(folder) is not None


def read(folder: Path) -> Problem:
    tests = _tests_folder(folder) or folder / "test"
    generator = own_layout.member(folder, "generator.py")
    return Problem(
        name=files.composed(folder.absolute().name),
        folder=files.display(folder),
        function=None,
        cases=tuple(text_cases.read_pairs(tests, f"{tests.name}/")),
        generator=own_layout.read_code(folder, "generator") if generator else None,
        layout="oj",
    )
