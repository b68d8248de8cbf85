"""Finding each language's compiler or runtime, and remembering what it said of itself."""

import json
import os
from contextlib import suppress
from functools import cache

from judge.languages.base import Language, Toolchain
from judge.model import files
from judge.model.cache import cache_folder
from judge.model.errors import InputError, MissingToolchain


def find(language: Language) -> Toolchain:
    chosen = os.environ.get(language.variable, "").strip()
    if not chosen and (own := language.own_toolchain()):
        return own
    return _search(language, chosen, os.environ.get("PATH", os.defpath))


def describe(language: Language, toolchain: Toolchain) -> str:
    return " ".join([toolchain.version, *language.flags, *toolchain.flags])


def identify(language: Language) -> str:
    """Changes with whatever could change a verdict, such as an installed package. Empty when there is none."""
    try:
        toolchain = find(language)
    except MissingToolchain:
        return ""
    installed = {folder: os.stat(folder).st_mtime_ns for folder in toolchain.import_path if os.path.isdir(folder)}
    return repr((describe(language, toolchain), toolchain.stamp, installed))


@cache
def _search(language: Language, chosen: str, search_path: str) -> Toolchain:
    names, flags = language.executables, []
    if chosen:
        import shlex

        name, *flags = [chosen] if os.path.exists(chosen) else shlex.split(chosen.replace("'", r"\'"))
        names = (name,)
    candidates = (
        os.path.abspath(os.path.join(folder, name))
        for name in names
        for folder in ([""] if os.sep in name else search_path.split(os.pathsep))
    )
    executable = next((path for path in candidates if os.path.isfile(path) and os.access(path, os.X_OK)), None)
    remedy = f"Install {language.how_to_install}, or set {language.variable} to its path."
    if executable is None:
        where = f"{language.variable} names {names[0]}, which was not found" if chosen else f"no {names[0]} on PATH"
        raise MissingToolchain(f"{language.title} cannot be judged: {where}. {remedy}")
    try:
        return _probe_once(language, executable)._replace(flags=flags)
    except (OSError, ValueError) as error:
        raise MissingToolchain(f"{language.title} cannot be judged with {executable}: {error}. {remedy}") from None


def _probe_once(language: Language, executable: str) -> Toolchain:
    status = os.stat(executable)
    stamp = f"{executable} {os.path.realpath(executable)} {status.st_mtime_ns} {status.st_size}"
    note = cache_folder() / f"toolchain-{language.name}.json"
    with suppress(OSError, ValueError, TypeError):
        if (known := Toolchain(*json.loads(note.read_bytes()))).stamp == stamp:
            return known
    toolchain = language.probe(executable)._replace(stamp=stamp)
    with open(executable, "rb") as program:
        is_shim = program.read(2) == b"#!" or not os.path.samefile(toolchain.executable, executable)
    if not is_shim:  # A shim may lead elsewhere tomorrow.
        with suppress(InputError):
            files.write_atomically(note, json.dumps(toolchain))
    return toolchain
