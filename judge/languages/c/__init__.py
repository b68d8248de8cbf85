from judge.languages import native
from judge.languages.base import Recipe, Target, Toolchain


class C(native.Native):
    """It is judged on standard input only: a C array does not carry its length."""

    name = "c"
    title = "C"
    extensions = (".c",)
    variable = "JUDGE_CC"
    executables = ("gcc", "cc", "clang")
    how_to_install = "gcc (apt install gcc)"
    self_test = '#include <stdio.h>\nint main(void) { puts("ok"); }'
    flags = ("-std=gnu17", "-O2", "-g1", "-pipe")

    def toolkit(self, toolchain: Toolchain) -> Recipe:
        return Recipe(native.fork_server(), [[*self.compiler(toolchain), "-c", "judge_server.c"]], ["judge_server.o"])

    def recipes(self, target: Target) -> list[Recipe]:
        inputs = [f"{target.toolkit}/judge_server.o", "-x", "c", *self.sources(target)]
        command = [*self.compiler(target.toolchain), "-w", *inputs, "-o", "program", "-pthread", "-lm", "-ldl"]
        return native.linked_quickly(dict(target.program.files), [command])


LANGUAGE = C()
