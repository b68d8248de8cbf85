"""The files that a script requires or imports by their paths."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.languages.helpers import Neighbours, Source

_RELATIVE_NAME = r"""(?:\brequire\s*\(|\bfrom|\bimport\s*\(?)\s*["'](\.[^"'\n]*)"""
_ENDINGS = ("", ".js", ".ts", ".cjs", ".mjs", "/index.js", "/index.ts")


def needed_by(source: Source, neighbours: Neighbours) -> Iterator[Path]:
    for name in re.findall(_RELATIVE_NAME, source.text):
        spellings = [*(name + ending for ending in _ENDINGS), name.removesuffix(".js") + ".ts"]
        if found := neighbours.first_of(*(source.path.parent / spelling for spelling in spellings)):
            yield found
