"""Tests for unittest or pytest, as in BigCodeBench. They run as a course's tests do."""

from dataclasses import dataclass

from judge.evaluation import records
from judge.evaluation.formats.base import USUAL_LIMITS, BenchmarkTask, Sample, function_name, program_of
from judge.evaluation.records import Fields
from judge.kinds.tested.python import folder
from judge.kinds.tested.python.kind import PythonTests
from judge.model.case import Store
from judge.model.program import Program
from judge.model.rules import MIB, Limits

_BIGCODEBENCH_LIMITS = Limits(time=60.0, memory=4096 * MIB, output=256 * MIB)
_FILE = "test"


@dataclass(frozen=True)
class _Calibrated(BenchmarkTask):
    """As in BigCodeBench, a solution need not repeat the imports and constants that its prompt gave."""

    heading: str = ""

    def source(self, sample: Sample) -> str:
        if sample.is_whole and self.heading and "from __future__" not in sample.code:
            return f"{self.heading}\n    pass\n{sample.code}"
        return super().source(sample)


def read_bigcodebench(fields: Fields, store: Store) -> BenchmarkTask:
    function_name(fields)
    prompt = records.text(fields, "complete_prompt")
    return _Calibrated(
        _kind_of(records.text(fields, "test")),
        (),
        _BIGCODEBENCH_LIMITS,
        prompt,
        needs_preparing=True,
        reference=program_of(prompt + records.text(fields, "canonical_solution"), stem="canonical_solution"),
        heading=records.text(fields, "code_prompt", ""),
    )


def task_of(test: str, prompt: str, entry_point: str, reference: Program | None) -> BenchmarkTask:
    return BenchmarkTask(
        _kind_of(test),
        (),
        USUAL_LIMITS,
        prompt,
        function_of_controls=entry_point,
        needs_preparing=True,
        reference=reference,
    )


def _kind_of(test: str) -> PythonTests:
    """Its cases are known only once it is prepared."""
    return PythonTests([folder.of_text(test, _FILE)], [])
