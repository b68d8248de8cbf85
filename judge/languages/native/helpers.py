"""The headers that a C or C++ file includes, and the sources that implement them."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.languages.helpers import Neighbours, Source, code_in

_INCLUDE = r'(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"'
_FUNCTION_HEAD = r"(?m)^\w[\w \t*&:<>,]*?\b(\w+)\s*\([^;{}()]*\)\s*"
_COMPILED = (".c", ".cc", ".cpp", ".cxx")


def includes_of(source: Source, neighbours: Neighbours) -> Iterator[tuple[str, Path]]:
    here = source.path.parent
    folders = (here, here / "include", here.parent / "include", here.parent)
    for name in re.findall(_INCLUDE, source.text):
        if header := neighbours.first_of(*(folder / name for folder in folders)):
            yield name, header


def needed_by(source: Source, neighbours: Neighbours) -> Iterator[Path]:
    for _, header in includes_of(source, neighbours):
        yield header
        for folder in dict.fromkeys([header.parent, source.path.parent, header.parent.parent / "src"]):
            for name in neighbours.names_in(folder):
                if name.endswith(_COMPILED) and _implements(neighbours.read(folder / name), neighbours.read(header)):
                    yield folder / name


def _implements(source: Source, header: Source) -> bool:
    code = code_in(source.text)
    if re.search(r"\bmain\s*\(", code):
        return False
    declared = re.findall(_FUNCTION_HEAD + ";", code_in(header.text))
    defined = re.findall(_FUNCTION_HEAD + r"\{", code)
    return source.path.stem == header.path.stem or not set(declared).isdisjoint(defined)
