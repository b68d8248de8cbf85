import json
from typing import Any

from judge.languages import literals, toolchains
from judge.languages.base import Language, Recipe, Target, Toolchain, stack_bytes
from judge.model.problem import MIB, Limits, Shape


class JavaScript(Language):
    name = "javascript"
    title = "JavaScript"
    extensions = (".js", ".mjs", ".cjs")
    variable = "JUDGE_NODE"
    executables = ("node", "nodejs")
    how_to_install = "Node.js 18 or later (apt install nodejs)"
    telltale = r"(?m)^function \w+\(|^(const|let|var) \w+ = (require|\(|function)"
    self_test = 'console.log("ok")'
    environment = {"OPENSSL_CONF": "/dev/null", "UV_USE_IO_URING": "0"}
    forks = False
    warm_up_calls = 2000
    out_of_memory_text = b"out of memory"

    def probe(self, executable: str) -> Toolchain:
        facts = toolchains.ask(executable, "-p", "JSON.stringify([process.execPath, process.version])")
        path, version = json.loads(facts.splitlines()[0])
        return Toolchain(path, f"Node.js {version}", [*toolchains.installed_beside(path), "/usr/share/nodejs"])

    def toolkit(self, toolchain: Toolchain) -> Recipe:
        files = self.resources("driver.js", "loader.js", "values.js") | {"package.json": b"{}"}
        return Recipe(files, [], list(files))

    def command(self, target: Target, folder: str, limits: Limits) -> list[str]:
        usable_stack_kib = (min(stack_bytes(limits), 128 * MIB) - 4 * MIB) >> 10
        return [
            *(target.toolchain.executable, "--experimental-vm-modules", "--no-warnings"),
            *(f"--stack-size={usable_stack_kib}", f"--max-old-space-size={limits.memory // MIB + 16}"),
            *(*target.toolchain.flags, f"{target.toolkit}/driver.js"),
            *(f"{folder}/{target.program.entry}", target.function or "", str(limits.memory)),
        ]

    def spell(self, shape: Shape) -> str:
        return str(shape)

    def declare(self, name: str, shape: Shape) -> str:
        return name

    def literal(self, value: Any, shape: Shape) -> str:
        if isinstance(value, list):
            return "[" + ", ".join(self.literal(item, shape) for item in value) + "]"
        return literals.scalar(value) + "n" * (isinstance(value, int) and abs(value) >= 2**53)


LANGUAGE = JavaScript()
