import os
from typing import Any

from judge.languages.base import FunctionLanguage, Recipe, Reset, Start, Target, Toolchain
from judge.languages.python.toolchain import own, probe
from judge.model.program import Program
from judge.model.rules import Limits
from judge.model.signature import Shape


class Python(FunctionLanguage):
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
        return own()

    def probe(self, executable: str) -> Toolchain:
        return probe(executable)

    def toolkit(self, toolchain: Toolchain) -> Recipe:
        compile_driver = "import py_compile; py_compile.compile('driver.py', 'driver.pyc', doraise=True)"
        command = [os.path.realpath(toolchain.executable), "-Sc", compile_driver]
        return Recipe(self.resources("driver.py"), [command], ["driver.pyc"])

    def start(self, target: Target, folder: str, limits: Limits) -> Start:
        toolchain = target.toolchain
        python = [os.path.realpath(toolchain.executable), "-SB", *toolchain.flags]
        function = target.signature.name if target.signature else ""
        driver = [f"{target.toolkit}/driver.pyc", f"{folder}/{target.program.entry}", function, str(limits.memory)]
        return Start([*python, *driver, toolchain.executable, os.pathsep.join(toolchain.import_path)], Reset.FORK)

    def why_not_judged(self, program: Program) -> str | None:
        first_line, _, _ = program.source.partition(b"\n")
        return "Python 2 is not judged" if first_line.startswith(b"#!") and b"python2" in first_line else None

    def spell(self, shape: Shape) -> str:
        return str(shape).replace("any", "object")

    def declare(self, name: str, shape: Shape) -> str:
        return f"{name}: {self.spell(shape)}"

    def literal(self, value: Any, shape: Shape) -> str:
        return repr(value)


LANGUAGE = Python()
