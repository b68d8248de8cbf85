"""Compiles in the sandbox, and caches the products by content, toolchain and flags."""

import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from judge.execution.facts import CompileError
from judge.execution.watchdog import Watchdog
from judge.languages.base import Language, Recipe, Target, Toolchain
from judge.model import files
from judge.model.errors import JudgeError
from judge.model.problem import MIB, Limits
from judge.sandbox.client import Policy, sandbox

COMPILER_LIMITS = Limits(time=30.0, memory=2048 * MIB, output=512 * MIB)
_KEEP_SECONDS = 30 * 24 * 3600

_locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
_toolkits: dict[str, str] = {}


def toolkit(language: Language, toolchain: Toolchain) -> str:
    """The folder with a language's driver."""
    identity = repr((language.name, toolchain))
    if not os.path.isdir(_toolkits.get(identity, "")):
        recipe = language.toolkit(toolchain)
        try:
            _toolkits[identity] = _cached(toolchain, [recipe], lambda into: _cook(recipe, toolchain.readable, (), into))
        except CompileError as error:
            raise JudgeError(
                f"the {language.title} driver does not build with {toolchain.executable}:\n{error}"
            ) from None
    return _toolkits[identity]


def compiled(recipes: list[Recipe], target: Target, hidden: Sequence[str]) -> str:
    """The folder with the products of the first recipe that works."""

    def cook_one(into: Path) -> None:
        errors = [""]
        for recipe in recipes:
            try:
                if any(recipe.only_after in error for error in errors):
                    return _cook(recipe, [*target.toolchain.readable, target.toolkit], hidden, into)
            except CompileError as error:
                errors.append(str(error))
        raise CompileError(errors[-1])

    return _cached(target.toolchain, recipes, cook_one)


def stage(sources: dict[str, bytes]) -> str:
    """A new temporary folder that holds these files; a name that ends in a slash is an empty folder."""
    folder = sandbox().new_folder()
    for name, content in sources.items():
        if "/" in name:
            os.makedirs(f"{folder}/{os.path.dirname(name)}", exist_ok=True)
        if not name.endswith("/"):
            Path(folder, name).write_bytes(content)
    return folder


def unstage(folder: str) -> None:
    for parent, _, names in os.walk(folder, topdown=False):
        for name in names:
            os.unlink(f"{parent}/{name}")
        os.rmdir(parent)


def _cached(toolchain: Toolchain, recipes: list[Recipe], cook: Callable[[Path], None]) -> str:
    folder = _builds_folder(files.cache_folder()) / files.digest(repr((tuple(map(str, toolchain)), recipes)))
    with _locks[folder.name]:
        try:
            os.utime(folder)
            return str(folder)
        except FileNotFoundError:
            pass
        import shutil

        draft = folder.with_name(f"draft-{os.urandom(8).hex()}")
        try:
            draft.mkdir()
            cook(draft)
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another judge got there first.
                raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        _forget_old_builds(folder.parent)
    return str(folder)


@cache
def _builds_folder(cache_folder: Path) -> Path:
    folder = cache_folder / "builds"
    with suppress(OSError):
        cache_folder.mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
    return folder.resolve() if os.access(folder, os.W_OK) else Path(sandbox().new_folder())


@cache
def _forget_old_builds(builds: Path) -> None:
    import shutil

    for entry in os.scandir(builds):
        with suppress(OSError):
            if entry.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(entry)


def _cook(recipe: Recipe, readable: Sequence[str], hidden: Sequence[str], into: Path) -> None:
    """The compiler writes only its scratch folder; the judge itself moves the products to the cache."""
    import shutil

    scratch = stage(recipe.files)
    policy = Policy(readable, hidden, {}, COMPILER_LIMITS.output + 1, 64 * MIB, 16384 * MIB)
    with ExitStack() as afterwards:
        for command in recipe.commands:
            _run_step(command, scratch, policy, afterwards)
        with suppress(CompileError):
            for command in recipe.speed_ups:
                _run_step(command, scratch, policy, afterwards)
        for name in recipe.products:
            product = Path(scratch, name)
            if product.exists() and not product.is_symlink():
                (into / name).parent.mkdir(exist_ok=True)
                shutil.move(product, into / name)
                (into / name).chmod(0o700)


def _run_step(command: Sequence[str], scratch: str, policy: Policy, afterwards: ExitStack) -> None:
    nothing, output = os.open(os.devnull, os.O_RDONLY), sandbox().new_buffer()
    for descriptor in (nothing, output):
        afterwards.callback(os.close, descriptor)
    path = {"PATH": f"{os.path.dirname(command[0])}:/usr/bin:/bin"}
    process = sandbox().spawn(command, [nothing, output, output], scratch, policy._replace(environment=path))
    afterwards.callback(process.close)
    fault = Watchdog(process, COMPILER_LIMITS, [output], scratch).wait()
    if isinstance(fault, tuple):
        process.end()
        raise CompileError(f"the compiler {fault.summary}")
    if process.status:
        text = os.pread(output, 6000, 0).decode(errors="replace").strip()
        if "No space left on device" in text or not text:
            raise JudgeError(f"{command[0]} failed: {text or 'it was killed, or gave no reason'}")
        raise CompileError(text)
