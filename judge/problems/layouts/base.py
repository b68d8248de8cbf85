"""What the rest of the judge may ask of a layout."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge.model.case import Store
from judge.model.results import Verdict
from judge.problems.problem import Problem
from judge.problems.sites import SiteId


class Package(NamedTuple):
    """For a layout whose problems bring their own submissions, each of which may be a folder."""

    submissions_in: Callable[[Path], list[Path]]
    folder_around: Callable[[Path], Path | None]  # where its problem would be, if this were a submission
    expectation: Callable[[Path], tuple[Verdict, ...]]


class Lessons(NamedTuple):
    """For a layout whose folders stand for a site's problems. A known problem with that id as an alias is preferred."""

    id_in_name: Callable[[Path], SiteId | None]
    id_of: Callable[[Path], SiteId | None]  # by its name or by its files


class Collection(ABC):
    """Too many problems to read them all for their aliases. Each has a name such as boj/1753."""

    title: str
    top: Path

    @abstractmethod
    def find(self, name: str) -> Path | None: ...

    @abstractmethod
    def folders(self) -> Iterator[Path]: ...


class Layout(NamedTuple):
    recognises: Callable[[Path], bool]
    read: Callable[[Path, Store], Problem]
    package: Package | None = None
    lessons: Lessons | None = None
    collection_at: Callable[[Path], Collection | None] | None = None
