"""A ranking as one page, with the distributions and the growth curves."""

import base64
import io
import warnings
from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from judge.benchmark.results import BenchResult, Variant
from judge.model import units
from judge.report import bench_report, page, text


def of_bench(result: BenchResult) -> str:
    body = [f"<p>{page.escaped(result.cpu)}</p>"]
    for title, variants in bench_report.by_problem(result):
        body += [f"<h2>{page.escaped(title)}</h2>", page.table(*bench_report.table_of(variants), left=2)]
        body += [f"<p>{page.escaped(f'{label}: {remark}')}</p>" for label, remark in bench_report.remarks(variants)]
        if timed := [variant for variant in variants if variant.samples_ms]:
            body.append(_image(_distributions(timed), "The distribution of each variant's samples"))
        if any(variant.growth and variant.growth.sizes for variant in timed):
            body.append(_image(_curves(timed), "Time against input size, on logarithmic axes"))
    return page.page("Benchmark", "\n".join([*body, page.bullets("Warnings", result.warnings)]))


def _label(variant: Variant) -> str:
    # A dollar would start a formula, and a leading underscore hide a legend entry.
    return " " + text.one_line("/".join(Path(variant.path).parts[-2:])).replace("$", r"\$")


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


def _image(figure: Figure, description: str) -> str:
    drawing = io.BytesIO()
    # Text stays text, so that the browser's fonts draw Korean names.
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings(action="ignore"):
        figure.savefig(drawing, format="svg", metadata={"Date": None})
    return f'<img alt="{description}" src="data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}">'
