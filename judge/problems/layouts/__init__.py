"""Each layout of folder has a module here. Nothing above this package asks which layout a problem had."""

from pathlib import Path

from judge.model import names
from judge.model.case import Store
from judge.model.errors import InputError
from judge.problems.layouts import baekjoonhub, kattis, leetcode, oj, own, testcase_ac
from judge.problems.layouts.base import Collection, Package
from judge.problems.layouts.leetcode import neetcode
from judge.problems.layouts.loose import reader as loose
from judge.problems.layouts.loose.ownership import listing_of
from judge.problems.problem import Problem
from judge.problems.sites import SiteId, Statement

# A folder is of the first layout that recognises it.
LAYOUTS = (
    kattis.LAYOUT,
    own.LAYOUT,
    testcase_ac.LAYOUT,
    oj.LAYOUT,
    leetcode.LAYOUT,
    baekjoonhub.LAYOUT,
    neetcode.LAYOUT,
)


def is_problem(folder: Path) -> bool:
    return any(layout.recognises(folder) for layout in LAYOUTS)


def has_own_cases(folder: Path) -> bool:
    """Tells whether a folder is a problem by more than its README or its name."""
    return any(layout.recognises(folder) for layout in LAYOUTS if not layout.lessons)


def has_only_samples(path: Path) -> bool:
    """Tells whether no file describes the problem there, which is then no more than a test/ folder or loose samples."""
    return next((layout for layout in LAYOUTS if layout.recognises(path)), oj.LAYOUT) is oj.LAYOUT


def has_loose_samples(path: Path) -> bool:
    """Tells whether samples lie in this folder, or beside this source, that are its own. Raises InputError."""
    contents = loose.contents_of(names.absolute(path))
    return contents.why_unusable is None or bool(contents.objection)


def read(folder: Path, store: Store | None = None) -> Problem:
    """Reads a problem from its folder. One whose samples belong to a single source is read from that source."""
    for layout in LAYOUTS:
        if layout.recognises(folder):
            return layout.read(folder, store or Store())
    if has_loose_samples(folder):
        return loose.read(folder, store or Store())
    raise InputError.at(names.display(folder), None, "is no problem folder: it has no problem.yaml")


def read_lesson(folder: Path) -> Problem:
    """Reads a lesson from its statement, whatever else the folder holds."""
    layout = next(layout for layout in LAYOUTS if layout.lessons and layout.recognises(folder))
    return layout.read(folder, Store())


def read_without_tests(path: Path) -> Problem:
    """Reads a folder of no layout, or the one around a source, as a stdin problem.

    Saving a case gives it the layout of online-judge-tools, unless that would hide the samples which lie in it.
    """
    folder = path if path.is_dir() else path.parent
    if has_loose_samples(path) or (path != folder and any(map(listing_of(folder).has_own, listing_of(folder).sources))):
        return with_unnamed_programs(loose.read(path, Store()))
    return oj.read(folder, Store())


def with_unnamed_programs(problem: Problem) -> Problem:
    """Gives the problem of a single source its folder's generator, though that may be for any source there."""
    return loose.with_unnamed_programs(problem) if Path(problem.folder).is_file() else problem


def read_without_generated(folder: Path) -> Problem:
    """Reads a problem without its generated groups, for a caller that is about to write them anew."""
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
    """Returns the folders in which a package would lie that has this file among its submissions."""
    folders = (layout.package.folder_around(submission) for layout in LAYOUTS if layout.package)
    return list(filter(None, folders))


def collection_at(folder: Path) -> Collection | None:
    found = (layout.collection_at(folder) for layout in LAYOUTS if layout.collection_at)
    return next(filter(None, found), None)


def id_in_name(folder: Path) -> SiteId | None:
    ids = (layout.lessons.id_in_name(folder) for layout in LAYOUTS if layout.lessons)
    return next(filter(None, ids), None)


def site_id(folder: Path) -> SiteId | None:
    ids = (layout.lessons.id_of(folder) for layout in LAYOUTS if layout.lessons)
    return next(filter(None, ids), None)


def statement_in(folder: Path) -> Statement | None:
    statements = (layout.lessons.statement_in(folder) for layout in LAYOUTS if layout.lessons)
    return next(filter(None, statements), None)
