"""The reports of `judge run`. Each is imported only when it is asked for."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from judge.model.results import RunResult


class Report(NamedTuple):
    name: str
    title: str
    render: Callable[[RunResult], str | Iterable[str]]
    is_gradebook: bool = False


def _json(run: RunResult) -> str | Iterable[str]:
    from judge.report import json_format

    return json_format.of_run(run)


def _junit(run: RunResult) -> str | Iterable[str]:
    from judge.report import junit

    return junit.of_run(run)


def _markdown(run: RunResult) -> str | Iterable[str]:
    from judge.report import markdown

    return markdown.of_run(run)


def _csv(run: RunResult) -> str | Iterable[str]:
    from judge.report import csv_format

    return csv_format.of_run(run)


def _html(run: RunResult) -> str | Iterable[str]:
    from judge.report import html_gradebook

    return html_gradebook.of_run(run)


REPORTS = (
    Report("json", "JSON", _json),
    Report("junit", "JUnit XML", _junit),
    Report("markdown", "Markdown", _markdown),
    Report("csv", "CSV", _csv, is_gradebook=True),
    Report("html", "HTML", _html, is_gradebook=True),
)
