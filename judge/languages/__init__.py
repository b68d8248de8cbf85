"""One folder a language: how to find its toolchain, build a program, and start its driver."""

from functools import cache
from importlib import import_module
from os.path import splitext

from judge.languages.base import Language

NAMES = ("python", "java", "javascript", "cpp", "c", "rust")


@cache
def named(name: str) -> Language:
    language: Language = import_module(f"{__name__}.{name}").LANGUAGE
    return language


def of_file(filename: str) -> Language | None:
    extension = splitext(filename)[1].lower()
    return next((named(name) for name in NAMES if extension in named(name).extensions), None)
