"""Has pytest collect a file's tests, and makes sure that they can judge a submission.

The tests are run on the reference. With none, they are run on a stand-in, which shows only the faults that no
submission could avoid.
"""

import os
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from judge.execution.runner import Runner, Runners
from judge.execution.sessions import Event
from judge.kinds.attempt import Attempt
from judge.kinds.tested.python import blame
from judge.kinds.tested.python.folder import DataFile, Test, TestFile
from judge.kinds.tested.python.outline import WHOLE_FILE
from judge.kinds.tested.python.running import LOADING, FileRun
from judge.model.errors import ProblemCodeError
from judge.model.results import Verdict

_LINES_SHOWN = 12
_ONLY_SHARED = "the reference passes it only there"


class Collected(NamedTuple):
    file: TestFile
    data: tuple[DataFile, ...]
    skipped: dict[str, str]  # the reason for each test that skips itself, and so is no case
    changeable: set[str]  # the data files that a submission in the tests' process may write to


def collect(
    file: TestFile, data: Sequence[DataFile], runners: Runners, runner: Runner, *, is_reference: bool
) -> Collected:
    """Raises ProblemCodeError for a broken test."""
    role = "reference" if is_reference else "stand-in"
    with closing(FileRun(runners, runner, file, data, is_shared=True, role=role)) as run:
        attempts = run.all_attempts()
        file = _with_collected(file, run)
        skipped = {}
        for test in file.tests:
            attempt, event = run.attempt(test.name), run.events.get(test.name) or run.events.get(LOADING, {})
            place = f"{file.path}:{test.line}: {test.name}" if test.name in attempts else file.path
            if attempt.verdict is Verdict.SKIP:
                skipped[test.name] = attempt.outcome.message
            elif test.name in file.useless:
                raise ProblemCodeError(file.useless[test.name])
            elif attempt.verdict is Verdict.JE or event.get("blames_test"):
                raise ProblemCodeError(f"{place} cannot run: {_words_of(attempt)}")
            elif is_reference and attempt.verdict is not Verdict.AC:
                raise ProblemCodeError(f"{place} fails on {runner.program.path}: {_words_of(attempt)}")
        for error in run.errors:
            if blame.is_the_tests_fault(file, error, has_stand_in=True):
                raise ProblemCodeError(_account_of(error, file))
    if len(skipped) == len(file.tests):
        raise ProblemCodeError(f"{file.path} checks nothing: all of it is skipped ({next(iter(skipped.values()))})")
    file = file._replace(tests=tuple(test for test in file.tests if test.name not in skipped))
    if is_reference:
        file, data = _proven_apart(file._replace(replaced_builtins=tuple(run.replaced_builtins)), data, runners, runner)
    return Collected(file, tuple(data), skipped, run.changeable)


def _account_of(error: Event, file: TestFile) -> str:
    name, line, *_ = error["origin"]["places"][-1]
    remedy = "; if the submission is to make that file, add a reference" if error["origin"]["lacks_a_file"] else ""
    place = f"{os.path.join(os.path.dirname(file.path), name)}:{line}"
    return f"{place} fails whatever is submitted: {error['message']}{remedy}\n{error.get('trace', '')}".strip()


def _with_collected(file: TestFile, run: FileRun) -> TestFile:
    """Where the file could not be imported with a stand-in, its source alone says which tests it has."""
    if run.collected is None:
        return file
    bare = {name for _, name in file.checks}
    if file.last_check == WHOLE_FILE and not run.collected:
        return file
    known = [test for test in file.tests if test.name in bare or test.name in run.collected]
    lines = {module.file: module.source.split("\n") for module in file.modules}
    new = []
    for name, (source_file, line) in run.collected.items():
        if all(test.name != name for test in known):
            text = _block_at(lines[source_file], line) if source_file in lines else name
            new.append(Test(name, line if source_file == file.modules[0].file else 1, text))
    if not known and not new:
        raise ProblemCodeError(f"{file.path} checks nothing: pytest finds no test in it")
    shared = {test.name: reason for test in (*known, *new) if (reason := file.why_shared(test.name))}
    last_check = "" if file.last_check == WHOLE_FILE else file.last_check
    return file._replace(tests=(*known, *new), shared=shared, last_check=last_check)


def _block_at(lines: list[str], line: int) -> str:
    first, *rest = lines[line - 1 : line - 1 + _LINES_SHOWN]
    indent = len(first) - len(first.lstrip())
    shown = [first[indent:]]
    for text in rest:
        has_ended = text.strip() and not text[: indent + 1].isspace() and not shown[-1].startswith("@")
        if has_ended:
            break
        shown.append(text[indent:])
    return "\n".join(shown).rstrip()


def _proven_apart(
    file: TestFile, data: Sequence[DataFile], runners: Runners, reference: Runner
) -> tuple[TestFile, Sequence[DataFile]]:
    """The submission gets the data that the reference needs, and a process with any test that it still fails."""
    while apart := [test.name for test in file.tests if test.name not in file.shared]:
        with closing(FileRun(runners, reference, file, data, is_shared=False, left_out=file.shared)) as run:
            failed = {name: attempt for name in apart if (attempt := run.attempt(name)).verdict is not Verdict.AC}
        needed = {it.name for attempt in failed.values() if (it := withheld_file_in(attempt, data))}
        if needed:
            data = [it._replace(is_given=it.is_given or it.name in needed) for it in data]
        elif failed:
            # Bare asserts run as the file is imported, so every session has them.
            names = apart if any(name in failed for _, name in file.checks) else failed
            file = file._replace(shared=file.shared | dict.fromkeys(names, _ONLY_SHARED))
        else:
            break
    return file, data


def withheld_file_in(attempt: Attempt, data: Sequence[DataFile]) -> DataFile | None:
    """Returns the file of the tests that the submission was refused, if that is why it failed."""
    message = attempt.outcome.message
    if "Permission denied" not in message:
        return None
    return next((it for it in data if not it.is_given and f"{it.name.rpartition('/')[2]}'" in message), None)


def _words_of(attempt: Attempt) -> str:
    trace = attempt.run.fault.trace if attempt.run.fault else ""
    return f"{attempt.outcome.message}\n{trace}".strip()
