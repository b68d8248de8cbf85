"""Writes the lines that call a C++ file's function or class."""

import re
from string import Template

from judge.languages.cpp import source
from judge.model.signature import Signature


def lines_after(code: str, own_code: str, signature: Signature, template: str) -> str:
    """Returns the lines to append. Since they come last, the submission's lines keep their meaning and numbers."""
    called = list(signature.methods.values()) or [signature]
    names = {"Solution", signature.name, *(function.name for function in called)}
    # A library's class Solution must not take the place of the author's own function.
    is_own = source.declares_function(source.outermost(own_code), signature.name) and "Solution" not in own_code
    counts = sorted({len(function.parameters) for function in called})
    return Template(template).substitute(
        undefine="\n".join(f"#undef {macro}" for macro in source.macros_in(code) if macro not in names),
        overloads="\n".join(map(_overloads, counts)),
        serve=_serve_class(signature)
        if signature.methods
        else _serve_function(own_code if is_own else code, signature),
    )


def _overloads(count: int) -> str:
    types = [f"JudgeType{position}" for position in range(count)]
    listed = ", ".join(types)
    of_function = ", ".join(f"class {name}" for name in ("JudgeResult", *types))
    of_method = f"{of_function}, class JudgeOwner"
    forms = [
        (of_function, f"(*)({listed})"),
        (of_method, f"(JudgeOwner::*)({listed})"),
        (of_method, f"(JudgeOwner::*)({listed}) const"),
    ]
    return "\n".join(
        f"template <{parameters}> Types<{listed}> parameters_of(JudgeResult {form}, Exact<{count}>);"
        for parameters, form in forms
    )


def _serve_function(code: str, signature: Signature) -> str:
    name = signature.name
    if _is_method(code, name):
        call = _call(signature, f"::Solution::{name}", f"judge_driver::kept(new ::Solution()).{name}")
    else:
        call = _call(signature, f"::{name}", f"::{name}")
    return f"judge_driver::serve([] {{ {call}; }})"


def _is_method(code: str, name: str) -> bool:
    members = source.members_of(code, "Solution")
    if members is None:
        return False
    if source.declares_function(members, name):
        return True
    has_base = bool(re.search(r"\b(class|struct)\s+Solution\s*(final\s*)?:", code))
    return has_base and not source.declares_function(source.outermost(code), name)


def _serve_class(signature: Signature) -> str:
    owner = f"::{signature.name}"
    branches = [
        f'if (is_method("{name}")) {_call(method, f"{owner}::{method.name}", f"judge_object.{method.name}")};'
        for name, method in signature.methods.items()
    ]
    call_method = "\n".join([f"[]({owner}& judge_object) {{", *branches, "}"])
    return f"judge_driver::serve_class<{owner}, {len(signature.parameters)}>({call_method})"


def _call(signature: Signature, declared: str, callee: str) -> str:
    """Returns code that reads the arguments, makes the call, and writes the answer."""
    count = len(signature.parameters)
    names = [f"judge_argument{position}" for position in range(count)]
    arguments = [f"static_cast<decltype({name})>({name})" for name in names]
    answer = "answer("
    if left_in := signature.left_in:
        name = names[left_in.position]
        arguments[left_in.position] = name  # Taken by value, it is copied rather than emptied.
        answer = f"answer_counted_in({name}, " if left_in.is_counted else f"answer_left_in({name}, "
    call = f"[&]() -> decltype(auto) {{ return {callee}({', '.join(arguments)}); }}"
    use = f"[&]({', '.join(f'auto&& {name}' for name in names)}) {{ judge_driver::{answer}{call}); }}"
    types = f"decltype(judge_driver::parameters_of(&{declared}, Exact<{count}>{{}}))"
    return f"judge_driver::take_arguments<{count}>({types}{{}}, {use})"
