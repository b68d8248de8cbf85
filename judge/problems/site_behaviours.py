"""Declares how each site builds and runs submissions. A layout gives its problems one of these records."""

from judge.model.rules import MIB, Limits
from judge.model.site_behaviour import PYTHON_2, ExtraLimits, SiteBehaviour
from judge.problems import sites

_TINY_MEMORY = 32 * MIB
_SCRIPTS = ("python", "javascript", "typescript")

LEETCODE = SiteBehaviour(
    sites.LEETCODE.name,
    sites.LEETCODE.title,
    shares_state=True,
    sanitized=("c", "cpp"),
    usual_seconds=10.0,  # The site states no limits. These are above what it is known to allow.
    usual_mib=2048,
    other_releases=_SCRIPTS,
    dialects=(PYTHON_2,),
)
# It does not say how it runs a file, so none of LeetCode's rules that could reject one is assumed.
NEETCODE = SiteBehaviour(sites.NEETCODE.name, sites.NEETCODE.title, other_releases=_SCRIPTS, has_other_bounds=True)
PROGRAMMERS = SiteBehaviour(
    sites.PROGRAMMERS.name,
    sites.PROGRAMMERS.title,
    usual_seconds=10.0,
    usual_mib=2048,
    recursion_limit=1000,
    other_releases=_SCRIPTS,
)
BAEKJOON = SiteBehaviour(
    sites.BAEKJOON.name,
    sites.BAEKJOON.title,
    macros=("BOJ",),
    # The site's own rules, but for two things. It set memory by hand for the large runtimes where a limit was tiny,
    # which no collection records. And it did not count the few MiB of libraries that every program maps.
    extra_limits=(
        ExtraLimits("python", 3, 2, 2, 128),
        ExtraLimits("java", 2, 1, 2, 16, least_mib=512),
        ExtraLimits("javascript", 3, 2, 2, 0, least_mib=512),
        ExtraLimits("typescript", 3, 2, 2, 0, least_mib=512),
        ExtraLimits("rust", more_mib=16),
        ExtraLimits("go", more_seconds=2, more_mib=512),
        ExtraLimits("cpp", more_mib=4),
        ExtraLimits("c", more_mib=4),
    ),
    other_releases=("python", "cpp"),
)
BY_NAME = {site.name: site for site in (LEETCODE, PROGRAMMERS, BAEKJOON)}


def limits_by_language(site: SiteBehaviour, stated: Limits) -> dict[str, Limits]:
    """Returns the limits of each language to which the site gives more than the stated ones."""
    limits = {}
    for extra in site.extra_limits:
        time = stated.time * extra.time_factor + extra.more_seconds
        memory = stated.memory * extra.memory_factor + extra.more_mib * MIB
        if stated.memory <= _TINY_MEMORY:
            memory = max(memory, extra.least_mib * MIB)
        limits[extra.language] = stated._replace(time=time, memory=memory)
    return limits
