"""Loads the submission, in whichever process it runs, and describes its exceptions."""

from __future__ import annotations

import os
import sys
from types import CodeType, ModuleType
from typing import Any

from judge_loading import compile_source

_MOST_FRAMES = 12
_TRACE_ENDS = 500


class NotCompiled(Exception):
    pass


def compiled(path: str) -> CodeType:
    code: CodeType | dict[str, Any] = compile_source(path)
    if isinstance(code, dict):
        raise NotCompiled(code["summary"])
    return code


def new_module(path: str) -> ModuleType:
    name = os.path.basename(path)[:-3]
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    return module


def public_names(module: Any) -> list[str]:
    """Returns what `import *` would take."""
    return list(getattr(module, "__all__", None) or [name for name in vars(module) if not name.startswith("_")])


def own_functions(module: Any) -> list[str]:
    return [name for name, value in vars(module).items() if getattr(value, "__module__", None) == module.__name__]


def frames_of(error: BaseException) -> list[tuple[str, int, str]]:
    """Returns the file, line and function of each, outermost first."""
    links = []
    link = error.__traceback__
    while link:
        links.append(link)
        link = link.tb_next
    del links[_TRACE_ENDS:-_TRACE_ENDS]  # A stack that overflowed may have millions.
    return [(link.tb_frame.f_code.co_filename, link.tb_lineno, link.tb_frame.f_code.co_name) for link in links]


def trace_of(error: BaseException, folder: str) -> str:
    """Returns the part of the traceback that lies in the submission's files."""
    import linecache

    frames: list[tuple[str, int, str]] = []
    for frame in frames_of(error):
        if frame[0].startswith(folder) and frame not in frames[-4:]:
            frames.append(frame)
    return "".join(
        f'File "{file}", line {line}, in {function}\n    {linecache.getline(file, line or 1).strip()}\n'
        for file, line, function in frames[-_MOST_FRAMES:]
    )
