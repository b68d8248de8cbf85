"""A problem's constraints, which are Python expressions and so run in the sandbox."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from judge.execution.problem_code import Adapter
from judge.execution.runner import Runners
from judge.model import files
from judge.model.cache import cache_folder
from judge.model.case import Case
from judge.model.data import Data, digest_of
from judge.model.errors import InputError
from judge.model.program import Program
from judge.model.rules import MIB
from judge.problems.problem import Problem

_BATCH_CASES = 200
_BATCH_BYTES = 4 * MIB


def first_broken(adapter: Adapter, problem: Problem, payloads: Sequence[Data]) -> list[str | None]:
    """For each input, the first constraint that does not hold."""
    inputs = ((chunk.removesuffix(b"\n") for chunk in payload.chunks()) for payload in payloads)
    settings = [list(problem.kind.parameters), problem.constraints]
    broken: list[str | None] = adapter.call_with_json("broken_constraints", settings, inputs)
    return broken


def check_cases(problem: Problem, runners: Runners) -> None:
    """Raises InputError for a case that breaks one."""
    if not problem.constraints or not problem.cases:
        return
    facts = (list(problem.kind.parameters), problem.constraints, [case.payload.digest for case in problem.cases])
    known_to_hold = cache_folder() / "constraints" / digest_of(facts)
    if known_to_hold.exists():
        return
    no_code = Program(f"a constraint in {problem.folder}/problem.yaml", ())
    with Adapter(runners, no_code, problem.limits.generous()) as adapter:
        for cases in _batches(problem.cases):
            constraints = first_broken(adapter, problem, [case.payload for case in cases])
            for case, broken in zip(cases, constraints, strict=True):
                if broken:
                    raise InputError(f"{case.place}: the input breaks the constraint {broken}")
    with suppress(InputError):
        files.write_atomically(known_to_hold, b"")


def _batches(cases: Sequence[Case]) -> Iterator[list[Case]]:
    batch: list[Case] = []
    size = 0
    for case in cases:
        batch.append(case)
        size += case.payload.size
        if len(batch) == _BATCH_CASES or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
