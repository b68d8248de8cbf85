"""Finding out what a C or C++ compiler is."""

from judge.languages import probing
from judge.languages.probing import Toolchain


def probe(executable: str) -> Toolchain:
    return probing.by_version_flag(executable)._replace(c_compiler=executable)
