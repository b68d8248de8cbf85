"""Runs a notebook cell by cell. This runs in the sandbox, on Python 3.8 or later.

A notebook travels as a script: a heading, and then each code cell under a line with its number. The script as a whole
need not be valid Python. The judge imports this module too, to write and read that form.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterator
    from types import CodeType
    from typing import Any

HEADING = "# The code cells of a notebook."  # The judge's options follow it on the same line.
_CELL = "# %% cell "
_TOP_LEVEL_AWAIT = 0x2000
_COROUTINE = 0x80
# The author did not see these, since they had the library, the file, the network or a keyboard.
_OF_THE_SURROUNDINGS = (ImportError, EOFError, OSError)

_compiled: dict[str, Notebook] = {}
failures: list[tuple[str, str]] = []  # the text of each cell that failed, and what to say of it


def script_of(cells: dict[int, str]) -> str:
    lines = [HEADING]
    for number, text in cells.items():
        lines.append(f"{_CELL}{number}")
        lines += [f"{line} " if _number_in(line) else line for line in text.rstrip("\n").split("\n")]
    return "\n".join(lines) + "\n"


def is_notebook(source: bytes) -> bool:
    return source.startswith(HEADING.encode())


def with_options(source: bytes, left_out: Collection[int], trial_seconds: float = 0.0) -> bytes:
    """The statements that start on the lines `left_out` are not run. In a trial, each may take `trial_seconds`."""
    options = " ".join(map(str, [trial_seconds, *sorted(left_out)]))
    return f"{HEADING} {options}\n".encode() + source.partition(b"\n")[2]


def cells_in(text: str) -> list[Cell]:
    cells: list[Cell] = []
    for position, line in enumerate(text.split("\n"), 1):
        if number := _number_in(line):
            cells.append(Cell(number, position))
        elif cells:
            cells[-1].lines.append(line)
    return cells


def place_of(line: int, cells: list[Cell]) -> str:
    """Turns a line of the script into words such as "cell 3, line 2"."""
    above = [cell for cell in cells if cell.offset < line]
    return f"cell {above[-1].number}, line {line - above[-1].offset}" if above else f"line {line}"


def _number_in(line: str) -> int:
    digits = line[len(_CELL) :]
    return int(digits) if line.startswith(_CELL) and digits.isdecimal() and len(digits) < 10 else 0


class Cell:
    def __init__(self, number: int, offset: int) -> None:
        self.number = number  # among all cells, those of text included
        self.offset = offset  # The script has this many lines above the cell's first.
        self.lines: list[str] = []
        self.statements: list[tuple[int, CodeType]] = []  # with the line of the script on which each starts
        self.syntax_error: tuple[int, str] | None = None


class Notebook:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.cells = cells_in(text)
        seconds, *left_out = text.partition("\n")[0][len(HEADING) :].split() or ["0"]
        self.trial_seconds = float(seconds)
        self.left_out = set(map(int, left_out))
        self.uses_outputs = False  # The values of cells take memory, so they are kept only then.
        self._flags = _TOP_LEVEL_AWAIT  # A __future__ import adds to them, for all later cells.
        for cell in self.cells:
            try:  # As in IPython, an error such as a stray `return` shows only when its statement is reached.
                for statement in self._statements_of(cell):
                    cell.statements.append(statement)
                    self.uses_outputs |= any(map(_names_an_output, _names_in(statement[1])))
            except SyntaxError as error:
                cell.syntax_error = error.lineno or cell.offset + 1, f"{type(error).__name__}: {error.msg}"
            except (ValueError, RecursionError, MemoryError) as error:
                cell.syntax_error = cell.offset + 1, _words_for(error)

    def _statements_of(self, cell: Cell) -> Iterator[tuple[int, CodeType]]:
        import __future__

        import _ast

        text = "\n" * cell.offset + "\n".join(cell.lines) + "\n"
        tree: Any = compile(text, self.path, "exec", self._flags | _ast.PyCF_ONLY_AST, dont_inherit=True)
        if "__main__" in text:
            _make_it_main(tree)
        for statement in tree.body:
            if statement is tree.body[-1] and isinstance(statement, _ast.Expr):  # Its value is the cell's.
                code = compile(_ast.Expression(statement.value), self.path, "eval", self._flags, dont_inherit=True)
            else:
                code = compile(_ast.Module([statement], []), self.path, "exec", self._flags, dont_inherit=True)
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            yield statement.lineno, code


def _names_an_output(name: str) -> bool:
    return name in ("_", "Out") or (name[0] == "_" and name[1:].isdecimal())


def _make_it_main(tree: Any) -> None:
    """A notebook is `__main__` wherever it asks. Its module keeps the name under which tests and pickle find it."""
    import ast

    for node in ast.walk(tree):
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            node.left, *node.comparators = (
                ast.copy_location(ast.Constant("__main__"), side)
                if isinstance(side, ast.Name) and side.id == "__name__"
                else side
                for side in sides
            )


def compile_notebook(path: str, source: bytes) -> CodeType:
    """Returns code that runs the cells in whichever namespace it is given. It lists every name that they use."""
    notebook = _compiled[path] = Notebook(path, source.decode(errors="replace"))
    _shell_class()  # It is imported before the fork.
    code = compile(f"__import__({__name__!r}).run({path!r}, globals())", path, "exec", dont_inherit=True)
    names = {name for cell in notebook.cells for _, statement in cell.statements for name in _names_in(statement)}
    return code.replace(co_name="<notebook>", co_names=(*code.co_names, *sorted(names)))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from _names_in(constant)


def _shell_class() -> Any:
    sys.path.insert(0, os.path.dirname(__file__))
    try:
        return __import__("judge_magics").Shell
    finally:
        del sys.path[0]


def run(path: str, namespace: dict[str, Any]) -> None:
    notebook = _compiled[path]
    is_program = namespace.get("__name__") == "__main__"
    trial = Trial(notebook.trial_seconds) if notebook.trial_seconds else None
    with _shell_class()(namespace, os.path.dirname(path), run_file, is_program=is_program) as shell:
        for count, cell in enumerate(notebook.cells, 1):
            shell.execution_count = count
            # A program's cells cannot be tried without its input.
            errors = () if trial and is_program else _errors_in(cell, notebook, shell, trial, is_program)
            for line, words in (it for part in (errors, [cell.syntax_error]) for it in part if it):
                remark = f"{place_of(line, notebook.cells)}: {words}"
                failures.append(("\n".join(cell.lines), remark))
                if trial:
                    trial.log("failed", line, words)
                elif is_program:
                    os.write(2, f"{remark}\n".encode(errors="replace"))
            shell.end_cell()
    if trial:
        trial.end()


def _errors_in(
    cell: Cell, notebook: Notebook, shell: Any, trial: Trial | None, is_program: bool
) -> Iterator[tuple[int, str]]:
    """Runs a cell, and yields its first error. That ends the cell, unless its author cannot have seen it."""
    has_failed = False
    for line, code in cell.statements:
        if line in notebook.left_out:
            has_failed = True
            continue
        if trial:
            trial.start(line)
        try:
            result = eval(code, shell.user_ns)
            shell.end_statement(shell.wait_for(result) if code.co_flags & _COROUTINE else result, notebook.uses_outputs)
        except SystemExit:
            if is_program:
                raise
            return
        except BaseException as error:
            if has_failed:
                continue
            has_failed = True
            lines = _lines_of(error, notebook.path)
            inner = f" (raised in {place_of(lines[-1], notebook.cells)})" if len(lines) > 1 else ""
            yield (lines[0] if lines else line), _words_for(error) + inner
            if not isinstance(error, _OF_THE_SURROUNDINGS):
                return


def _lines_of(error: BaseException, path: str) -> list[int]:
    """Returns the notebook's lines in a traceback, outermost first."""
    lines = []
    link = error.__traceback__
    while link:
        if link.tb_frame.f_code.co_filename == path and link.tb_lineno:
            lines.append(link.tb_lineno)
        link = link.tb_next
    return lines


def _words_for(error: BaseException) -> str:
    try:
        text = str(error).strip().partition("\n")[0][:300]
    except Exception:
        text = ""
    return f"{type(error).__name__}: {text}".rstrip(": ")


def failures_about(name: str) -> list[str]:
    """Returns what to say of the failed cells that have this name in them, and so may have been meant to define it."""
    import re

    return [remark for text, remark in failures if re.search(rf"\b{re.escape(name)}\b", text)]


def run_file(path: str, namespace: dict[str, Any]) -> None:
    """Runs a script, or another notebook."""
    with open(path, "rb") as file:
        source = file.read()
    code = compile_notebook(path, source) if is_notebook(source) else compile(source, path, "exec", dont_inherit=True)
    exec(code, namespace)


class Trial:
    """Tells the judge, on standard output, how far a run with no input gets. The cells print to standard error."""

    def __init__(self, seconds: float) -> None:
        import resource
        import signal
        import time

        self._channel = os.dup(1)
        os.dup2(2, 1)
        self._pid = os.getpid()
        self._clock = time.monotonic
        self._started = self._clock()
        self._usage: Callable[[], Any] = lambda: resource.getrusage(resource.RUSAGE_SELF)
        self._before = self._usage()
        # Both signals end the process, which no `except` can prevent.
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        self._set_timer: Callable[[], Any] = lambda: signal.setitimer(signal.ITIMER_PROF, seconds)

    def log(self, *fields: object) -> None:
        if os.getpid() == self._pid:
            os.write(self._channel, " ".join(map(str, fields)).encode(errors="replace") + b"\n")

    def start(self, line: int) -> None:
        self.log("start", line, int((self._clock() - self._started) * 1000))
        self._set_timer()

    def end(self) -> None:
        before, after = self._before, self._usage()
        seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        memory = (after.ru_maxrss - before.ru_maxrss) * (1 if sys.platform == "darwin" else 1024)
        self.log("end", int(seconds * 1000), memory, os.fstat(2).st_size)
        os._exit(0)


def main(path: str, *arguments: str) -> None:
    """Runs a notebook that reads standard input."""
    sys.argv[:] = [path, *arguments]
    sys.path[0] = os.path.dirname(path)
    module = type(sys)("__main__")
    sys.modules["judge_main"], sys.modules["__main__"] = sys.modules["__main__"], module
    run_file(path, vars(module))


if __name__ == "__main__":
    __import__("judge_notebook").main(*sys.argv[1:])  # The code that it compiles looks for it under that name.
