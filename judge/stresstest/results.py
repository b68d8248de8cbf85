"""What a stress test found."""

from dataclasses import dataclass
from typing import Any

from judge.model.results import CaseResult, Verdict


@dataclass(frozen=True)
class Counterexample:
    input: Any
    expected: Any
    actual: Any  # None when it gave no answer, or one that is no JSON value
    verdict: Verdict
    message: str
    call: str  # source code that reproduces it; empty for a stdin/stdout problem
    is_minimal: bool
    details: CaseResult


@dataclass(frozen=True)
class StressResult:
    path: str
    seed: int
    tried: int
    seconds: float
    counterexample: Counterexample | None
    notes: tuple[str, ...] = ()
