"""A ranking: `sections` words it, and each other file is one format."""

from judge.report.bench_report.github import annotations
from judge.report.bench_report.json_format import as_json
from judge.report.bench_report.markdown import as_markdown
from judge.report.bench_report.terminal import show

__all__ = ["annotations", "as_json", "as_markdown", "show"]
