"""Readies an interpreter to be forked many times. This runs in the sandbox, on Python 3.8 or later.

A child pays for each page that it writes to, and those page faults are most of what a short case costs.
"""

from __future__ import annotations

import gc

# The interpreter fills its caches and tunes its code on the first few uses. Done before a fork, that spares the child.
ROUNDS = 12
SOURCE = """
def solution(values: list) -> int:
    "Something of everything."
    total = 0
    for value in values:
        total += len([value])
    return total
"""
CALL = b'[[1,[2],"3"]]'
FAILING_TEST = b'[{"entry_point":"solution","calls_check":true,"source":"def check(f): assert f([1]) == 0"}]'
_UNSET = ("returns", "left_in", "methods", "has_nodes", "is_from_leetcode", "is_module")
SIGNATURE = {"name": "solution", "parameters": [None], **dict.fromkeys(_UNSET)}


def freeze() -> None:
    """Or a collection in a child would copy every page."""
    if hasattr(gc, "freeze"):
        gc.freeze()
