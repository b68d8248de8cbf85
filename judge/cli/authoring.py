import shlex
import sys
from pathlib import Path

import click

from judge import languages
from judge.authoring import case_writer, generation, importing, starting
from judge.authoring.soundness import Check
from judge.cli import options
from judge.cli.output import Progress, sandbox_notes
from judge.execution.runner import Isolation
from judge.model import files, units
from judge.model.errors import InputError, JudgeError, suggestion
from judge.problems import catalog, own_layout
from judge.problems.catalog import Catalog
from judge.report.screen import Screen


def _chosen_folders(names: tuple[str, ...], problems: str | None) -> list[Path]:
    known = Catalog(problems)
    if names:
        return [known.find(name) for name in names]
    if not problems and own_layout.spec_file(Path.cwd()):
        return [Path.cwd()]
    if not (folders := catalog.problems_in(known.own_root) if known.own_root else []):
        raise InputError("there is no problems/ folder here; name a problem, or start one with judge new")
    return folders


def _new_folder(name: str, problems: str | None) -> Path:
    if not name.strip() or Path(name).name.startswith(".") or not Path(name).name:
        raise InputError(f"'{name}' cannot be a problem's name")
    return Path(name) if "/" in name else Path(problems or catalog.nearest_problems(Path.cwd()) or "problems", name)


@click.command("check")
@click.argument("names", nargs=-1, metavar="[P]...")
@options.problems
@click.option("--save", is_flag=True, help="Close the holes that are found, by adding cases.")
@options.skip_missing
def check_command(names: tuple[str, ...], problems: str | None, save: bool, skip_missing: bool) -> int:
    """Tell whether problems are sound, and how strong their cases are."""
    screen, statuses = Screen(), set()
    for folder in _chosen_folders(names, problems):
        lines: list[tuple[str, str]] = []
        with Progress(f"Checking {folder.name}") as progress:
            try:
                lines.extend(Check(folder, saves=save, skip_missing=skip_missing, on_progress=progress.say).findings())
            except JudgeError as error:
                lines.append(("JE" if error.exit_code == 3 else "BROKEN", str(error)))
        screen.paragraph(files.display(folder), "bold")
        for status, words in lines:
            screen.labelled(status, words, "red" if status.isupper() else "")
            statuses.add(status)
    for note in sandbox_notes():
        screen.labelled("note", note)
    return next((code for status, code in (("BROKEN", 2), ("JE", 3), ("FAILED", 1)) if status in statuses), 0)


@click.command("gen")
@click.argument("names", nargs=-1, metavar="[P]...")
@options.problems
def gen_command(names: tuple[str, ...], problems: str | None) -> None:
    """Write the groups of cases that have `generate` in problem.yaml."""
    screen = Screen()
    for folder in _chosen_folders(names, problems):
        problem = own_layout.read(folder, without_generated=True)
        case_writer.require_writable(problem)
        with Progress(f"Generating {problem.name}"):
            groups = list(generation.generate(problem, Isolation((str(folder.resolve().parent),))))
        for group in groups:
            outcome = "written" if group.write() else "unchanged"
            screen.paragraph(f"{problem.folder}: {group.name}, {units.count(len(group.cases), 'case')}, {outcome}")
        if not groups:
            screen.paragraph(f"{problem.folder}: no group has `generate`, so there is nothing to write")


@click.command("new")
@click.argument("name", metavar="P")
@click.option("--language", metavar="L", help=f"Start a solution to P, in one of: {', '.join(languages.NAMES)}.")
@options.problems
def new_command(name: str, language: str | None, problems: str | None) -> None:
    """Start a problem, or with --language a solution to one. Nothing is overwritten."""
    if language is None:
        starting.new_problem(folder := _new_folder(name, problems))
        Screen().paragraph(f"Created {files.display(folder)}. Edit it, then: judge check {shlex.quote(name)}")
        return
    chosen = (
        languages.named(language.lower()) if language.lower() in languages.NAMES else languages.of_file(f"x.{language}")
    )
    if chosen is None:
        raise InputError(f"unknown language '{language}'; {suggestion(language, languages.NAMES)}")
    known = Catalog(problems)
    problem = catalog.read(known.find(name))
    workspace = known.own_root.parent if known.own_root and not problems else Path.cwd()
    path = files.display(starting.new_solution(problem, chosen, workspace / "submissions" / problem.name))
    Screen().paragraph(f"Created {path}. Edit it, then: judge run {shlex.quote(path)}")


@click.command("import")
@click.argument("source", type=click.Path(exists=True, allow_dash=True))
@click.option("--name", metavar="P", help="The new problem's folder.  [default: from SOURCE]")
@options.problems
def import_command(source: str, name: str | None, problems: str | None) -> None:
    """Make a problem from a lesson folder, a saved page, or a table of examples (- reads one as you paste it)."""
    if source == "-":
        try:
            problem = importing.read_text(files.decode(sys.stdin.buffer.read()), "standard input", name or "imported")
        except UnicodeError:
            raise InputError("standard input is not text") from None
    else:
        problem = (
            importing.read_lesson(catalog.absolute(source))
            if Path(source).is_dir()
            else importing.read_file(Path(source))
        )
    starting.create_folder(folder := _new_folder(name or problem.name, problems), importing.files_of(problem))
    examples = units.count(len(problem.cases), "example")
    Screen().paragraph(
        f"Created {files.display(folder)} with {examples}. Add bounds and a reference.py, then: judge check"
    )
