"""Java. Its compiler and its driver are the Java files of this folder."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from judge.languages import literals
from judge.languages.base import CrashReport, Driver, FunctionLanguage, MemoryModel, Runtime, needs_64_bits, stack_bytes
from judge.languages.entry import DEFAULT_NAME
from judge.languages.java import crashes, junit, newer_features
from judge.languages.java.source_rules import JavaSourceRules
from judge.languages.java.toolchain import probe
from judge.languages.java.tools import JavaTools
from judge.languages.probing import Toolchain
from judge.languages.recipes import Purpose, Recipe, Target, WarmForm
from judge.model.program import PLACEHOLDER_NAME
from judge.model.rules import MIB, Limits
from judge.model.signature import ANY, Shape, Signature

# fmt: off
_JVM_FLAGS = (
    "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+DisableAttachMechanism", "-Xshare:auto", "-Xlog:disable",
    "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Duser.language=en", "-Djava.io.tmpdir=.",
)
# fmt: on
_LOG_HEAP = "-Xlog:gc,gc+heap+exit:file=/dev/fd/3:none:filecount=0"
_QUICK_START = ("-XX:TieredStopAtLevel=1", "-Xss16m", "-Xmx1g", "-Xmn128m")
# A warm compiler gets far less room than a cold one, so that no source builds only because compiled frames are smaller.
_STAYING_WARM = ("-Xss1m", "-Xmx512m", "-Xmn64m", "--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED")
_COMPILER = ("Compiler", "WarmCompiler", "SiteImports", "ProgramFiles", "Bundle")
_FOR_TESTS = ("TestCompiler", "TestSlicer", "TestErrors", "Gap")
_DRIVER = ("Driver", "Caller", "FunctionCaller", "ClassCaller", "EntryPoint", "JsonReader", "JsonWriter", "NodeClass")
_SUPPLIED = ("ListNode", "TreeNode", "Pair")
_SOURCES = [f"{name}.java" for name in (*_COMPILER, *_FOR_TESTS, *_DRIVER, "HeapGauge", *_SUPPLIED)]
_NODE_FIELDS = {"ListNode": "int val; ListNode next;", "TreeNode": "int val; TreeNode left; TreeNode right;"}
_BOXED = {"int": "Integer", "long": "Long", "double": "Double", "boolean": "Boolean"}


class JavaMemory(MemoryModel):
    limits_own_heap = True
    label = "heap"
    logs_heap = True

    def heap_bytes_in(self, log: str) -> int:
        before_collections = [int(mebibytes) * MIB for mebibytes in re.findall(r" (\d{1,7})M->", log)]
        at_exit = sum(int(kibibytes) * 1024 for kibibytes in re.findall(r"total \d+K, used (\d{1,10})K", log))
        return max([at_exit, *before_collections])


class JavaRuntime(Runtime):
    memory = JavaMemory()
    start_seconds = 0.3

    def crash_report(self, stderr: str, status: int, folder: str) -> CrashReport | None:
        return crashes.crash_report(stderr)


class Java(FunctionLanguage):
    name = "java"
    title = "Java"
    variable = "JUDGE_JAVA"
    executables = ("java",)
    how_to_install = "a JDK, 17 or later (apt install default-jdk-headless)"
    content_pattern = r"(?m)^import java|^(public )?class \w+\s*\{\s*(public|private|static)\b"
    self_test = 'class Main { public static void main(String[] a) { System.out.println("ok"); } }'
    flags = ("-XX:+UseSerialGC",)
    narrow_integer = r"\b(int|Integer)\b"
    grammar = "tree_sitter_java:language"
    warm_up_calls = 2000
    runtime = JavaRuntime()
    source_rules = JavaSourceRules()
    tools = JavaTools()

    def probe(self, executable: str) -> Toolchain:
        return probe(executable)

    def toolkit_recipe(self, toolchain: Toolchain) -> Recipe:
        java = [toolchain.executable, *_JVM_FLAGS, *_QUICK_START]
        # String concatenation through invokedynamic would cost each start tens of milliseconds.
        javac = [*java, "-m", "jdk.compiler/com.sun.tools.javac.Main", "-XDstringConcat=inline", "-d", "classes"]
        javac += ["--limit-modules", "jdk.compiler"]  # A JDK that has JavaFX would refuse our Pair.
        # An archive of the JDK classes that compiling loads halves the compiler's start-up.
        list_classes = [*java, "-XX:DumpLoadedClassList=loaded", "-cp", "classes", "judge.Compiler", "function", ""]
        archive = [*java, "-Xshare:dump", "-XX:SharedClassListFile=loaded", "-XX:SharedArchiveFile=compiler.jsa"]
        optional = [[*list_classes, *_SOURCES], archive]
        return Recipe(self.resources(*_SOURCES), [[*javac, *_SOURCES]], ["classes", "compiler.jsa"], optional)

    def shared_recipe(self, target: Target) -> Recipe | None:
        if not _is_module(target):
            return None
        return junit.recipe([target.toolchain.executable, *_JVM_FLAGS, *_QUICK_START], target.toolkit)

    def recipes(self, target: Target) -> list[Recipe]:
        files = dict(target.program.files)
        sources = [name for name in files if name.lower().endswith(".java")]
        if _is_module(target):  # The tests run on the class path.
            sources = [name for name in sources if os.path.basename(name) != "module-info.java"]
        if given := [name for name in sources if name in target.program.from_library]:
            sources = [*(name for name in sources if name not in given), "--", *given]
        products = ["classes.bundle"] if target.signature else ["classes", "main_class"]
        return [self._compiling(target, files, [*_mode_and_stem(target), *sources], products)]

    def tests_recipe(
        self, target: Target, files: dict[str, bytes], groups: Sequence[Sequence[str]], *, is_alone: bool
    ) -> Recipe:
        """Returns the recipe that compiles each group of test sources. See TestCompiler.java and TestSlicer.java."""
        arguments = ["tests alone" if is_alone else "tests", f"{target.shared}/{junit.JAR}", *map("\n".join, groups)]
        return self._compiling(target, files, arguments, ["groups"])

    def tests_archive_recipe(self, target: Target) -> Recipe:
        return junit.archive_recipe([target.toolchain.executable, *_JVM_FLAGS, *_QUICK_START], _tests_path(target))

    def tests_command(self, target: Target, limits: Limits, scratch: str, archive_folder: str) -> list[str]:
        """Returns the command that runs one group of tests. Like Maven and Gradle, it enables assertions."""
        flags = ["-ea", f"-Xss{_stack_bytes(limits) // MIB}m", f"-Djava.io.tmpdir={scratch}"]
        if os.path.exists(archive := f"{archive_folder}/{junit.ARCHIVE}"):
            flags.append(f"-XX:SharedArchiveFile={archive}")
        return [*_java(target, limits, *flags), "-cp", _tests_path(target), "judge.TestDriver"]

    def _compiling(self, target: Target, files: dict[str, bytes], arguments: list[str], products: list[str]) -> Recipe:
        java = [target.toolchain.executable, *_JVM_FLAGS, *_QUICK_START, "-cp", f"{target.toolkit}/classes"]
        if os.path.exists(archive := f"{target.toolkit}/compiler.jsa"):
            java.append(f"-XX:SharedArchiveFile={archive}")
        if target.purpose is Purpose.DEBUGGER:
            return Recipe(files, [[*java, "-Djudge.debug=true", "judge.Compiler", *arguments]], products)
        warm = WarmForm((*java, *_STAYING_WARM, "judge.WarmCompiler"), arguments)
        return Recipe(files, [[*java, "judge.Compiler", *arguments]], products, warm=warm)

    def explain(self, compiler_output: str, target: Target) -> str:
        return newer_features.explain(compiler_output, target)

    def command(self, target: Target, folder: str, limits: Limits) -> list[str]:
        main_class = Path(folder, "main_class").read_text("utf-8")
        stack = f"-Xss{_stack_bytes(limits) // MIB}m"
        properties = [f"-D{name}=1" for name in target.program.macros]
        return [*_java(target, limits, stack, _LOG_HEAP, *properties), "-cp", f"{folder}/classes", main_class]

    def driver(self, target: Target, signature: Signature, folder: str, limits: Limits) -> Driver:
        arguments = [f"{folder}/classes.bundle", str(_stack_bytes(limits)), *_signature_arguments(signature)]
        driver = ["-cp", f"{target.toolkit}/classes", "judge.Driver", *arguments]
        return Driver([*_java(target, limits), *driver], forks=False)

    def type_name(self, shape: Shape) -> str:
        if shape.node:
            return shape.node
        if shape.item:
            item = self.type_name(shape.item)
            return f"{item}[]" if shape.kind == "list" else f"Map<String, {_BOXED.get(item, item)}>"
        integer = "long" if needs_64_bits(shape) else "int"
        scalars = {"int": integer, "float": "double", "bool": "boolean", "str": "String", "nothing": "void"}
        return scalars.get(shape.kind, "Object")

    def literal(self, value: Any, shape: Shape) -> str:
        if shape.node:
            return "null"
        shape = literals.shape_of([value], shape)
        if isinstance(value, list):
            return f"new {re.sub('<.*>', '', self.type_name(shape))}{self._initialiser(value, shape)}"
        if isinstance(value, dict):
            item = shape.item or ANY
            pairs = (f"Map.entry({literals.scalar(key)}, {self.literal(value[key], item)})" for key in value)
            return f"Map.ofEntries({', '.join(pairs)})"
        is_long = type(value) is int and self.type_name(shape) == "long"
        return f"{value}L" if is_long else literals.scalar(value)

    def starter_fields(self, signature: Signature) -> dict[str, str]:
        fields = super().starter_fields(signature)
        given = [f"// Given: class {name} {{ {_NODE_FIELDS[name]} }}\n" for name in sorted(signature.node_classes)]
        body = f"        return {fields['answer']};" if fields["answer"] else ""
        return fields | {"given": "".join(given), "body": body}

    def _initialiser(self, items: list[Any], shape: Shape) -> str:
        item = shape.item or ANY
        write = self._initialiser if item.kind == "list" else self.literal
        return "{" + ", ".join(write(value, item) for value in items) + "}"


def _tests_path(target: Target) -> str:
    return f"{target.shared}/{junit.JAR}:{target.shared}/classes:{target.toolkit}/classes"


def _is_module(target: Target) -> bool:
    return target.signature is not None and target.signature.is_module


def _mode_and_stem(target: Target) -> tuple[str, str]:
    """Returns the first two arguments of Compiler.java."""
    if _is_module(target):
        return "module", f"{target.shared}/{junit.JAR}"
    if target.signature:
        # Programmers, where every function has this name, imports nothing, so a file that lacks an import fails there.
        is_bare = target.signature.name == DEFAULT_NAME and not target.signature.node_classes
        return "function" if is_bare else "function with imports", ""
    # The name takes part only where it could choose among classes, so that copies share one build.
    is_lone_file = target.program.entry.startswith(PLACEHOLDER_NAME)
    stem = Path(target.program.path if is_lone_file else target.program.entry).stem
    return "program", stem if stem in target.program.text else ""


def _signature_arguments(signature: Signature) -> list[str]:
    """Returns the signature as FunctionCaller or ClassCaller takes it."""
    if signature.is_module:
        return ["module"]
    if signature.methods:
        words: list[object] = ["class", signature.name, len(signature.parameters)]
        for name, method in signature.methods.items():
            words += [name, method.name, len(method.parameters), method.returns.kind == "nothing"]
    else:
        words = ["function", signature.name, len(signature.parameters), *(signature.left_in or (-1, False))]
    return list(map(str, words))


def _java(target: Target, limits: Limits, *more_flags: str) -> list[str]:
    # The old generation alone holds the limit, so that one array may take all of it.
    young = min(max(limits.memory // MIB // 8, 8), 64)
    heap = limits.memory // MIB + young + 4
    memory = [f"-Xmx{heap}m", f"-Xms{heap}m", f"-Xmn{young}m"]
    # Searching a deep stack for methods that may use its reserved pages would take more memory than the stack.
    memory.append("-XX:StackReservedPages=0")
    # The default collector has these too. Without them, a stack dump could not interrupt nested loops.
    interruptible = ["-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000"]
    own_flags = [*_JVM_FLAGS, *memory, *interruptible, "-DONLINE_JUDGE=true", *more_flags]
    return [target.toolchain.executable, *own_flags, *target.toolchain.flags]


def _stack_bytes(limits: Limits) -> int:
    return min(stack_bytes(limits), 128 * MIB)


LANGUAGE = Java()
