"""Precompiling the standard library, whose headers take several times as long as any file that uses them."""

import os
import re

from judge.languages.base import Recipe
from judge.languages.cpp.preludes import LIBRARY

HEADER = "judge_everything.hpp"  # in the toolkit; it includes the library
_FOR_GCC = f"include/{LIBRARY}.gch"
_FOR_CLANG = "library.pch"
_OF_THE_FIRST = "judge_first_headers.hpp"
# Each pair takes about 20 MB in the cache, so these are only the ones that most files start with.
_COMMON_INCLUDE = r"\s*#\s*include\s*<(algorithm|iostream|string|vector)>"


def for_gcc(compiler: list[str], headers: str) -> Recipe:
    """GCC looks for it wherever it looks for the header, and uses it only where that changes nothing."""
    command = _command(compiler, headers, _FOR_GCC)
    return Recipe({_FOR_GCC: b""}, [], [_FOR_GCC], [command])  # The empty file makes its folder.


def options_for_gcc(folder: str) -> list[str]:
    return ["-I", f"{folder}/include"]  # before the toolkit's


def first_headers_in(code: str) -> list[str]:
    """Nothing comes before them, so they mean the same in every file that starts with them."""
    found = re.match(f"{_COMMON_INCLUDE}(?:{_COMMON_INCLUDE})?", code)
    return list(filter(None, found.groups())) if found else []


def for_first_headers(compiler: list[str], names: list[str]) -> Recipe:
    """GCC takes them all in place of the first. A later #include of that needs a header beside the precompiled one."""
    header = f"first/{names[0]}"
    includes = "".join(f"#include <{name}>\n" for name in names)
    files = {_OF_THE_FIRST: includes.encode(), header: f"#include_next <{names[0]}>\n".encode()}
    command = [*compiler, "-c", "-x", "c++-header", _OF_THE_FIRST, "-o", f"{header}.gch"]
    return Recipe(files, [], [header, f"{header}.gch"], [command])


def options_for_first_headers(folder: str, names: list[str]) -> list[str]:
    return ["-isystem", f"{folder}/first"] if os.path.exists(f"{folder}/first/{names[0]}.gch") else []


def as_included_by(entry: str, compiler_output: str) -> str:
    """GCC says that the library was included by the file from which it was precompiled."""
    return re.sub(rf"(?m)(?<= from ).*({HEADER}|{_OF_THE_FIRST}):\d(?=[:,]$)", lambda _: entry, compiler_output)


def for_clang(compiler: list[str], headers: str) -> Recipe:
    # The toolkit may be built again, with the same content.
    command = _command([*compiler, "-Xclang", "-fno-pch-timestamp"], headers, _FOR_CLANG)
    return Recipe({}, [], [_FOR_CLANG], [command])


def with_clang(command: list[str], folder: str) -> list[list[str]]:
    """That command made quicker, if it can be. Clang fails where the library has changed since, so it is only a try."""
    path = f"{folder}/{_FOR_CLANG}"
    if not os.path.exists(path):
        return []
    return [[*(word for word in command if word != f"-include{LIBRARY}"), "-include-pch", path]]


def _command(compiler: list[str], headers: str, product: str) -> list[str]:
    # Without -c, the user's flags for the linker would start it.
    return [*compiler, "-c", "-x", "c++-header", f"{headers}/{HEADER}", "-o", product]
