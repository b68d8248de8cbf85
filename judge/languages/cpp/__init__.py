import re
from typing import Any

from judge.languages import literals, native
from judge.languages.base import FunctionLanguage, Recipe, Target, Toolchain, needs_64_bits
from judge.model.signature import ANY, Shape, Signature

_CPP20_FEATURES = (
    r"\b(ranges|views|numbers)::|\.(contains|starts_with|ends_with)\(|<=>|<(ranges|bit|span|concepts|format)>"
    r"|\b(concept|requires|consteval|span|popcount|bit_width|countr_zero|erase_if|ssize|midpoint)\b"
)
_PRELUDES = ("judge_common.hpp", "judge_everything.hpp")
_RUNTIME = ("judge_server.o", "judge_runtime.o")


class Cpp(native.Native, FunctionLanguage):
    name = "cpp"
    title = "C++"
    extensions = (".cpp", ".cc", ".cxx", ".c++")
    variable = "JUDGE_CXX"
    executables = ("g++", "c++", "clang++")
    how_to_install = "g++ (apt install g++)"
    telltale = r"(?m)^#include\s*<|^using namespace "
    self_test = '#include <cstdio>\nint main() { std::puts("ok"); }'
    flags = ("-std=gnu++17", "-O2", "-g1", "-pipe", "-pthread")
    warm_up_calls = 100

    def toolkit(self, toolchain: Toolchain) -> Recipe:
        headers = self.resources("judge_driver.hpp", "judge_entry.cpp", *_PRELUDES)
        headers["bits/stdc++.h"] = self.resource("stdc++.h")
        compiler = [*self.compiler(toolchain), "-w", "-idirafter", "."]
        commands = [
            [toolchain.executable, "-O2", "-x", "c", "-c", "judge_server.c"],
            [*compiler, "-c", "judge_runtime.cpp"],
        ]
        # Clang ties a precompiled header to the folder that it was made in.
        precompile = [[*compiler, "-x", "c++-header", name] for name in _PRELUDES if "clang" not in toolchain.version]
        files = headers | self.resources("judge_runtime.cpp") | native.fork_server()
        return Recipe(files, commands, [*headers, *_RUNTIME, *(f"{name}.gch" for name in _PRELUDES)], precompile)

    def recipes(self, target: Target) -> list[Recipe]:
        text = target.program.text
        common, everything = (["-include", f"{target.toolkit}/{name}"] for name in _PRELUDES)
        chooses_headers = "#include" in text and "bits/stdc++.h" not in text
        # Precompiled, these are quicker than its own few.
        attempts = [common, everything] if chooses_headers else [everything]
        if target.signature and not re.search(r"using\s+namespace\s+std", text):
            attempts.append([*everything, "-DJUDGE_USING_STD"])
        if chooses_headers:
            attempts.append([])  # Its own names may clash with headers that it did not ask for.
        if re.search(_CPP20_FEATURES, text):
            attempts.append([*attempts[-1], "-std=gnu++20"])
        return native.linked_quickly(dict(target.program.files), [self._command(target, way) for way in attempts])

    def _command(self, target: Target, options: list[str]) -> list[str]:
        sources = self.sources(target)
        if target.signature:
            options = [*options, *_entry_macros(target, target.signature)]
            sources[0] = f"{target.toolkit}/judge_entry.cpp"
        return [
            *(*self.compiler(target.toolchain), "-w", "-iquote", ".", "-idirafter", target.toolkit, *options),
            # The runtime comes first, so that a huge static array cannot push its data out of reach.
            *(*(f"{target.toolkit}/{part}" for part in _RUNTIME), "-x", "c++", *sources),
            *("-o", "program", "-ldl"),
        ]

    def explain(self, compiler_output: str, target: Target) -> str:
        first_error = re.search(r".*error.*", compiler_output)
        if target.signature and first_error and re.search(r"judge_\w+\.[ch]pp|<command.line>", first_error[0]):
            defined = _functions_in(target.program.text)
            if _entry_name(target, target.signature.name) not in defined:
                return f"no function named {target.signature.name}; the file defines {', '.join(defined) or 'none'}"
        return re.sub(r"(?m)^(In file included| +) from .*judge_.*\n", "", compiler_output)

    def spell(self, shape: Shape) -> str:
        if shape.item:
            return {"list": "vector<%s>", "dict": "map<string, %s>"}[shape.kind] % self.spell(shape.item)
        integer = "long long" if needs_64_bits(shape) else "int"
        return {"float": "double", "bool": "bool", "str": "string"}.get(shape.kind, integer)

    def literal(self, value: Any, shape: Shape) -> str:
        if isinstance(value, list):
            # In braces alone, two strings would be read as the ends of one.
            prefix = "vector<string>" if len(value) == 2 and isinstance(value[0], str) else ""
            return prefix + "{" + ", ".join(self.literal(item, ANY) for item in value) + "}"
        if isinstance(value, dict):
            pairs = (f"{{{literals.scalar(key)}, {self.literal(item, ANY)}}}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        if isinstance(value, str) and "\0" in value:
            return f"string({literals.scalar(value)}, {len(value.encode())})"
        return literals.scalar(value)


def _functions_in(text: str) -> list[str]:
    names = re.findall(r"[\w>&*]\s+[&*]?(\w+)\s*\([^;{}]*\)\s*(?:const\s*)?\{", text)
    return [name for name in dict.fromkeys(names) if name not in ("if", "for", "while", "switch", "catch")]


def _solution_class(text: str) -> str | None:
    found = re.search(r"(?ms)^\s*(?:class|struct)\s+Solution\b\s*\{.*?(?:^\};|\Z)", text)
    return found[0] if found else None


def _entry_name(target: Target, function: str) -> str:
    """The function's name, or that of the only public method of a LeetCode class."""
    body = _solution_class(target.program.text)
    public = _functions_in((body or "").rpartition("public:")[2].partition("private:")[0])
    is_defined = function in _functions_in(target.program.text)
    return public[0] if function == "solution" and len(public) == 1 and not is_defined else function


def _entry_macros(target: Target, signature: Signature) -> list[str]:
    name = _entry_name(target, signature.name)
    types = [f"JudgeType{position}" for position in range(len(signature.parameters))]
    macros = [
        f'-DJUDGE_SOURCE="{target.program.entry}"',
        f"-DJUDGE_TYPES={','.join(types)}",
        f"-DJUDGE_TYPE_PARAMETERS={''.join(f',class {type_name}' for type_name in types)}",
        f"-DJUDGE_ARITY={len(types)}",
    ]
    if name in _functions_in(_solution_class(target.program.text) or ""):
        call = f"std::make_unique<Solution>()->{name}"
        return [*macros, "-DJUDGE_METHOD", f"-DJUDGE_ADDRESS=&::Solution::{name}", f"-DJUDGE_CALL={call}"]
    return [*macros, f"-DJUDGE_ADDRESS=&::{name}", f"-DJUDGE_CALL=::{name}"]


LANGUAGE = Cpp()
