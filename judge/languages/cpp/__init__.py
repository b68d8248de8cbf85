"""C++. A function's driver is appended to its file, and compiled with it."""

import os
import re
from typing import Any

from judge.languages import entry, literals, native
from judge.languages.base import Driver, FunctionLanguage, needs_64_bits
from judge.languages.cpp import entry_point, missing_headers, precompiled, preludes, source, standards, testlib, typos
from judge.languages.probing import Toolchain
from judge.languages.recipes import Purpose, Recipe, Target
from judge.model.errors import OutdatedToolchain
from judge.model.rules import Limits
from judge.model.signature import ANY, Shape, Signature

_RUNTIME = "libjudge_runtime.so"
_RUNTIME_SOURCES = ("judge_runtime.cpp", "judge_nodes.cpp")
_HEADERS = ("judge_driver.hpp", "judge_values.hpp", "judge_runtime.hpp", *preludes.NODE_HEADERS.values())
_HIDDEN = "-fvisibility=hidden"  # Then the program's own names cannot take the place of those that the runtime needs.


class Cpp(native.Native, FunctionLanguage):
    name = "cpp"
    title = "C++"
    variable = "JUDGE_CXX"
    executables = ("g++", "c++", "clang++")
    how_to_install = "g++ (apt install g++)"
    content_pattern = r"(?m)^#include\s*<|^using namespace "
    self_test = '#include <cstdio>\nint main() { std::puts("ok"); }'
    flags = ("-std=gnu++17", "-O2", "-g1", "-pipe", "-pthread")
    warm_up_calls = 100
    narrow_integer = r"^(?!.*\blong\b).*\bint\b"
    grammar = "tree_sitter_cpp:language"

    def for_grammar(self, content: bytes) -> bytes:
        return source.with_paired_braces(content)

    def toolkit_recipe(self, toolchain: Toolchain) -> Recipe:
        shared = super().toolkit_recipe(toolchain)
        headers = {f"include/{name}": self.resource(name) for name in _HEADERS}
        headers[f"include/{preludes.LIBRARY}"] = self.resource("stdc++.h")
        headers[f"include/{precompiled.HEADER}"] = f"#include <{preludes.LIBRARY}>\n".encode()
        headers[f"include/{preludes.USING_STD}"] = b"using namespace std;\n"
        files = shared.files | headers | self.resources(*_RUNTIME_SOURCES, "judge_nodes.hpp")
        compiler = [*self._compiler(toolchain, "include", is_function=True), "-w"]
        runtime = native.shared_library([*compiler, "-fPIC"], _RUNTIME, *_RUNTIME_SOURCES, "judge_server.o")
        optional = [*shared.optional, *typos.commands(compiler, "include", toolchain)]
        if not standards.is_clang(toolchain):
            optional += precompiled.for_gcc(compiler, "include").optional
        return Recipe(
            files, [*shared.commands, runtime], [*shared.products, _RUNTIME, "include", *typos.PRODUCTS], optional
        )

    def shared_recipe(self, target: Target) -> Recipe | None:
        if (header := testlib.header_of(target)) is not None:
            return testlib.recipe(header, [*self._compiler(target.toolchain, ".", is_function=False), "-w"], target)
        if target.purpose not in (
            Purpose.VERDICT,
            Purpose.SITE_SANITIZER,
        ):  # Precompiling would take longer than its few builds.
            return None
        return self._precompiled_library(target)

    def _precompiled_library(self, target: Target) -> Recipe | None:
        """The toolkit has the whole library precompiled for GCC and C++17. Any other is built when a file needs it."""
        code = source.code_of(target.program)
        standard = standards.in_order(code, target.toolchain)[0]
        headers = f"{target.toolkit}/include"
        compiler = [*self._compiler(target.toolchain, headers, is_function=True), "-w", *standards.OPTIONS[standard]]
        if first_headers := _first_headers_of(target, code):
            return precompiled.for_first_headers(compiler, first_headers)
        if not target.signature:
            return None
        is_given_library = preludes.LIBRARY in preludes.in_order(code)[0]
        if standards.is_clang(target.toolchain):
            return precompiled.for_clang([*compiler, _HIDDEN], headers) if is_given_library else None
        may_use_library = is_given_library or preludes.LIBRARY in code or "#include" not in code
        is_in_toolkit = standard == 17 and target.purpose is Purpose.VERDICT
        return precompiled.for_gcc(compiler, headers) if may_use_library and not is_in_toolkit else None

    def recipes(self, target: Target) -> list[Recipe]:
        """The first recipe compiles the file as it is. Later ones add headers or change the standard."""
        code = source.code_of(target.program)
        if target.signature:
            return self._function_recipes(target, target.signature, code)
        files = dict(target.program.files)
        ways = [standards.OPTIONS[standard] for standard in standards.in_order(code, target.toolchain)]
        if testlib.header_of(target) is not None:
            files = testlib.without_header(target.program)
            ways = [[*way, *testlib.options(target, self.sources(target))] for way in ways]
        elif first_headers := _first_headers_of(target, code):
            ways[0] = [*ways[0], *precompiled.options_for_first_headers(target.shared, first_headers)]
        return [Recipe(files, [self._command(target, way)], ["program"]) for way in ways]

    def _function_recipes(self, target: Target, signature: Signature, code: str) -> list[Recipe]:
        files = dict(target.program.files)
        own_code = source.code_of(target.program._replace(files=target.program.own_files))
        lines = entry_point.lines_after(code, own_code, signature, self.resource("entry.txt").decode())
        files[target.program.entry] += lines.encode()
        options = [_HIDDEN, *native.linking_with(_RUNTIME, target)]
        ways = _ways_to_compile(code, target.toolchain)
        if first_headers := _first_headers_of(target, code):
            ways[0] += precompiled.options_for_first_headers(target.shared, first_headers)
        elif target.shared and not standards.is_clang(target.toolchain):
            options += ["-I", f"{target.shared}/include"]  # before the toolkit's
        commands = [self._command(target, [*way, *options]) for way in ways]
        if target.shared and standards.is_clang(target.toolchain):
            commands = [*precompiled.with_clang(commands[0], target.shared), *commands]
        return _with_fallbacks(target, files, commands)

    def _compiler(self, toolchain: Toolchain, headers: str, *, is_function: bool) -> list[str]:
        compiler = self.compiler(toolchain)
        if is_function:  # Its driver is a shared library.
            compiler = [word for word in compiler if not word.startswith("-static")]
        return [*compiler, "-DONLINE_JUDGE", "-isystem", headers]

    def _command(self, target: Target, options: list[str]) -> list[str]:
        compiler = self._compiler(target.toolchain, f"{target.toolkit}/include", is_function=bool(target.signature))
        compiler = [
            *native.without_warnings(compiler, target),
            *native.options_of(target.program),
            *native.for_a_deep_stack(),
        ]
        return [*compiler, "-iquote", ".", *options, "-x", "c++", *self.sources(target), "-o", "program"]

    def is_final_error(self, compiler_output: str, target: Target) -> bool:
        code = source.code_of(target.program)
        return typos.is_certain(compiler_output, code, target.toolkit, is_function=target.signature is not None)

    def explain(self, compiler_output: str, target: Target) -> str:
        compiler_output = precompiled.as_included_by(target.program.entry, compiler_output)
        too_old = standards.why_too_old(source.code_of(target.program), target.toolchain, compiler_output)
        lacking = standards.why_library_lacks(target.toolchain, compiler_output)
        if reason := too_old or lacking or standards.why_compiler_failed(target.toolchain, compiler_output):
            raise OutdatedToolchain(reason)
        first_error = re.search(r".*error.*", compiler_output)
        if first_error and re.search(r"testlib\.h\W* (No such file|file not found)", first_error[0]):
            return f"{testlib.HEADER} was not found; put it beside the file, or in a folder above"
        site = target.program.site
        if self.name in site.other_releases and (
            advice := missing_headers.advice(compiler_output, target.program.text, site.title)
        ):
            return f"{advice}\n{compiler_output}"
        if not target.signature or not first_error:
            return super().explain(compiler_output, target)
        if first_error[0].startswith("judge_end_of_source"):
            return f"{target.program.entry}: the file ends before a brace or a declaration does"
        if "judge_" not in first_error[0].partition("error")[0]:  # The driver's errors only follow from the file's.
            return re.split(r"(?m)^(?:In file included from )?(?:\S*/)?judge_", compiler_output)[0].strip()
        if absent := entry.why_missing(self, target.program, target.signature):
            return absent
        if refusal := re.search(r"static.assert.* failed.*?\"?((?:the|a) [^\"\n]*)\"?$", first_error[0]):
            return refusal[1]
        return re.sub(r"(?m)^(In file included| +) from .*judge_.*\n", "", compiler_output)

    def driver(self, target: Target, signature: Signature, folder: str, limits: Limits) -> Driver:
        return native.driver_in(folder)

    def type_name(self, shape: Shape) -> str:
        if shape.node:
            return f"{shape.node}*"
        if shape.item:
            return {"list": "vector<%s>", "dict": "map<string, %s>"}[shape.kind] % self.type_name(shape.item)
        integer = "long long" if needs_64_bits(shape) else "int"
        return {"float": "double", "bool": "bool", "str": "string", "nothing": "void"}.get(shape.kind, integer)

    def starter_fields(self, signature: Signature) -> dict[str, str]:
        fields = super().starter_fields(signature)
        parameters = [self.declare(name, shape) for name, shape in signature.parameters.items()]
        if signature.left_in:
            name, shape = list(signature.parameters.items())[signature.left_in.position]
            parameters[signature.left_in.position] = f"{self.type_name(shape)}& {name}"
        nodes = "".join(self.resource(preludes.NODE_HEADERS[name]).decode() for name in sorted(signature.node_classes))
        return fields | {
            "parameters": ", ".join(parameters),
            "statement": f"return {fields['answer']};" if fields["answer"] else "return;",
            "nodes": f"/* The judge defines:\n{nodes}*/\n" if nodes else "",
        }

    def literal(self, value: Any, shape: Shape) -> str:
        if shape.node:
            return "nullptr"
        if isinstance(value, list):
            # In braces alone, two strings would be read as the ends of one.
            prefix = "vector<string>" if len(value) == 2 and isinstance(value[0], str) else ""
            return prefix + "{" + ", ".join(self.literal(item, ANY) for item in value) + "}"
        if isinstance(value, dict):
            pairs = (f"{{{literals.scalar(key)}, {self.literal(item, ANY)}}}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        if isinstance(value, str) and "\0" in value:
            return f"string({literals.scalar(value)}, {len(value.encode())})"
        if isinstance(value, int) and value == -(2**63):  # Its digits alone fit no signed type.
            return f"{value + 1} - 1"
        return literals.scalar(value)


def _first_headers_of(target: Target, code: str) -> list[str]:
    """Returns the headers with which the first recipe would start, if they can be precompiled."""
    if target.purpose is not Purpose.VERDICT or len(target.program.files) > 1 or standards.is_clang(target.toolchain):
        return []
    is_given_headers = target.signature is not None and bool(preludes.in_order(code)[0])
    return [] if is_given_headers else precompiled.first_headers_in(code)


def _ways_to_compile(code: str, toolchain: Toolchain) -> list[list[str]]:
    """Returns the options of each way to compile a function's file."""
    all_headers = preludes.in_order(code)
    tried = standards.in_order(code, toolchain)
    ways = [(standard, headers) for standard in tried for headers in all_headers]
    if 23 not in tried and standards.has_23(toolchain) and not standards.is_chosen_by_user(toolchain):
        ways.append((23, max(all_headers, key=len)))  # as the site has it
    return [[*standards.OPTIONS[standard], *(f"-include{name}" for name in headers)] for standard, headers in ways]


def _with_fallbacks(target: Target, files: dict[str, bytes], commands: list[list[str]]) -> list[Recipe]:
    """Returns a recipe for each command, and further recipes for errors that are the compiler's or linker's own."""
    # gold links sooner than the default, but cannot place gigabytes of static arrays.
    has_gold = os.path.exists(os.path.join(os.path.dirname(target.toolchain.executable), "ld.gold"))
    linker = ["-fuse-ld=gold"] if has_gold else []
    recipes = []
    for command in commands:
        recipes.append(Recipe(files, [[*command, *linker]], ["program"]))
        # The site's clang allows a member that is named as its type is: `stack<int> stack;`.
        recipes.append(Recipe(files, [[*command, *linker, "-fpermissive"]], ["program"], only_after="changes meaning"))
    if has_gold:
        recipes += [Recipe(files, [command], ["program"], only_after="relocation overflow") for command in commands]
    return recipes


LANGUAGE = Cpp()
