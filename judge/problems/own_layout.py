"""Our own layout: problem.yaml, cases/, and the problem's code."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judge.model import files
from judge.model.errors import InputError, suggestion
from judge.model.problem import MIB, Case, Checker, Problem
from judge.model.program import Program
from judge.problems import case_files, spec, text_cases, yaml_nodes

MAX_SPEC_BYTES = 1 * MIB
_IGNORED_ENDINGS = (".md", "~", ".bak", ".orig", ".swp", "thumbs.db", "desktop.ini")


def member(folder: Path, *names: str) -> Path | None:
    """The folder's entry with one of these names, in any letter case."""
    try:
        return min((entry for entry in folder.iterdir() if entry.name.lower() in names), default=None)
    except OSError:
        return None


def spec_file(folder: Path) -> Path | None:
    return member(folder, "problem.yaml", "problem.yml")


def parse_yaml_file(path: Path) -> yaml_nodes.Node:
    return yaml_nodes.parse(files.read_text(path, MAX_SPEC_BYTES), files.display(path))


def read(folder: Path, *, without_generated: bool = False) -> Problem:
    """`without_generated` is for whoever is about to write those groups anew."""
    root = parse_yaml_file(spec_file(folder) or folder / "problem.yaml")
    problem = spec.read_spec(root, files.composed(folder.absolute().name), files.display(folder))
    generated = {name for name, group in problem.groups if group.generate and without_generated}
    cases = tuple(_read_cases(member(folder, "cases") or folder / "cases", problem, generated))
    _check_cases(cases, problem, root.file, generated)
    statement, checker = member(folder, "statement.md"), read_code(folder, "checker")
    return replace(
        problem,
        cases=cases,
        notes=tuple(_notes_on_empty_groups(folder, problem, {case.group for case in cases} | generated)),
        statement=files.read_text(statement, MAX_SPEC_BYTES) if statement else "",
        reference=read_code(folder, "reference"),
        generator=read_code(folder, "generator"),
        checker=checker_of(checker) if checker else None,
    )


def _notes_on_empty_groups(folder: Path, problem: Problem, filled: set[str]) -> Iterator[str]:
    in_files = (path.stem for path in folder.glob("cases/[!.]*") if path.suffix.lower() in case_files.EXTENSIONS)
    for name in sorted({*map(files.composed, in_files), *dict(problem.groups)} - filled):
        yield f"{problem.folder}: the group '{name}' has no cases" + "; run judge gen" * (name in dict(problem.groups))


def checker_of(program: Program) -> Checker:
    """A Python file is called as check(...), unless it is a program as online-judge-tools runs them."""
    is_program = not program.entry.endswith(".py") or ("argv" in program.text and "def check(" not in program.text)
    return Checker(program, "oj" if is_program else "function")


def read_code(folder: Path, role: str) -> Program | None:
    """With the folder's other Python files and headers, which it may import."""
    entries = sorted(entry for entry in folder.iterdir() if entry.is_file() and entry.name[0] != ".")
    sources = [
        entry
        for entry in entries
        if entry.stem.lower() == role and entry.suffix.lower() not in ("", ".md", ".txt", ".class", ".h")
    ]
    sources = [entry for entry in sources if not entry.name.lower().endswith(_IGNORED_ENDINGS)]
    if not sources:
        return None
    main = min(sources, key=lambda entry: entry.suffix.lower() != ".py")
    helper_endings = (".py",) if main.suffix.lower() == ".py" else (".h", ".hpp")
    helpers = [entry for entry in entries if entry != main and entry.suffix in helper_endings]
    contents = [(entry.stem + entry.suffix.lower(), Program.read(entry).files[0][1]) for entry in (main, *helpers)]
    return Program(files.display(main), tuple(contents))


def _read_cases(folder: Path, problem: Problem, left_out: set[str]) -> Iterator[Case]:
    paths = [path for path in folder.iterdir() if path.name[0] != "."] if folder.is_dir() else []
    paths.sort(key=lambda path: (not path.stem.lower().startswith("sample"), files.natural_order(path.name)))
    for path in paths:
        is_case_file = path.suffix.lower() in case_files.EXTENSIONS
        if problem.function is None:
            if is_case_file:
                raise InputError.at(
                    files.display(path), None, "holds a function's cases, but problem.yaml has no 'function'"
                )
        elif is_case_file:
            if files.composed(path.stem) not in left_out:
                yield from case_files.read_cases(path, problem.function)
        elif not path.name.lower().endswith(_IGNORED_ENDINGS):
            raise InputError.at(
                files.display(path), None, "is no case file of a function problem: those end in .yaml or .jsonl"
            )
    if problem.function is None:
        yield from (case for case in text_cases.read_pairs(folder) if case.group not in left_out)


def _check_cases(cases: tuple[Case, ...], problem: Problem, spec_path: str, left_out: set[str]) -> None:
    places: dict[str, str] = {}
    for case in cases:
        if case.name in places:
            raise InputError(f"{case.place}: the name {case.name} is already taken by {places[case.name]}")
        places[case.name] = case.place
        if problem.function and len(case.input) != len(cases[0].input):
            raise InputError(
                f"{case.place}: the input has {len(case.input)} arguments, "
                f"but {cases[0].place} has {len(cases[0].input)}"
            )
    groups = {case.group for case in cases}
    for name, group in problem.groups:
        # A misspelt name must not leave a group's answers in view, or its points unearned.
        if name not in groups | left_out and (not group.generate or group.points or not cases):
            remedy = "run judge gen" if group.generate else suggestion(name, sorted(groups))
            raise InputError.at(spec_path, None, f"the group '{name}' has no cases; {remedy}")
    if not cases and not left_out:
        example = "cases/sample.yaml" if problem.function else "cases/sample/1.in and 1.out"
        raise InputError.at(spec_path, None, f"the problem has no cases; add {example}")
