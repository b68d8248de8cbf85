"""Lists the files that come with a problem's tests, and reads the data among them."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge.casefiles.value_cases import IGNORED_ENDINGS
from judge.model import files, names, tree
from judge.model.data import digest_of
from judge.model.errors import InputError
from judge.model.rules import MIB

MAX_DATA_BYTES = 256 * MIB


class DataFile(NamedTuple):
    name: str
    content: bytes
    is_beside_the_spec: bool = False
    is_given: bool = True  # If so, the submission may read it, whether or not a test hands it over.

    def __repr__(self) -> str:
        return f"DataFile({self.name!r}, {digest_of(self.content.hex())}, {self.is_beside_the_spec}, {self.is_given})"


def below(folder: Path, problem_folder: Path) -> list[Path]:
    """Returns the files in natural order. Markdown may be a test's data, so it is not ignored as beside other cases."""
    paths = []
    for path in tree.files_below(folder, problem_folder, without=("__pycache__",)):
        if path.is_symlink():
            tree.require_within(path, problem_folder)
        if path.name.lower().endswith(".md") or not path.name.lower().endswith(IGNORED_ENDINGS):
            paths.append(path)
    return sorted(paths, key=lambda path: names.natural_order(path.relative_to(folder)))


def read_data(cases: Path, in_cases: Iterable[Path], beside_the_spec: Iterable[Path] = ()) -> Iterator[DataFile]:
    room = MAX_DATA_BYTES
    for paths, folder in ((beside_the_spec, cases.absolute().parent), (in_cases, cases)):
        for path in paths:
            content = files.read_bytes(path, MAX_DATA_BYTES)
            if (room := room - len(content)) < 0:
                cause = f"is past the limit of {MAX_DATA_BYTES // MIB} MiB of data"
                raise InputError.at(names.display(path), None, cause)
            yield DataFile(names.composed(str(path.relative_to(folder))), content, folder is not cases)
