"""Reads our own layout: problem.yaml, cases/, and the problem's code."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judge.casefiles import text_cases, value_cases
from judge.kinds import KINDS
from judge.kinds.base import Kind
from judge.model import files, names
from judge.model.case import Store
from judge.model.errors import InputError, suggestion
from judge.model.rules import Checker
from judge.problems import input_code, own_code, spec, supplied
from judge.problems.layouts.base import Layout
from judge.problems.problem import Problem, ProblemPaths
from judge.yaml_io.yaml_nodes import Node


def _recognises(folder: Path) -> bool:
    return spec.file_in(folder) is not None


def read(folder: Path, store: Store, *, without_generated: bool = False) -> Problem:
    """`without_generated` is for a caller that is about to write the generated groups anew."""
    root = spec.parse(folder)
    problem = spec.read(root, names.composed(folder.absolute().name), names.display(folder))
    cases_folder = files.member(folder, "cases") or folder / "cases"
    kind = _with_own_code(problem.kind, folder, root).with_files(cases_folder, problem.scoring_rules.hidden_groups)
    problem = replace(problem, kind=kind)
    left_out = {name for name, group in problem.scoring_rules.groups.items() if group.generate and without_generated}
    cases = tuple(problem.kind.read_cases(cases_folder, store, left_out))
    problem = replace(problem, kind=problem.kind.fitted_to(cases), cases=cases)
    _check_names(problem)
    _check_groups(problem, root, left_out)
    statement = files.member(folder, "statement.md")
    if not (reference := own_code.read(folder, "reference")):
        text_cases.require_answers(cases)
    checker = own_code.read(folder, "checker")
    signatures = [part.kind.signature for part in problem.parts]
    rules = problem.submission_rules._replace(supplied=supplied.read(folder, signatures))
    submissions = (folder / "submissions", folder.absolute().parent.parent / "submissions")
    return replace(
        problem,
        notes=tuple(_notes_on_empty_groups(problem, cases_folder, left_out)),
        description=problem.description._replace(
            statement=files.read_text(statement, spec.MAX_BYTES) if statement else ""
        ),
        input_rules=spec.with_comments_read(problem.input_rules, folder),
        submission_rules=rules,
        programs=problem.programs._replace(
            references=(rules.with_supplied(reference),) if reference else (),
            generators=input_code.generators_in(folder),
            validator=input_code.validator_in(folder),
        ),
        answers=problem.answers._replace(checker=Checker.of(checker) if checker else None),
        paths=ProblemPaths(cases=str(cases_folder), submissions=tuple(map(str, submissions))),
    )


def _with_own_code(kind: Kind, folder: Path, root: Node) -> Kind:
    """A kind that has a file of its own needs no key in problem.yaml."""
    fields = root.fields("problem.yaml", spec.KEYS)
    declared = spec.declared_kind(fields)
    for listed in KINDS:
        if not listed.own_file or not (program := own_code.read(folder, listed.own_file)):
            continue
        if not declared:
            return listed.load()().with_own_code(program)
        if declared != listed:
            cause = f"a problem is of one kind, but this has {declared.key} and {program.path}"
            raise fields[declared.key].error(cause)
        return kind.with_own_code(program)
    if declared and declared.own_file:
        missing = f"there is no {declared.own_file}.py beside this file"
        raise fields[declared.key].error(f"the problem is {declared.key}, but {missing}")
    return kind


def _check_names(problem: Problem) -> None:
    places: dict[str, str] = {}
    for case in problem.cases:
        if case.name in places:
            raise InputError(f"{case.place}: the name {case.name} is already taken by {places[case.name]}")
        places[case.name] = case.place


def _check_groups(problem: Problem, root: Node, left_out: set[str]) -> None:
    filled = {case.group for case in problem.cases}
    for name, group in problem.scoring_rules.groups.items():
        # A misspelt name must not leave a group's answers in view, or its points unearned.
        may_wait_for_gen = group.generate and not group.points and problem.cases
        if name not in filled | left_out and not may_wait_for_gen:
            remedy = "run judge gen" if group.generate else suggestion(name, sorted(filled))
            declared = root.fields("problem.yaml", spec.KEYS)["groups"].mapping("groups")[name]
            raise declared.error(f"the group '{name}' has no cases; {remedy}")
    if not problem.cases and not left_out:
        raise InputError.at(root.file, None, f"the problem has no cases; add {problem.kind.first_case_file}")


def _notes_on_empty_groups(problem: Problem, cases_folder: Path, left_out: set[str]) -> Iterator[str]:
    in_files = {names.composed(path.stem) for path in cases_folder.glob("[!.]*") if value_cases.is_case_file(path)}
    filled = {case.group for case in problem.cases}
    for name in sorted((in_files | problem.scoring_rules.groups.keys()) - filled - left_out):
        note = f"{problem.folder}: the group '{name}' has no cases"
        yield f"{note}; run judge gen" if name in problem.scoring_rules.groups else note


LAYOUT = Layout(_recognises, read)
