"""A submission is a Python module, and each case is one of the problem's own tests."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Self

from judge.execution.runner import Runner, Runners
from judge.execution.sessions import TESTS_TOO_SLOW
from judge.kinds.attempt import Attempt, Outcome
from judge.kinds.base import Kind, Prepared
from judge.kinds.tested.base import Tested, TestsReferee, case_of_test, notes_on_skipped
from judge.kinds.tested.hidden_data import out_of_reach
from judge.kinds.tested.python import blame, collection, folder, spelling
from judge.kinds.tested.python.folder import DataFile, TestFile
from judge.kinds.tested.python.running import LOADING, FileRun
from judge.kinds.tested.python.sharing import ANY_TEST
from judge.languages.base import Language
from judge.model import units
from judge.model.case import Case
from judge.model.errors import ProblemCodeError
from judge.model.program import Program
from judge.model.results import Verdict
from judge.model.rules import Answers, Limits

_STAND_IN = Program.of_bytes("stand-in.py", b"pass\n")


class PythonReferee(TestsReferee):
    """It serves one submission. Each file's tests run in order, whichever case is asked for first."""

    def __init__(self, kind: Kind, runners: Runners, answers: Answers, limits: Limits) -> None:
        assert isinstance(kind, PythonTests)
        super().__init__(kind, runners, answers, limits)
        self._tests = kind
        self._files = {file.group: file for file in kind.files}
        self._locks = {group: threading.Lock() for group in self._files}
        self._runs: dict[tuple[str, bool], FileRun] = {}
        self._unasked: dict[tuple[str, bool], set[str]] = {}

    def attempt(self, runner: Runner, case: Case, *, fresh: bool = False) -> Attempt:
        file, name = self._files[case.group], case.name.partition("/")[2]
        key = file.group, name in file.shared
        with self._locks[file.group]:
            if fresh or name not in self._unasked.get(key, ()):
                self._close(key)
                self._runs[key] = self._new_run(runner, file, is_shared=name in file.shared)
                self._unasked[key] = {test.name for test in file.tests if (test.name in file.shared) == key[1]}
            run = self._runs[key]
            attempt = self._judged(run, runner, file, name)
            self._unasked[key].remove(name)
            if not self._unasked[key]:
                self._close(key)
        return attempt

    def close(self) -> None:
        for key in list(self._runs):
            self._close(key)
        super().close()

    def _close(self, key: tuple[str, bool]) -> None:
        if run := self._runs.pop(key, None):
            run.close()

    def _new_run(self, runner: Runner, file: TestFile, *, is_shared: bool) -> FileRun:
        left_out, data, changeable = () if is_shared else file.shared, self._tests.data, self._tests.changeable
        return FileRun(self._runners, runner, file, data, is_shared=is_shared, left_out=left_out, changeable=changeable)

    def _judged(self, run: FileRun, runner: Runner, file: TestFile, name: str) -> Attempt:
        attempt = run.attempt(name)
        if attempt.verdict is Verdict.SKIP:
            return attempt._replace(outcome=Outcome(Verdict.WA, f"the test was skipped: {attempt.outcome.message}"))
        if self._tests.is_proven or not (doubt := self._doubt_about(attempt, run, runner, file, name)):
            return attempt
        return attempt._replace(outcome=Outcome(Verdict.JE, f"{file.path}: {name} {doubt}"))

    def _doubt_about(self, attempt: Attempt, run: FileRun, runner: Runner, file: TestFile, name: str) -> str | None:
        """With no reference to show that a test can be passed, a failure that may be the test's gives no grade."""
        event, message = run.events.get(name) or run.events.get(LOADING, {}), attempt.outcome.message
        if blame.is_the_tests_fault(file, event, has_stand_in=False):
            return f"cannot run: {message}"
        if data := collection.withheld_file_in(attempt, self._tests.data):
            return f"keeps {data.name} from the submission, which opens it; if it may, move that file to supplied/"
        if unknown := set(run.collected or ()).difference(test.name for test in file.tests).difference(file.skipped):
            return f"has tests beside it that could not be found in advance, such as {min(unknown)}; add a reference"
        if attempt.run.fault == TESTS_TOO_SLOW:
            with closing(self._new_run(runner, file, is_shared=True)) as shared:
                if shared.attempt(name).verdict is Verdict.AC:
                    return "is too slow in a process of its own; add a reference, or write `tests: {shared: true}`"
        return None


class PythonTests(Tested):
    referee = PythonReferee

    def __init__(
        self,
        files: Sequence[TestFile],
        data: Sequence[DataFile],
        *,
        changeable: Iterable[str] = (),
        is_proven: bool = False,
    ) -> None:
        super().__init__(files[0].aliases[0] if files else folder.ANY_MODULE)
        self.files = tuple(files)
        self.data = tuple(data)
        self.changeable = tuple(sorted(changeable))  # the data that a submission in the tests' process may write to
        self.is_proven = is_proven  # by a reference

    @classmethod
    def in_folder(cls, cases_folder: Path, module: str, is_shared: bool, hidden_groups: set[str]) -> Self:
        files, data = folder.read(cases_folder, module)
        texts = {file.group: "".join(module.source for module in file.modules) for file in files}
        kept = out_of_reach((it.name for it in data), texts, hidden_groups)
        files = [file._replace(out_of_reach=kept[file.group]) for file in files]
        return cls([_all_shared(file, "problem.yaml says so") for file in files] if is_shared else files, data)

    def why_not_judged(self, language: Language) -> str | None:
        return None if language.name == "python" else f"the problem's tests are in Python, and this is {language.title}"

    def prepared(
        self,
        cases: Sequence[Case],
        runners: Runners,
        open_runner: Callable[[Program], Runner],
        reference: Program | None,
    ) -> Prepared:
        is_proven = reference is not None and reference.entry.endswith(".py")
        files, data, notes = [], self.data, []
        changeable: set[str] = set()
        with open_runner(reference if reference and is_proven else _STAND_IN) as runner:
            for file in self.files:
                if runner.launch.target.toolchain.version.startswith("PyPy"):  # It has no reference counts.
                    file = _all_shared(file, "it runs under PyPy")
                if not is_proven and (typo := spelling.why_misspelt(file, self.files)):
                    raise ProblemCodeError(typo)
                file, data, skipped, changed = collection.collect(file, data, runners, runner, is_reference=is_proven)
                changeable |= changed
                files.append(file._replace(skipped=tuple(skipped)))
                notes += notes_on_skipped(file.path, skipped)
        kind = type(self)(files, data, changeable=changeable, is_proven=is_proven)
        return Prepared(kind, tuple(kind._cases()), (*notes, *(note for file in files for note in _on_sharing(file))))

    def describe(self) -> str:
        return f"a Python module, which the problem's tests import as {self.module}"

    def starter(self, language: Language, cases: Sequence[Case]) -> str:
        return f"# The problem's tests import this file as {self.module}.\n"

    def _cases(self) -> Iterator[Case]:
        for file in self.files:
            for test in file.tests:
                yield case_of_test(file.group, test.name, test.source, f"{file.path}:{test.line}")


def _all_shared(file: TestFile, reason: str) -> TestFile:
    return file._replace(shared=dict.fromkeys([*(test.name for test in file.tests), ANY_TEST], reason))


def _on_sharing(file: TestFile) -> Iterator[str]:
    names: dict[str, list[str]] = {}
    for test in file.tests:
        if test.name in file.shared:
            names.setdefault(file.shared[test.name], []).append(test.name)
    for reason, shared in names.items():
        which = f"all {units.count(len(shared), 'test')}" if len(shared) == len(file.tests) > 1 else ", ".join(shared)
        yield f"{file.path}: {which} must share a process with the submission ({reason})"
