"""Defines how a site builds and runs submissions, where that can change a verdict."""

from typing import NamedTuple

PYTHON_2 = "Python 2"


class ExtraLimits(NamedTuple):
    """A site gives one language this much more than a problem's stated limits."""

    language: str
    time_factor: int = 1
    more_seconds: int = 0
    memory_factor: int = 1
    more_mib: int = 0
    least_mib: int = 0  # where the stated limit is tiny


class SiteBehaviour(NamedTuple):
    """The defaults are those of a problem that belongs to no site. Languages go by their names."""

    name: str = ""
    title: str = ""
    shares_state: bool = False  # If so, one process makes the calls of all cases.
    sanitized: tuple[str, ...] = ()  # the languages that it builds with sanitizers
    macros: tuple[str, ...] = ()
    usual_seconds: float = 0  # These two limits are for a problem that states none.
    usual_mib: int = 0
    extra_limits: tuple[ExtraLimits, ...] = ()
    recursion_limit: int = 0  # of Python functions; 0 if the site lifts it
    other_releases: tuple[str, ...] = ()  # the languages of which it may have another release than is installed
    dialects: tuple[str, ...] = ()  # that it also takes, under the same file extensions
    has_other_bounds: bool = False  # than the statement gives, which is another site's


NO_SITE = SiteBehaviour()
