"""One folder a language: how to find its toolchain, build a program, and start its driver."""

import re
from functools import cache
from importlib import import_module
from os.path import splitext

from judge.languages.base import Language
from judge.model.program import STAND_IN_NAME, Program

NAMES = ("python", "java", "javascript", "cpp", "c", "rust")


@cache
def named(name: str) -> Language:
    language: Language = import_module(f"{__name__}.{name}").LANGUAGE
    return language


def of_file(filename: str) -> Language | None:
    extension = splitext(filename)[1].lower()
    return next((named(name) for name in NAMES if extension in named(name).extensions), None)


def of_program(program: Program) -> Language | None:
    return of_file(with_entry_first(program).entry)


def with_entry_first(program: Program) -> Program:
    """A folder may hold headers, data and build scripts beside the file where it starts."""
    if program.entry.endswith(".undefined"):  # BaekjoonHub's extension when it does not know the language.
        alike = [language for name in NAMES if re.search((language := named(name)).telltale or "(?!)", program.text)]
        if len(alike) == 1:
            return program._replace(files=((STAND_IN_NAME + alike[0].extensions[0], program.files[0][1]),))
    return program._replace(files=tuple(sorted(program.files, key=lambda file: of_file(file[0]) is None)))
