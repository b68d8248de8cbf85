"""Lesson folders as the BaekjoonHub extension commits them: `<id>. <title>/`, with the statement in README.md."""

import re
from dataclasses import replace
from pathlib import Path

from judge.model import files, values
from judge.model.problem import ANY, MIB, Case, Comparison, Limits, Problem, Signature
from judge.problems import example_tables

_FOLDER_NAME = re.compile(r"(\d+)[.．]\s(.*)")
_HEADING = re.compile(r"# \[.*\].* - (\d+)\s*$", re.MULTILINE)
_MANY_ANSWERS = (
    r"아무\s?(거나|것이나|것을|순서)|어떤 (것을|답을|순서로).{0,20}(해도|하여도|무방)"
    r"|(순서는|순서에|순서와) ?(상관|관계) ?없"
)
# What the site allows where a statement gives no limits.
_LIMITS = Limits(time=10.0, memory=2048 * MIB)
TOLERANCE = 1e-6


def id_in_name(folder: Path) -> str | None:
    named = _FOLDER_NAME.fullmatch(files.composed(folder.name))
    is_lesson = named and ((folder / "README.md").is_file() or "프로그래머스" in files.composed(str(folder)))
    return named[1] if named and is_lesson else None


def lesson_id(folder: Path) -> str | None:
    if named := id_in_name(folder):
        return named
    try:
        with (folder / "README.md").open(encoding="utf-8-sig", errors="replace") as readme:
            heading = _HEADING.match(readme.readline(500))
    except OSError:
        return None
    return heading[1] if heading else None


def recognises(folder: Path) -> bool:
    return lesson_id(folder) is not None


def read(folder: Path) -> Problem:
    named, readme = _FOLDER_NAME.fullmatch(files.composed(folder.name)), folder / "README.md"
    title = " ".join((named[2] if named else folder.name).split())
    problem = Problem(
        lesson_id(folder) or title, files.display(folder), None, title=title, limits=_LIMITS, layout="baekjoonhub"
    )
    if any(folder.glob("*.sql")):
        return replace(problem, skip_reason="SQL is not judged")
    if not readme.is_file():
        return replace(problem, skip_reason="no README beside the solution")
    try:
        text = files.read_text(readme, 4 * MIB)
        if "<table" not in text and "<pre" not in text:
            raise example_tables.Unreadable("no examples in the statement")
        page = example_tables.parse_html(text)
        problem = with_examples(problem, _in_signature_order(example_tables.from_page(page), folder))
    except example_tables.Unreadable as reason:
        return replace(problem, skip_reason=str(reason))
    link = re.search(r"\[문제 링크\]\((\S+)\)", text)
    return replace(
        problem,
        source=link[1] if link else "",
        statement=page.get_text().partition("### 문제 설명")[2].strip(),
        may_have_other_answers=bool(re.search(_MANY_ANSWERS, page.get_text())),
    )


def _in_signature_order(examples: example_tables.Examples, folder: Path) -> example_tables.Examples:
    """A few tables list the parameters in another order than the site passes them. Its starter code has the names."""
    names = examples.names or []
    for path in sorted(folder.iterdir()) if len(names) > 1 else ():
        source = path.read_bytes()[:MIB].decode(errors="replace") if path.is_file() and path.suffix != ".md" else ""
        if signature := re.search(r"\w +solution\s*\(([^)]*)\)", source):
            declared = [word for word in re.findall(r"\w+", signature[1]) if word in names]
            if sorted(declared) == sorted(names):
                order = [names.index(name) for name in declared]
                cases = [([arguments[index] for index in order], answer) for arguments, answer in examples.cases]
                return example_tables.Examples(declared, cases)
    return examples


def with_examples(problem: Problem, examples: example_tables.Examples) -> Problem:
    cases = tuple(Case(f"sample/{number}", *pair, problem.folder) for number, pair in enumerate(examples.cases, 1))
    if examples.names is None:
        return replace(problem, cases=cases)
    names = [
        name if name.isidentifier() and examples.names.count(name) == 1 else f"argument{position}"
        for position, name in enumerate(examples.names, 1)
    ]
    # The site compares floats loosely, and its tables show them rounded.
    has_floats = any(re.search(r"\d\.\d", re.sub(r'"(\\.|[^"])*"', "", values.encode(case.expected))) for case in cases)
    comparison = Comparison(absolute_tolerance=TOLERANCE, relative_tolerance=TOLERANCE) if has_floats else Comparison()
    return replace(
        problem, function=Signature(parameters=dict.fromkeys(names, ANY)), cases=cases, comparison=comparison
    )
