"""Makes sure that a problem's Java tests can judge a submission. Each function raises ProblemCodeError if not."""

import re
from collections.abc import Sequence

from judge.execution.runner import Runner
from judge.kinds.tested.java import compiling
from judge.kinds.tested.java.compiling import Compiled
from judge.kinds.tested.case_files import DataFile
from judge.kinds.tested.java.folder import TestFile
from judge.kinds.tested.java.outline import Test
from judge.kinds.tested.java.running import FileRun, Record
from judge.model.errors import ProblemCodeError
from judge.model.results import Verdict

NOT_FOUND = "is not run by JUnit; a test must be neither private nor static, and an inner class needs @Nested"
_LOADS_BY_NAME = r"\b(forName|loadClass)\b"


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


def on_stand_in(file: TestFile, compiled: Compiled) -> tuple[TestFile, dict[str, str]]:
    """Does what `on_reference` does, as far as the source and a compile with an empty submission can tell."""
    if error := compiling.error_of_the_tests(compiled, file, None):
        raise _not_compiled(file, error, "")
    if [test.name for test in file.tests] == [file.main_class]:
        raise ProblemCodeError(f"{file.path} checks nothing: it has no test")
    skipped = {test.name: "it is disabled" for test in file.tests if test.is_disabled}
    return _with_cases(file, compiled, [test for test in file.tests if not test.is_disabled], skipped), skipped


def _with_cases(file: TestFile, compiled: Compiled, tests: list[Test], skipped: dict[str, str]) -> TestFile:
    if not tests:
        raise ProblemCodeError(f"{file.path} checks nothing: all of it is skipped ({next(iter(skipped.values()), '')})")
    for test in tests:
        if test.why_useless:
            raise ProblemCodeError(f"{test.path}:{test.line}: {test.name} checks nothing: {test.why_useless}")
    may_use_it = compiled.errors or compiled.uses_submission
    if not may_use_it and not any(re.search(_LOADS_BY_NAME, source.text) for source in file.sources):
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
