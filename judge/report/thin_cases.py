"""Says when an AC rests on little: on a site's examples, or on a few cases that the judge made."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.kinds.base import Generative
from judge.model.results import RunResult, Verdict
from judge.problems import sites, spec
from judge.problems.problem import Problem
from judge.report import text

_EXAMPLE_NAME = r"(?:\w+/)?sample"  # as in sample/1, or test/sample-1
_STRESS_OPTIONS = ("-p", "--problems", "--library", "--checker", "--tolerance")


class ThinCases(NamedTuple):
    caveat: str  # for the summary
    command: str


def of_run(run: RunResult, problems: Sequence[Problem], paths: Sequence[str]) -> ThinCases | None:
    """`problems` has the problem of each submission, and `paths` what the user named."""
    bases = {problem: _basis_of(problem) for problem in dict.fromkeys(problems)}
    accepted = [pair for pair in zip(run.submissions, problems, strict=True) if pair[0].verdict is Verdict.AC]
    if not (thin := [(result.path, bases[problem]) for result, problem in accepted if bases[problem]]):
        return None
    basis = " or ".join(sorted({basis for _, basis in thin}, reverse=True))
    which = "AC" if len(thin) == len(accepted) else f"{len(thin):,} AC"
    path = paths[0] if len(thin) > 1 and len(paths) == 1 else thin[0][0]
    pairs = zip(run.rerun_options, run.rerun_options[1:], strict=False)
    options = [word for pair in pairs if pair[0] in _STRESS_OPTIONS for word in pair]
    options += ["--ignore-case"] * ("--ignore-case" in run.rerun_options)
    command = shlex.join(["judge", "stress", f"./{path}" if path.startswith("-") else path, *options])
    return ThinCases(f"{which} on {basis} only", text.inert(command).replace("\n", "\\n"))


def _basis_of(problem: Problem) -> str:
    folder = Path(problem.folder)
    if not isinstance(problem.kind, Generative):
        return ""
    is_own = spec.file_in(folder) is not None
    is_of_a_site = problem.submission_rules.site.name or sites.of_address(problem.description.source)
    groups = {case.group for case in problem.cases}
    if all(re.match(_EXAMPLE_NAME, case.name) for case in problem.cases):
        return "the examples" if is_of_a_site or not is_own else ""
    return "a few generated cases" if not is_own and "generated" in groups else ""
