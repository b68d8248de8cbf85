"""What the kinds whose cases are tests have in common."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Protocol, Self, cast

from judge.bounds import declarations
from judge.bounds.shapes import OutOfBounds
from judge.execution.facts import Execution, Request
from judge.execution.runner import Runner
from judge.kinds.attempt import Ruling
from judge.kinds.base import Kind, Referee
from judge.kinds.tested.case_files import DataFile
from judge.kinds.tested.hidden_data import out_of_reach
from judge.model import excerpts
from judge.model.case import Case, Store
from judge.model.data import EMPTY, InMemory
from judge.model.errors import InputError, JudgeError
from judge.model.excerpts import Excerpt
from judge.model.rules import SECRET_GROUP, Comparison
from judge.model.signature import Signature
from judge.yaml_io.yaml_nodes import Node

_NEEDS_A_CASE = "the problem's cases are tests, so name one with --case"


class TestsReferee(Referee):
    """The tests call the submission, so nothing can be run without one."""

    needs_case = True

    def perform(self, runner: Runner, request: Request, *, fresh: bool = False) -> Execution:
        raise InputError(_NEEDS_A_CASE)

    def _ruling(self, case: Case, run: Execution, comparison: Comparison) -> Ruling:
        raise JudgeError(_NEEDS_A_CASE)


class FileOfTests(Protocol):
    @property
    def group(self) -> str: ...

    @property
    def text(self) -> str: ...

    @property
    def opens_all_data(self) -> bool: ...


class WithFiles(Protocol):
    """Every kind of tests has these once its folder is read."""

    files: Sequence[FileOfTests]
    data: Sequence[DataFile]


class Tested(Kind):
    """A case is one test, and its input is that test's source."""

    referee = TestsReferee
    first_case_file = "cases/test_sample.py"
    cases_are_examples = False

    def __init__(self, module: str = "", is_shared: bool = False) -> None:
        self.module = module
        self.is_shared = is_shared

    @property
    def signature(self) -> Signature:
        return Signature.undeclared(self.module, 1)._replace(is_module=True)

    @classmethod
    def read(cls, declaration: Node) -> Self:
        fields = declaration.fields("tests", ("module", "shared"))
        module = ""
        if "module" in fields:
            module = declarations.identifier(fields["module"], fields["module"].text("module").removesuffix(".py"))
        return cls(module, "shared" in fields and declarations.read_scalar(fields["shared"], "bool", "shared"))

    def read_cases(self, folder: Path, store: Store, without_groups: set[str]) -> Iterator[Case]:
        return self._cases()

    def open_data(self, hidden_groups: set[str]) -> dict[str, bytes]:
        tests, hidden = cast(WithFiles, self), {*hidden_groups, SECRET_GROUP}
        shown = [file for file in tests.files if file.group not in hidden]
        texts = {file.group: file.text for file in tests.files} | {"": "".join(file.text for file in shown)}
        kept = out_of_reach((it.name for it in tests.data), texts, hidden)[""]
        opens_all = any(file.opens_all_data for file in shown)
        return {it.name: it.content for it in tests.data if (it.is_given or opens_all) and it.name not in kept}

    def typed_case(self, text: str) -> Case:
        raise OutOfBounds("its cases are tests, so name one with --case")

    def describe(self) -> str:
        return "whatever the problem's tests call"

    def _cases(self) -> Iterator[Case]:
        """Yields a case for each test of the files that the kind holds."""
        return iter(())

    def _show_case(self, case: Case) -> tuple[Excerpt, None]:
        return excerpts.of_text(case.payload), None

    def _show_answer(self, run: Execution) -> None:
        return None


def case_of_test(group: str, name: str, source: str, place: str) -> Case:
    return Case(f"{group}/{name}", InMemory(source.encode(errors="replace")), EMPTY, bytes.decode, place)


def notes_on_skipped(path: str, reasons: Mapping[str, str]) -> list[str]:
    return [f"{path}: {name} is no case, since it is skipped: {why}" for name, why in reasons.items()]
