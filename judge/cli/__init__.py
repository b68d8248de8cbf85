"""The command line: parse, call, print. A command's module is imported only when it is run."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import NamedTuple, NoReturn

import click

from judge.model.errors import JudgeError
from judge.model.version import __version__


class _Entry(NamedTuple):
    module: str
    summary: str
    runs_programs: bool = False


_COMMANDS = {
    "run": _Entry("run", "Grade files or folders.", runs_programs=True),
    "stress": _Entry("stress", "Find the smallest input on which a solution is wrong.", runs_programs=True),
    "bench": _Entry("bench", "Rank variants by speed.", runs_programs=True),
    "check": _Entry("authoring", "Tell whether a problem itself is sound."),
    "gen": _Entry("authoring", "Write a problem's generated cases."),
    "new": _Entry("authoring", "Start a problem, or a solution to one."),
    "import": _Entry("authoring", "Make a problem from a lesson, a saved page or a table."),
    "list": _Entry("browse", "List the problems."),
    "show": _Entry("browse", "Show a problem's statement."),
    "doctor": _Entry("doctor", "Try this machine's toolchains and protections."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        if _COMMANDS[cmd_name].runs_programs:  # The sandbox starts while the rest is imported.
            from judge.sandbox import link

            link.shared()
        module = import_module(f"{__name__}.{_COMMANDS[cmd_name].module}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, entry.summary) for name, entry in _COMMANDS.items()])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="judge %(version)s")
def judge() -> None:
    """A local online judge that shows the smallest input on which a solution is wrong."""


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if stream.encoding == "ascii" else None, errors="backslashreplace")
    gc.set_threshold(100_000)  # Modules, cases and results are many, and live to the end.
    status = _run()
    gc.freeze()  # Nothing is worth collecting on the way out.
    sys.exit(status)


def _run() -> int:
    try:
        status = judge(prog_name="judge", standalone_mode=False)
        sys.stdout.flush()
        return int(status or 0)
    except click.ClickException as error:
        error.show()
        return 2
    except (click.Abort, KeyboardInterrupt):
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        if os.environ.get("JUDGE_DEBUG"):
            raise
        from judge.cli.output import complain

        is_foreseen = isinstance(error, JudgeError | OSError)
        complain(str(error) if is_foreseen else f"a fault in the judge itself: {error!r}; JUDGE_DEBUG=1 shows where")
        return error.exit_code if isinstance(error, JudgeError) else 3
