from itertools import pairwise


def check(arguments, expected, actual):
    (names,) = arguments
    for name in actual:
        if name not in names:
            return f"{name!r} is not one of the names"
    for shorter, longer in pairwise(actual):
        if shorter == longer or not longer.startswith(shorter):
            return f"{longer!r} does not extend {shorter!r}"
    if len(actual) != len(expected):
        return f"the chain has length {len(actual)}, but the longest has length {len(expected)}"
    return True
