"""What the rest of the judge may ask of a layout."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from judge.model.case import Store
from judge.model.results import Verdict
from judge.problems.problem import Problem


class Package(NamedTuple):
    """For a layout whose problems bring their own submissions, each of which may be a folder."""

    submissions_in: Callable[[Path], list[Path]]
    folder_around: Callable[[Path], Path | None]  # where its problem would be, if this were a submission
    expectation: Callable[[Path], tuple[Verdict, ...]]


class Site(NamedTuple):
    """For a layout whose folders stand for a site's problems. A known problem with that id as an alias is preferred."""

    id_in_name: Callable[[Path], str | None]
    id_of: Callable[[Path], str | None]  # by its name or by its files


class Layout(NamedTuple):
    recognises: Callable[[Path], bool]
    read: Callable[[Path, Store], Problem]
    package: Package | None = None
    site: Site | None = None
