"""Recognises the folders that NeetCode's GitHub sync writes: <topic>/<slug>/submission-N.<extension>.

They hold no statement, so a file there is judged only if a clone of doocs/leetcode has its problem.
"""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from judge.kinds.stdio import Stdio
from judge.model import names
from judge.model.case import Store
from judge.problems import site_behaviours, sites
from judge.problems.layouts.base import Layout, Lessons
from judge.problems.problem import Problem
from judge.problems.sites import SiteId

_TOPIC = "Data Structures & Algorithms"
_SUBMISSIONS = "submission-[0-9]*.*"
_NOT_LEETCODES = (
    "NeetCode may have changed this problem, or the file has a syntax error, "
    "since no problem in doocs/leetcode has both a title like its folder's and "
    "the file's function, with the same name and declared types; if it is the same as one of them, pass -p leetcode/N"
)


def recognises(folder: Path) -> bool:
    """Only its own topic is known by name. Any other needs a repository that is named after the site."""
    folder = names.absolute(folder)
    is_in_place = folder.parent.name == _TOPIC or sites.NEETCODE.name in folder.parent.parent.name.lower()
    return is_in_place and any(folder.glob(_SUBMISSIONS))


def as_for_file(path: Path, problem: Problem) -> Problem:
    """Returns a LeetCode problem without that site's own rules, if the file was written for NeetCode."""
    is_leetcodes = problem.submission_rules.site == site_behaviours.LEETCODE
    return _on_neetcode(problem) if is_leetcodes and recognises(path.parent) else problem


@lru_cache(maxsize=16)  # A problem's files share one copy, and so what is cached for it.
def _on_neetcode(problem: Problem) -> Problem:
    rules = problem.submission_rules._replace(site=site_behaviours.NEETCODE)
    # The site's own solutions have returned a dict's values where a list was declared.
    return replace(problem, submission_rules=rules, answers=problem.answers._replace(may_take_any_iterable=True))


def _site_id(folder: Path) -> SiteId | None:
    return SiteId("", sites.NEETCODE, names.absolute(folder).name) if recognises(folder) else None


def _read(folder: Path, _store: Store) -> Problem:
    return Problem(names.absolute(folder).name, names.display(folder), Stdio(), skip_reason=_NOT_LEETCODES)


LAYOUT = Layout(recognises, _read, lessons=Lessons(_site_id, _site_id, statement_in=lambda _: None))
