"""A submission is a set of Java classes, and each case is one of the problem's own JUnit tests."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from judge.execution.facts import Cause, CompileError, Execution, Fault
from judge.execution.runner import Runner, Runners
from judge.kinds.attempt import Attempt, Outcome
from judge.kinds.base import Kind, Prepared
from judge.kinds.tested.base import Tested, TestsReferee, case_of_test, notes_on_skipped
from judge.kinds.tested.case_files import DataFile
from judge.kinds.tested.hidden_data import out_of_reach
from judge.kinds.tested.java import checking, compiling, folder
from judge.kinds.tested.java.compiling import Compiled
from judge.kinds.tested.java.folder import TestFile
from judge.kinds.tested.java.running import FileRun, Record, mark_of
from judge.languages.base import Language
from judge.languages.source_rules import code_in
from judge.model.case import Case
from judge.model.errors import ProblemCodeError
from judge.model.program import Program
from judge.model.results import Verdict
from judge.model.rules import Answers, Limits

_STAND_IN = Program.of_bytes("stand-in.java", b"final class EmptyStandIn {}\n")
_OF_JUNIT = r"\b(org\.)?junit\.[\w.]+|@(Test|Before|After|Order|Tag|Nested|Timeout|Rule|Ignore|Disabled)\b"
_NO_RUN = Execution(None)


class JavaReferee(TestsReferee):
    """Each file's tests run in JUnit's order, whichever case is asked for first."""

    def __init__(self, kind: Kind, runners: Runners, answers: Answers, limits: Limits) -> None:
        assert isinstance(kind, JavaTests)
        super().__init__(kind, runners, answers, limits)
        self._tests = kind
        self._files = {file.group: file for file in kind.files}
        self._locks = {group: threading.Lock() for group in self._files}
        self._compiling = threading.Lock()
        self._compiled: dict[Runner, dict[str, Compiled]] = {}
        self._runs: dict[tuple[Runner, str], tuple[FileRun, set[str]]] = {}  # each with the cases that it has answered

    def attempt(self, runner: Runner, case: Case, *, fresh: bool = False) -> Attempt:
        file, name = self._files[case.group], case.name.partition("/")[2]
        with self._compiling:
            if runner not in self._compiled:
                self._compiled[runner] = compiling.compile_tests(self._tests.files, self._runners, runner)
        compiled = self._compiled[runner][file.group]
        if refusal := self._refusal(file, compiled, runner):
            return refusal
        with self._locks[file.group]:
            key = runner, file.group
            if fresh or key not in self._runs or name in self._runs[key][1]:
                self._runs[key] = FileRun(runner, file, compiled, self._tests.data), set()
            run, answered = self._runs[key]
            answered.add(name)
            if record := run.record_of(name):
                return self._unless_shadowed(_judged(record, runner, file), file, compiled)
            return _not_run(run, runner, file)

    def _refusal(self, file: TestFile, compiled: Compiled, runner: Runner) -> Attempt | None:
        """A group that does not compile is RE. CE would cost every group, and would show a hidden one's source."""
        if not compiled.errors:
            return None
        if not self._tests.is_proven and (error := compiling.name_in_doubt(compiled, file, runner)):
            return _no_grade(
                f"{file.path} may lack an import, a library or a variable; if not, add a reference:\n{error}"
            )
        fault = Fault(Cause.ERROR, f"the tests do not compile with it:\n{compiled.message}")
        return Attempt(Outcome.of(fault), Execution(fault))

    def _unless_shadowed(self, attempt: Attempt, file: TestFile, compiled: Compiled) -> Attempt:
        """Tests that make a `new Stack` may mean the submission's. Only a reference can tell."""
        names = [name for name in compiled.shadowed if name not in file.shadowed]
        if not names:
            return attempt
        listed, code = ", ".join(names), code_in(file.text)
        if self._tests.is_proven or not all(re.search(rf"\bnew\s+{re.escape(name)}\b", code) for name in names):
            return Attempt(
                Outcome(Verdict.WA, f"it defines {listed}, which hides what the tests mean by that"), _NO_RUN
            )
        if attempt.verdict is Verdict.AC:
            return _no_grade(f"{file.path} may mean the submission's {listed}, or a library's; add a reference")
        return attempt


def _judged(record: Record, runner: Runner, file: TestFile) -> Attempt:
    if record.failure and (doubt := file.doubts.get(mark_of(record.failure))):
        return _no_grade(doubt)
    attempt = record.attempt(runner)
    if attempt.verdict is not Verdict.AC:
        return attempt
    if parts := [part for part in record.skipped if part not in file.skipped_parts]:
        if part := next((part for part in parts if part not in file.doubts), None):
            return attempt._replace(
                outcome=Outcome(Verdict.WA, f"the test was skipped: {record.skipped[part]['reason']}")
            )
        return _no_grade(file.doubts[parts[0]])
    if not record.passed_runs:
        return attempt._replace(outcome=Outcome(Verdict.WA, "none of the test's checks ran"))
    if record.equals_anything and not file.may_equal_anything:
        objection = f"equals() of {record.equals_anything} is true of anything, even of a new Object()"
        return attempt._replace(outcome=Outcome(Verdict.WA, objection))
    return attempt


def _not_run(run: FileRun, runner: Runner, file: TestFile) -> Attempt:
    """JUnit 4 reports a class that it cannot set up as one failed test, which has a name of its own."""
    known = {test.name for test in file.tests}
    for record in (run.outside_cases, *(record for other, record in run.records.items() if other not in known)):
        if record.has_failed:
            return _judged(record, runner, file)
    return Attempt(Outcome(Verdict.WA, "the test did not run"), _NO_RUN)


def _no_grade(doubt: str) -> Attempt:
    """With no reference to show that a test can be passed, a failure that may be the test's gives no grade."""
    return Attempt(Outcome(Verdict.JE, doubt), _NO_RUN)


class JavaTests(Tested):
    referee = JavaReferee
    first_case_file = "a class with a @Test method to cases/"

    def __init__(self, files: Sequence[TestFile], data: Sequence[DataFile], *, is_proven: bool = False) -> None:
        super().__init__("Solution", is_shared=True)
        self.files = tuple(files)
        self.data = tuple(data)
        self.is_proven = is_proven  # by a reference

    @classmethod
    def in_folder(cls, cases_folder: Path, hidden_groups: set[str]) -> Self:
        files, data = folder.read(cases_folder)
        kept = out_of_reach((it.name for it in data), {file.group: file.text for file in files}, hidden_groups)
        return cls([file._replace(out_of_reach=kept[file.group]) for file in files], data)

    @property
    def calling_code(self) -> str:
        """The tests' code, without JUnit's own names, and with any that they load by reflection.

        A class in a test's own package needs no import, so that package is written as one.
        """
        text = "\n".join(dict.fromkeys(source.text for file in self.files for source in file.sources))
        code = re.sub(r"\bpackage\s+([\w.]+)", r"import \1.*", re.sub(_OF_JUNIT, " ", code_in(text)))
        strings = re.findall(r'"([\w.]+)"', text) if re.search(checking.LOADS_BY_NAME, code) else ()
        return "\n".join([code, *strings])

    def why_not_judged(self, language: Language) -> str | None:
        return None if language.name == "java" else f"the problem's tests are in Java, and this is {language.title}"

    def prepared(
        self,
        cases: Sequence[Case],
        runners: Runners,
        open_runner: Callable[[Program], Runner],
        reference: Program | None,
    ) -> Prepared:
        is_proven = reference is not None and reference.entry.endswith(".java")
        stand_in, is_whole = self._stand_in(runners, open_runner)
        with stand_in:
            if reference and is_proven:
                checked = self._on_reference(reference, runners, open_runner)
            else:
                compiled = compiling.compile_tests(self.files, runners, stand_in)
                sliced = compiling.compile_tests(self.files, runners, stand_in, is_alone=True)
                checked = [
                    checking.alone(it, compiled[it.group], sliced[it.group], self.data, stand_in, is_whole=is_whole)
                    for it in self.files
                ]
            files = [file for file, _ in checked]
            if any(name.endswith(".java") for name in stand_in.program.from_library):
                compiled = compiling.compile_tests(self.files, runners, stand_in)
                for file in files:
                    checking.require_more_than_supplied(file, compiled[file.group], stand_in)
        notes = [note for file, skipped in checked for note in notes_on_skipped(file.path, skipped)]
        notes += [doubt for file in files for doubt in file.doubts.values() if is_whole]
        notes += [
            f"{file.path}: all its tests must share a process with the submission (JUnit runs them)" for file in files
        ]
        kind = type(self)(files, self.data, is_proven=is_proven)
        return Prepared(kind, tuple(kind._cases()), tuple(notes))

    def describe(self) -> str:
        return "the Java classes that the problem's tests use"

    def starter(self, language: Language, cases: Sequence[Case]) -> str:
        return "// Write here the classes that the problem's tests use.\n"

    def _on_reference(
        self, reference: Program, runners: Runners, open_runner: Callable[[Program], Runner]
    ) -> list[tuple[TestFile, dict[str, str]]]:
        try:
            with open_runner(reference) as runner:
                compiled = compiling.compile_tests(self.files, runners, runner)
                return [checking.on_reference(file, compiled[file.group], self.data, runner) for file in self.files]
        except CompileError as error:
            raise ProblemCodeError(f"{reference.path} does not compile:\n{error}") from None

    def _stand_in(self, runners: Runners, open_runner: Callable[[Program], Runner]) -> tuple[Runner, bool]:
        """Returns an empty submission, and whether it has the supplied files, which may need classes of a real one."""
        with suppress(CompileError):
            return open_runner(_STAND_IN), True
        try:
            return runners.open(_STAND_IN, self.signature, Limits()), False
        except CompileError as error:
            raise ProblemCodeError(f"the judge's driver for JUnit does not compile:\n{error}") from None

    def _cases(self) -> Iterator[Case]:
        for file in self.files:
            for test in file.tests:
                yield case_of_test(file.group, test.name, test.source, f"{test.path}:{test.line}")
