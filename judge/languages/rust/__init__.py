import re
from typing import Any

from judge.languages import literals, native, toolchains
from judge.languages.base import Recipe, Target, Toolchain, needs_64_bits
from judge.model.problem import ANY, Shape


class Rust(native.Native):
    name = "rust"
    title = "Rust"
    extensions = (".rs",)
    variable = "JUDGE_RUSTC"
    executables = ("rustc",)
    how_to_install = "Rust 1.63 or later (apt install rustc)"
    self_test = 'fn main() { println!("ok"); }'
    flags = ("--edition=2021", "-O")
    out_of_memory_text = b"memory allocation of"

    def probe(self, executable: str) -> Toolchain:
        # rustup's rustc is a proxy, which needs the user's home.
        real = toolchains.ask(executable, "--print", "sysroot").splitlines()[0] + "/bin/rustc"
        return super().probe(real)

    def toolkit(self, toolchain: Toolchain) -> Recipe:
        files = native.fork_server() | self.resources("judge_driver.rs")
        command = ["/usr/bin/cc", "-O2", "-fPIE", "-c", "judge_server.c"]  # rustc links with it, too.
        return Recipe(files, [command], ["judge_server.o", "judge_driver.rs"])

    def recipes(self, target: Target) -> list[Recipe]:
        files = dict(target.program.files)
        if target.function:
            files[target.program.entry] += _entry_point(target, target.function).encode()
        options = ["--crate-name=submission", "-Awarnings", "-Cstrip=debuginfo"]
        link = [f"-Clink-arg={target.toolkit}/judge_server.o", "-Clink-arg=-lc", "-Clink-arg=-ldl", "-o", "program"]
        return [Recipe(files, [[*self.compiler(target.toolchain), *options, target.program.entry, *link]], ["program"])]

    def explain(self, compiler_output: str, target: Target) -> str:
        defined = re.findall(r"\bfn\s+(\w+)", target.program.text)
        if target.function and target.function not in defined and "judge_serve!" in compiler_output:
            return f"no function named {target.function}; the file defines {', '.join(defined) or 'none'}"
        return compiler_output

    def spell(self, shape: Shape) -> str:
        if shape.item:
            return {"list": "Vec<%s>", "dict": "HashMap<String, %s>"}[shape.kind] % self.spell(shape.item)
        integer = "i64" if needs_64_bits(shape) else "i32"
        return {"float": "f64", "bool": "bool", "str": "String"}.get(shape.kind, integer)

    def declare(self, name: str, shape: Shape) -> str:
        return f"{name}: {self.spell(shape)}"

    def literal(self, value: Any, shape: Shape) -> str:
        if isinstance(value, list):
            return f"vec![{', '.join(self.literal(item, ANY) for item in value)}]"
        if isinstance(value, dict):
            pairs = (f"({self.literal(key, ANY)}, {self.literal(item, ANY)})" for key, item in value.items())
            return f"HashMap::from([{', '.join(pairs)}])"
        if isinstance(value, str):
            plain = (c if c.isprintable() and c not in '"\\' else f"\\u{{{ord(c):x}}}" for c in value)
            return f'"{"".join(plain)}".to_string()'
        return literals.scalar(value)


def _entry_point(target: Target, function: str) -> str:
    """Lines to follow the submission's own, which therefore keep their numbers."""
    text = target.program.text
    is_method = re.search(r"\bimpl\s+Solution\b", text)
    arguments = "".join(f", judge_argument_{position}" for position in range(target.arity))
    lines = [
        f'#[path = "{target.toolkit}/judge_driver.rs"] mod judge_driver;',
        f"judge_serve!({'Solution::' if is_method else ''}{function}{arguments});",
        "struct Solution;" if is_method and not re.search(r"\bstruct\s+Solution\b", text) else "",
        "" if re.search(r"(?m)^\s*(pub\s+)?fn\s+main\s*\(", text) else "fn main() {}",
    ]
    return "\n" + "\n".join(lines)


LANGUAGE = Rust()
