"""Renames a statement's variables to places in the parameters, as `l_i` to `l_r[i][0]`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from judge.statements.stdin import notation

PLACE = r"[A-Za-z]\w*(?:\[[^\[\]]{1,40}\]){0,3}(?:\.length)?"

_SIGNS = tuple("<=>+-*/^")
_MOST_NESTING = 3


class Variable(NamedTuple):
    parameter: str
    depth: int = 0  # the number of lists that it is in
    column: int | None = None  # where the parameter is a list of rows
    first: int = 1  # the subscript of its first item
    is_text: bool = False


Variables = Mapping[str, Variable]


def with_places(text: str, variables: Variables, *, is_a_formula: bool = False, nesting: int = 0) -> str:
    """Also writes out products such as `2n` and `nm`. What is in quotes is left alone."""
    firsts = {variables[name].first for name, sub in re.findall(notation.VARIABLE, text) if sub and name in variables}

    def renamed(found: re.Match[str]) -> str:
        letters, subscript = found[1], found[2] or ""
        if not letters:
            return found[0]
        before, after = text[: found.start()], text[found.end() :]
        is_in_a_formula = is_a_formula or before.rstrip().endswith(_SIGNS) or after.lstrip().startswith(_SIGNS)
        may_be_an_article = letters in ("a", "A") and not subscript and not before.rstrip().endswith(_SIGNS)
        if may_be_an_article and re.match(r" (?!(and|or|is|are)\b)[A-Za-z]{2}", after):
            return found[0]
        if place := _place(letters, subscript, variables, nesting, is_compared=is_in_a_formula):
            beside = re.search(r"[<=>] ([A-Za-z]) $", before[-4:])  # as in "k <= h w"
            is_a_factor = bool(re.search(r"(\d ?|\)|[A-Za-z]_\w)$", before[-3:]) or beside and beside[1] in variables)
            has_a_factor = re.match(r" ?\([^<=>()]*[-+][^<=>()]*\)", after) is not None
            return f"{' * ' * is_a_factor}{place}{' * ' * has_a_factor}"
        if (
            (is_in_a_formula or before[-1:].isdigit())
            and not subscript
            and len(letters) <= 3
            and _are_numbers(letters, variables)
        ):
            return " * " * before[-1:].isdigit() + " * ".join(letters)
        if letters == "i" and not subscript and len(firsts) == 1 and _is_an_operand(before, after):
            return f"(i + {min(firsts)})"  # A program counts from 0.
        return found[0]

    written = re.sub(rf"""(?:"[^"]*"|'[^']')|{notation.VARIABLE}""", renamed, text)
    return re.sub(r"(?<=[\d)])(?=\([^<=>()]*[-+][^<=>()]*\))", " * ", written)


def _are_numbers(letters: str, variables: Variables) -> bool:
    return all(letter in variables and not variables[letter].depth for letter in letters)


def _is_an_operand(before: str, after: str) -> bool:
    """Tells whether an index is compared with an item, as in `p_i < i`, and is not only given its range."""
    clause = re.split(r"[(,]|[a-z]{2} ", before)[-1] + re.split(r"[(),]| [a-z]{2}", after)[0]
    return re.search(r"_\{?i", clause) is not None and re.search(notation.COMPARATOR, clause) is not None


def _place(letters: str, subscript: str, variables: Variables, nesting: int, *, is_compared: bool) -> str:
    """Returns nothing if it is no variable."""
    if subscript and (whole := notation.identifier(letters + subscript)) in variables:
        letters, subscript = whole, ""
    if letters not in variables or nesting > _MOST_NESTING:
        return ""
    variable, indexes = variables[letters], notation.indexes_in(subscript)
    most = variable.depth + variable.is_text
    if most == 2 and len(indexes) == 1 and re.fullmatch(r"[A-Za-z][A-Za-z\d]|\d\w", indexes[0]):
        indexes = list(indexes[0])
    if len(indexes) > most:
        return ""
    if not indexes and (variable.column is not None or (is_compared and not variable.is_text)):
        indexes = list("ij"[: variable.depth])
    steps = [_step(index, variable.first, variables, nesting) for index in indexes]
    if variable.column is not None:
        steps.insert(1, str(variable.column))
    return variable.parameter + "".join(f"[{step}]" for step in steps)


def _step(index: str, first: int, variables: Variables, nesting: int) -> str:
    if re.fullmatch(r"\d{1,9}", index):
        return str(int(index) - first)
    runs = re.fullmatch(r"([a-z](?:_\d)?)([-+]\d)?", index)
    if runs and (runs[1] not in variables or runs[1] in "ij"):
        return index
    position = with_places(index, variables, is_a_formula=True, nesting=nesting + 1)
    return f"{position} - {first}" if first else position
