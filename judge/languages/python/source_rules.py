"""Finds the modules that a Python file imports from its author's own files."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from judge.languages.source_rules import Neighbours, SourceFile, SourceRules

_IMPORT = r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+(\([^)]*\)|[^#;\n]*)"
_IMPORT_BY_CALL = r"""\b(?:import_module|__import__)\(\s*["'](\w[\w.]*)["']"""
_RUN_MAGIC = r"""run_line_magic\('run', ["'](?:-\w+ +)*["']?(?:\./)?([\w/-]+)"""
_IMPORT_IN_A_MAGIC = r"""(?:\\n|', ["'])(?=(?:from|import) )|\\n"""
_FINDS_ITS_OWN_MODULES = r"\b(__path__|import_module|__import__|pkgutil)\b"


class PythonSourceRules(SourceRules):
    reads_input = r"\b(input\s*\(|stdin\b|open\s*\(\s*0)"
    test_or_build_files = r"(test_.*|conftest|setup|__init__)\.py"
    missing_file_error = r"ModuleNotFoundError"

    def helpers_of(self, source: SourceFile, start: Path, neighbours: Neighbours) -> Iterable[Path]:
        for script in re.findall(_RUN_MAGIC, source.text):
            if found := neighbours.first_of(start / f"{script}.py"):
                yield found
        # A magic holds its code in a string, as %%writefile does.
        text = re.sub(_IMPORT_IN_A_MAGIC, "\n", source.text) if "get_ipython()" in source.text else source.text
        by_call = [("", "", name) for name in re.findall(_IMPORT_BY_CALL, source.text)]
        by_call += [("", "", names) for names in re.findall(r"run_line_magic\('aimport', '([\w., ]+)", source.text)]
        for dots, package, listed in (*re.findall(_IMPORT, text), *by_call):
            folder = source.path.parent.joinpath(*[".."] * (len(dots) - 1)) if dots else start
            for name in re.findall(r"(?:^|[,(])\s*([\w.]+|\*)", listed):
                parts = f"{package}.{name}".strip(".").split(".")
                if not dots and parts[0] in sys.stdlib_module_names:
                    continue
                for end in range(1, len(parts) + 1):
                    module = "/".join(parts[:end])
                    for path in (folder / f"{module}.py", folder / module / "__init__.py"):
                        if found := neighbours.first_of(path):
                            yield found

    def library_files_of(
        self, source: SourceFile, start: Path, library: Neighbours, searched: Sequence[Path]
    ) -> Iterable[tuple[Path, Path | None]]:
        paths, folder = list(self.helpers_of(source, start, library)), source.path.parent
        if source.path.name == "__init__.py" and re.search(_FINDS_ITS_OWN_MODULES, source.text):
            paths += [path for path in library.files_below(folder) if path.suffix == ".py"]
        elif source.path.name == "__init__.py" and "__all__" in source.text:  # A star imports the modules named there.
            named = re.findall(r"""["'](\w+)["']""", source.text)
            paths += filter(None, (library.first_of(folder / f"{n}.py", folder / n / "__init__.py") for n in named))
        return ((path, None) for path in paths)

    def import_root(self, source: SourceFile) -> Path:
        return source.path.parent
