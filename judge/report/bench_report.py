"""A ranking, for the terminal, Markdown and JSON."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from judge.benchmark.results import BenchResult, Variant
from judge.model import units
from judge.report import github, json_format, markdown, text
from judge.report.screen import Screen

_MARKS = "abcdefghijklmnopqrstuvwxyz"


def by_problem(result: BenchResult) -> Iterator[tuple[str, list[Variant]]]:
    """Each problem's variants, under a title that says what their figures are."""
    for folder, group in groupby(result.variants, key=lambda variant: variant.graded.problem_folder):
        first, *others = group
        how = (
            "warm: each sample warms up on other inputs"
            if first.is_warm
            else "cold: each call is the first of a fresh state"
        )
        yield (
            f"{folder}: time a call, {how}; {len(first.samples_ms)} samples" if first.rank else folder,
            [first, *others],
        )


def table_of(variants: Sequence[Variant]) -> tuple[list[str], list[list[str]]]:
    rows = []
    for variant in variants:
        ratio = (
            "-"
            if variant.ratio is None or variant.ratio_interval is None
            else _ratio(variant.ratio, variant.ratio_interval)
        )
        memory = text.figures(variant.graded)[2] if variant.rank else "-"
        rows.append(
            [str(variant.rank or variant.verdict), variant.path, units.format_ms(variant.median_ms), ratio, memory]
        )
    return ["Rank", "Variant", "Median", "Ratio (99%)", "Memory"], rows


def remarks(variants: Sequence[Variant]) -> Iterator[tuple[str, str]]:
    for variant in variants:
        if variant.rank is None:
            yield (variant.verdict, f"{variant.path} is not ranked: {text.clip(variant.graded.message, 6, 200)}")
        if growth := variant.growth:
            exponent = "" if growth.exponent is None else f" (exponent {growth.exponent:.2f})"
            yield (
                "growth",
                f"{variant.path}: {f'about O({growth.complexity})' if growth.complexity else 'cannot tell'}{exponent}",
            )
        if change := variant.change:
            yield (
                "SLOWER" if change.is_regression else "baseline",
                f"{variant.path} takes {_ratio(change.ratio, change.ratio_interval)} times its baseline",
            )


def _ratio(value: float, interval: tuple[float, float]) -> str:
    digits = 2 if value < 10 else 1 if value < 100 else 0
    return f"{value:.{digits}f}" + f" ({interval[0]:.{digits}f}-{interval[1]:.{digits}f})" * (interval != (1, 1))


def show(screen: Screen, result: BenchResult) -> None:
    for title, variants in by_problem(result):
        screen.paragraph(title, "bold")
        screen.table(*table_of(variants), flexible=1)
        screen.line()
        _draw_curves(screen, [variant for variant in variants if variant.growth and len(variant.growth.sizes) > 1])
        for label, remark in remarks(variants):
            screen.labelled(label, remark, "bold red" if label == "SLOWER" else "")
    for warning in result.warnings:
        screen.labelled("warning", warning, "yellow")


def _draw_curves(screen: Screen, variants: list[Variant]) -> None:
    curves = [variant.growth for variant in variants if variant.growth]
    if not curves:
        return
    import plotext

    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(min(screen.width, 100), 18)
    for mark, curve in zip(_MARKS, curves, strict=False):
        plotext.plot(
            [math.log10(size) for size in curve.sizes], [math.log10(time) for time in curve.median_ms], marker=mark
        )
    sizes, times = (
        sorted({size for curve in curves for size in curve.sizes}),
        [math.log10(time) for curve in curves for time in curve.median_ms],
    )
    levels = [min(times) + (max(times) - min(times)) * step / 4 for step in range(5)]
    plotext.xticks([math.log10(size) for size in sizes], [str(size) for size in sizes])
    plotext.yticks(levels, [units.format_ms(10**level) for level in levels])
    plotext.xlabel("size (both axes logarithmic)")
    for line in plotext.uncolorize(plotext.build()).splitlines():
        screen.line(line)
    for mark, variant in zip(_MARKS, variants, strict=False):
        screen.labelled(mark * 3, text.one_line(variant.path))


def as_markdown(result: BenchResult) -> str:
    parts = []
    for title, variants in by_problem(result):
        notes = "".join(f"- **{label}** {markdown.escaped(remark)}\n" for label, remark in remarks(variants))
        parts += [f"### {markdown.escaped(title)}\n", markdown.table(*table_of(variants)), notes]
    return "\n".join([*parts, *(f"> {markdown.escaped(warning)}\n" for warning in result.warnings)])


def annotations(result: BenchResult) -> Iterator[str]:
    for variant in result.variants:
        if variant.graded.is_failure or (variant.change and variant.change.is_regression):
            yield github.annotation(
                variant.path, 1, "judge bench", "\n".join(remark for _, remark in remarks([variant]))
            )


def as_json(result: BenchResult) -> str:
    document = {
        "cpu": result.cpu,
        "warnings": result.warnings,
        "variants": [_variant(variant) for variant in result.variants],
    }
    return json_format.dumps(json_format.header("bench") | document) + "\n"


def _variant(variant: Variant) -> dict[str, Any]:
    graded = variant.graded
    return {
        "path": variant.path,
        "problem": graded.problem,
        "problem_folder": graded.problem_folder,
        "language": graded.language or None,
        "toolchain": graded.toolchain or None,
        "cases_digest": variant.cases_digest,
        "verdict": variant.verdict,
        "message": graded.message,
        "mode": None if variant.is_warm is None else "warm" if variant.is_warm else "cold",
        "rank": variant.rank,
        "median_ms": variant.median_ms,
        "ratio": variant.ratio,
        "ratio_interval": variant.ratio_interval,
        "memory_kib": graded.memory_kib,
        "samples_ms": variant.samples_ms,
        "growth": variant.growth and variant.growth._asdict(),
        "change": variant.change and variant.change._asdict(),
    }
