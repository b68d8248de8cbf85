from typing import Any

from judge.languages import literals
from judge.languages.base import FunctionLanguage, Recipe, Reset, Start, Target, Toolchain, stack_bytes
from judge.languages.javascript.toolchain import probe
from judge.model.rules import MIB, Limits
from judge.model.signature import Shape


class JavaScript(FunctionLanguage):
    name = "javascript"
    title = "JavaScript"
    extensions = (".js", ".mjs", ".cjs")
    variable = "JUDGE_NODE"
    executables = ("node", "nodejs")
    how_to_install = "Node.js 18 or later (apt install nodejs)"
    telltale = r"(?m)^function \w+\(|^(const|let|var) \w+ = (require|\(|function)"
    self_test = 'console.log("ok")'
    environment = {"OPENSSL_CONF": "/dev/null", "UV_USE_IO_URING": "0"}
    limits_own_heap = True
    start_seconds = 0.3
    warm_up_calls = 2000
    out_of_memory_text = b"out of memory"

    def probe(self, executable: str) -> Toolchain:
        return probe(executable)

    def toolkit(self, toolchain: Toolchain) -> Recipe:
        files = self.resources("driver.js", "loader.js", "values.js") | {"package.json": b"{}"}
        return Recipe(files, [], list(files))

    def start(self, target: Target, folder: str, limits: Limits) -> Start:
        usable_stack_kib = (min(stack_bytes(limits), 128 * MIB) - 4 * MIB) >> 10
        node = [target.toolchain.executable, "--experimental-vm-modules", "--no-warnings"]
        node += [f"--stack-size={usable_stack_kib}", f"--max-old-space-size={limits.memory // MIB + 16}"]
        function = target.signature.name if target.signature else ""
        driver = [f"{target.toolkit}/driver.js", f"{folder}/{target.program.entry}", function, str(limits.memory)]
        return Start([*node, *target.toolchain.flags, *driver], Reset.IN_PLACE)

    def spell(self, shape: Shape) -> str:
        return str(shape)

    def declare(self, name: str, shape: Shape) -> str:
        return name

    def literal(self, value: Any, shape: Shape) -> str:
        if isinstance(value, list):
            return "[" + ", ".join(self.literal(item, shape) for item in value) + "]"
        is_big = isinstance(value, int) and abs(value) >= 2**53
        return f"{value}n" if is_big else literals.scalar(value)


LANGUAGE = JavaScript()
