"""Finding out what a Python interpreter is."""

import json
import os
import site
import sys

from judge.languages import probing
from judge.languages.probing import Toolchain

_ASK_FOR_FACTS = """
import json, os, site, sys
user_base = site.getuserbase() if site.ENABLE_USER_SITE else None
packages = site.getsitepackages() + ([site.getusersitepackages()] if user_base else [])
library = os.path.dirname(os.__file__)
print(json.dumps([sys.executable, sys.version.split()[0], sys.prefix, sys.base_prefix, library, packages, user_base]))
"""


def own() -> Toolchain:
    """The judge's own interpreter."""
    user_base = site.getuserbase() if site.ENABLE_USER_SITE else None
    packages = site.getsitepackages() + ([site.getusersitepackages()] if user_base else [])
    library = os.path.dirname(os.__file__)
    return _toolchain(sys.executable, sys.version.split()[0], sys.prefix, sys.base_prefix, library, packages, user_base)


def probe(executable: str) -> Toolchain:
    return _toolchain(*json.loads(probing.ask(executable, "-Ec", _ASK_FOR_FACTS).splitlines()[0]))


def _toolchain(
    executable: str, version: str, prefix: str, base: str, library: str, packages: list[str], user_base: str | None
) -> Toolchain:
    readable = [os.path.realpath(executable), f"{prefix}/pyvenv.cfg", f"{base}/lib", library, *packages]
    # The sandbox has another home, so the interpreter must be told where the user's own packages are.
    environment = {"PYTHONUSERBASE": user_base} if user_base else {}
    return Toolchain(executable, f"Python {version}", readable, import_path=packages, environment=environment)
