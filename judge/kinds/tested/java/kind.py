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
from judge.kinds.tested.hidden_data import out_of_reach
from judge.kinds.tested.java import checking, compiling, folder
from judge.kinds.tested.java.compiling import Compiled
from judge.kinds.tested.case_files import DataFile
from judge.kinds.tested.java.folder import TestFile
from judge.kinds.tested.java.running import FileRun, Record
from judge.languages.base import Language
from judge.languages.source_rules import code_in
from judge.model.case import Case
from judge.model.errors import ProblemCodeError
from judge.model.program import Program
from judge.model.results import Verdict
from judge.model.rules import Answers, Limits

_STAND_IN = Program.of_bytes("stand-in.java", b"final class EmptyStandIn {}\n")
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
                return self._unless_unforeseen(run, file) or self._judged(record, runner, file, name)
            return self._not_run(run, runner, file, name)

    def _refusal(self, file: TestFile, compiled: Compiled, runner: Runner) -> Attempt | None:
        """A group that does not compile is RE. CE would cost every group, and would show a hidden one's source."""
        if compiled.errors:
            if not self._tests.is_proven and (error := compiling.error_of_the_tests(compiled, file, runner)):
                return _no_grade(file, f"does not compile:\n{error}")
            fault = Fault(Cause.ERROR, f"the tests do not compile with it:\n{compiled.message}")
            return Attempt(Outcome.of(fault), Execution(fault))
        if names := ", ".join(name for name in compiled.shadowed if name not in file.shadowed):
            if not self._tests.is_proven:
                return _no_grade(file, f"may mean the submission's {names}, or a library's; add a reference")
            return Attempt(Outcome(Verdict.WA, f"it defines {names}, which hides what the tests mean by that"), _NO_RUN)
        return None

    def _judged(self, record: Record, runner: Runner, file: TestFile, name: str) -> Attempt:
        attempt = record.attempt(runner)
        if record.blames_test and not self._tests.is_proven:
            return _no_grade(file, f"cannot run {name}: {attempt.outcome.message}")
        if attempt.verdict is not Verdict.AC:
            return attempt
        if skips := [skip for part, skip in record.skipped.items() if part not in file.skipped_parts]:
            reason = skips[0]["reason"]
            if not self._tests.is_proven and not any(skip["is_by_submission"] for skip in skips):
                return _no_grade(file, f"skips {name}, perhaps for everyone ({reason}); add a reference")
            return attempt._replace(outcome=Outcome(Verdict.WA, f"the test was skipped: {reason}"))
        if not record.passed_runs:
            return attempt._replace(outcome=Outcome(Verdict.WA, "none of the test's checks ran"))
        if record.equals_anything and not file.may_equal_anything:
            objection = f"equals() of {record.equals_anything} is true of anything, even of a new Object()"
            return attempt._replace(outcome=Outcome(Verdict.WA, objection))
        return attempt

    def _not_run(self, run: FileRun, runner: Runner, file: TestFile, name: str) -> Attempt:
        """JUnit 4 reports a class that it cannot set up as one failed test, which has a name of its own."""
        known = {test.name for test in file.tests}
        for record in (run.outside_cases, *(record for other, record in run.records.items() if other not in known)):
            if record.has_failed:
                return self._judged(record, runner, file, name)
        if not self._tests.is_proven and name not in (run.found or ()):
            return _no_grade(file, f"has {name}, which {checking.NOT_FOUND}")
        return Attempt(Outcome(Verdict.WA, "the test did not run"), _NO_RUN)

    def _unless_unforeseen(self, run: FileRun, file: TestFile) -> Attempt | None:
        unknown = set(run.found or ()).difference(file.no_cases, (test.name for test in file.tests))
        if unknown and not self._tests.is_proven:
            return _no_grade(
                file, f"has tests that could not be found in advance, such as {min(unknown)}; add a reference"
            )
        return None


def _no_grade(file: TestFile, doubt: str) -> Attempt:
    """With no reference to show that a test can be passed, a failure that may be the test's gives no grade."""
    return Attempt(Outcome(Verdict.JE, f"{file.path} {doubt}"), _NO_RUN)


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
        """The tests' code. A class in a test's own package needs no import, so that package is written as one."""
        sources = dict.fromkeys(source.text for file in self.files for source in file.sources)
        return "\n".join(re.sub(r"\bpackage\s+([\w.]+)", r"import \1.*", code_in(text)) for text in sources)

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
        files, notes = [], []
        with self._opened(reference if is_proven else None, runners, open_runner) as runner:
            compiled = compiling.compile_tests(self.files, runners, runner)
            for file in self.files:
                if is_proven:
                    file, skipped = checking.on_reference(file, compiled[file.group], self.data, runner)
                else:
                    file, skipped = checking.on_stand_in(file, compiled[file.group])
                files.append(file)
                notes += notes_on_skipped(file.path, skipped)
        notes += [
            f"{file.path}: all its tests must share a process with the submission (JUnit runs them)" for file in files
        ]
        kind = type(self)(files, self.data, is_proven=is_proven)
        return Prepared(kind, tuple(kind._cases()), tuple(notes))

    def describe(self) -> str:
        return "the Java classes that the problem's tests use"

    def starter(self, language: Language, cases: Sequence[Case]) -> str:
        return "// Write here the classes that the problem's tests use.\n"

    def _opened(self, reference: Program | None, runners: Runners, open_runner: Callable[[Program], Runner]) -> Runner:
        try:
            if reference:
                return open_runner(reference)
            with suppress(CompileError):  # The problem's supplied files may use classes of the submission.
                return open_runner(_STAND_IN)
            return runners.open(_STAND_IN, self.signature, Limits())
        except CompileError as error:
            what = reference.path if reference else "the judge's driver for JUnit"
            raise ProblemCodeError(f"{what} does not compile:\n{error}") from None

    def _cases(self) -> Iterator[Case]:
        for file in self.files:
            for test in file.tests:
                yield case_of_test(file.group, test.name, test.source, f"{test.path}:{test.line}")
