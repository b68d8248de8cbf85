"""Reads the cases of a stdin/stdout problem: NAME.in beside NAME.out or NAME.ans."""

import codecs
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from judge.model import files
from judge.model.errors import InputError
from judge.model.problem import MIB, Case

MAX_BYTES = 256 * MIB
EXTENSIONS = (".in", ".out", ".ans")


def read_pairs(folder: Path, prefix: str = "", *, exact_bytes: bool = False) -> Iterator[Case]:
    """Unless `exact_bytes`, a program sees UTF-8 and plain line ends, however the files were saved."""
    read = (lambda path: files.read_bytes(path, MAX_BYTES)) if exact_bytes else _read_as_clean
    stems: dict[Path, dict[str, Path]] = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.endswith(".files") and name[0] != "."]
        for path in (Path(parent, name) for name in names if name[0] != "."):
            if path.suffix.lower() in EXTENSIONS:
                stems.setdefault(path.with_suffix(""), {})[path.suffix.lower()] = path
    for stem in sorted(
        stems, key=lambda stem: (not stem.relative_to(folder).parts[0].startswith("sample"), files.natural_order(stem))
    ):
        given, answer = stems[stem].get(".in"), stems[stem].get(".ans") or stems[stem].get(".out")
        if not given:
            raise InputError.at(files.display(answer or stem), None, f"has no input: {stem.name}.in is missing")
        if not answer:
            raise InputError.at(files.display(given), None, f"has no expected output: add {stem.name}.out")
        name = files.composed(prefix + stem.relative_to(folder).as_posix())
        yield Case(name, read(given), read(answer), files.display(given))


def _read_as_clean(path: Path) -> bytes:
    data = files.read_bytes(path, MAX_BYTES)
    if not data.isascii() or b"\r" in data or b"\0" in data[:2]:
        with suppress(UnicodeError):
            data = files.decode(data).encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    return data if data.endswith(b"\n") or not data else data + b"\n"
