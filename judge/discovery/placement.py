"""What a submission's place among the folders says of it: the verdict expected, and whose it is."""

from collections.abc import Callable
from pathlib import Path

from judge.model import names
from judge.model.results import ACCEPTED, REJECTIONS, Verdict

EXPECTATIONS = {
    "accepted": ACCEPTED,
    "wrong_answer": (Verdict.WA,),
    "time_limit_exceeded": (Verdict.TLE,),
    "memory_limit_exceeded": (Verdict.MLE,),
    "run_time_error": (Verdict.RE,),
    "rejected": REJECTIONS,
}
_ANY_SOLUTION = ("main", "solution", "sol", "solve", "answer", "source")


def is_any_solution(file: Path) -> bool:
    """Whether its name tells of no problem and no author."""
    return file.stem.lower() in _ANY_SOLUTION


def expectation(
    file: Path, given: Path, workspaces: list[Path], names_problem: Callable[[str], bool]
) -> tuple[Verdict, ...]:
    """Counts only as [submissions/][<problem>/]<expectation>/; any other folder on the way is a student's."""
    root = _root_around(file, given, workspaces)
    folders = list(file.parts[len(root.parts) : -1])
    if "submissions" in folders and given.is_relative_to(root.joinpath(*folders[: folders.index("submissions")])):
        del folders[: folders.index("submissions") + 1]
    elif len(folders) > 2 and names_problem(folders[1]) and given.is_relative_to(root / folders[0]):
        del folders[0]  # Another name for submissions/.
    if folders and names_problem(folders[0]):
        del folders[0]
    return EXPECTATIONS.get(folders[0], ACCEPTED) if folders else ACCEPTED


def _root_around(file: Path, given: Path, workspaces: list[Path]) -> Path:
    for workspace in workspaces:
        if file.parent.is_relative_to(workspace):
            return workspace
    named_submissions = [folder.parent for folder in (given, *given.parents) if folder.name == "submissions"]
    return next(root for root in (*named_submissions, given.parent, file.parent) if file.parent.is_relative_to(root))


def is_common(folder_name: str, names_problem: Callable[[str], bool]) -> bool:
    """Whether such a folder may hold the work of many."""
    return folder_name in ("submissions", *EXPECTATIONS) or names_problem(folder_name)


def student(file: Path, base: Path, names_problem: Callable[[str], bool], *, is_folder: bool = False) -> str:
    """The first part of the path below `base` that is neither a problem nor an expectation."""
    name = file.name if is_folder else file.stem
    parts = [*(part.removesuffix(".zip") for part in file.relative_to(base).parts[:-1]), name]
    own = (part for part in parts if not is_common(part, names_problem))
    return names.composed(next(own, name if len(parts) > 1 else base.name))
