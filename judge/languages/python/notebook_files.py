"""Reads a Jupyter notebook. IPython's transformer turns its cells into Python, which judge_notebook.py runs."""

import json
import re
import warnings
from typing import Any, NamedTuple

from judge.languages.python import judge_notebook
from judge.model import encodings, values

# The body of these is Python. It is kept as code, so that its imports and definitions are found like any others.
_MAGIC_AROUND_CODE = r"\A\s*%%(time|timeit|capture|prun)\b(.*)\n?"
# Alone in a cell, these need no percent sign.
_AUTOMAGIC = r"\s*((pip|conda|cd|ls|cat|mkdir|run|time|timeit|matplotlib|load_ext) +[^\s=(].*|ls|pwd)\s*"


class Script(NamedTuple):
    extension: str
    source: str


def script_of(content: bytes) -> Script:
    """Raises ValueError, with the cause."""
    try:
        notebook = json.loads(encodings.decode(content))
        sheets = notebook.get("worksheets") or [notebook]
        cells = [cell for sheet in sheets for cell in sheet["cells"]]
        texts = {number: _text(cell) for number, cell in enumerate(cells, 1) if cell["cell_type"] == "code"}
        language = (notebook.get("metadata") or {}).get("language_info") or {}
        extension = str(language.get("file_extension") or ".py")
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON at line {error.lineno}: {values.json_fault(error)}") from None
    except (UnicodeError, RecursionError, TypeError, KeyError, AttributeError):
        raise ValueError("it has no list of cells") from None
    if not re.fullmatch(r"\.\w{1,8}", extension):
        raise ValueError("it does not say what its language is")
    if extension != ".py":
        return Script(extension, "\n".join(texts.values()))
    code = {number: _as_python(text) for number, text in texts.items() if text.strip()}
    return Script(extension, judge_notebook.script_of(code) if code else "")


def _text(cell: dict[str, Any]) -> str:
    text = "".join(cell.get("source", cell.get("input")) or "")
    return re.sub(r"\r\n?", "\n", text).replace("\0", "\N{REPLACEMENT CHARACTER}")


def _as_python(cell: str) -> str:
    """Each line keeps its number."""
    if magic := re.match(_MAGIC_AROUND_CODE, cell):
        above = "\n" * cell.count("\n", 0, magic.start(1))
        call = f"get_ipython().begin_cell_magic({magic[1]!r}, {magic[2].strip()!r})"
        return f"{above}{call}\n{_as_python(cell[magic.end() :])}"
    if re.fullmatch(_AUTOMAGIC, cell) and not _is_python(cell):
        cell = re.sub(r"(?=\S)", "%", cell, count=1)
    return _transformed(cell)


def _transformed(cell: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    class KeepingLineNumbers(TransformerManager):
        def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
            """IPython joins the lines of a magic that is continued with a backslash."""
            changed, new = super().do_one_token_transform(list(lines))  # type: ignore[no-untyped-call]
            if len(new) < len(lines):
                joined = next((at for at, line in enumerate(new) if line != lines[at]), len(new))
                new[joined + 1 : joined + 1] = ["\n"] * (len(lines) - len(new))
            return changed, new

    code = re.sub(r"\A\s*\n", "", cell)
    above = "\n" * (cell.count("\n") - code.count("\n"))
    try:
        with warnings.catch_warnings(action="ignore"):
            return above + str(KeepingLineNumbers().transform_cell(code))  # type: ignore[no-untyped-call]
    except Exception:  # IPython too takes any failure here for the cell's. Compiling the cell will report it.
        return cell


def _is_python(cell: str) -> bool:
    import ast

    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(cell.strip())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
