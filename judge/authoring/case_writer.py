"""Cases as the files that hold them."""

import json
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from judge.model import files
from judge.model.errors import InputError
from judge.model.problem import Case, Problem
from judge.problems import case_files, catalog, own_layout


def cases_folder(problem: Problem) -> Path:
    folder = Path(problem.folder)
    return own_layout.member(folder, *(("test", "tests") if problem.layout == "oj" else ("cases",))) or folder / "cases"


def require_writable(problem: Problem) -> None:
    folder = Path(problem.folder).resolve()
    if folder.is_relative_to(catalog.BUNDLED) and (
        folder.is_relative_to(catalog.PACKAGE) or not Path.cwd().is_relative_to(catalog.PACKAGE.parent)
    ):
        raise InputError(
            f"{problem.name} is bundled with the judge; to add cases, copy {folder} into a problems/ folder of your own"
        )
    if problem.layout not in ("judge", "oj"):
        raise InputError(f"{problem.folder}: cases are written only into our own layout and online-judge-tools' test/")


def line_of(case: Case, name: str | None = None) -> str:
    record = ({"name": name} if name else {}) | {"input": case.input, "expected": case.expected}
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n"


def files_of_group(problem: Problem, group: str, cases: Sequence[Case]) -> dict[Path, bytes]:
    folder = cases_folder(problem)
    if problem.function:
        return {folder / f"{group}.jsonl": "".join(map(line_of, cases)).encode(errors="backslashreplace")}
    return {
        folder / group / f"{number}{ending}": content
        for number, case in enumerate(cases, 1)
        for ending, content in ((".out", case.expected), (".in", case.input))
    }


def save_found(problem: Problem, found: Sequence[Case]) -> Path | None:
    """Adds those that the problem lacks to its group `found`. Returns where, if there were any."""
    require_writable(problem)
    known = {case.payload for case in problem.cases}
    new = list({case.payload: case for case in found if case.payload not in known}.values())
    folder = cases_folder(problem)
    if not new:
        return None
    if problem.function:
        path, taken = folder / "found.jsonl", {case.name for case in problem.cases}
        before = files.read_text(path, case_files.MAX_JSON_BYTES) if path.exists() else ""
        if path.exists() and b"\0" not in (kept := path.read_bytes()) and files.is_utf8(kept):
            before = kept.decode()  # Its own line ends and mark stay.
        names = (str(number) for number in count(1) if f"found/{number}" not in taken)
        lines = [line_of(case, name) for case, name in zip(new, names, strict=False)]
        files.write_atomically(path, [before, "\n" * (before[-1:] not in ("", "\n")), *lines])
        return path
    prefix = "found-" if problem.layout == "oj" else "found/"
    stems = (folder / f"{prefix}{number}" for number in count(1) if not (folder / f"{prefix}{number}.in").exists())
    for case, stem in zip(new, stems, strict=False):
        files.write_atomically(stem.with_suffix(".out"), case.expected)
        files.write_atomically(stem.with_suffix(".in"), case.input)
    return stem.with_suffix(".in")
