"""Finds the function to call in a C++ file, and writes the lines that call it."""

import re
from string import Template

from judge.model.program import Program
from judge.model.signature import Signature

_KEYWORDS = ("if", "for", "while", "switch", "catch")


def functions_in(text: str) -> list[str]:
    names = re.findall(r"[\w>&*]\s+[&*]?(\w+)\s*\([^;{}]*\)\s*(?:const\s*)?\{", text)
    return [name for name in dict.fromkeys(names) if name not in _KEYWORDS]


def name_in(text: str, function: str) -> str:
    """The function's name, or that of the only public method of a LeetCode class."""
    _, _, after_public = _solution_class(text).rpartition("public:")
    public_part, _, _ = after_public.partition("private:")
    public = functions_in(public_part)
    if function == "solution" and len(public) == 1 and function not in functions_in(text):
        return public[0]
    return function


def lines_after(program: Program, signature: Signature, template: str) -> str:
    """They follow the submission's own, which therefore keep their meaning and their numbers."""
    name = name_in(program.text, signature.name)
    is_method = name in functions_in(_solution_class(program.text))
    types = [f"JudgeType{position}" for position in range(len(signature.parameters))]
    macros = dict.fromkeys(macro for _, source in program.files for macro in _macros_in(source))
    return Template(template).substitute(
        undefine="\n".join(f"#undef {macro}" for macro in macros if macro not in (name, "Solution")),
        types=", ".join(types),
        type_parameters="".join(f", class {type_name}" for type_name in types),
        arity=len(types),
        address=f"&::Solution::{name}" if is_method else f"&::{name}",
        call=f"Owned<::Solution>().instance->{name}" if is_method else f"::{name}",
    )


def _solution_class(text: str) -> str:
    found = re.search(r"(?ms)^\s*(?:class|struct)\s+Solution\b\s*\{.*?(?:^\};|\Z)", text)
    return found[0] if found else ""


def _macros_in(source: bytes) -> list[str]:
    return re.findall(r"(?m)^[ \t]*#[ \t]*define[ \t]+([^\W\d]\w*)", source.decode(errors="replace"))
