import os
import re
from typing import Any

from judge.languages import literals
from judge.languages.base import FunctionLanguage, Recipe, Reset, Start, Target, Toolchain, needs_64_bits, stack_bytes
from judge.languages.java.toolchain import probe
from judge.model.rules import MIB, Limits
from judge.model.signature import ANY, Shape

# fmt: off
_JVM_FLAGS = (
    "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+DisableAttachMechanism", "-Xshare:auto", "-Xlog:disable",
    "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Duser.language=en", "-Djava.io.tmpdir=.",
)
# fmt: on
_QUICK_START = ("-XX:TieredStopAtLevel=1", "-Xss16m", "-Xmx1g", "-Xmn128m")
_SOURCES = ("Compiler.java", "Driver.java", "Bundle.java", "EntryPoint.java", "JsonReader.java", "JsonWriter.java")
_BOXED = {"int": "Integer", "long": "Long", "double": "Double", "boolean": "Boolean"}


class Java(FunctionLanguage):
    name = "java"
    title = "Java"
    extensions = (".java",)
    variable = "JUDGE_JAVA"
    executables = ("java",)
    how_to_install = "a JDK, 17 or later (apt install default-jdk-headless)"
    telltale = r"(?m)^import java|^(public )?class \w+\s*\{\s*(public|private|static)\b"
    self_test = 'class Main { public static void main(String[] a) { System.out.println("ok"); } }'
    flags = ("-XX:+UseSerialGC",)
    limits_own_heap = True
    start_seconds = 0.3
    warm_up_calls = 4000
    out_of_memory_text = b"java.lang.OutOfMemoryError"

    def probe(self, executable: str) -> Toolchain:
        return probe(executable)

    def toolkit(self, toolchain: Toolchain) -> Recipe:
        java = [toolchain.executable, *_JVM_FLAGS, *_QUICK_START]
        # String concatenation through invokedynamic would cost each start tens of milliseconds.
        javac = [*java, "-m", "jdk.compiler/com.sun.tools.javac.Main", "-XDstringConcat=inline", "-d", "classes"]
        # An archive of the JDK classes that compiling loads halves the compiler's start-up.
        rehearse = [*java, "-XX:DumpLoadedClassList=loaded", "-cp", "classes", "judge.Compiler", *_SOURCES]
        archive = [*java, "-Xshare:dump", "-XX:SharedClassListFile=loaded", "-XX:SharedArchiveFile=compiler.jsa"]
        return Recipe(
            self.resources(*_SOURCES), [[*javac, *_SOURCES]], ["classes", "compiler.jsa"], [rehearse, archive]
        )

    def recipes(self, target: Target) -> list[Recipe]:
        sources = [name for name, _ in target.program.files if name.lower().endswith(".java")]
        archive = f"{target.toolkit}/compiler.jsa"
        command = [target.toolchain.executable, *_JVM_FLAGS, *_QUICK_START]
        if os.path.exists(archive):
            command.append(f"-XX:SharedArchiveFile={archive}")
        command += ["-cp", f"{target.toolkit}/classes", "judge.Compiler", *sources]
        return [Recipe(dict(target.program.files), [command], ["classes.bundle"])]

    def start(self, target: Target, folder: str, limits: Limits) -> Start:
        # The old generation alone holds the limit, so that one array may take all of it.
        young = min(max(limits.memory // MIB // 8, 8), 64)
        heap = limits.memory // MIB + young + 4
        java = [target.toolchain.executable, *_JVM_FLAGS, f"-Xmx{heap}m", f"-Xms{heap}m", f"-Xmn{young}m"]
        # Searching a deep stack for methods that may use its reserved pages would take more memory than the stack.
        java += ["-XX:StackReservedPages=0", "-XX:-OmitStackTraceInFastThrow", *target.toolchain.flags]
        driver = ["-cp", f"{target.toolkit}/classes", "judge.Driver", f"{folder}/classes.bundle"]
        function = target.signature.name if target.signature else ""
        return Start([*java, *driver, function, str(min(stack_bytes(limits), 128 * MIB))], Reset.IN_PLACE)

    def spell(self, shape: Shape) -> str:
        if shape.item:
            item = self.spell(shape.item)
            return f"{item}[]" if shape.kind == "list" else f"Map<String, {_BOXED.get(item, item)}>"
        integer = "long" if needs_64_bits(shape) else "int"
        return {"int": integer, "float": "double", "bool": "boolean", "str": "String"}.get(shape.kind, "Object")

    def literal(self, value: Any, shape: Shape) -> str:
        shape = literals.shape_of([value], shape)
        if isinstance(value, list):
            return f"new {re.sub('<.*>', '', self.spell(shape))}{self._initialiser(value, shape)}"
        if isinstance(value, dict):
            item = shape.item or ANY
            pairs = (f"Map.entry({literals.scalar(key)}, {self.literal(value[key], item)})" for key in value)
            return f"Map.ofEntries({', '.join(pairs)})"
        is_long = type(value) is int and self.spell(shape) == "long"
        return f"{value}L" if is_long else literals.scalar(value)

    def _initialiser(self, items: list[Any], shape: Shape) -> str:
        item = shape.item or ANY
        write = self._initialiser if item.kind == "list" else self.literal
        return "{" + ", ".join(write(value, item) for value in items) + "}"


LANGUAGE = Java()
