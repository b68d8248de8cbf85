"""Makes a problem of the samples that belong to a folder, or to one source."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.casefiles import text_cases
from judge.kinds import STDIN
from judge.model import names
from judge.model.case import Case, Store
from judge.model.errors import InputError
from judge.problems import input_code
from judge.problems.layouts import oj
from judge.problems.layouts.loose import sample_files, tool_files
from judge.problems.layouts.loose.ownership import Listing, Ownership, listing_of
from judge.problems.layouts.loose.sample_files import Sample, Usable
from judge.problems.layouts.loose.tool_files import Settings
from judge.problems.problem import Description, Problem, ProblemPaths, ProblemPrograms

_FOUND = "found-"
_MOST_NAMED = 3


class Contents(NamedTuple):
    settings: Settings
    files: Usable
    unused: Sequence[Path] = ()  # They may be for another problem.
    objection: str = ""  # why none of it may be used

    @property
    def why_unusable(self) -> str | None:
        """Returns None if there is something to judge by. The reason is "" if there is nothing at all."""
        if self.objection:
            return self.objection
        if self.settings.skip_reason or self.settings.examples or self.files.has_answers:
            return None
        inputs = [f"{sample.file.name} has no expected output" for sample in self.files.samples]
        return next(iter([*self.files.remarks, *inputs]), "")


def contents_of(path: Path, listing: Listing | None = None) -> Contents:
    """`path` is a folder or a source. Raises InputError."""
    if path.is_dir():
        return _of_folder(Ownership(path))
    return _of_source(path, listing or listing_of(path.parent))


def _of_folder(ownership: Ownership) -> Contents:
    listing = ownership.listing
    settings = tool_files.of_atcoder_tools(ownership.metadata) if ownership.metadata else Settings()
    named = dict.fromkeys(sample for source in ownership.tools_solutions for sample in listing.samples_of(source))
    # atcoder-tools runs every in_*.txt.
    strays = [sample for sample in listing.strays if ownership.metadata and sample.file.name.startswith("in_")]
    writers = [source for source in listing.sources if not input_code.is_generator_or_validator(source)]
    files = sample_files.usable([*listing.unnamed, *strays, *named], writers)
    unused = [sample.file for sample in listing.strays if sample not in strays]
    unused += [prob for source in ownership.tools_solutions for prob in listing.probs_of(source)]
    return Contents(settings, files, unused)


def _of_source(source: Path, listing: Listing) -> Contents:
    files = sample_files.usable(listing.samples_of(source), listing.by_stem.get(sample_files.label_of(source.stem), []))
    unused = [sample.file for sample in (*listing.unnamed, *listing.strays)] if len(listing.families) <= 1 else []
    unused += filter(None, [oj.tests_folder(source.parent)])
    settings, *rivals = tool_files.of_cph(source, listing.probs_of(source)) or [Settings()]
    if rivals:
        both = f"{settings.place} and {rivals[0].place} are different problems"
        return Contents(settings, files, unused, f"it is unclear which cases are {source.name}'s: {both}; remove one")
    return Contents(settings, files, unused)


def _remarks_on(unused: Sequence[Path]) -> list[str]:
    listed = ", ".join(path.name + "/" * path.is_dir() for path in unused[:_MOST_NAMED])
    listed += ", ..." * (len(unused) > _MOST_NAMED)
    return [f"these may be for another problem, and are not used: {listed}"] if unused else []


def read(path: Path, store: Store) -> Problem:
    path = names.absolute(path)
    settings, files, unused, objection = contents_of(path)
    if objection:
        raise InputError(objection)
    shown, is_folder = names.display(path), path.is_dir()
    cases = [
        text_cases.of_text(f"sample/{number}", given, answer or None, settings.place, store)
        for number, (given, answer) in enumerate(settings.examples, 1)
    ]
    for sample in files.samples:
        cases.append(_case_of(sample, {case.name for case in cases}, store))
    return Problem(
        name=names.composed(path.name if is_folder else path.stem),
        folder=shown,
        kind=STDIN.load()(),
        cases=tuple(cases),
        title=settings.title,
        description=Description(settings.address),
        limits=settings.limits,
        answers=settings.answers,
        programs=oj.programs_in(path) if is_folder else _programs_for(path, takes_unnamed=False),
        paths=ProblemPaths(str(path), _FOUND) if is_folder else ProblemPaths(str(path.parent), f"{path.stem}_{_FOUND}"),
        skip_reason=settings.skip_reason,
        notes=(*settings.notes, *(f"{shown}: {remark}" for remark in (*files.remarks, *_remarks_on(unused)))),
    )


def _case_of(sample: Sample, taken: set[str], store: Store) -> Case:
    file = sample.file
    group = "found" if _FOUND in file.name else "sample"
    name = f"{group}/{names.composed(file.stem)}"
    return text_cases.read_pair(f"{name}{file.suffix}" if name in taken else name, file, sample.answer, store)


def with_unnamed_programs(problem: Problem) -> Problem:
    """Gives one source's problem the folder's plain gen.py too, which may be for any of the problems there."""
    return replace(problem, programs=_programs_for(names.absolute(problem.folder), takes_unnamed=True))


def _programs_for(source: Path, *, takes_unnamed: bool) -> ProblemPrograms:
    listing = listing_of(source.parent)
    family = listing.family_of(source)

    def is_unnamed(file: Path) -> bool:
        return not listing.has_own(file) and listing.family_served_by(file) is None

    programs = ProblemPrograms()
    if takes_unnamed or len(listing.families) <= 1:
        programs = oj.programs_in(source.parent, is_unnamed)
    named = [file for file in listing.generators if listing.family_served_by(file) == family]
    own = input_code.generators_in(source.parent, named.__contains__) if named else ()
    return programs._replace(generators=own or programs.generators)
