"""Markdown for a pull request or a job summary."""

import re
from collections.abc import Iterable, Sequence

from judge.model.results import RunResult
from judge.report import text

_MOST_EXPLAINED = 50


def escaped(words: str) -> str:
    # Entities, unlike backslashes, also hold inside HTML and keep @names and :emoji: from being linked.
    return re.sub(
        r"[\\`*\[\]<>&|~#@!$]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)",
        lambda found: f"&#{ord(found[0])};",
        text.one_line(words),
    )


def fenced(block: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", block)), default=0))
    return f"{fence}text\n{block}\n{fence}\n"


def table(header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 2) -> str:
    rule = ["---"] * left + ["---:"] * (len(header) - left)
    return "".join(
        f"| {' | '.join(row)} |\n" for row in (header, rule, *([escaped(cell) for cell in row] for row in rows))
    )


def of_run(run: RunResult) -> str:
    rows = (
        [
            f"{'✅' if result.as_expected else '❌' if result.is_failure else '➖'} {result.verdict}",
            result.path + " (reused)" * result.reused,
            result.problem_folder,
            *text.figures(result),
        ]
        for result in run.submissions
    )
    parts = [
        f"### {text.summary(run.submissions)}\n",
        table(["Verdict", "Submission", "Problem", "Cases", "Time", "Memory"], rows, 3),
    ]
    parts += [fenced(text.explanation(result)) for result in run.submissions if result.is_failure][:_MOST_EXPLAINED]
    remarks = [*run.errors, *(f"{file.path} {file.reason}" for file in run.unmatched), *run.notes]
    return "\n".join([*parts, "".join(f"- {escaped(remark)}\n" for remark in remarks)])
