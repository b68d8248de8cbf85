"""Finds a Java file's package, and the other files that javac would look for."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.languages.source_rules import MOST_FILES, Neighbours, SourceFile, SourceRules, code_in, normalised

_DECLARED_TYPE = r"\b(?:class|interface|enum|record)\s+(\w+)"
_STANDS_ALONE = r"(?m)\bvoid\s+main\s*\(|^public\s+(\w+\s+)?(class|interface|enum|record)\b"


def package_of(text: str) -> tuple[str, ...]:
    declared = re.search(r"\bpackage\s+([\w.]+)\s*;", code_in(text))
    return tuple(declared[1].split(".")) if declared else ()


class JavaSourceRules(SourceRules):
    reads_input = r"\bSystem\.in\b"
    main_function = r"\bvoid\s+main\s*\("
    test_or_build_files = r"(\w+Tests?|Test[A-Z]\w*|\w+-info)\.java"
    missing_file_error = r"package \S+ does not exist|symbol: +(class|variable) [A-Z]"

    def root_of(self, source: SourceFile) -> Path | None:
        """Returns the top of the source tree, but only if the file lies in the folders of its package."""
        package, folder = package_of(source.text), source.path.parent
        if package and package == folder.parts[-len(package) :]:
            return folder.parents[len(package) - 1]
        return None

    def types_in(self, text: str) -> set[str]:
        return _top_level_types(code_in(text))

    def import_root(self, source: SourceFile) -> Path:
        return normalised(source.path.parent.joinpath(*[".."] * len(package_of(source.text))))

    def helpers_of(self, source: SourceFile, start: Path, neighbours: Neighbours) -> Iterator[Path]:
        """Finds classes by file name, in this folder and in the packages that are named, or else by content."""
        code, here = code_in(source.text), source.path.parent
        root = self.import_root(source)
        named_packages = set(re.findall(r"\b((?:[a-z]\w*\.)+)(?:[A-Z]|\*)", code))
        folders = [normalised(root / name.replace(".", "/")) for name in sorted(named_packages)]
        declared = set(re.findall(_DECLARED_TYPE, code))
        from_the_library = set(re.findall(r"\bimport\s+java[\w.]*\.(\w+)", code))
        used = set(re.findall(r"\w+", code)) - declared - from_the_library
        found: set[str] = set()
        for folder in (here, *folders):
            for name in neighbours.names_in(folder):
                stem = name.removesuffix(".java")
                if name.endswith(".java") and stem in used:
                    theirs = re.findall(_DECLARED_TYPE, code_in(neighbours.read(folder / name).text))
                    if stem in theirs and theirs[0] not in declared:
                        found.update(theirs)
                        yield folder / name
        yield from _in_files_of_other_names(source, used - found, declared | found, neighbours)


def _in_files_of_other_names(
    source: SourceFile, used: set[str], declared: set[str], neighbours: Neighbours
) -> Iterator[Path]:
    """Finds classes by content. A file with a public class, a main, or a class that is already declared is left out."""
    here = source.path.parent
    others = [here / name for name in neighbours.names_in(here) if name.endswith(".java") and name != source.path.name]
    for path in others[:MOST_FILES]:
        code = code_in(neighbours.read(path).text)
        theirs = _top_level_types(code)
        if theirs & used and not theirs & declared and not re.search(_STANDS_ALONE, code):
            used = used - theirs
            yield path


def _top_level_types(code: str) -> set[str]:
    types, depth = set(), 0
    for found in re.finditer(rf"'(?:\\.|[^'\\])'|[{{}}]|{_DECLARED_TYPE}", code):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if found[1] and not depth:
            types.add(found[1])
    return types
