"""Printed output, token by token."""

import math
import re
from itertools import islice, zip_longest

from judge.compare.tolerance import has_tolerance, is_close
from judge.model.problem import Comparison
from judge.model.values import brief

_FLOAT = re.compile(rb"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
_INTEGER = re.compile(rb"[-+]?\d+")
_TOKEN = re.compile(rb"\S+")
_TOKEN_OR_SPACE = re.compile(rb"\S+|\s+")


def difference(expected: bytes, actual: bytes, rules: Comparison) -> str | None:
    if expected == actual:
        return None
    pattern = _TOKEN_OR_SPACE if rules.space_sensitive else _TOKEN
    ours, theirs = pattern.findall(expected), pattern.findall(actual)
    if ours == theirs:
        return None
    for index, (want, got) in enumerate(zip_longest(ours, theirs)):
        if want != got and (want is None or got is None or not _agree(want, got, rules)):
            place = _place(expected if got is None else actual, pattern, index)
            return f"{place}: expected {_describe(want)}, got {_describe(got)}"
    return None


def _agree(expected: bytes, actual: bytes, rules: Comparison) -> bool:
    if has_tolerance(rules) and _FLOAT.fullmatch(expected) and math.isfinite(float(expected)):
        if not _FLOAT.fullmatch(actual):
            return False
        if rules.exact_integers and _INTEGER.fullmatch(expected):
            from decimal import Decimal

            return (
                math.isfinite(float(actual))
                and len(actual.lower().partition(b"e")[2]) < 9
                and Decimal(expected.decode()) == Decimal(actual.decode())
            )
        return is_close(float(expected), float(actual), rules)
    return not rules.case_sensitive and expected.lower() == actual.lower()


def _place(text: bytes, pattern: re.Pattern[bytes], index: int) -> str:
    start = next(islice(pattern.finditer(text), index, None)).start()
    line, before = text.count(b"\n", 0, start) + 1, text[text.rfind(b"\n", 0, start) + 1 : start]
    return f"line {line}, token {len(before.split()) + 1}"


def _describe(token: bytes | None) -> str:
    return "the end of the output" if token is None else brief(token[:200].decode(errors="replace"))
