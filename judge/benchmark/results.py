from dataclasses import dataclass
from typing import NamedTuple

from judge.model.results import SubmissionResult, Verdict


class Growth(NamedTuple):
    exponent: float | None
    complexity: str | None  # None when it cannot tell
    sizes: tuple[int, ...]
    median_ms: tuple[float, ...]


class Change(NamedTuple):
    """A variant's time over its baseline's."""

    ratio: float
    ratio_interval: tuple[float, float]
    is_regression: bool


@dataclass(frozen=True)
class Variant:
    graded: SubmissionResult
    cases_digest: str
    is_warm: bool | None = None
    samples_ms: tuple[float, ...] = ()
    median_ms: float | None = None
    rank: int | None = None
    ratio: float | None = None
    ratio_interval: tuple[float, float] | None = None
    growth: Growth | None = None
    change: Change | None = None

    @property
    def path(self) -> str:
        return self.graded.path

    @property
    def verdict(self) -> Verdict:
        return self.graded.verdict

    @property
    def is_failure(self) -> bool:
        return self.graded.is_failure or (self.change is not None and self.change.is_regression)


@dataclass(frozen=True)
class BenchResult:
    variants: tuple[Variant, ...]
    cpu: str
    warnings: tuple[str, ...] = ()

    @property
    def exit_code(self) -> int:
        verdicts = {variant.verdict for variant in self.variants}
        if Verdict.JE in verdicts:
            return 3
        if verdicts <= {Verdict.SKIP}:
            return 2
        return int(any(variant.is_failure for variant in self.variants))
