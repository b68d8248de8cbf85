"""Finding out what a Node.js is."""

from judge.languages import needed_files, probing, remembering, shims
from judge.languages.probing import Toolchain

_OLDEST = "18"


def probe(executable: str) -> Toolchain:
    real = shims.follow(executable, _locate, ".node-version", ".nvmrc")
    return remembering.probe_once("javascript", real, _examine)


def _locate(executable: str, folder: str) -> str:
    return probing.ask(executable, "-p", "process.execPath", folder=folder).splitlines()[0]


def _examine(executable: str) -> Toolchain:
    version = f"Node.js {probing.ask(executable, '--version').splitlines()[0]}"
    probing.require_version(version, _OLDEST)
    own_files = [
        *needed_files.installed_beside(executable),
        "/usr/share/nodejs",
    ]  # Debian keeps built-in modules there.
    return Toolchain(executable, version, needed_files.of([executable], own_files))
