"""Makes sure that a problem's Java tests can judge a submission. Each function raises ProblemCodeError if not."""

import re
from collections.abc import Sequence
from enum import IntEnum

from judge.execution.runner import Runner
from judge.kinds.tested.case_files import DataFile
from judge.kinds.tested.java import compiling
from judge.kinds.tested.java.compiling import Compiled
from judge.kinds.tested.java.folder import TestFile
from judge.kinds.tested.java.jvm import Event
from judge.kinds.tested.java.outline import Test
from judge.kinds.tested.java.running import FileRun, Record, mark_of
from judge.model.errors import ProblemCodeError
from judge.model.results import Verdict

NOT_FOUND = "is not run by JUnit; a test must be neither private nor static, and an inner class needs @Nested"
LOADS_BY_NAME = r"\b(forName|loadClass)\b"
_SHARES_STATE = r"MethodOrder|ClassOrder|PER_CLASS|\borg\.mockito"
_HAS_OWN_CONDITION = r"abledIf\b|ExecutionCondition"
_CAPTURES_PRINTS = r"\bset(Out|Err)\b"
_IF_IT_IS_SOUND = "If that is no fault of the test, add a reference"


class Need(IntEnum):
    """How far a test had needed the submission when something happened. Gap.java has the meanings."""

    NONE = 0
    OBJECT = 1
    CALL = 2


def on_reference(
    file: TestFile, compiled: Compiled, data: Sequence[DataFile], reference: Runner
) -> tuple[TestFile, dict[str, str]]:
    """Returns the file with the tests that JUnit finds, and the reason for each that is skipped and so is no case."""
    if compiled.errors:
        raise _not_compiled(file, compiled.message, f" with {reference.program.path}")
    run = FileRun(reference, file, compiled, data)
    run.record_of(None)
    _require_pass(run.outside_cases, file.path, reference)
    outlined = {test.name: test for test in file.tests}
    unforeseen = [Test(name, file.path, 1, name) for name in run.found or () if name not in outlined]
    if not run.found:
        raise ProblemCodeError(f"{file.path} checks nothing: JUnit finds no test in it")
    tests, skipped = [], {}
    for test in (*unforeseen, *file.tests):
        place, record = f"{test.path}:{test.line}: {test.name}", run.records.get(test.name)
        if record and record.is_all_skipped:
            skipped[test.name] = next(iter(record.skipped.values()))["reason"]
        elif record:
            _require_pass(record, place, reference)
            if not record.passed_runs:
                raise ProblemCodeError(f"{place} checks nothing: it makes no tests")
            tests.append(test)
        elif test.is_disabled:
            skipped[test.name] = "its class is disabled"
        elif test.name != file.main_class:
            raise ProblemCodeError(f"{place} {NOT_FOUND}")
    file = file._replace(
        skipped_parts=tuple(sorted({part for record in run.records.values() for part in record.skipped})),
        shadowed=tuple(compiled.shadowed),
        may_equal_anything=any(record.equals_anything for record in run.records.values()),
    )
    return _with_cases(file, compiled, tests, skipped), skipped


def alone(
    file: TestFile, compiled: Compiled, sliced: Compiled, data: Sequence[DataFile], stand_in: Runner, *, is_whole: bool
) -> tuple[TestFile, dict[str, str]]:
    """Does what `on_reference` does, with the parts of the tests that need no submission. See TestSlicer.java.

    No student can sway this. Without `is_whole`, the stand-in lacks the supplied files.
    """
    if errors := sliced.message or compiling.missing_library(compiled):
        raise ProblemCodeError(f"{_not_compiled(file, errors, '')}\n{_IF_IT_IS_SOUND}")
    if [test.name for test in file.tests] == [file.main_class]:
        raise ProblemCodeError(f"{file.path} checks nothing: it has no test")
    file = file._replace(shadowed=tuple(compiled.shadowed))
    skipped = {test.name: "it is disabled" for test in file.tests if test.is_disabled}
    file = _with_cases(file, compiled, [test for test in file.tests if not test.is_disabled], skipped)
    if sliced.bundle:
        run = FileRun(stand_in, file, sliced, data)
        run.record_of(None)
        least = Need.NONE if is_whole and not sliced.removed else Need.OBJECT
        file = _with_faults_of(run, file, least, skipped)
        if not run.need_to_find and not run.outside_cases.has_failed:
            file = _with_found(run, file, sliced.removed, skipped)
    return _with_cases(file, compiled, [test for test in file.tests if test.name not in skipped], skipped), skipped


def _with_faults_of(run: FileRun, file: TestFile, least: Need, skipped: dict[str, str]) -> TestFile:
    """A failure before any need of the submission is the test's own. Some later ones may be, and are doubts."""

    def need_at(event: Event) -> int:
        need: int = max(event.get("need", Need.CALL), least)
        if re.search(_SHARES_STATE, file.text):
            need = max(need, event.get("need_ever", Need.CALL))
        return Need.CALL if need == Need.OBJECT and re.search(_CAPTURES_PRINTS, file.text) else need

    lines = {test.name: f"{test.path}:{test.line}: {test.name}" for test in file.tests}
    doubts, parts = {}, set()
    for name, record in {"": run.outside_cases, **run.records}.items():
        place = lines.get(name, file.path)
        if failure := record.failure:
            need, missing = need_at(failure), failure.get("missing_file")
            lack = f" ({missing} is not in cases/)" if missing else ""
            words = f"{record.attempt(run.runner).outcome.message}{lack}"
            if need == Need.NONE:
                raise ProblemCodeError(f"{place} fails before it uses the submission: {words}\n{_IF_IT_IS_SOUND}")
            if (need == Need.OBJECT or missing or failure.get("is_misuse")) and failure.get("type") != "judge.Gap":
                doubts[mark_of(failure)] = f"{place} may fail for every submission: {words}\n{_IF_IT_IS_SOUND}"
        for part, skip in record.skipped.items():
            need = need_at(skip) if skip["is_thrown"] or re.search(_HAS_OWN_CONDITION, file.text) else Need.NONE
            if need <= Need.OBJECT:
                parts.add(part)
            else:
                doubts[part] = f"{place} may be skipped for everyone: {skip['reason']}\n{_IF_IT_IS_SOUND}"
        if record.is_all_skipped and parts.issuperset(record.skipped):
            skipped.setdefault(name, next(iter(record.skipped.values()))["reason"])
    return file._replace(doubts=doubts, skipped_parts=tuple(sorted(parts)))


def _with_found(run: FileRun, file: TestFile, removed: Sequence[str], skipped: dict[str, str]) -> TestFile:
    """JUnit 4 reports a class that it cannot set up as one failed test, and then finds no others."""
    outlined = {test.name for test in file.tests}
    unforeseen = [name for name in run.found or () if name not in outlined and name not in skipped]
    if any(name.endswith("initializationError") for name in unforeseen):
        return file
    for test in file.tests:
        if test.name not in (run.found or ()) and set(removed).isdisjoint([file.main_class, *test.name.split(".")]):
            raise ProblemCodeError(f"{test.path}:{test.line}: {test.name} {NOT_FOUND}")
    return file._replace(tests=(*(Test(name, file.path, 1, name) for name in unforeseen), *file.tests))


def require_more_than_supplied(file: TestFile, on_stand_in: Compiled, stand_in: Runner) -> None:
    """A group that compiles with the supplied classes alone would grade those, in the place of the student's."""
    texts = [file.text, *(content.decode(errors="replace") for _, content in stand_in.program.files)]
    is_enough = not on_stand_in.errors and on_stand_in.uses_submission
    if is_enough and set(file.shadowed) <= set(on_stand_in.shadowed) and not re.search(LOADS_BY_NAME, "".join(texts)):
        cause = "it uses only supplied classes. Do not supply a file that students are to fill in"
        raise ProblemCodeError(f"{file.path} checks nothing: {cause}")


def _with_cases(file: TestFile, compiled: Compiled, tests: list[Test], skipped: dict[str, str]) -> TestFile:
    if not tests:
        raise ProblemCodeError(f"{file.path} checks nothing: all of it is skipped ({next(iter(skipped.values()), '')})")
    for test in tests:
        if test.why_useless:
            raise ProblemCodeError(f"{test.path}:{test.line}: {test.name} checks nothing: {test.why_useless}")
    may_use_it = compiled.errors or compiled.uses_submission
    if not may_use_it and not re.search(LOADS_BY_NAME, file.text):
        cause = "it never uses the submission. A class in cases/ replaces the submission's of the same name"
        raise ProblemCodeError(f"{file.path} checks nothing: {cause}")
    return file._replace(tests=tuple(tests), no_cases=tuple(skipped))


def _not_compiled(file: TestFile, errors: str, against: str) -> ProblemCodeError:
    remedy = f"\n{compiling.LIBRARY_REMEDY}" if "does not exist" in errors else ""
    return ProblemCodeError(f"{file.path} does not compile{against}:\n{errors}{remedy}")


def _require_pass(record: Record, place: str, reference: Runner) -> None:
    if (attempt := record.attempt(reference)).verdict is not Verdict.AC:
        trace = attempt.run.fault.trace if attempt.run.fault else ""
        raise ProblemCodeError(f"{place} fails on {reference.program.path}: {attempt.outcome.message}\n{trace}".strip())
