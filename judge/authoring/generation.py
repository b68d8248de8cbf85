"""The generated groups of a problem: the same bytes for the same seed."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.authoring import case_writer
from judge.execution.runner import Isolation
from judge.model import files
from judge.model.errors import InputError
from judge.model.problem import Case, Generation, Problem
from judge.stresstest.inputs import Draft, Inputs, Request
from judge.stresstest.oracle import Oracle

_ATTEMPTS = 200


class GeneratedGroup(NamedTuple):
    name: str
    cases: list[Case]
    contents: dict[Path, bytes]
    leftovers: list[Path]  # from a time when it had more cases

    def write(self) -> bool:
        """Whether anything changed."""
        changed = [
            path for path, content in self.contents.items() if not path.is_file() or path.read_bytes() != content
        ]
        for path in changed:
            files.write_atomically(path, self.contents[path])
        for path in self.leftovers:
            path.unlink()
        return bool(changed or self.leftovers)


def generate(problem: Problem, isolation: Isolation) -> Iterator[GeneratedGroup]:
    wanted = [(name, group.generate) for name, group in problem.groups if group.generate]
    if not wanted:
        return
    if not problem.reference:
        raise InputError(f"{problem.folder}: expected values come from a reference; add a reference.py")
    folder = case_writer.cases_folder(problem)
    with Oracle(problem, isolation) as oracle, Inputs(problem, isolation) as inputs:
        for name, generation in wanted:
            for path in (folder / f"{name}.yaml", folder / f"{name}.yml"):
                if path.exists():
                    raise InputError.at(
                        files.display(path), None, "has the name of a generated group; rename one of them"
                    )
            cases = [oracle.case(draft.input) for draft in _drafts(inputs, generation)]
            contents = case_writer.files_of_group(problem, name, cases)
            numbered = (
                path for path in (folder / name).glob("*") if path.stem.isdecimal() and path.suffix in (".in", ".out")
            )
            yield GeneratedGroup(name, cases, contents, [path for path in numbered if path not in contents])


def _drafts(inputs: Inputs, generation: Generation) -> list[Draft]:
    """Sizes grow by equal factors. A repeat is drawn again, unless small sizes allow nothing new."""
    low, high = generation.sizes
    drafts: list[Draft] = []
    seen: set[bytes] = set()
    for index in range(generation.cases):
        share = index / (generation.cases - 1) if generation.cases > 1 else 1
        size = round((low + 1) * ((high + 1) / (low + 1)) ** share) - 1
        legal: list[Draft] = []
        for attempts in (range(1), range(1, 10), range(10, _ATTEMPTS)):
            if seen.issuperset(draft.payload for draft in legal) and (not legal or attempts.stop < _ATTEMPTS):
                legal += inputs.draw(
                    [Request(f"{generation.seed}/{index}/{attempt}", size) for attempt in attempts], records=False
                )
        if not legal:
            raise inputs.too_few(len(drafts))
        drafts.append(next((draft for draft in legal if draft.payload not in seen), legal[0]))
        seen.add(drafts[-1].payload)
    return drafts
