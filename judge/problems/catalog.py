"""Finds problems by name, alias or folder."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from judge.model import names
from judge.model.errors import InputError, suggestion
from judge.problems import layouts, sites, solution_clones, spec
from judge.problems.sites import Site, SiteId
from judge.problems.solution_clones import SolutionClone

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the repository's problems/ inside the package.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent / "problems"
VARIABLE = "JUDGE_PROBLEMS"
_CLONES = {sites.BAEKJOON: "testcase-ac/testcase-ac", sites.LEETCODE: "doocs/leetcode"}

Roots = Sequence[Path | str] | Path | str | None


class Ambiguous(InputError):
    """Several problems answer to one name."""


def problems_in(root: Path) -> list[Path]:
    try:
        return sorted(folder for folder in root.iterdir() if spec.file_in(folder))
    except OSError:
        return []


def nearest_problems(start: Path) -> Path | None:
    for folder in (start, *start.parents):
        if problems_in(folder / "problems"):
            return folder / "problems"
    return None


def require_problems_in(given: Path | str, named_by: str, *, may_be_new: bool = False) -> None:
    """Refuses a folder in which nothing would be looked up. One that `may_be_new` need not have any problem yet."""
    folder = names.absolute(Path(given).expanduser())
    if not os.path.isdir(folder) or layouts.collection_at(folder) or problems_in(folder) or _clone_at(folder):
        return  # A Catalog tells of one that is missing.
    try:
        inner = sorted(entry for entry in folder.iterdir() if not entry.name.startswith(".") and os.path.isdir(entry))
    except OSError as error:
        raise InputError.at(given, None, f"cannot be read, though {named_by} names it: {error.strerror}") from None
    if layouts.is_problem(folder):
        remedy = ". It is one problem, so pass it with -p"
    elif may_be_new and not inner:
        return
    elif usable := [near for near in (*inner, *folder.parents[:3]) if _is_usable(near, is_above=near not in inner)]:
        remedy = f". Did you mean {names.display(usable[0])}?"
    elif any(map(layouts.is_problem, inner)):
        remedy = ". Its folders are problems of another layout: judge the files in them, or pass one with -p"
    else:
        remedy = ""
    clones = f"{', '.join(_CLONES.values())} or anyone's BaekjoonHub or LeetHub repository"
    expected = f"a folder whose folders each have a problem.yaml, or a clone of {clones}"
    raise InputError.at(given, None, f"has no problems to look up; {named_by} takes {expected}{remedy}")


def _clone_at(folder: Path) -> SolutionClone | None:
    if layouts.collection_at(folder) or problems_in(folder) or layouts.has_own_cases(folder):
        return None
    clone = SolutionClone.at(folder)
    # Taking the folder around a collection for a clone would pass over that collection in silence.
    return None if clone and any(map(layouts.collection_at, folder.iterdir())) else clone


def _is_usable(folder: Path, *, is_above: bool) -> bool:
    return layouts.collection_at(folder) is not None or (not is_above and bool(problems_in(folder)))


def _clash(name: str, folders: list[Path]) -> str:
    both = " and ".join(map(names.display, folders))
    return f"'{name}' may mean {both}; use a folder's own name, or remove the alias from one"


def _folders_named(problems: Roots) -> tuple[list[Path], list[Path]]:
    """Returns the folders that the flag names, and those that the environment variable names."""
    by_flag = [problems] if isinstance(problems, str | Path) else list(problems or ())
    by_variable = os.environ.get(VARIABLE, "").split(os.pathsep)
    for folders, whose in ((by_flag, ""), (by_variable, f", though {VARIABLE} names it")):
        for folder in filter(None, folders):
            if not Path(folder).expanduser().is_dir():
                raise InputError.at(folder, None, f"is no folder of problems{whose}")
    for folder in filter(None, by_variable):
        require_problems_in(folder, VARIABLE, may_be_new=True)
    return _absolute(by_flag), _absolute(by_variable)


def _absolute(folders: Sequence[Path | str]) -> list[Path]:
    return [names.absolute(Path(folder).expanduser()) for folder in folders if folder]


class Catalog:
    """A catalog holds the problems within reach. Of two with one name, the earlier root wins. Collections come last."""

    def __init__(self, problems: Roots = None, paths: Sequence[Path] = ()) -> None:
        by_flag, by_variable = _folders_named(problems)
        collections = {folder: layouts.collection_at(folder) for folder in (*by_flag, *by_variable)}
        self.collections = list({found.top: found for found in collections.values() if found}.values())
        clones = {folder: _clone_at(folder) for folder in collections}
        self.clones = list(filter(None, clones.values()))
        self.chosen_roots = [folder for folder in by_flag if not collections[folder] and not clones[folder]]
        further_roots = [folder for folder in by_variable if not collections[folder] and not clones[folder]]
        paths = [names.absolute(path) for path in paths]
        self.own_root: Path | None
        if self.chosen_roots:
            self.own_root, beside_paths = self.chosen_roots[0], []
        else:
            above_paths = Path(os.path.commonpath(paths or [Path.cwd()]))
            nearest = nearest_problems(Path.cwd()) or nearest_problems(above_paths)
            self.own_root = nearest or next(iter(further_roots), None)
            beside_paths = [nearest_problems(path) for path in paths]
        # Those come last of all, so that a folder handed in with its own problems/ replaces nothing.
        roots = (self.own_root, *self.chosen_roots, *further_roots, BUNDLED, *beside_paths)
        self.roots = [root for root in dict.fromkeys(roots) if root]
        self.unreadable: dict[Path, InputError] = {}  # specs whose aliases are therefore unknown

    @cached_property
    def folders(self) -> list[Path]:
        by_name: dict[str, Path] = {}
        for root in self.roots:
            for folder in problems_in(root):
                by_name.setdefault(names.composed(folder.name), folder)
        return list(by_name.values())

    def knows(self, name: str) -> bool:
        return names.folded(name) in self._by_name

    def named(self, name: str) -> Path | None:
        """Raises Ambiguous."""
        folders = self._by_name.get(names.folded(name), [])
        folders = [folder for folder in folders if names.composed(folder.name) == names.composed(name)] or folders
        if len(folders) > 1:
            raise Ambiguous(_clash(name, folders))
        return folders[0] if folders else None

    def collected(self, site_id: SiteId | None) -> Path | None:
        return self._in_collections(site_id.collected_name) if site_id and site_id.site else None

    def cloned_lessons(self, site_id: SiteId | None) -> dict[Path, str]:
        """Returns that lesson's folders in people's clones, each with a brief name."""
        if not site_id:
            return {}
        return {
            lesson: f"{clone.owner_of(lesson)} {site_id.number or site_id.slug}"
            for clone in self.clones
            for lesson in clone.lessons(site_id)
        }

    def brief_names(self, folders: Iterable[Path]) -> dict[Path, str]:
        """Names those of the folders that are in a collection, as in "doocs 134"."""
        return {
            folder: f"{collection.title.partition('/')[0]} {folder.name.partition('.')[0].lstrip('0')}"
            for folder in folders
            for collection in self.collections
            if folder.is_relative_to(collection.top)
        }

    def cloned(self, site_id: SiteId | None) -> Path | None:
        """Returns a folder in a clone that has the lesson's statement."""
        return next(filter(layouts.statement_in, self.cloned_lessons(site_id)), None)

    def _cloned_as(self, name: str) -> Path | None:
        """Looks up an address, or a name such as programmers/42586 or leetcode/1. A bare number is of Programmers."""
        site, _, wanted = name.rpartition("/")
        if site in ("", sites.PROGRAMMERS.name) and wanted.isdecimal():
            return self.cloned(SiteId(wanted, sites.PROGRAMMERS))
        if site == sites.LEETCODE.name:
            return self.cloned(sites.leetcode_id_in(wanted))
        return self.cloned(solution_clones.id_linked_in(name))

    def _in_collections(self, name: str) -> Path | None:
        return next(filter(None, (collection.find(name) for collection in self.collections)), None)

    def _collected_as(self, name: str) -> Path | None:
        """Looks a name up in the collections.

        A title outweighs a number, which is Baekjoon's unless another site is named.
        """
        leetcode = sites.leetcode_id_in(name) if os.sep not in name else None
        if (
            leetcode
            and (leetcode.slug or sites.LEETCODE in sites.named_in(name))
            and (found := self.collected(leetcode))
        ):
            return found
        return self.collected(sites.baekjoon_id_in(name))

    def clashes(self) -> list[str]:
        return [_clash(name, folders) for name, folders in self._by_name.items() if len(folders) > 1]

    def find(self, name_or_folder: str | Path) -> Path:
        """Returns the folder that -p means. A bare word is a name first, and a folder only failing that."""
        text = str(name_or_folder)
        if os.sep not in text and text not in (".", ".."):
            if spec.file_in(self.roots[0] / text):  # This spares reading every spec for its aliases.
                return self.roots[0] / text
            if folder := self.named(text):
                return folder
        collected = self._in_collections(text) or self._collected_as(text) or self._cloned_as(text)
        if os.path.isdir(text) and (not collected or layouts.is_problem(Path(text))):
            return names.absolute(text)
        if collected:
            return collected
        if Path(text).name.lower() in spec.FILE_NAMES and os.path.isfile(text):
            return names.absolute(text).parent
        if os.path.isfile(text) and layouts.has_loose_samples(Path(text)):
            return names.absolute(text)
        for error in self.unreadable.values():
            raise error
        of_programmers = f"pass a clone of a BaekjoonHub repository that has it as --problems, or set {VARIABLE}"
        if sites.baekjoon_id_in(text):
            remedy = f"if it is Baekjoon's, {self.how_to_get(sites.BAEKJOON)}"
            remedy += f". If it is of Programmers, {of_programmers}" if text.isdecimal() else ""
            raise InputError(f"no problem is named '{text}'; {remedy}")
        if sites.PROGRAMMERS in sites.named_in(text) or (text.isdecimal() and len(text) > 5):
            raise InputError(f"no problem is named '{text}'; for a lesson of Programmers, {of_programmers}")
        raise InputError(f"no problem is named '{text}'; {suggestion(text, (folder.name for folder in self.folders))}")

    def why_without_cases(self, folder: Path) -> str | None:
        """Explains why a problem folder has no cases, where the user can do something about it."""
        site_id = layouts.site_id(folder)
        if site_id and site_id.site is sites.BAEKJOON:
            return f"Baekjoon's README has no examples; {self.how_to_get(sites.BAEKJOON)}"
        if (
            site_id
            and site_id.site is sites.NEETCODE
            and all(one.site is not sites.LEETCODE for one in self.collections)
        ):
            return f"NeetCode saves no examples; {self.how_to_get(sites.LEETCODE)}"
        return None

    def how_to_get(self, site: Site | None) -> str:
        """Says how to get a problem of that site which no collection gave."""
        for collection in self.collections:
            if collection.site is site:
                return f"{collection.title} has no tests for it"
        if site not in _CLONES:
            return "put its own README beside it, or pass -p"
        return f"clone https://github.com/{_CLONES[site]} for its tests, and pass --problems or set {VARIABLE}"

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        """An earlier root wins over a later one, and within a root a folder's name wins over an alias."""
        by_name: dict[str, list[Path]] = {}
        for root in self.roots:
            folders = [folder for folder in self.folders if folder.parent == root]
            for equals in ([(folder.name, folder) for folder in folders], list(self._aliases(folders))):
                claims: dict[str, list[Path]] = {}
                for name, folder in dict.fromkeys((names.folded(name), folder) for name, folder in equals):
                    claims.setdefault(name, []).append(folder)
                by_name = claims | by_name
        return by_name

    def _aliases(self, folders: list[Path]) -> Iterator[tuple[str, Path]]:
        for folder in folders:
            try:
                for alias in spec.read_aliases(spec.parse(folder)):
                    yield alias, folder
            except InputError as error:
                self.unreadable[folder] = error
