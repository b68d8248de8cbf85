"""Blanks the branches of an #if that would mislead whatever pairs braces without running the preprocessor."""

import re
from itertools import pairwise

_CONDITIONAL = re.compile(r"(?m)^[ \t]*#[ \t]*(if(?:n?def)?|elif(?:n?def)?|else|endif)\b((?:\\\r?\n|.)*)")
_TEST_OF_A_MACRO = re.compile(r"\s*(!?)\s*(?:defined\b)?[\s(]*(\w+)[\s)]*")
_NEVER = ("0", "false")


def misleading(code: str) -> list[tuple[int, int]]:
    """Returns the spans to blank in code that has no comments or literals.

    Only one branch is kept of an `#if 0`, and of an #if that has a branch whose braces do not pair.
    """
    spans = []
    open_groups: list[list[re.Match[str]]] = []
    for directive in _CONDITIONAL.finditer(code):
        if directive[1].startswith("if"):
            open_groups.append([])
        if not open_groups:
            continue
        open_groups[-1].append(directive)
        if directive[1] != "endif":
            continue
        group = open_groups.pop()
        branches = list(pairwise(group))
        if group[0][2].strip() in _NEVER or any(unclosed(code[head.end() : end.start()]) for head, end in branches):
            start, stop = group[0].start(), directive.end()
            taken = next(((head, end) for head, end in branches if _holds(head, code)), None)
            dropped = [(start, taken[0].end()), (taken[1].start(), stop)] if taken else [(start, stop)]
            code = blanked(code, dropped)
            spans += dropped
    return spans


def unclosed(code: str) -> int:
    return code.count("{") - code.count("}")


def blanked(text: str, spans: list[tuple[int, int]]) -> str:
    """Every other character keeps its place and its line."""
    for start, end in spans:
        text = text[:start] + re.sub(r"[^\n]", " ", text[start:end]) + text[end:]
    return text


def _holds(directive: re.Match[str], code: str) -> bool:
    """A condition that is more than the test of one macro is taken to hold."""
    if not (test := _TEST_OF_A_MACRO.fullmatch(directive[2])):
        return True
    name = test[2]
    is_given = name.startswith("__") or name in ("1", "true", "ONLINE_JUDGE")
    is_set = is_given or re.search(rf"#[ \t]*define[ \t]+{name}\b", code[: directive.start()]) is not None
    return is_set != (bool(test[1]) or directive[1].endswith("ndef"))
