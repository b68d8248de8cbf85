import click

from judge.cli import options
from judge.cli.output import complain
from judge.model import units
from judge.model.errors import InputError
from judge.model.problem import Problem, Shape
from judge.model.values import show
from judge.problems import catalog
from judge.report import text
from judge.report.screen import Screen


@click.command("list")
@options.problems
def list_command(problems: str | None) -> int:
    """List the problems within reach."""
    rows, errors = [], []
    for folder in catalog.Catalog(problems).folders:
        try:
            problem = catalog.read(folder)
        except InputError as error:
            errors.append(str(error))
            continue
        names = ", ".join(dict.fromkeys(name for name in (problem.title, *problem.aliases) if name))
        rows.append(
            [
                problem.name,
                names,
                "bundled" if folder.parent == catalog.BUNDLED else folder.parent.name,
                str(len(problem.cases)),
            ]
        )
    Screen().table(["Problem", "Title and aliases", "From", "Cases"], rows, flexible=1, left=3)
    for message in errors:
        complain(message)
    return 2 if errors else 0


@click.command("show")
@click.argument("name", metavar="P")
@options.problems
def show_command(name: str, problems: str | None) -> None:
    """Show a problem's statement, signature, limits and examples."""
    problem, screen = catalog.read(catalog.Catalog(problems).find(name)), Screen()
    screen.paragraph(problem.title or problem.name, "bold")
    screen.line()
    if screen.is_terminal:
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(text.inert(problem.statement), hyperlinks=False))
    else:
        screen.paragraph(problem.statement.strip())
    screen.line()
    for label, fact in _facts(problem):
        if fact:
            screen.labelled(label, fact)


def _facts(problem: Problem) -> list[tuple[str, str]]:
    function, parameters, limits = problem.function, problem.parameters or {}, problem.limits
    hidden = {name for name, group in problem.groups if group.hidden}
    facts = [
        (
            "write",
            f"{function.name}({', '.join(parameters) or '...'}) -> {function.returns}"
            if function
            else "a program that reads standard input",
        ),
        (
            "where",
            "\n".join(
                [*(f"{name}: {shape}{_bounds(shape)}" for name, shape in parameters.items()), *problem.constraints]
            ),
        ),
        ("limits", f"{units.format_ms(limits.time * 1000)}, {units.format_bytes(limits.memory)}"),
    ]
    for case in [
        case for case in problem.cases if case.group.startswith(("sample", "test")) and case.group not in hidden
    ][:5]:
        given = text.input_text(show(case.input), problem.parameter_names).rstrip()
        facts.append(
            ("example", text.clip(f"{given}\n-> {text.value_text(show(case.expected), not function)}", 16, 300))
        )
    return [*facts, ("skipped", problem.skip_reason), ("source", problem.source), ("folder", problem.folder)]


def _bounds(shape: Shape) -> str:
    bounds = [
        f", {name} {ends[0]} to {ends[1]}" for name, ends in (("length", shape.length), ("values", shape.range)) if ends
    ]
    bounds += [
        ", distinct" * shape.distinct,
        ", sorted" * shape.sorted,
        f", letters {shape.alphabet}" * bool(shape.alphabet),
    ]
    inner = _bounds(shape.item) if shape.item else ""
    return "".join(bounds) + inner.replace(", length", ", items of length", 1)
