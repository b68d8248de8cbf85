import json
import os
import site
import sys
from typing import Any

from judge.languages import toolchains
from judge.languages.base import Language, Recipe, Target, Toolchain
from judge.model.problem import Limits, Shape
from judge.model.program import Program

_ASK_FOR_FACTS = (
    "import json, os, site, sys; print(json.dumps([sys.executable, sys.version.split()[0], sys.base_prefix, "
    "os.path.dirname(os.__file__), site.getsitepackages() + [site.getusersitepackages()] * site.ENABLE_USER_SITE]))"
)


class Python(Language):
    name = "python"
    title = "Python"
    extensions = (".py", ".python3")
    variable = "JUDGE_PYTHON"
    executables = ("python3",)
    how_to_install = "Python 3.8 or later"
    telltale = r"(?m)^def \w+\(.*:|^from \w+ import |^import \w+$"
    self_test = 'print("ok")'
    environment = {
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "LD_BIND_NOW": "1",  # Resolve symbols once, before the fork.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }

    def own_toolchain(self) -> Toolchain:
        packages = site.getsitepackages() + [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)
        library = os.path.dirname(os.__file__)
        return _toolchain(sys.executable, sys.version.split()[0], sys.base_prefix, library, packages)

    def probe(self, executable: str) -> Toolchain:
        return _toolchain(*json.loads(toolchains.ask(executable, "-Ec", _ASK_FOR_FACTS).splitlines()[0]))

    def toolkit(self, toolchain: Toolchain) -> Recipe:
        compile_driver = "import py_compile; py_compile.compile('driver.py', 'driver.pyc', doraise=True)"
        command = [os.path.realpath(toolchain.executable), "-Sc", compile_driver]
        return Recipe(self.resources("driver.py"), [command], ["driver.pyc"])

    def command(self, target: Target, folder: str, limits: Limits) -> list[str]:
        toolchain = target.toolchain
        return [
            *(os.path.realpath(toolchain.executable), "-SB", *toolchain.flags, f"{target.toolkit}/driver.pyc"),
            *(f"{folder}/{target.program.entry}", target.function or "", str(limits.memory)),
            *(toolchain.executable, os.pathsep.join(toolchain.import_path)),
        ]

    def why_not_judged(self, program: Program) -> str | None:
        first_line = program.files[0][1].partition(b"\n")[0]
        return "Python 2 is not judged" if first_line.startswith(b"#!") and b"python2" in first_line else None

    def spell(self, shape: Shape) -> str:
        return str(shape).replace("any", "object")

    def declare(self, name: str, shape: Shape) -> str:
        return f"{name}: {self.spell(shape)}"

    def literal(self, value: Any, shape: Shape) -> str:
        return repr(value)


def _toolchain(executable: str, version: str, prefix: str, library: str, packages: list[str]) -> Toolchain:
    readable = [os.path.realpath(executable), f"{prefix}/lib", library, *packages]
    return Toolchain(executable, f"Python {version}", readable, import_path=packages)


LANGUAGE = Python()
