"""Lists the readers of an input's format. Each yields its readings of a page, the likeliest first."""

from collections.abc import Callable, Iterator

from judge.statements.stdin import atcoder
from judge.statements.stdin.formats import InputFormat
from judge.statements.stdin.page import Page
from judge.statements.stdin.prose import reader as prose

READERS: tuple[Callable[[Page], Iterator[InputFormat]], ...] = (atcoder.formats, prose.formats)
