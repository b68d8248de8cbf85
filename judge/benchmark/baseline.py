"""How a variant has changed since a baseline, and the baseline that a saved report gives."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.benchmark import sampling, statistics
from judge.benchmark.results import BenchResult, Change, Variant
from judge.model import data, files, names
from judge.model.case import Case
from judge.model.errors import InputError
from judge.model.rules import MIB


def change_of(ratio: statistics.Estimate, threshold: float) -> Change:
    is_regression = ratio.exceeds(1 + threshold)
    is_ruled_out = ratio.high <= 1 + max(threshold, statistics.SAME_WITHIN)
    return Change(ratio.value, (ratio.low, ratio.high), is_regression, not is_regression and not is_ruled_out)


def is_open(ratio: statistics.Estimate, threshold: float) -> bool:
    """Whether more samples may change the verdict. One that is only just a regression may be so by luck."""
    change = change_of(ratio, threshold)
    is_narrow_call = ratio.low < 1 + threshold and ratio.width > statistics.SAME_WITHIN
    return change.is_unsure or (change.is_regression and is_narrow_call)


def digest_of_inputs(cases: Sequence[Case]) -> str:
    """Saved reports hold it, so it never changes: it is that of the repr of the sorted list of their bytes."""

    def pieces() -> Iterator[bytes]:
        yield b"["
        for position, payload in enumerate(sorted((case.payload for case in cases), key=sampling.by_content)):
            if position:
                yield b", "
            yield repr(payload.read()).encode()
        yield b"]"

    return data.digest_of_chunks(pieces())


class SavedBaseline:
    def __init__(self, path: Path) -> None:
        self._name = names.display(path)
        try:
            report = json.loads(files.read_text(path, 256 * MIB))
            if report["kind"] != "bench":
                raise ValueError(f"its kind is {report['kind']}")
            if report["format"] > 1:
                raise ValueError(f"format {report['format']} is newer than this release")
            self._cpu = report["cpu"]
            self._variants: dict[str, Any] = {old["path"]: old for old in report["variants"] if old["samples_ms"]}
            for old in self._variants.values():
                has_times = all(0 < time < math.inf for time in old["samples_ms"])
                has_facts = isinstance(old["path"], str) and {"cases_digest", "toolchain", "mode"} <= old.keys()
                if not has_times or not has_facts:
                    raise ValueError(f"{old['path']} is incomplete")
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            line = getattr(error, "lineno", None)
            raise InputError.at(self._name, line, f"is no report of judge bench --json: {cause}") from None
        self._listed = ", ".join(self._variants) or "no timings"
        for written, old in list(self._variants.items()):  # It may have been written from its own folder.
            self._variants.setdefault(names.display(names.absolute(path).parent / written), old)

    def samples_of(self, path: str) -> Sequence[float]:
        return self._variants[path]["samples_ms"] if path in self._variants else ()

    def require_any_of(self, paths: Iterable[str]) -> None:
        if self._variants.keys().isdisjoint(paths):
            raise InputError.at(self._name, None, f"has none of these variants; it has {self._listed}")

    def require_comparable(self, variant: Variant, is_warm: bool) -> None:
        if not (old := self._variants.get(variant.path)):
            return
        for difference, before, now in (
            ("with other cases", old["cases_digest"], variant.cases_digest),
            (f"with another toolchain ({old['toolchain']})", old["toolchain"], variant.graded.toolchain),
            (f"{old['mode']}, unlike this run", old["mode"] == "warm", is_warm),
        ):
            if before != now:
                raise InputError.at(self._name, None, f"{variant.path} was timed {difference}; make a new baseline")

    def compare(self, result: BenchResult, threshold: float) -> BenchResult:
        timed = [variant.path for variant in result.variants if variant.samples_ms]
        if timed:
            self.require_any_of(timed)
        warnings = [f"{path} is not in {self._name}" for path in timed if path not in self._variants]
        if self._cpu != result.cpu:
            warnings.append(f"{self._name} was made on another CPU ({self._cpu}); a git revision is a fairer baseline")
        variants = tuple(self._compared(variant, threshold) for variant in result.variants)
        return replace(result, variants=variants, warnings=(*result.warnings, *warnings))

    def _compared(self, variant: Variant, threshold: float) -> Variant:
        if not variant.samples_ms or not (old_ms := self.samples_of(variant.path)):
            return variant
        return replace(variant, change=change_of(statistics.unpaired_ratio(variant.samples_ms, old_ms), threshold))
