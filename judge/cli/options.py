"""Defines the options that several commands share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from judge import languages
from judge.languages.recipes import Purpose
from judge.model import units
from judge.problems import catalog

Command = TypeVar("Command", bound=Callable[..., Any])

BUDGET = click.FloatRange(0, 1e6, min_open=True)
_ADD_PROBLEMS = ("new", "import")


def _usable_problems(context: click.Context, _option: click.Parameter, folders: tuple[str, ...]) -> tuple[str, ...]:
    if folders and context.command.name not in _ADD_PROBLEMS:
        for folder in filter(None, folders):
            # `stress --save` may put the first problem there.
            catalog.require_problems_in(folder, "--problems", may_be_new=context.command.name == "stress")
    return folders


problem = click.option("-p", "--problem", metavar="P", help="The problem's name, alias or folder.")
problems = click.option(
    "--problems",
    metavar="DIR",
    multiple=True,
    callback=_usable_problems,
    help="A folder of problems, or a clone of a collection or of anyone's solutions.",
)
library = click.option(
    "--library", "libraries", metavar="DIR", multiple=True, help="A folder of files that solutions include or import."
)
against = click.option(
    "--against", type=click.Path(exists=True), metavar="FILE", help="Take this solution as right, not the reference."
)
jobs = click.option("-j", "--jobs", type=click.IntRange(1, 256), metavar="N", help="Cores to use.  [default: all]")
skip_missing = click.option("--skip-missing", is_flag=True, help="Do not fail for a missing toolchain or problem.")
tolerance = click.option("--tolerance", type=click.FloatRange(0), metavar="X", help="Compare floats within this error.")
ignore_case = click.option("--ignore-case", is_flag=True, help="Let printed tokens match in any letter case.")
sanitize = click.option("--sanitize", is_flag=True, help="Build C, C++ and Rust with memory and overflow checks.")


def sanitizer_notes(language_names: Iterable[str]) -> list[str]:
    """Says what --sanitize did for these languages."""
    used = [languages.named(name) for name in dict.fromkeys(language_names) if name in languages.NAMES]
    checked = [language.title for language in used if Purpose.SANITIZER in language.tools.purposes]
    others = [language.title for language in used if language.title not in checked]
    notes = [f"with sanitizers, {', '.join(checked)} got 10 times the time and 4 times the memory"] if checked else []
    return notes + ([f"--sanitize changes nothing for {', '.join(others)}"] if others else [])


def reports(titles: dict[str, str]) -> Callable[[Command], Command]:
    """Each format arrives as a keyword argument of its own name."""

    def decorate(command: Command) -> Command:
        for name, title in reversed(titles.items()):
            command = click.option(f"--{name}", metavar="FILE", help=f"Write {title}; - is standard output.")(command)
        return command

    return decorate


def parsed_by(parse: Callable[[str], Any]) -> Callable[[click.Context, click.Parameter, str | None], Any]:
    def convert(_context: click.Context, _parameter: click.Parameter, text: str | None) -> Any:
        try:
            return None if text is None else parse(text)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    return convert


time_limit = click.option(
    "--time-limit", metavar="TIME", callback=parsed_by(units.parse_seconds), help="Such as 2s or 500ms."
)
memory_limit = click.option(
    "--memory-limit", metavar="SIZE", callback=parsed_by(units.parse_bytes), help="Such as 256MiB."
)
resume = click.option("--resume", is_flag=True, help="Record results, and reuse those that still hold.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Judge on this Dask cluster.")


def seconds(default: float, help_text: str) -> Callable[[Command], Command]:
    return click.option(
        "--seconds", type=BUDGET, default=default, metavar="N", help=f"{help_text}  [default: {default}]"
    )
