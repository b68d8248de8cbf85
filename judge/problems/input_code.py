"""Finds a problem's generator, which makes inputs, and its validator, which checks them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from judge import languages
from judge.model import names
from judge.model.errors import InputError
from judge.model.program import Program
from judge.problems import own_code, testlib_header
from judge.problems.problem import Problem

# Solutions have such names too, so these count only for a file that looks random.
_LOOSE_NAMES = (
    r"gen(erator)?([_-].+|\d+)|.+[_-]gen(erator)?",
    r"gen(erate)?[_-]?(random|input|test|case|data)\w*|(random|input|test|case|data)s?gen(erator)?",
)
_LOOKS_RANDOM = rb"(?i)rand|\brn[dg]\b|seed|mt19937"
# Of several files, the one that matches the earliest is taken.
_GENERATOR_NAMES = ("generator", "gen", "generate", *_LOOSE_NAMES)
_VALIDATOR_NAMES = ("validator", "validate", r"input[_-]?validator|validate[_-]?input")
_INCLUDE = rb'(?m)^[ \t]*#[ \t]*include[ \t]*[<"]([\w.+-]+)[>"]'
_IMPORT = rb"(?m)^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t]+))"
_BINDS_GENERATE = r"(?m)^(?:def generate\s*\((?=[^)]*[,*])|generate\s*[:=]|from .* import .*\bgenerate\b)"


def is_generator_or_validator(file: Path) -> bool:
    return _rank(file, _GENERATOR_NAMES + _VALIDATOR_NAMES) is not None


def generators_in(folder: Path, may_be: Callable[[Path], bool] = bool) -> tuple[Program, ...]:
    """Returns the folder's best-named generator, if it has any."""
    file = _best_in(folder, _GENERATOR_NAMES, may_be)
    return (_read_generator(file),) if file else ()


def validator_in(folder: Path, may_be: Callable[[Path], bool] = bool) -> Program | None:
    file = _best_in(folder, _VALIDATOR_NAMES, may_be)
    return _read_program(file) if file else None


def chosen_for(
    problem: Problem, solution: Program, generator: Path | str | None, validator: Path | str | None
) -> Problem:
    """Puts these files in place of the problem's own. The solution under test is neither, whatever its name."""

    def own(program: Program | None) -> Program | None:
        return None if program and program.path == solution.path else program

    own_generators = problem.programs.generators if own(problem.programs.generator) else ()
    return replace(
        problem,
        programs=problem.programs._replace(
            generators=(_read_generator(Path(generator)),) if generator else own_generators,
            validator=_read_program(Path(validator)) if validator else own(problem.programs.validator),
        ),
    )


def is_called(generator: Program) -> bool:
    """Tells whether a generator offers generate(rng, size). Any other is run as a program, with a seed."""
    text = generator.text
    if not generator.entry.endswith(".py") or not (binding := re.search(_BINDS_GENERATE, text)):
        return False
    if Path(generator.path).stem.lower() == "generator":
        return "argv" not in text or re.search(r"def generate\s*\(\s*rng\b", text) is not None
    # A seeded program may have a function of that name, but then calls it itself.
    return not re.search(r"(?m)^[^#\"'\n]*\bgenerate\(", text[: binding.start()] + text[binding.end() :])


def takes_a_draft(generator: Program) -> bool:
    return (
        is_called(generator)
        and re.search(r"(?m)^def generate\s*\(\s*rng\b[^,]*,\s*draft\b", generator.text) is not None
    )


def _rank(file: Path, patterns: Sequence[str]) -> int | None:
    stem = file.stem.lower()
    for rank, pattern in enumerate(patterns):
        if re.fullmatch(pattern, stem) and (pattern not in _LOOSE_NAMES or _looks_random(file)):
            return None if stem != "generator" and _is_named_after_its_problem(file) else rank
    return None


def _is_named_after_its_problem(file: Path) -> bool:
    """A file that is named after its problem is a solution."""
    title = file.absolute().parent.name.lower().rpartition(".")[2].strip()
    return file.stem.lower() == title


def _looks_random(file: Path) -> bool:
    if not file.is_file() or not languages.of_file(file.name):
        return False
    try:
        return re.search(_LOOKS_RANDOM, Program.read(file).source) is not None
    except InputError:
        return False


def _best_in(folder: Path, patterns: Sequence[str], may_be: Callable[[Path], bool]) -> Path | None:
    named = [file for file in own_code.files_in(folder) if _rank(file, patterns) is not None]
    sources = [file for file in named if languages.of_file(file.name) and may_be(file)]
    return min(sources, key=lambda file: (_rank(file, patterns), file.suffix.lower() != ".py"), default=None)


def _read_generator(file: Path) -> Program:
    program = _read_program(file)
    return own_code.with_neighbours(file) if file.is_file() and is_called(program) else program


def _read_program(file: Path) -> Program:
    """Reads a program with only the neighbours that it uses.

    A lone file starts sooner, and keeps its build when others change.
    """
    program = Program.read(file)
    if file.is_dir():
        return program
    neighbours = {entry.name: entry for entry in own_code.files_in(file.parent) if entry.name != file.name}
    is_python = program.entry.endswith(".py")
    sources = list(program.files)
    for _, source in sources:  # It grows on the way.
        for name in _imported_by(source) if is_python else _included_by(source):
            if neighbour := neighbours.pop(name, None):
                sources.append((name, Program.read(neighbour).source))
    if not is_python:
        sources = [(name, _with_quoted_includes(source, set(dict(sources)))) for name, source in sources]
    return testlib_header.added_to(Program(names.display(file), tuple(sources)), file.parent)


def _imported_by(source: bytes) -> list[str]:
    words = (word for found in re.findall(_IMPORT, source) for word in re.findall(rb"\w+", b" ".join(found)))
    return [f"{word.decode()}.py" for word in words]


def _included_by(source: bytes) -> list[str]:
    """Lists only the included headers, since any other source would be compiled a second time."""
    return [name for name in map(bytes.decode, re.findall(_INCLUDE, source)) if name.endswith((".h", ".hpp", ".hh"))]


def _with_quoted_includes(source: bytes, own_files: set[str]) -> bytes:
    """People who write <testlib.h> compile with -I., which is not among our flags."""
    return re.sub(
        _INCLUDE, lambda line: b'#include "%s"' % line[1] if line[1].decode() in own_files else line[0], source
    )
