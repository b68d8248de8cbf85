"""Describes the sites whose problems go by a number. A number means nothing without its site."""

import re
import unicodedata
from typing import NamedTuple

from judge.model import names


class Site(NamedTuple):
    name: str
    title: str
    hosts: tuple[str, ...]
    called: str  # a pattern for what people call it in the names of their folders and files
    has_functions: bool = False
    folder: str | None = None  # that BaekjoonHub keeps its solutions in


def _word(pattern: str) -> str:
    return rf"(?<![a-z])(?:{pattern})(?![a-z])"


BAEKJOON = Site("boj", "Baekjoon", ("acmicpc.net", "boj.kr"), f"ba[ec]kjoon|백준|{_word('bo?j')}", folder="백준")
PROGRAMMERS = Site(
    "programmers", "Programmers", ("programmers.co.kr",), "programmers|프로그래머스", True, "프로그래머스"
)
LEETCODE = Site(
    "leetcode",
    "LeetCode",
    ("leetcode.com", "leetcode.cn", "leetcode-cn.com"),
    f"leet.?code|leethub|리트코드|力扣|{_word('lc')}",
    has_functions=True,
)
# It is not among SITES, since a folder that people name after it usually holds solutions to LeetCode's problems.
NEETCODE = Site("neetcode", "NeetCode", ("neetcode.io",), "neetcode", has_functions=True)
SITES = (
    BAEKJOON,
    PROGRAMMERS,
    LEETCODE,
    Site("swea", "SWEA", ("swexpertacademy.com",), f"sw.?expert|{_word('swea')}", folder="SWEA"),
    # No collection has these. They are known so that their numbers and titles are not taken for another site's.
    Site("adventofcode", "Advent of Code", ("adventofcode.com",), f"advent.?of.?code|{_word('aoc')}"),
    Site("aizu", "Aizu", ("u-aizu.ac.jp",), _word("aizu|aoj")),
    Site("atcoder", "AtCoder", ("atcoder.jp",), "atcoder"),
    Site("beecrowd", "beecrowd", ("beecrowd.com", "beecrowd.com.br"), f"beecrowd|{_word('uri')}"),
    Site("codeforces", "Codeforces", ("codeforces.com",), "codeforces"),
    Site("codeup", "CodeUp", ("codeup.kr",), "code.?up|코드업"),
    Site("cses", "CSES", ("cses.fi",), _word("cses")),
    Site("hdu", "HDU", ("acm.hdu.edu.cn",), _word("hdu|hdoj")),
    Site("jungol", "Jungol", ("jungol.co.kr",), "jungol|정올"),
    Site("lightoj", "LightOJ", ("lightoj.com",), "light.?oj"),
    Site("luogu", "Luogu", ("luogu.com.cn", "luogu.org"), "luogu|洛谷"),
    Site("poj", "POJ", ("poj.org",), _word("poj")),
    Site("timus", "Timus", ("acm.timus.ru",), "timus"),
    Site("uva", "UVa", ("onlinejudge.org",), _word("uva")),
    Site("codewars", "Codewars", ("codewars.com",), "codewars", has_functions=True),
    Site("gfg", "GeeksforGeeks", ("geeksforgeeks.org",), f"geeks.?for.?geeks|{_word('gfg')}", has_functions=True),
    Site("hackerrank", "HackerRank", ("hackerrank.com",), "hacker.?rank", has_functions=True),
    Site("interviewbit", "InterviewBit", ("interviewbit.com",), "interview.?bit", has_functions=True),
    Site("lintcode", "LintCode", ("lintcode.com",), "lintcode", has_functions=True),
)


class SiteId(NamedTuple):
    number: str
    site: Site | None = None  # where it is known
    slug: str = ""  # its title, as the site's address has it

    @property
    def collected_name(self) -> str:
        assert self.site
        return f"{self.site.name}/{'-'.join(filter(None, (self.number, self.slug)))}"

    def __str__(self) -> str:
        which = f"{self.number} ({self.slug})" if self.number and self.slug else self.number or self.slug
        return f"{self.site.title if self.site else 'problem'} {which}"


class Statement(NamedTuple):
    """This is what the heading of a README says that it is about."""

    id: SiteId
    title: str

    def goes_by(self, name: str) -> bool:
        """Tells whether a file's or a folder's name has its number or its title."""
        return self.has_title_in(name) or (bool(self.id.number) and _number_and_title(name)[0] == self.id.number)

    def has_title_in(self, name: str) -> bool:
        titles = {letters_of(self.title), letters_of(self.id.slug)} - {""}
        name = re.sub(rf"^\d+-\d+-(?={self.id.number}-)", "", name)  # LeetHub may put the page's votes first.
        return letters_of(name) in titles or letters_of(_number_and_title(name)[1]) in titles


# 1753, boj_1753, BJ1753 or Main_1753, and then perhaps a title.
_BAEKJOON_NAME = r"(?i)(?:(?:boj|bj|baekjoon|백준|main|p|q)[-_ /]?)?(?P<number>[1-9]\d{3,4})(?:[-_. ]\D.*)?"
# 0001-two-sum, 1. Two Sum, two-sum, or lc1.
_NUMBER_AND_TITLE = (
    r"(?is)(?:(?:leetcode|lc|boj|bj|baekjoon|백준|main|problem|p|q)?[-_ .]?(?P<number>\d+)(?:[-_.．\s]+|$)"
    r"|(?:leetcode|lc)[-_ .])?(?P<title>.*)"
)
_BAEKJOON_LINK = r"(?:acmicpc\.net/problem|boj\.kr)/(\d{4,5})\b"
_LEETCODE_LINK = r"leetcode(?:\.com|\.cn|-cn\.com)/problems/([-\w]+)"
_PROBLEM_LINK = r"(?i)https?://[-\w.]+/\S*?(?:problem|lesson|challenge|kata|task)"


def of_address(address: str) -> Site | None:
    host = re.match(r"(?:https?://)?([^/]*)", address.strip().lower())
    return next((site for site in SITES if host and host[1].endswith(site.hosts)), None)


def baekjoon_id_in(name: str) -> SiteId | None:
    """Returns the Baekjoon id in the name that a person gave a file or a folder."""
    named = re.fullmatch(_BAEKJOON_NAME, names.composed(name))
    return SiteId(named["number"], BAEKJOON) if named else None


def leetcode_id_in(name: str) -> SiteId:
    """Returns the id that a name would have on LeetCode."""
    number, title = _number_and_title(name)
    return SiteId(number, LEETCODE, slug_of(title))


def _number_and_title(name: str) -> tuple[str, str]:
    parts = re.fullmatch(_NUMBER_AND_TITLE, names.composed(name))
    assert parts  # Any name can be a title.
    return (parts["number"] or "").lstrip("0"), parts["title"]


def named_in(name: str) -> frozenset[Site]:
    """Returns the sites that a file's or a folder's name mentions."""
    plain = names.composed(name).lower()
    return frozenset(site for site in SITES if re.search(site.called, plain))


def linked_in(text: str) -> frozenset[Site]:
    """Returns the sites to whose problems a text links."""
    return frozenset(filter(None, map(of_address, re.findall(_PROBLEM_LINK, text))))


def ids_linked_in(text: str) -> set[SiteId]:
    """Returns the problems of Baekjoon and LeetCode to which a text links."""
    numbers, slugs = re.findall(_BAEKJOON_LINK, text), re.findall(_LEETCODE_LINK, text)
    return {*(SiteId(number, BAEKJOON) for number in numbers), *(SiteId("", LEETCODE, slug) for slug in slugs)}


def slug_of(title: str) -> str:
    """Returns "" for a title that is not in English, since its few Latin letters could be another problem's title."""
    if any(unicodedata.category(letter) == "Lo" for letter in title):
        return ""
    return "-".join(re.findall(r"[a-z0-9]+", title.lower().replace("'", "")))


def letters_of(title: str) -> str:
    """Returns the letters and digits that a title keeps however it is written in a name."""
    return "".join(filter(str.isalnum, names.folded(title)))
