"""Finding out what a Node.js is."""

import json

from judge.languages import probing
from judge.languages.probing import Toolchain


def probe(executable: str) -> Toolchain:
    facts = probing.ask(executable, "-p", "JSON.stringify([process.execPath, process.version])")
    path, version = json.loads(facts.splitlines()[0])
    return Toolchain(path, f"Node.js {version}", [*probing.installed_beside(path), "/usr/share/nodejs"])
