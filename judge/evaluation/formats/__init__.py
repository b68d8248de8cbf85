"""Each benchmark's format has a reader here, which is chosen by the keys of a task."""

import re

from judge.evaluation import records
from judge.evaluation.formats import contests, evalplus, humaneval, mbpp, multipl_e, suites
from judge.evaluation.formats.base import BenchmarkTask, Format, reading_python
from judge.evaluation.records import Fields
from judge.model.case import Store

# The first that fits is taken.
FORMATS = (
    Format("EvalPlus", ("plus_input",), ("base_input", "plus_input", "test", "assertion"), evalplus.read),
    Format("BigCodeBench", ("complete_prompt", "test"), ("test",), suites.read_bigcodebench),
    Format("MultiPL-E", ("language", "prompt", "tests"), ("tests",), multipl_e.read),
    Format("HumanEval", ("entry_point", "prompt", "test"), ("test",), humaneval.read),
    Format("MBPP", ("test_list",), mbpp.TEST_KEYS, mbpp.read),
    Format("APPS or TACO", ("input_output",), ("input_output",), contests.read_apps),
    Format("LiveCodeBench", ("public_test_cases",), contests.LIVECODEBENCH_KEYS, contests.read_livecodebench),
    Format("CodeContests", ("public_tests",), contests.CODE_CONTESTS_KEYS, contests.read_code_contests),
)
ID_KEYS = ("task_id", "question_id", "problem_id", "id", "name")
_KNOWN_TEST_KEYS = {key for known in FORMATS for key in known.test_keys}
_NAMES_TESTS = r"(?i)(^|_)((unit)?test(s|_?cases?)?|checker|interactor)(_|$)"
_NAMES_EXAMPLES = r"(?i)example|sample|visible"  # These repeat a few of the tests, for the prompt.
_IS_CODE_OR_DATA = r"\A\s*[\[{]|\bassert|\bdef |#include"


def id_of(fields: Fields, position: int) -> str:
    """TACO has no ids, and only some of its tasks have a name. They go by their position, from 0."""
    keys = ID_KEYS[:-1] if "input_output" in fields else ID_KEYS
    return str(position) if (found := records.id_in(fields, keys)) is None else found


def read(fields: Fields, store: Store) -> BenchmarkTask:
    """Raises ValueError or Unjudgeable."""
    for known in FORMATS:
        if all(fields.get(key) is not None for key in known.telling_keys):
            _refuse_other_tests(fields, known)
            with reading_python:
                return known.read(fields, store)
    needed = "; ".join(f"{known.title} has {', '.join(known.telling_keys)}" for known in FORMATS)
    raise ValueError(f"its keys are those of no known format ({needed})")


def _refuse_other_tests(fields: Fields, known: Format) -> None:
    for key, value in fields.items():
        if key in known.test_keys or not _holds_tests(str(key), value):
            continue
        if all(value != fields.get(other) for other in known.test_keys):
            cause = f"it has tests under {key}, which are not run in the format of {known.title}"
            raise ValueError(f"{cause}; remove that key to judge without them")


def _holds_tests(key: str, value: object) -> bool:
    if not isinstance(value, str | list | tuple | dict) or not value or value in ("[]", "{}"):
        return False
    if key in _KNOWN_TEST_KEYS:
        return True
    if not re.search(_NAMES_TESTS, key) or re.search(_NAMES_EXAMPLES, key):
        return False
    return not isinstance(value, str) or re.search(_IS_CODE_OR_DATA, value) is not None
