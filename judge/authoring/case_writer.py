"""Adds cases to a problem, where that is allowed."""

from collections.abc import Sequence
from pathlib import Path

from judge.model.errors import InputError
from judge.problems import catalog
from judge.problems.problem import Problem
from judge.stresstest.results import Counterexample


def require_writable(problem: Problem) -> None:
    folder = Path(problem.folder).resolve()
    is_in_a_checkout = not folder.is_relative_to(catalog.PACKAGE) and Path.cwd().is_relative_to(catalog.PACKAGE.parent)
    if folder.is_relative_to(catalog.BUNDLED) and not is_in_a_checkout:
        remedy = f"to add cases, copy {folder} into a problems/ folder of your own"
        raise InputError(f"{problem.name} is bundled with the judge; {remedy}")
    if not problem.places.cases:
        raise InputError(f"{problem.folder}: cases are written only into our own layout and online-judge-tools' test/")


def save_found(problem: Problem, found: Sequence[Counterexample]) -> Path | None:
    """Adds those that the problem lacks to its group `found`. Returns where, if there were any."""
    require_writable(problem)
    cases = [problem.generative_kind.case("found", example.input, example.expected) for example in found]
    known = {case.payload.digest for case in problem.cases}
    new = {case.payload.digest: case for case in cases if case.payload.digest not in known}
    if not new:
        return None
    prefix = f"{problem.places.cases}/{problem.places.found_prefix}"
    return problem.generative_kind.add_cases(prefix, list(new.values()), {case.name for case in problem.cases})
