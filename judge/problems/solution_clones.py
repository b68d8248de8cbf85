"""Finds a site's accepted solutions in anyone's BaekjoonHub or LeetHub clone."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from judge.model import names
from judge.problems import layouts, sites
from judge.problems.sites import SiteId

_DEEPEST = 4  # as in clones/ann/프로그래머스/2/<lesson>
_NUMBERED = re.compile(r"\d+(?:[.．]\s|-.*[a-z])")
_SLUG = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_LESSON_LINK = r"programmers\.co\.kr/learn/courses/\d+/lessons/(\d+)"


class SolutionClone:
    """A folder with lesson folders somewhere below it. It may hold several people's repositories."""

    def __init__(self, top: Path) -> None:
        self.top = top

    @classmethod
    def at(cls, folder: Path) -> "SolutionClone | None":
        ids = map(layouts.site_id, _possible_lessons(folder, _DEEPEST))
        # NeetCode's folders have no statement, and may hold failed attempts.
        return cls(folder) if any(one and one.site is not sites.NEETCODE for one in ids) else None

    def lessons(self, wanted: SiteId) -> list[Path]:
        """Returns every folder of that lesson. A title outweighs a number, since LeetCode has two numberings."""
        named = dict.fromkeys(folder for key in (wanted.number, wanted.slug) for folder in self._index.get(key, ()))
        return [folder for folder in named if _is_same(layouts.site_id(folder), wanted)]

    def owner_of(self, lesson: Path) -> str:
        """Returns the name of the repository that holds a lesson."""
        site_folders = {site.folder for site in sites.SITES}
        for folder in lesson.parents:
            if names.composed(folder.name) in site_folders:
                return folder.parent.name
            if folder == self.top or (folder / ".git").exists():
                return folder.name
        return self.top.name

    @cached_property
    def _index(self) -> dict[str, list[Path]]:
        index = defaultdict(list)
        for folder in _possible_lessons(self.top, _DEEPEST):
            named = sites.leetcode_id_in(folder.name)
            for key in filter(None, (named.number, named.slug)):
                index[key].append(folder)
        return index


def id_linked_in(text: str) -> SiteId | None:
    """Returns the problem to which an address leads."""
    if lesson := re.search(_LESSON_LINK, text):
        return SiteId(lesson[1], sites.PROGRAMMERS)
    return next(iter(sites.ids_linked_in(text)), None)


def _is_same(found: SiteId | None, wanted: SiteId) -> bool:
    if not found or found.site is not wanted.site:
        return False
    return found.slug == wanted.slug if found.slug and wanted.slug else found.number == wanted.number


def _possible_lessons(folder: Path, depth: int) -> Iterator[Path]:
    """Goes mostly by names, since a clone may have thousands of READMEs."""
    try:
        with os.scandir(folder) as entries:
            inner = sorted(entry.name for entry in entries if entry.is_dir() and not entry.name.startswith("."))
    except OSError:
        return
    for name in inner:
        if _NUMBERED.match(name) or (_SLUG.fullmatch(name) and layouts.id_in_name(folder / name)):
            yield folder / name
        elif depth > 1:
            yield from _possible_lessons(folder / name, depth - 1)
