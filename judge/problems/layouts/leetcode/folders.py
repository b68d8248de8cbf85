"""What a folder's name and the heading of its README say of it."""

import re
from pathlib import Path
from typing import NamedTuple

from judge.model import encodings
from judge.problems import sites
from judge.problems.sites import SiteId

DOOCS_README = "README_EN.md"
DOOCS_FOLDER = re.compile(r"(?P<number>\d{4})\.(?P<title>.+)", re.DOTALL)

_HEAD_BYTES = 4000
_TITLE = r"(?:(?P<number>\d+)\. *)?(?P<title>[^<\]\n]*)"
_ADDRESS = r"https://leetcode\.com/problems/(?P<slug>[-\w]+)"
_HEADINGS = (
    rf"\A\s*<h2><a href=\"{_ADDRESS}[^>]*>{_TITLE}",
    rf"\A\s*<h2>{_TITLE}(?P<slug>)</h2>\s*(?:<h3>(?:Easy|Medium|Hard)|<img src=.https://img.shields.io/badge/Difficulty)",
    rf"(?m)^# \[{_TITLE}\]\({_ADDRESS}",
)
_LEETHUB_FOLDER = re.compile(r"\d{4}-[a-z0-9]+(-[a-z0-9]+)*")


class Heading(NamedTuple):
    number: str
    title: str
    slug: str


def readme_in(folder: Path) -> Path:
    return folder / DOOCS_README if (folder / DOOCS_README).is_file() else folder / "README.md"


def heading_of(folder: Path) -> Heading | None:
    if not (head := _head(readme_in(folder))):
        return _heading_in_name(folder)
    for pattern in _HEADINGS:
        if found := re.search(pattern, head):
            title = found["title"].strip(" 🔒")
            number = found["number"] or re.findall(r"^\d*", folder.name)[0].lstrip("0")
            return Heading(number, title, found["slug"] or sites.slug_of(title))
    return None


def _heading_in_name(folder: Path) -> Heading | None:
    if _LEETHUB_FOLDER.fullmatch(folder.name) and any(folder.glob(f"{folder.name}.*")):
        number, _, slug = folder.name.partition("-")
        return Heading(number.lstrip("0"), slug.replace("-", " "), slug)
    return None


def site_id(folder: Path) -> SiteId | None:
    heading = heading_of(folder)
    return SiteId(heading.number, sites.LEETCODE, heading.slug) if heading else None


def recognises(folder: Path) -> bool:
    return heading_of(folder) is not None


def _head(readme: Path) -> str:
    try:
        with open(readme, "rb") as file:
            start = file.read(_HEAD_BYTES)
    except OSError:
        return ""
    try:
        return encodings.decode(start)
    except UnicodeError:  # It may end within a letter.
        return start.decode("utf-8-sig", errors="replace")
