"""One file a kind of problem: what its cases are, how a submission attempts one, and how a failure is shown."""

from importlib import import_module
from typing import NamedTuple

from judge.kinds.base import Kind


class Listed(NamedTuple):
    key: str  # in problem.yaml
    place: str  # "module:class"; it is imported only for a problem of that kind
    own_file: str = ""  # the stem of one in the problem's folder, which makes a problem of this kind without the key

    def load(self) -> type[Kind]:
        module, _, name = self.place.partition(":")
        kind: type[Kind] = getattr(import_module(module), name)
        return kind


FUNCTION = Listed("function", "judge.kinds.function:Function")
STDIN = Listed("stdin", "judge.kinds.stdio:Stdio")  # also that of a problem.yaml with none of the keys
KINDS = (
    FUNCTION,
    Listed("class", "judge.kinds.design:Design"),
    Listed("functions", "judge.kinds.parts:Parts"),
    Listed("tests", "judge.kinds.tested:Tested"),
    Listed("interactive", "judge.kinds.interactive:Interactive", own_file="interactor"),
    STDIN,
)
