"""What the languages that compile to machine code share: a fork server linked into each program."""

import os
from pathlib import Path

from judge.languages import toolchains
from judge.languages.base import Language, Recipe, Target, Toolchain
from judge.model.problem import Limits


def fork_server() -> dict[str, bytes]:
    return {"judge_server.c": Path(__file__).with_name("judge_server.c").read_bytes()}


class Native(Language):
    environment = {"LD_BIND_NOW": "1"}  # Resolve symbols once, before the fork.
    has_runtime = False
    warm_up_calls = 100

    def probe(self, executable: str) -> Toolchain:
        version = toolchains.ask(executable, "--version").splitlines()[0]
        return Toolchain(executable, version, toolchains.installed_beside(executable))

    def compiler(self, toolchain: Toolchain) -> list[str]:
        return [toolchain.executable, *self.flags, *toolchain.flags]

    def sources(self, target: Target) -> list[str]:
        """The files to compile; the others are only included."""
        return [f"./{name}" for name, _ in target.program.files if name.lower().endswith(self.extensions)]

    def command(self, target: Target, folder: str, limits: Limits) -> list[str]:
        return [f"{folder}/program"]


def linked_quickly(files: dict[str, bytes], commands: list[list[str]]) -> list[Recipe]:
    """A recipe for each command. gold links sooner than the default, but cannot place gigabytes of static arrays."""
    gold = ["-fuse-ld=gold"] * os.path.exists("/usr/bin/ld.gold")
    recipes = [Recipe(files, [command + gold], ["program"]) for command in commands]
    return recipes + [Recipe(files, [command], ["program"], only_after="relocation overflow") for command in commands]
