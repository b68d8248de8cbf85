import re
from typing import Any

from judge.languages import literals, native
from judge.languages.base import FunctionLanguage, Recipe, Target, Toolchain, needs_64_bits
from judge.languages.rust.toolchain import probe
from judge.model.signature import ANY, Shape, Signature


class Rust(native.Native, FunctionLanguage):
    name = "rust"
    title = "Rust"
    extensions = (".rs",)
    variable = "JUDGE_RUSTC"
    executables = ("rustc",)
    how_to_install = "Rust 1.63 or later (apt install rustc)"
    self_test = 'fn main() { println!("ok"); }'
    flags = ("--edition=2021", "-O")
    out_of_memory_text = b"memory allocation of"
    warm_up_calls = 100

    def probe(self, executable: str) -> Toolchain:
        return probe(executable)

    def toolkit(self, toolchain: Toolchain) -> Recipe:
        files = native.fork_server() | self.resources("judge_driver.rs")
        command = [toolchain.c_compiler, "-O2", "-fPIE", "-c", "judge_server.c"]  # rustc links with it, too.
        return Recipe(files, [command], ["judge_server.o", "judge_driver.rs"])

    def recipes(self, target: Target) -> list[Recipe]:
        files = dict(target.program.files)
        if target.signature:
            files[target.program.entry] += _entry_point(target, target.signature).encode()
        options = ["--crate-name=submission", "-Awarnings", "-Cstrip=debuginfo"]
        link = [f"-Clink-arg={target.toolkit}/judge_server.o", "-Clink-arg=-lc", "-Clink-arg=-ldl", "-o", "program"]
        return [Recipe(files, [[*self.compiler(target.toolchain), *options, target.program.entry, *link]], ["program"])]

    def explain(self, compiler_output: str, target: Target) -> str:
        defined = re.findall(r"\bfn\s+(\w+)", target.program.text)
        if target.signature and target.signature.name not in defined and "judge_serve!" in compiler_output:
            return f"no function named {target.signature.name}; the file defines {', '.join(defined) or 'none'}"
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


def _entry_point(target: Target, signature: Signature) -> str:
    """Lines to follow the submission's own, which therefore keep their numbers."""
    text = target.program.text
    is_method = re.search(r"\bimpl\s+Solution\b", text)
    arguments = "".join(f", judge_argument_{position}" for position in range(len(signature.parameters)))
    lines = [
        f'#[path = "{target.toolkit}/judge_driver.rs"] mod judge_driver;',
        f"judge_serve!({'Solution::' if is_method else ''}{signature.name}{arguments});",
        "struct Solution;" if is_method and not re.search(r"\bstruct\s+Solution\b", text) else "",
        "" if re.search(r"(?m)^\s*(pub\s+)?fn\s+main\s*\(", text) else "fn main() {}",
    ]
    return "\n" + "\n".join(lines)


LANGUAGE = Rust()
