"""Tells this judge from any other."""

import os
from functools import cache
from pathlib import Path

from judge.model.data import digest_of
from judge.problems.catalog import PACKAGE


@cache
def of_judge() -> str:
    """Changes with any of the judge's code, which a version number need not."""
    sources = []
    for parent, folders, names in os.walk(PACKAGE):
        folders[:] = sorted(set(folders) - {"__pycache__", "bundled"})
        sources += [(name, Path(parent, name).read_bytes()) for name in sorted(names) if not name.startswith(".")]
    return digest_of(sources)
