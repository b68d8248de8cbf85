"""What a variant is compared with: a saved report, or its own source at a git revision."""

import json
import math
import subprocess
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.benchmark import statistics
from judge.benchmark.results import BenchResult, Change, Variant
from judge.model import files
from judge.model.errors import InputError
from judge.model.problem import MIB
from judge.model.program import Program


def change_of(ratio: statistics.Estimate, threshold: float) -> Change:
    return Change(ratio.value, (ratio.low, ratio.high), ratio.exceeds(1 + threshold))


def source_at(revision: str, path: str) -> Program | None:
    """None if the file did not exist then."""

    def git(*arguments: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(["git", "-C", str(Path(path).absolute().parent), *arguments], capture_output=True)

    try:
        commit = git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    except FileNotFoundError:
        raise InputError(f"the baseline '{revision}' is no file, and git is not installed") from None
    if commit.returncode:
        raise InputError(f"the baseline '{revision}' is neither a file nor a git revision")
    old = git("cat-file", "blob", f"{commit.stdout.decode().strip()}:./{Path(path).name}")
    return None if old.returncode else Program.of_bytes(path, old.stdout)


class SavedBaseline:
    def __init__(self, path: Path) -> None:
        self._name = files.display(path)
        try:
            report = json.loads(files.read_text(path, 256 * MIB))
            if report["kind"] != "bench":
                raise ValueError(f"its kind is {report['kind']}")
            if report["format"] > 1:
                raise ValueError(f"format {report['format']} is newer than this release")
            self._cpu = report["cpu"]
            self._variants: dict[str, Any] = {old["path"]: old for old in report["variants"] if old["samples_ms"]}
            for old in self._variants.values():
                if not {"cases_digest", "toolchain", "mode"} <= old.keys() or not all(
                    0 < time < math.inf for time in old["samples_ms"]
                ):
                    raise ValueError(f"{old['path']} is incomplete")
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise InputError.at(
                self._name, getattr(error, "lineno", None), f"is no report of judge bench --json: {cause}"
            ) from None

    def compare(self, result: BenchResult, threshold: float) -> BenchResult:
        timed = [variant for variant in result.variants if variant.samples_ms]
        warnings = [f"{variant.path} is not in {self._name}" for variant in timed if variant.path not in self._variants]
        if timed and len(warnings) == len(timed):
            raise InputError.at(
                self._name, None, f"has none of these variants; it has {', '.join(self._variants) or 'no timings'}"
            )
        if self._cpu != result.cpu:
            warnings.append(f"{self._name} was made on another CPU ({self._cpu}); a git revision is a fairer baseline")
        variants = tuple(self._compared(variant, threshold) for variant in result.variants)
        return replace(result, variants=variants, warnings=(*result.warnings, *warnings))

    def _compared(self, variant: Variant, threshold: float) -> Variant:
        if not variant.samples_ms or not (old := self._variants.get(variant.path)):
            return variant
        for difference, before, now in (
            ("with other cases", old["cases_digest"], variant.cases_digest),
            (f"with another toolchain ({old['toolchain']})", old["toolchain"], variant.graded.toolchain),
            (f"{old['mode']}, unlike this run", old["mode"] == "warm", variant.is_warm),
        ):
            if before != now:
                raise InputError.at(self._name, None, f"{variant.path} was timed {difference}; make a new baseline")
        return replace(
            variant, change=change_of(statistics.unpaired_ratio(variant.samples_ms, old["samples_ms"]), threshold)
        )
