"""Turns a lesson folder, a saved page or a pasted table into the files of one of our problems."""

import json
import re
from dataclasses import replace
from pathlib import Path

from judge.formats import example_tables
from judge.kinds.stdio import Stdio
from judge.languages import literals
from judge.model import files, names
from judge.model.case import Store
from judge.model.errors import InputError
from judge.model.rules import MIB
from judge.problems.layouts import baekjoonhub
from judge.problems.problem import Problem


def read_lesson(folder: Path) -> Problem:
    if not baekjoonhub.recognises(folder):
        raise InputError.at(names.display(folder), None, "is no lesson folder with a README.md")
    problem = baekjoonhub.read(folder, Store())
    if problem.skip_reason:
        raise InputError.at(names.display(folder), None, problem.skip_reason)
    return replace(problem, aliases=(problem.name, problem.title))


def read_file(path: Path) -> Problem:
    if path.name == "README.md" and baekjoonhub.recognises(path.absolute().parent):
        return read_lesson(path.absolute().parent)
    return read_text(files.read_text(path, 16 * MIB), names.display(path), path.stem)


def read_text(text: str, origin: str, name: str) -> Problem:
    problem = Problem(name, origin, Stdio(), title=name)
    try:
        if not re.search(r"<(table|pre)\b", text, re.IGNORECASE):
            return baekjoonhub.with_examples(problem, example_tables.from_pasted(text))
        page = example_tables.parse_html(text)
        problem = baekjoonhub.with_examples(problem, example_tables.from_page(page))
    except example_tables.Unreadable as reason:
        raise InputError.at(origin, None, str(reason)) from None
    title = page.title.get_text().partition("|")[0].split(" - ", 1)[-1].strip() if page.title else ""
    statement = (page.select_one(".markdown") or page.body or page).get_text()
    problem = replace(problem, title=title or name, statement=re.sub(r"\n\s*\n", "\n\n", statement).strip())
    if lesson := re.search(r"https://school\.programmers\.co\.kr/learn/courses/\d+/lessons/(\d+)", text):
        problem = replace(problem, source=lesson[0], aliases=tuple(filter(None, (lesson[1], title))))
    return problem


def files_of(problem: Problem) -> dict[str, str | bytes]:
    spec = [f"name: {_written(problem.title)}"]
    if problem.source:
        spec.append(f"source: {_written(problem.source)}")
    if problem.aliases:
        spec.append(f"aliases: {_written(problem.aliases)}")
    contents: dict[str, str | bytes] = {"statement.md": problem.statement + "\n"}
    if problem.kind.signature:
        signature = literals.typed(problem.kind.signature, problem.cases)
        spec += ["function:", "  parameters:  # Add bounds, as in {type: int, range: [1, 100]}, and a reference.py."]
        spec += [f'    {name}: {{type: "{shape}"}}' for name, shape in signature.parameters.items()]
        spec.append(f"  returns: {signature.returns}")
        items = [f"- input: {_written(case.input)}\n  expected: {_written(case.expected)}\n" for case in problem.cases]
        contents["cases/sample.yaml"] = "".join(items)
    else:
        for case in problem.cases:
            contents[f"cases/{case.name}.in"] = case.input
            contents[f"cases/{case.name}.out"] = case.expected
    if tolerance := problem.answers.comparison.absolute_tolerance:
        spec.append(f"compare: {{tolerance: {tolerance}}}")
    return contents | {"problem.yaml": "\n".join(spec) + "\n"}


def _written(value: object) -> str:
    """JSON is YAML, once the characters that YAML will not hold are escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda found: f"\\u{ord(found[0]):04x}", text)
