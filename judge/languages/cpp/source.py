"""Reads C++ source with regular expressions, since a grammar stumbles over macros and the newest syntax."""

import posixpath
import re

from judge.languages.cpp import branches
from judge.languages.listed import EXTENSIONS
from judge.model.program import Program

_INCLUDE = r'#\s*include\s*["<]([^">\n]+)'
_COMMENT_OR_LITERAL = re.compile(
    r"""//(?:\\\n|[^\n])* | /\*.*?(?:\*/|\Z) | R"([^\s()\\]{0,16})\(.*?(?:\)\1"|\Z)
    | "(?:\\.|[^"\\\n])*" | (?P<number>\b\d\w*'[\w']*) | '(?:\\.|[^'\\\n])*'""",
    re.DOTALL | re.VERBOSE,
)


def code_of(program: Program) -> str:
    """Joins the files that are compiled, without comments, and with every string or character as an empty string."""
    texts = {name: content.decode(errors="replace") for name, content in program.files}
    included = {posixpath.basename(name) for text in texts.values() for name in re.findall(_INCLUDE, text)}
    compiled = [
        text
        for name, text in texts.items()
        if name == program.entry or name.lower().endswith(EXTENSIONS["cpp"]) or posixpath.basename(name) in included
    ]
    code = _COMMENT_OR_LITERAL.sub(_blanked, "\n".join(compiled))
    return branches.blanked(code, branches.misleading(code))


def with_paired_braces(content: bytes) -> bytes:
    """Returns a file as a grammar can read it. Each byte that is kept keeps its place."""
    text = content.decode("latin-1")
    code = _COMMENT_OR_LITERAL.sub(lambda found: " " * len(found[0]), text)
    spans = branches.misleading(code)
    closing = "\n};" * branches.unclosed(branches.blanked(code, spans))
    return (branches.blanked(text, spans) + closing).encode("latin-1")


def _blanked(found: re.Match[str]) -> str:
    return found["number"] or (" " if found[0].startswith("/") else '""')


def unconditional(code: str) -> str:
    """Returns the lines that are outside every #if, without the preprocessor's directives."""
    kept = []
    depth = 0
    for line in code.replace("\\\n", " ").split("\n"):
        directive = re.match(r"\s*#\s*(\w*)", line)
        if not directive:
            if not depth:
                kept.append(line)
        elif directive[1].startswith("if"):
            depth += 1
        elif directive[1] == "endif":
            depth -= 1
    return "\n".join(kept)


def macros_in(code: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"(?m)^[ \t]*#[ \t]*define[ \t]+([^\W\d]\w*)", code)))


def may_define(code: str, name: str) -> bool:
    """Says whether the code may define a name as a type or a macro, in any scope."""
    forms = (
        rf"\b(class|struct|union|enum)\s+{name}\s*(final\s*)?[{{:]",
        rf"\b(using|define)\s+(\w+::)*{name}\b",
        rf"\btypedef\b[^;{{]*\b{name}\s*;",
        rf"\}}\s*{name}\s*[;,]",
    )
    return any(re.search(form, code) for form in forms)


def outermost(code: str) -> str:
    """Empties every pair of braces. If a brace closes that was not opened, the code ends there."""
    kept = []
    depth = 0
    for piece in re.split(r"([{}])", code):
        if piece == "}":
            depth -= 1
        if depth < 0:
            break
        if not depth:
            kept.append(piece)
        if piece == "{":
            depth += 1
    return "".join(kept)


def members_of(code: str, owner: str) -> str | None:
    """Returns the declarations in a class, or None if there is no class of that name."""
    found = re.search(rf"\b(class|struct)\s+{owner}\s*(final\s*)?(:[^;{{]*)?\{{", code)
    return outermost(code[found.end() :]) if found else None


def declares_function(declarations: str, name: str) -> bool:
    return bool(re.search(rf"(\w\s|[>&*])\s*{re.escape(name)}\s*\(", declarations))
