import os
from functools import cache
from pathlib import Path

from judge.model import files
from judge.problems.catalog import PACKAGE


@cache
def of_judge() -> str:
    """Changes with any of the judge's code, which a version number need not."""
    sources = []
    for parent, folders, names in os.walk(PACKAGE):
        folders[:] = sorted(set(folders) - {"__pycache__", "bundled"})
        sources += [(name, Path(parent, name).read_bytes()) for name in sorted(names) if name[0] != "."]
    return files.digest(repr(sources))
