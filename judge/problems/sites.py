"""The sites whose problems go by a number. A number means nothing without its site."""

import re
from pathlib import Path
from typing import NamedTuple

from judge.model import names
from judge.model.rules import MIB, Limits


class Site(NamedTuple):
    name: str
    hosts: tuple[str, ...]
    folder: str | None  # that BaekjoonHub keeps its solutions in
    has_functions: bool


BAEKJOON = Site("boj", ("acmicpc.net", "boj.kr"), "백준", has_functions=False)
PROGRAMMERS = Site("programmers", ("programmers.co.kr",), "프로그래머스", has_functions=True)
LEETCODE = Site("leetcode", ("leetcode.com", "leetcode.cn"), None, has_functions=True)
SITES = (BAEKJOON, PROGRAMMERS, LEETCODE, Site("swea", ("swexpertacademy.com",), "SWEA", has_functions=False))


class SiteId(NamedTuple):
    number: str
    site: Site | None = None  # where it is known
    slug: str = ""  # its title, as the site's address has it

    @property
    def collected_name(self) -> str:
        assert self.site
        return f"{self.site.name}/{'-'.join(filter(None, (self.number, self.slug)))}"


class _Allowance(NamedTuple):
    time_factor: int = 1
    more_seconds: int = 0
    memory_factor: int = 1
    more_mib: int = 0
    least_mib: int = 0


# The site's own rules, but for two things. It set memory by hand for the large runtimes where a limit was tiny, which
# no collection records. And it did not count the few MiB of libraries that every program maps.
_BAEKJOON_ALLOWANCES = {
    "python": _Allowance(3, 2, 2, 128),
    "java": _Allowance(2, 1, 2, 16, least_mib=512),
    "javascript": _Allowance(3, 2, 2, 0, least_mib=512),
    "typescript": _Allowance(3, 2, 2, 0, least_mib=512),
    "rust": _Allowance(more_mib=16),
    "go": _Allowance(more_seconds=2, more_mib=512),
    "cpp": _Allowance(more_mib=4),
    "c": _Allowance(more_mib=4),
}
_TINY_MEMORY = 32 * MIB

# 1753, boj_1753, BJ1753 or Main_1753, and then perhaps a title.
_BAEKJOON_NAME = r"(?i)(?:(?:boj|bj|baekjoon|백준|main|p|q)[-_ /]?)?(?P<number>[1-9]\d{3,4})(?:[-_. ]\D.*)?"
# 0001-two-sum, 1. Two Sum, two-sum, or lc1.
_LEETCODE_NAME = r"(?i)(?P<site>(?:leetcode|lc)[-_ .]?)?(?:(?P<number>\d{1,4})(?:[-_. ]+|$))?(?P<title>.*)"


def of_address(address: str) -> Site | None:
    host = re.match(r"(?:https?://)?([^/]*)", address.strip().lower())
    return next((site for site in SITES if host and host[1].endswith(site.hosts)), None)


def baekjoon_id_in(name: str) -> SiteId | None:
    """For the name that a person gave a file or a folder."""
    named = re.fullmatch(_BAEKJOON_NAME, names.composed(name))
    return SiteId(named["number"], BAEKJOON) if named else None


def leetcode_id_in(path: Path, name: str) -> SiteId | None:
    """For the name that a person gave a file, or its folder. A bare number may be any site's."""
    named = re.fullmatch(_LEETCODE_NAME, names.composed(name))
    if not named or not (named["title"] or named["site"] or LEETCODE.name in str(path).lower()):
        return None
    return SiteId((named["number"] or "").lstrip("0"), LEETCODE, slug_of(named["title"]))


def slug_of(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", title.lower().replace("'", "")))


def baekjoon_limits(stated: Limits) -> dict[str, Limits]:
    """For each language."""
    limits = {}
    for language, allowance in _BAEKJOON_ALLOWANCES.items():
        time = stated.time * allowance.time_factor + allowance.more_seconds
        memory = stated.memory * allowance.memory_factor + allowance.more_mib * MIB
        if stated.memory <= _TINY_MEMORY:
            memory = max(memory, allowance.least_mib * MIB)
        limits[language] = stated._replace(time=time, memory=memory)
    return limits
