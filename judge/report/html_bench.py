"""A ranking as one page, with the distributions and the growth curves."""

import base64
import io
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure

from judge.benchmark.results import BenchResult, Variant
from judge.model import units
from judge.report import page, text
from judge.report.bench_report.sections import HEADER, sections_of


class _Chart(NamedTuple):
    description: str
    svg_base64: str


def of_bench(result: BenchResult) -> str:
    sections = [(section, list(_charts(section.variants))) for section in sections_of(result)]
    return page.render("bench.html", cpu=result.cpu, header=HEADER, sections=sections, warnings=result.warnings)


def _charts(variants: Sequence[Variant]) -> Iterator[_Chart]:
    timed = [variant for variant in variants if variant.samples_ms]
    if timed:
        yield _Chart("The distribution of each variant's samples", _svg_base64(_distributions(timed)))
    if any(variant.growth and variant.growth.sizes for variant in timed):
        yield _Chart("Time against input size, on logarithmic axes", _svg_base64(_curves(timed)))


def _label(variant: Variant) -> str:
    folder_and_name = "/".join(Path(variant.path).parts[-2:])
    # A dollar would start a formula, and a leading underscore hide a legend entry.
    return " " + text.one_line(folder_and_name).replace("$", r"\$")


def _distributions(variants: Sequence[Variant]) -> Figure:
    figure = Figure(figsize=(9, 1.2 + 0.45 * len(variants)), layout="constrained")
    axes = figure.subplots()
    axes.boxplot([variant.samples_ms for variant in variants], orientation="horizontal", showfliers=False, widths=0.6)
    for row, variant in enumerate(variants, 1):
        axes.plot(variant.samples_ms, [row] * len(variant.samples_ms), ".", alpha=0.3)
    axes.set_yticks(range(1, len(variants) + 1), [_label(variant) for variant in variants])
    axes.invert_yaxis()
    axes.set(xscale="log", xlabel="milliseconds a call")
    return figure


def _curves(variants: Sequence[Variant]) -> Figure:
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    for variant in variants:
        if variant.growth:
            axes.loglog(variant.growth.sizes, variant.growth.median_ms, "o-", label=_label(variant))
    axes.yaxis.set_major_formatter(lambda milliseconds, _: units.format_ms(milliseconds))
    axes.set(xlabel="input size", ylabel="time a call")
    axes.grid(alpha=0.3)
    axes.legend()
    return figure


def _svg_base64(figure: Figure) -> str:
    drawing = io.BytesIO()
    # Text stays text, so that the browser's fonts draw Korean names.
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings(action="ignore"):
        figure.savefig(drawing, format="svg", metadata={"Date": None})
    return base64.b64encode(drawing.getvalue()).decode()
