"""What the languages that compile to machine code share: a fork server linked into each program."""

import os
from pathlib import Path

from judge.languages.base import Language, Recipe, Reset, Start, Target, Toolchain
from judge.languages.native.toolchain import probe
from judge.model.rules import Limits


def fork_server() -> dict[str, bytes]:
    return {"judge_server.c": Path(__file__).with_name("judge_server.c").read_bytes()}


class Native(Language):
    environment = {"LD_BIND_NOW": "1"}  # Resolve symbols once, before the fork.
    has_runtime = False

    def probe(self, executable: str) -> Toolchain:
        return probe(executable)

    def compiler(self, toolchain: Toolchain) -> list[str]:
        return [toolchain.executable, *self.flags, *toolchain.flags]

    def sources(self, target: Target) -> list[str]:
        """The files to compile; the others are only included."""
        return [f"./{name}" for name, _ in target.program.files if name.lower().endswith(self.extensions)]

    def start(self, target: Target, folder: str, limits: Limits) -> Start:
        return Start([f"{folder}/program"], Reset.FORK)


def linked_quickly(files: dict[str, bytes], commands: list[list[str]]) -> list[Recipe]:
    """A recipe for each command. gold links sooner than the default, but cannot place gigabytes of static arrays."""
    gold = ["-fuse-ld=gold"] if os.path.exists("/usr/bin/ld.gold") else []
    recipes = [Recipe(files, [command + gold], ["program"]) for command in commands]
    return recipes + [Recipe(files, [command], ["program"], only_after="relocation overflow") for command in commands]
