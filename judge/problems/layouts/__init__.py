"""One file a layout of folder. Nothing above this package asks which layout a problem had."""

from pathlib import Path

from judge.model import names
from judge.model.case import Store
from judge.model.errors import InputError
from judge.problems.layouts import baekjoonhub, kattis, oj, own
from judge.problems.layouts.base import Package
from judge.problems.problem import Problem

# A folder is of the first layout that recognises it.
LAYOUTS = (kattis.LAYOUT, own.LAYOUT, oj.LAYOUT, baekjoonhub.LAYOUT)


def is_problem(folder: Path) -> bool:
    return any(layout.recognises(folder) for layout in LAYOUTS)


def read(folder: Path, store: Store | None = None) -> Problem:
    for layout in LAYOUTS:
        if layout.recognises(folder):
            return layout.read(folder, store or Store())
    raise InputError.at(names.display(folder), None, "is no problem folder: it has no problem.yaml")


def read_without_tests(folder: Path) -> Problem:
    """A folder of no layout, as a stdin problem. Saving a case there makes it one of online-judge-tools'."""
    return oj.read(folder, Store())


def read_without_generated(folder: Path) -> Problem:
    """For whoever is about to write those groups anew. Only problem.yaml can ask for any."""
    if own.LAYOUT.recognises(folder):
        return own.read(folder, Store(), without_generated=True)
    return read(folder)


def folder_served_by(input_code: Path) -> Path:
    """A generator or validator lies in its problem's folder, or among the tests there."""
    folder = input_code.parent
    return folder.parent if folder.name in oj.TESTS_FOLDERS and not is_problem(folder) else folder


def package_at(folder: Path) -> Package | None:
    for layout in LAYOUTS:
        if layout.package and layout.recognises(folder):
            return layout.package
    return None


def folders_around(submission: Path) -> list[Path]:
    """Where a package would be that has this among its submissions."""
    folders = (layout.package.folder_around(submission) for layout in LAYOUTS if layout.package)
    return list(filter(None, folders))


def id_in_name(folder: Path) -> str | None:
    ids = (layout.site.id_in_name(folder) for layout in LAYOUTS if layout.site)
    return next(filter(None, ids), None)


def site_id(folder: Path) -> str | None:
    ids = (layout.site.id_of(folder) for layout in LAYOUTS if layout.site)
    return next(filter(None, ids), None)
