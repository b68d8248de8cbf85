"""Building with the user's testlib.h, whose 6,000 lines take several times as long as any program that includes it."""

from judge.languages.base import Recipe, Target
from judge.model.program import Program

HEADER = "testlib.h"
# With the whole program in view, the header's many unused functions are never compiled.
_OPTIONS = ("-O1", "-fwhole-program")


def header_of(target: Target) -> bytes | None:
    return None if target.signature else dict(target.program.files).get(HEADER)


def recipe(header: bytes, compiler: list[str], target: Target) -> Recipe:
    """GCC takes the precompiled header only where that changes nothing, and otherwise the header itself."""
    precompile = [*compiler, *_OPTIONS[:1], "-x", "c++-header", HEADER, "-o", f"{HEADER}.gch"]
    return Recipe({HEADER: header}, [], [HEADER, f"{HEADER}.gch"], [precompile] if _is_gcc(target) else [])


def options(target: Target, sources: list[str]) -> list[str]:
    quicker = _OPTIONS if len(sources) == 1 else _OPTIONS[:1]
    return ["-I", target.shared, *(quicker if _is_gcc(target) else ())]


def without_header(program: Program) -> dict[str, bytes]:
    """A copy beside the source would be found before the precompiled one."""
    return {name: content for name, content in program.files if name != HEADER}


def _is_gcc(target: Target) -> bool:
    return "clang" not in target.toolchain.version
