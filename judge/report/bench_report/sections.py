"""A ranking in words: for each problem, a title, a table and remarks."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from judge.benchmark.results import BenchResult, Growth, Variant
from judge.model import units
from judge.report import text

HEADER = ("Rank", "Variant", "Median", "Ratio (99%)", "Memory")


class Remark(NamedTuple):
    label: str
    text: str
    is_alarming: bool = False


class Section(NamedTuple):
    title: str
    variants: list[Variant]
    rows: list[list[str]]
    remarks: list[Remark]


def sections_of(result: BenchResult) -> Iterator[Section]:
    for folder, group in groupby(result.variants, key=lambda variant: variant.graded.problem_folder):
        variants = list(group)
        rows = [_row(variant) for variant in variants]
        remarks = [remark for variant in variants for remark in remarks_on(variant)]
        yield Section(_title(folder, variants[0]), variants, rows, remarks)


def _title(folder: str, first: Variant) -> str:
    """It says what the figures under it are."""
    if first.rank is None:
        return folder
    if first.is_warm:
        mode = "warm: each sample warms up on other inputs"
    else:
        mode = "cold: each call is the first of a fresh state"
    return f"{folder}: time a call, {mode}; {len(first.samples_ms)} samples"


def _row(variant: Variant) -> list[str]:
    ratio = "-"
    if variant.ratio is not None and variant.ratio_interval is not None:
        ratio = _ratio_text(variant.ratio, variant.ratio_interval)
    median = units.format_ms(variant.median_ms)
    if variant.rank is None:
        return [variant.verdict, variant.path, median, ratio, "-"]
    return [str(variant.rank), variant.path, median, ratio, text.figures(variant.graded).memory]


def remarks_on(variant: Variant) -> Iterator[Remark]:
    if variant.rank is None:
        reason = text.clip(variant.graded.message, lines=6, width=200)
        yield Remark(variant.verdict, f"{variant.path} is not ranked: {reason}")
    if variant.growth:
        yield Remark("growth", f"{variant.path}: {_growth_text(variant.growth)}")
    if change := variant.change:
        label = "SLOWER" if change.is_regression else "baseline"
        ratio = _ratio_text(change.ratio, change.ratio_interval)
        yield Remark(label, f"{variant.path} takes {ratio} times its baseline", is_alarming=change.is_regression)


def _growth_text(growth: Growth) -> str:
    words = f"about O({growth.complexity})" if growth.complexity else "cannot tell"
    if growth.exponent is not None:
        words += f" (exponent {growth.exponent:.2f})"
    return words


def _ratio_text(ratio: float, interval: tuple[float, float]) -> str:
    style = f".{_decimals(ratio)}f"
    low, high = interval
    if low == high == 1:  # The fastest, against itself.
        return f"{ratio:{style}}"
    return f"{ratio:{style}} ({low:{style}}-{high:{style}})"


def _decimals(ratio: float) -> int:
    if ratio < 10:
        return 2
    if ratio < 100:
        return 1
    return 0
