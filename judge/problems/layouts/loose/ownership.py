"""Decides whose the samples in a folder are. Where that is unclear, they are nobody's."""

import os
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from judge import languages
from judge.model import names
from judge.problems import input_code, own_code
from judge.problems.layouts.loose import sample_files, tool_files
from judge.problems.layouts.loose.sample_files import Sample, label_of

# These words in a sample's name tell of no problem.
_PLAIN_WORD = r"(?:samples?|examples?|ex|tests?|cases?|tc|my|custom|found)"
_PLAIN = rf"(?:_?{_PLAIN_WORD})*_?\d*"
_ANY_SOLUTION = ("main", "sol", "solve", "solution")
# A source may be named by one of these alone, or by its problem and one of these or of the short ones.
_VARIANT = r"brute_?force|brute|naive|stupid|slow|fast|wrong|correct|reference"
_AFFIX = rf"{_VARIANT}|bf|tle|wa|ac|old|new|copy|v\d+"
_NO_SOLUTIONS = ("template", "tempcoderunnerfile", "testing_tool", "interactive_runner", *own_code.JUDGING_ROLES)
_INPUT_CODE_WORD = r"gen(?:erator)?"
_USES = r"(?m)^[ \t]*(?:from|import|mod|#[ \t]*include)[ \t]*\"?(\w+)|require\(['\"]\./(\w+)"


class Listing:
    """The names in a folder, and what follows from them alone."""

    def __init__(self, folder: Path, entries: Sequence[str], probs: Sequence[str]) -> None:
        self.folder = folder
        paths = [folder / name for name in entries if not name.startswith(".")]
        self.sources = [path for path in paths if languages.of_file(path.name) and os.path.isfile(path)]
        self.others = [path for path in paths if not languages.of_file(path.name)]
        self.probs = tool_files.probs_by_source(folder / tool_files.CPH_FOLDER / name for name in probs)
        self.by_stem: dict[str, list[Path]] = {}
        for source in self.sources:
            self.by_stem.setdefault(label_of(source.stem), []).append(source)
        self.named: dict[str, list[Sample]] = {}  # by the stem of their source
        self.unnamed: list[Sample] = []
        self.disputed: dict[str, Sample] = {}  # One for each stem that it may belong to.
        self.strays: list[Sample] = []  # They are named after no source here.
        samples = sample_files.among(self.others)
        self.is_empty = not samples and not self.probs
        numbers = [sample.label for sample in samples if sample.label.isdecimal()]
        # 1.in may be the first case of any source, as is likely where there is a 3.in and no 3.cpp.
        self._are_numbers_unclear = sum(map(str.isdecimal, self.by_stem)) > 1 and not self.by_stem.keys() >= {*numbers}
        self._labels = {sample.label for sample in samples if sample.given}
        for sample in samples:
            self._place(sample)
        for stem in [stem for stem, named in self.named.items() if not any(sample.given for sample in named)]:
            self.strays += self.named.pop(stem)  # An answer alone must not hide the folder's samples.

    def _place(self, sample: Sample) -> None:
        label = re.sub(rf"^(?:{_PLAIN_WORD}_)+", "", sample.label)
        is_number = sample.label.isdecimal()
        if re.fullmatch(_PLAIN, sample.label) and not (is_number and sample.label in self.by_stem):
            self.unnamed.append(sample)
            return
        prefixes = {one[:end] for one in (sample.label, label) for end in range(1, len(one) + 1) if _ends_at(one, end)}
        stems = prefixes & self.by_stem.keys()
        if len(stems) > 1 and sample.label in stems and all(map(self._has_one_sample, stems - {sample.label})):
            stems = {sample.label}
        if len(stems) == 1 and not (is_number and self._are_numbers_unclear):
            self.named.setdefault(stems.pop(), []).append(sample)
        elif stems and sample.given:
            self.disputed |= dict.fromkeys(stems, sample)
        elif label_of(self.folder.name) in prefixes:
            self.unnamed.append(sample)
        else:
            self.strays.append(sample)

    def _has_one_sample(self, stem: str) -> bool:
        """With A.in, and no A2.in that lacks an A2.py, the samples of A.py are not numbered."""
        others = (label for label in self._labels - self.by_stem.keys() if "found" not in label)
        return stem in self._labels and not any(one.startswith(stem) and _ends_at(one, len(stem)) for one in others)

    def probs_of(self, source: Path) -> list[Path]:
        return self.probs.get(names.composed(source.name), [])

    def samples_of(self, source: Path) -> list[Sample]:
        return self.named.get(label_of(source.stem), [])

    def has_own(self, source: Path) -> bool:
        return bool(self.probs_of(source) or self.samples_of(source))

    def family_of(self, source: Path) -> str:
        """Returns what the names of one problem's solutions share. It is "" for a name such as brute.py."""
        stem = label_of(source.stem)
        if re.fullmatch(_VARIANT, stem):
            return ""
        stem = re.sub(rf"^(?:{_VARIANT})_|(?:_(?:{_AFFIX})\d*)+$", "", stem)
        return "main" if stem in (*_ANY_SOLUTION, label_of(self.folder.name)) else stem

    def is_solution(self, source: Path) -> bool:
        """A source that has samples of its own is a solution, whatever its name."""
        is_other_code = label_of(source.stem) in _NO_SOLUTIONS or input_code.is_generator_or_validator(source)
        return self.has_own(source) or not is_other_code

    @cached_property
    def families(self) -> set[str]:
        return {self.family_of(source) for source in self.sources if self.is_solution(source)} - {""}

    @cached_property
    def generators(self) -> list[Path]:
        return list(filter(input_code.is_generator_or_validator, self.sources))

    def family_served_by(self, generator: Path) -> str | None:
        """Returns the family after which a generator is named, as A_gen.py and gen_A.py are."""
        rest = re.sub(rf"^{_INPUT_CODE_WORD}_|_{_INPUT_CODE_WORD}$", "", label_of(generator.stem))
        family = self.family_of(generator.with_name(f"{rest or '_'}{generator.suffix}"))
        return family if family in self.families else None


def _ends_at(label: str, end: int) -> bool:
    """Whether the rest of a label only numbers a sample, as in A_1, A1 and A_sample2, but not in 12 after 1."""
    rest = label[end:]
    is_apart = not rest or rest[0] == "_" or (rest[0].isdecimal() and not label[end - 1].isdecimal())
    return is_apart and re.fullmatch(_PLAIN, rest) is not None


def listing_of(folder: Path) -> Listing:
    return _listing(folder, _names_in(folder), _names_in(folder / tool_files.CPH_FOLDER))


# Each problem of a folder is read apart, and one folder may have a thousand.
_listing = lru_cache(maxsize=8)(Listing)


def _names_in(folder: Path) -> tuple[str, ...]:
    try:
        return tuple(sorted(os.listdir(folder)))
    except OSError:
        return ()


class Unclear(Exception):
    """There are samples beside a source, but they cannot judge it."""


class Ownership:
    def __init__(self, folder: Path) -> None:
        self.listing = listing_of(folder)

    def problem_of(self, source: Path) -> Path | None:
        """Returns the folder or the source by which the file's samples are known. Raises Unclear."""
        listing = self.listing
        if source in self.tools_solutions:
            return listing.folder
        if sample := listing.disputed.get(label_of(source.stem)):
            remedy = "give each source and its samples a name that starts no other"
            raise Unclear(f"it is unclear whose case {sample.file.name} is; {remedy}")
        if listing.probs_of(source):
            return source
        if listing.samples_of(source):
            return next(twin for twin in listing.by_stem[label_of(source.stem)] if not listing.probs_of(twin))
        if source not in self._solutions:
            return None
        family = listing.family_of(source)
        if owner := self._owners.get(family or (next(iter(self._families)) if len(self._families) == 1 else "")):
            return self.problem_of(owner)
        return self.folder_problem_of(source)

    def folder_problem_of(self, source: Path) -> Path | None:
        """Returns the folder, if the samples that are named after no source are this one's. Raises Unclear."""
        listing = self.listing
        unclear = [sample for sample in listing.unnamed or listing.strays if sample.given and sample.answer]
        if listing.unnamed and len(self._families) <= 1 and source in self._solutions:
            return listing.folder
        if unclear and listing.family_of(source):
            remedy = f"name the samples after their source, as {source.stem}_1.in and {source.stem}_1.out"
            if listing.unnamed:
                remedy += f", or pass -p {names.display(listing.folder)}"
            raise Unclear(f"it is unclear whose case {unclear[0].file.name} is; {remedy}")
        return None

    @cached_property
    def metadata(self) -> Path | None:
        path = self.listing.folder / tool_files.METADATA
        return path if path in self.listing.others and tool_files.is_of_atcoder_tools(path) else None

    @cached_property
    def tools_solutions(self) -> list[Path]:
        """atcoder-tools and cf-tool make a folder for each problem, with a main.cpp, or an a.cpp and then an a1.cpp."""
        listing = self.listing
        folder_name = label_of(listing.folder.name)
        is_of_cf_tool = folder_name in listing.by_stem and listing.folder / "ans1.txt" in listing.others
        if not is_of_cf_tool and not self.metadata:
            return []
        own = rf"(?:{'|'.join(map(re.escape, (*_ANY_SOLUTION, folder_name)))})(?:\d+|_.*)?|{_VARIANT}"
        return [source for source in self._solutions if re.fullmatch(own, label_of(source.stem))]

    @cached_property
    def _solutions(self) -> dict[Path, None]:
        """The sources that are neither a problem's own code nor another source's helpers."""
        texts = {path: sample_files.text_of(path) for path in self.listing.sources if self.listing.is_solution(path)}
        used = {"".join(found) for path, text in texts.items() for found in re.findall(_USES, text)}
        unused = [path for path in texts if path.stem not in used or self.listing.has_own(path)] or list(texts)
        programs = [path for path in unused if self.listing.has_own(path) or _starts_itself(path, texts[path])]
        return dict.fromkeys(programs or unused)

    @cached_property
    def _families(self) -> set[str]:
        return set(map(self.listing.family_of, self._solutions)) - {""}

    @cached_property
    def _owners(self) -> dict[str, Path]:
        """For each family, the source with the shortest name of those that have samples."""
        owners = sorted(filter(self.listing.has_own, self.listing.sources), key=lambda path: -len(path.stem))
        return {family: source for source in owners if (family := self.listing.family_of(source))}


def _starts_itself(source: Path, text: str) -> bool:
    language = languages.of_file(source.name)
    return language is not None and language.source_rules.starts_itself(text)
