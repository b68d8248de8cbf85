import math

from judge.model.rules import Comparison


def has_tolerance(rules: Comparison) -> bool:
    return rules.absolute_tolerance is not None or rules.relative_tolerance is not None


def is_close(expected: float, actual: float, rules: Comparison) -> bool:
    """Within the absolute tolerance, or the one relative to the expected value. NaN is close to nothing."""
    try:
        error = abs(expected - actual)
    except OverflowError:
        return False
    allowed = max(rules.absolute_tolerance or 0, (rules.relative_tolerance or 0) * abs(expected))
    return math.isfinite(error) and error <= allowed
