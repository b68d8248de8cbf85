"""Matches a file to the samples that lie beside it."""

from functools import cache
from pathlib import Path

from judge.discovery.solution_file import SolutionFile
from judge.model.errors import InputError
from judge.problems import layouts
from judge.problems.layouts.loose import reader, sample_files
from judge.problems.layouts.loose.ownership import Ownership, Unclear


class LooseMatcher:
    def __init__(self) -> None:
        self._ownership = cache(Ownership)

    def problem_of(self, source: Path) -> Path | None:
        """Returns the folder or the source by which the file's samples are known. Raises Unclear."""
        ownership = self._ownership(source.parent)
        if ownership.listing.is_empty or source not in ownership.listing.sources:
            return None
        if not (problem := ownership.problem_of(source)) or _is_a_function(source):
            return None
        try:
            contents = reader.contents_of(problem, ownership.listing)
            # CPH stores an empty problem for any file in which its key is pressed.
            if contents.why_unusable == "" and (problem := ownership.folder_problem_of(source)):
                contents = reader.contents_of(problem)
        except InputError:
            return problem  # Reading it again will say what is wrong.
        if contents.why_unusable:
            raise Unclear(contents.why_unusable)
        if contents.why_unusable == "":
            return None
        if opened := sample_files.opened_by(source, contents.files.samples):
            raise Unclear(f"it opens {opened} itself, and a case is given only as standard input")
        return problem

    def own_problem_of(self, source: Path) -> Path | None:
        """As `problem_of`, for a file that has another problem to fall back on. A test/ folder counts, but last."""
        listing = self._ownership(source.parent).listing
        if source not in listing.sources or not layouts.has_only_samples(source.parent):
            return None
        try:
            if problem := self.problem_of(source):
                return problem
        except Unclear:
            if listing.probs_of(source) and not _is_a_function(source):
                raise
        return source.parent if layouts.is_problem(source.parent) and not _is_a_function(source) else None

    def is_no_solution(self, source: Path) -> bool:
        """Whether the file is a generator, a template, or a brute force that names no problem."""
        listing = self._ownership(source.parent).listing
        return not listing.is_solution(source) or not listing.family_of(source)

    def are_variants(self, source: Path, other: Path) -> bool:
        """Whether two files in one folder answer the same problem."""
        listing = self._ownership(source.parent).listing
        if listing.family_of(source) == listing.family_of(other) and listing.is_solution(other):
            return True
        try:
            return self.problem_of(other) == self.problem_of(source)
        except Unclear:
            return False


def _is_a_function(source: Path) -> bool:
    file = SolutionFile(source)
    return not file.reads_input and (file.has_solution_class or file.is_only_functions)
