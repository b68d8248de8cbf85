"""Calls a Python function: compiles its file once, then forks for each case.

This runs in the sandbox, on Python 3.8 or later, without `site`. Every import here slows each start and fork.
"""

from __future__ import annotations

import builtins
import gc
import os
import sys
from _sitebuiltins import Quitter
from itertools import chain
from time import perf_counter_ns, process_time_ns

from judge_forking import fork_for_each_case

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType
    from typing import Any

REQUEST, REPLY = 5, 6
MAX_DEPTH = 200
TRACE_ENDS = 500
SCALARS = frozenset({int, float, str, bool, type(None)})

# Imported before the fork when the submission names them. None has a side effect or keeps per-run state.
PRELOADABLE = """array bisect cmath collections copy dataclasses datetime decimal enum fractions functools
    heapq io itertools json math numbers numpy operator pprint queue random re statistics string threading
    time typing unicodedata"""
TYPING_NAMES = "Any Callable DefaultDict Deque Dict Iterable Iterator List Optional Sequence Set Tuple Union"
# What LeetCode imports unasked for a `class Solution`.
LEETCODE_MODULES = ("bisect", "collections", "functools", "heapq", "itertools", "math", "string")


class NoEntryPoint(Exception):
    pass


class NotJson(Exception):
    pass


def json_codec() -> tuple[Callable[[str], Any], Callable[[Any], str]]:
    """Straight from the C module where possible: `json` would import `re`, and double the start-up."""
    try:
        from _json import encode_basestring_ascii, make_encoder, make_scanner

        hooks = {"object_hook": None, "object_pairs_hook": None, "array_hook": None, "strict": True}
        parsers = {"parse_int": int, "parse_float": float, "parse_constant": float}
        scan = make_scanner(type("Settings", (), {**hooks, **parsers})())
        write = make_encoder(None, repr, encode_basestring_ascii, None, ":", ",", False, False, True)
        return lambda text: scan(text, 0)[0], lambda value: "".join(write(value, 0))
    except (ImportError, TypeError, AttributeError):
        import json

        return json.loads, json.dumps


decode, encode = json_codec()


def send(token: bytes, reply: str) -> None:
    data = memoryview(b"%s%s\n" % (token, reply.encode()))
    while data:
        data = data[os.write(REPLY, data) :]


def is_plain(items: list[Any], depth: int) -> bool:
    """A quick test for scalars and for rows of them, whose loops run in C."""
    kinds = set(map(type, items))
    if kinds <= SCALARS:
        return True
    if not kinds <= {list, tuple} or depth >= MAX_DEPTH:
        return False
    return SCALARS.issuperset(map(type, chain.from_iterable(items)))


def plain(value: Any, depth: int = 0) -> Any:
    """A returned value as JSON's own types, so that no method of the submission takes part in comparing it."""
    if type(value) in SCALARS or isinstance(value, (int, float, str)):
        return value
    if depth > MAX_DEPTH:
        raise NotJson(f"{type(value).__name__} that contains itself or is nested too deeply")
    kind = f"{type(value).__module__}.{type(value).__name__}"
    if isinstance(value, (list, tuple, range)) or kind in ("collections.deque", "array.array"):
        items = list(value)
        return items if is_plain(items, depth) else [plain(item, depth + 1) for item in items]
    if isinstance(value, dict):
        if not all(isinstance(key, str) for key in value):
            raise NotJson("dict with keys that are not str")
        return {key: plain(item, depth + 1) for key, item in value.items()}
    if kind.startswith("numpy.") and hasattr(value, "tolist"):
        return plain(value.tolist(), depth + 1)
    if kind in ("decimal.Decimal", "fractions.Fraction"):
        return int(value) if float(value).is_integer() and value == int(value) else float(value)
    raise NotJson(type(value).__name__)


def answer_of(value: Any) -> dict[str, Any]:
    try:
        return {"value": plain(value)}
    except NotJson as error:
        import reprlib

        answer: dict[str, Any] = {"foreign": str(error), "text": reprlib.repr(value)}
        if isinstance(value, (set, frozenset)):
            answer["members"] = answer_of(list(value)).get("value")
        return answer


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from names_in(constant)


def preload(code: CodeType) -> dict[str, Any]:
    """Import what the submission will, and return what sites let it use without an import."""
    names = set(names_in(code))
    given: dict[str, Any] = {}
    for name in names.intersection(PRELOADABLE.split()):
        try:
            __import__(name)
        except ImportError:
            continue
    for name in names.intersection(TYPING_NAMES.split()):
        given[name] = getattr(__import__("typing"), name)
    if "Solution" in code.co_names:
        for name in LEETCODE_MODULES:
            module = given[name] = __import__(name)
            given.update({key: getattr(module, key) for key in names if key != name and hasattr(module, key)})
    return {name: value for name, value in given.items() if name[0] != "_" and not hasattr(builtins, name)}


def entry_point(namespace: dict[str, Any], name: str) -> Callable[[], Callable[..., Any]]:
    """What gives the function to call; for a method, it makes a new instance each time."""
    if callable(function := namespace.get(name)):
        return lambda: function
    if isinstance(owner := namespace.get("Solution"), type):
        public = [key for key in vars(owner) if key[0] != "_" and callable(getattr(owner, key))]
        if name == "solution" and len(public) == 1:
            name = public[0]
        if hasattr(owner, name):
            return lambda: getattr(owner(), name)
    defined = [key for key, item in namespace.items() if getattr(item, "__module__", "") == "submission"]
    if isinstance(owner, type):
        defined += [f"Solution.{key}" for key in public]
    raise NoEntryPoint(f"no function named {name}; the file defines {', '.join(defined) or 'none'}")


def read_request() -> bytes:
    chunks = []
    while chunk := os.read(REQUEST, 1 << 15):
        chunks.append(chunk)
    return b"".join(chunks)


def call_function(
    code: CodeType, namespace: dict[str, Any], name: str, read: Callable[[], bytes], token: bytes
) -> None:
    """With no token, nothing is sent."""
    started = process_time_ns()
    calls = [decode(line) for line in read().decode().splitlines()]
    aside = process_time_ns() - started
    itself = os.getpid()
    exec(code, namespace)
    find_function = entry_point(namespace, name)
    for arguments in calls:
        function = find_function()
        before = perf_counter_ns()
        start = perf_counter_ns()
        value = function(*arguments)
        end = perf_counter_ns()
        if os.getpid() != itself:
            return
        started = process_time_ns()
        fields = encode(answer_of(value))[1:-1]
        aside += process_time_ns() - started
        reply = f'{{{fields},"ns":{end - start},"clock":{start - before},"aside":{aside}}}'
        if token:
            send(token, reply)
        aside = 0


def flush_streams() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:
            stream.flush()  # type: ignore[union-attr]
        except Exception:
            continue


def describe(error: BaseException, folder: str, interpreter: str) -> dict[str, Any]:
    links = []
    link = error.__traceback__
    while link:
        links.append(link)
        link = link.tb_next
    del links[TRACE_ENDS:-TRACE_ENDS]  # A stack that overflowed has millions.
    frames: list[tuple[str, int, str]] = []
    for link in links:
        file = link.tb_frame.f_code.co_filename
        frame = (file, link.tb_lineno, link.tb_frame.f_code.co_name)
        if file.startswith(folder) and not file.startswith(folder + "/judge_") and frame not in frames[-4:]:
            frames.append(frame)
    trace = ""
    for file, line, function in frames[-12:]:
        with open(file, encoding="utf-8", errors="replace") as source:
            text = "".join(source.readlines()[max(line or 0, 1) - 1 :][:1]).strip()
        trace += f'File "{file}", line {line}, in {function}\n    {text}\n'
    fault, summary = "error", f"{type(error).__name__}: {error}".rstrip(": ")
    if isinstance(error, NoEntryPoint):
        fault, summary = "compile", str(error)
    elif isinstance(error, RecursionError):
        fault, summary = "stack", f"stack overflow ({summary})"
    elif isinstance(error, MemoryError):
        fault = "memory"
    elif isinstance(error, ModuleNotFoundError):
        summary += f". Install it for {interpreter}, or set JUDGE_PYTHON to an interpreter that has it"
    elif isinstance(error, SystemExit):
        summary = f"called exit({'' if error.code is None else repr(error.code)})"
    return {"fault": fault, "summary": summary[:2000], "trace": trace}


def compile_source(path: str) -> CodeType | dict[str, Any]:
    try:
        with open(path, encoding="utf-8", errors="replace") as source:
            return compile(source.read(), path, "exec", dont_inherit=True)
    except SyntaxError as error:
        summary = f"{path}:{error.lineno or 1}: {type(error).__name__}: {error.msg}\n{(error.text or '').rstrip()}"
    except (ValueError, RecursionError, MemoryError) as error:
        summary = f"{path}: {type(error).__name__}: {error}"
    return {"fault": "compile", "summary": summary.strip(), "trace": ""}


class Helpers:
    """Imports the other files of the program's folder, which are compiled once rather than in each case."""

    def __init__(self, folder: str, entry: str) -> None:
        paths = {name[:-3]: f"{folder}/{name}" for name in os.listdir(folder) if name.endswith(".py")}
        compiled = {name: compile_source(path) for name, path in paths.items() if path != entry}
        self.codes = {name: code for name, code in compiled.items() if not isinstance(code, dict)}

    def find_spec(self, name: str, *_: Any, **__: Any) -> Any:
        spec_type: Any = type(sys.__spec__)
        return spec_type(name, self) if name in self.codes else None

    def create_module(self, _spec: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        module.__file__ = self.codes[module.__name__].co_filename
        exec(self.codes[module.__name__], vars(module))


def rehearse() -> None:
    """The interpreter fills its caches on first use. Done before the fork, that spares each case many page faults."""
    code = compile("def solution(values): return len(values)", "", "exec")
    for _ in range(12):
        call_function(code, {}, "solution", lambda: b'[[1,[2],"3"]]', b"")
        flush_streams()


def in_a_thread(action: Callable[[], None], stack_bytes: int) -> None:
    import threading

    threading.stack_size(stack_bytes)
    thread = threading.Thread(target=action)
    thread.start()
    thread.join()


def main(path: str, function: str, memory_limit: str, thread_stack: str, interpreter: str, packages: str) -> None:
    folder = os.path.dirname(path)
    sys.argv = [path]
    sys.path[:] = [folder, *sys.path[1:], *packages.split(os.pathsep)]
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    vars(builtins).update(exit=Quitter("exit", "Ctrl-D"), quit=Quitter("quit", "Ctrl-D"))
    code = compile_source(path)
    module = type(sys)("submission")
    module.__file__ = path
    helpers = Helpers(folder, path)
    sys.meta_path.insert(0, helpers)
    for part in (code, *helpers.codes.values()):
        if not isinstance(part, dict):
            vars(builtins).update(preload(part))
    # Deep enough for honest recursion, and shallow enough that endless recursion ends before memory does.
    sys.setrecursionlimit(min(max(420_000, int(memory_limit) // 512), 2_000_000))
    rehearse()
    if hasattr(gc, "freeze"):
        gc.freeze()

    def run_case() -> None:
        status = 1
        try:
            if isinstance(code, dict):
                send(token, encode(code))
            else:
                sys.modules[module.__name__] = module
                call_function(code, vars(module), function, read_request, token)
                status = 0
        except BaseException as error:
            gc.disable()
            send(token, encode(describe(error, folder, interpreter)))
            flush_streams()
            os._exit(1)  # Freeing a deep traceback would only cost time.
        finally:
            flush_streams()
            os._exit(status)

    token = fork_for_each_case()
    if int(thread_stack):
        in_a_thread(run_case, int(thread_stack))
    else:
        run_case()


if __name__ == "__main__":
    main(*sys.argv[1:])
