"""The reports of `judge run`.

Every run imports these modules, so each loads its heavy libraries only when it renders.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from judge.model.results import RunResult
from judge.report import csv_format, html_gradebook, json_format, junit, markdown


class Report(NamedTuple):
    name: str
    title: str
    render: Callable[[RunResult], str | Iterable[str]]
    is_gradebook: bool = False


REPORTS = (
    Report("json", "JSON", json_format.of_run),
    Report("junit", "JUnit XML", junit.of_run),
    Report("markdown", "Markdown", markdown.of_run),
    Report("csv", "CSV", csv_format.of_run, is_gradebook=True),
    Report("html", "HTML", html_gradebook.of_run, is_gradebook=True),
)
