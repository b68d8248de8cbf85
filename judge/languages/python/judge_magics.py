"""What `get_ipython()` returns in a notebook. This runs in the sandbox, on Python 3.8 or later.

IPython's own shell may be missing from the interpreter, and its magics want a terminal, a network and seconds of
timing. This one has only the effects on which a grade can depend: on names, on files, and on what is printed.
"""

from __future__ import annotations

import io
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_NEEDS_THE_NETWORK = r"\b(pip3?|conda|mamba|uv|apt|apt-get|wget|curl|git|gdown|kaggle|jupyter)\s"
_VARIABLE = r"\{([^{}]+)\}|\$(\w+)"
_TIMING_OPTIONS = r"^(\s*(-[nrpls] ?\w+|-[oqtc]+|--no-raise-error)\s)*\s*"
_SHELL_ALIASES = ("ls", "cat", "cp", "mv", "rm", "mkdir", "rmdir")


class Captured:
    """What `%%capture name` stores."""

    def __init__(self) -> None:
        self.streams = {"stdout": io.StringIO(), "stderr": io.StringIO()}
        self.outputs: list[Any] = []

    @property
    def stdout(self) -> str:
        return self.streams["stdout"].getvalue()

    @property
    def stderr(self) -> str:
        return self.streams["stderr"].getvalue()

    def show(self) -> None:
        sys.stdout.write(self.stdout)
        sys.stderr.write(self.stderr)

    __call__ = show

    def __str__(self) -> str:
        return self.stdout


class Timing:
    """What `%timeit -o` returns."""

    def __init__(self, seconds: float) -> None:
        self.best = self.worst = self.average = seconds
        self.timings = self.all_runs = [seconds]
        self.loops = self.repeat = 1
        self.stdev = 0.0


class Settings(dict):  # type: ignore[type-arg]
    """What `get_ipython().config` is. It takes any setting, and none has an effect."""

    def __getattr__(self, name: str) -> Any:
        return self.setdefault(name, Settings())


class Display:
    """What `display(x, display_id=True)` returns."""

    def display(self, *values: Any, display_id: Any = None, **_: Any) -> Display | None:
        print(*values, sep="\n")
        return self if display_id else None

    update = display


class Shell:
    def __init__(
        self,
        namespace: dict[str, Any],
        folder: str,
        run_file: Callable[[str, dict[str, Any]], None],
        *,
        is_program: bool,
    ) -> None:
        self.user_ns = namespace
        self.config = Settings()
        self.execution_count = 0
        self._outputs: dict[int, Any] = {}
        self._last_output: Any = None
        self._earlier_folders: list[str] = []
        self._reloads = False
        self._folder = folder
        self._run_file = run_file
        self._skips_sleep = not is_program
        self._sleep = time.sleep
        self._at_end_of_cell: list[Callable[[], None]] = []
        self._loop: Any = None

    def __enter__(self) -> Shell:
        os.environ.setdefault("MPLBACKEND", "Agg")
        self.user_ns.update(get_ipython=lambda: self, display=Display().display)
        if self._skips_sleep:  # The cells run again for each case. A function that is called later does sleep.
            vars(time)["sleep"] = lambda seconds: self._sleep(0 if self._skips_sleep else seconds)
        return self

    def __exit__(self, *_: object) -> None:
        self.end_cell()
        self._skips_sleep = False
        vars(time)["sleep"] = self._sleep

    def end_cell(self) -> None:
        while self._at_end_of_cell:
            self._at_end_of_cell.pop()()

    def end_statement(self, value: Any, keeps_outputs: bool) -> None:
        """Only the expression that ends a cell has a value."""
        # IPython's own get_ipython() knows no shell, and every magic is a call of that name.
        if (ipython := sys.modules.get("IPython")) and hasattr(ipython, "get_ipython"):
            vars(ipython)["get_ipython"] = lambda: self
            if getattr(self.user_ns.get("get_ipython"), "__module__", "").startswith("IPython."):
                self.user_ns["get_ipython"] = ipython.get_ipython
        if keeps_outputs and value is not None:
            if self.user_ns.get("_", self._last_output) is self._last_output:
                self.user_ns["_"] = self._last_output = value
            self._outputs[self.execution_count] = self.user_ns[f"_{self.execution_count}"] = value
            self.user_ns.setdefault("Out", self._outputs)

    def wait_for(self, coroutine: Any) -> Any:
        import asyncio

        self._loop = self._loop or asyncio.new_event_loop()
        return self._loop.run_until_complete(coroutine)

    def begin_cell_magic(self, name: str, line: str) -> None:
        """The rest of the cell is this magic's body."""
        if name == "capture":
            self._capture(line.split())
        elif name == "timeit":
            self._forget_names_at_end_of_cell()
            self._evaluate(_without_options(line), self.user_ns, self.user_ns)

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name in ("writefile", "file"):
            self._write_file(self._words(line), body)
        elif name in ("bash", "sh"):
            self._output_of(body, name)

    def run_line_magic(self, name: str, line: str) -> Any:
        """Any other magic, such as %matplotlib, %load_ext or %pip, does nothing."""
        caller = sys._getframe(1)
        if name in ("time", "prun"):
            return self._evaluate(_without_options(line), caller.f_globals, caller.f_locals)
        if name == "timeit":
            names, started = {**caller.f_globals, **caller.f_locals}, time.perf_counter()
            self._evaluate(_without_options(line), names, names)
            return Timing(time.perf_counter() - started)
        if name == "run":
            self._run(self._words(line))
        elif name in ("cd", "pushd") and line:
            self._earlier_folders += [os.getcwd()] if name == "pushd" else []
            os.chdir(self._words(line)[-1])
        elif name == "popd" and self._earlier_folders:
            os.chdir(self._earlier_folders.pop())
        elif name == "autoreload":
            self._reloads = line.strip() not in ("0", "off")
        elif name == "aimport" and line and "-" not in line:
            exec(f"import {line}", self.user_ns)
        elif name == "pwd":
            return os.getcwd()
        elif name in ("env", "set_env"):
            return _environment(self._expanded(line))
        elif name == "pylab":
            exec("import numpy, numpy as np\nfrom numpy import *\nfrom pylab import *", self.user_ns)
        elif name in _SHELL_ALIASES:
            self.system(f"{name} {line}")
        return None

    def magic(self, line: str) -> Any:
        name, _, rest = line.lstrip("%").partition(" ")
        return self.run_line_magic(name, rest)

    def system(self, command: str) -> None:
        """What a command prints is no part of a program's answer."""
        sys.stderr.write(self._output_of(self._expanded(command)))

    def getoutput(self, command: str) -> list[str]:
        return self._output_of(self._expanded(command)).splitlines()

    def _output_of(self, command: str, shell: str = "sh") -> str:
        import re
        import subprocess

        if re.search(_NEEDS_THE_NETWORK, command):
            return ""
        self._import_from_current_folder()
        done = subprocess.run([f"/bin/{shell}", "-c", command], input=b"", stdout=-1, stderr=subprocess.STDOUT)
        return done.stdout.decode(errors="replace")

    def _evaluate(self, statement: str, names: dict[str, Any], local_names: Any) -> Any:
        if statement.startswith("!"):
            return self.system(statement[1:])
        if statement.startswith("%"):
            return self.magic(statement)
        try:
            code = compile(statement, "<magic>", "eval")
        except SyntaxError:
            code = compile(statement, "<magic>", "exec")
        return eval(code, names, local_names)

    def _capture(self, words: list[str]) -> None:
        captured = Captured()
        before = {name: getattr(sys, name) for name in captured.streams if f"--no-{name}" not in words}
        vars(sys).update({name: captured.streams[name] for name in before})
        self._at_end_of_cell.append(lambda: vars(sys).update(before))
        self.user_ns.update({word: captured for word in words if word.isidentifier()})

    def _forget_names_at_end_of_cell(self) -> None:
        before = dict(self.user_ns)

        def forget() -> None:
            self.user_ns.clear()
            self.user_ns.update(before)

        self._at_end_of_cell.append(forget)

    def _write_file(self, words: list[str], body: str) -> None:
        appends = "-a" in words or "--append" in words
        path = next(word for word in words if word[0] != "-")
        with open(path, "a" if appends else "w", encoding="utf-8") as file:
            file.write(body)
        self._import_from_current_folder()
        if self._reloads and path.endswith(".py"):
            self._reload(path)

    def _reload(self, path: str) -> None:
        """The functions and classes that the cells have imported from the module are renewed too."""
        if module := sys.modules.get(os.path.normpath(path)[:-3].replace("/", ".")):
            old_names = {id(value): (name, value) for name, value in vars(module).items() if callable(value)}
            self._run_file(path, vars(module))
            for name, value in list(self.user_ns.items()):
                if id(value) in old_names:
                    self.user_ns[name] = vars(module).get(old_names[id(value)][0], value)

    def _import_from_current_folder(self) -> None:
        folder = os.path.join(os.getcwd(), os.curdir)
        sys.path_importer_cache.pop(folder, None)  # It may have listed the folder a moment ago.
        if folder not in sys.path:
            sys.path.append(folder)

    def _run(self, words: list[str]) -> None:
        at = next(at for at, word in enumerate(words) if word[0] != "-")
        options, name = words[:at], words[at]
        script = f"{os.path.splitext(name)[0]}.py"
        path = next(filter(os.path.isfile, (os.path.join(self._folder, script), script)), name)
        shares_names = "-i" in options or name.endswith(".ipynb")
        names = self.user_ns if shares_names else {"__name__": script[:-3] if "-n" in options else "__main__"}
        arguments, sys.argv = sys.argv, words[at:]
        own = {key: self.user_ns[key] for key in ("__name__", "get_ipython")}
        try:
            self._run_file(path, names)
        except SystemExit:
            pass
        finally:
            sys.argv = arguments
            self.user_ns.update(names, **own)

    def _words(self, line: str) -> list[str]:
        import shlex

        return shlex.split(self._expanded(line))

    def _expanded(self, line: str) -> str:
        """Fills in {expression} and $name. As in IPython, a line in which that fails is left as it is."""
        import re

        try:
            return re.sub(_VARIABLE, lambda found: str(eval(found[1] or found[2], self.user_ns)), line)
        except Exception:
            return line


def _without_options(line: str) -> str:
    import re

    return re.sub(_TIMING_OPTIONS, "", f"{line} ").strip()


def _environment(line: str) -> Any:
    name, separator, value = line.partition("=" if "=" in line else " ")
    if separator:
        os.environ[name.strip()] = value.strip()
        return None
    return os.environ.get(name) if name else dict(os.environ)
