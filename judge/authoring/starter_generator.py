"""Writes a generator that works as it is, and in which only the rules that the judge could not keep are missing."""

import keyword

from judge.kinds.design import Design
from judge.problems.problem import Problem
from judge.yaml_io import yaml_text

FILE_NAME = "generator.py"

_TEXT = '''\
def generate(rng, draft):
    """The draft keeps to the bounds and rules in problem.yaml. Change it until it is legal, or return None."""
    [{names}] = draft

    # The judge could not keep what follows. Write each rule here, and delete its line from problem.yaml.
{missing}

    return [{names}]
'''


def files_of(problem: Problem) -> dict[str, str | bytes]:
    """Returns no file if no rule is missing."""
    missing = (*problem.input_rules.caveats.unread, *problem.input_rules.caveats.promises)
    if not missing or not problem.kind.parameters or isinstance(problem.kind, Design):
        return {}
    if not problem.kind.signature and not problem.input_rules.caveats.unread:
        return {}  # A contest's story has many promises, and few of them are rules.
    names = (
        name if name.isidentifier() and not keyword.iskeyword(name) and name != "rng" else f"argument{at}"
        for at, name in enumerate(problem.kind.parameters, 1)
    )
    comments = "\n".join(f"    {yaml_text.comment(f'- {line}')}" for line in missing)
    return {FILE_NAME: _TEXT.format(names=", ".join(names), missing=comments)}
