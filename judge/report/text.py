"""Words that several formats share, and the rule that users' text stays text."""

import json
import re
import shlex
from collections.abc import Sequence

from judge.model import files, units
from judge.model.results import CaseResult, SubmissionResult, Verdict
from judge.model.values import Shown

# Controls, direction overrides, and what XML and UTF-8 cannot carry.
_ACTIVE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def inert(text: str) -> str:
    """With every character that could act on a terminal or a CI runner made visible instead."""
    if not text.isprintable():
        text = re.sub(_ACTIVE, lambda found: ascii(found[0])[1:-1], text)
    return text.replace("##[", "##\\[")


def one_line(text: str) -> str:
    return inert(files.composed(text)).replace("\n", "\\n").replace("\t", " ")


def clip(text: str, lines: int, width: int) -> str:
    kept = [line if len(line) <= width else line[: width - 3] + "..." for line in text.rstrip("\n").split("\n")]
    if len(kept) > lines + 1:
        kept[lines - 3 : -3] = [f"... ({len(kept) - lines:,} more lines)"]
    return "\n".join(kept)


def value_text(shown: Shown, is_printed: bool) -> str:
    return str(json.loads(shown.text)) if is_printed and shown.is_json else shown.text


def input_text(shown: Shown, parameter_names: Sequence[str] | None) -> str:
    if parameter_names is None or not shown.is_json:
        return value_text(shown, True)
    arguments = [json.dumps(argument, ensure_ascii=False) for argument in json.loads(shown.text)]
    if len(parameter_names) != len(arguments):
        return ", ".join(arguments)
    return "\n".join(f"{name} = {argument}" for name, argument in zip(parameter_names, arguments, strict=True))


def details(case: CaseResult, parameter_names: Sequence[str] | None) -> list[tuple[str, str]]:
    """A failure as labelled pieces of text, shortened for reading."""
    if (evidence := case.evidence) is None:
        return []
    answers = (("expected", evidence.expected), ("actual", evidence.actual))
    pieces = [
        ("input", input_text(evidence.input, parameter_names) or "(nothing)"),
        *((label, value_text(shown, parameter_names is None) or "(nothing)") for label, shown in answers if shown),
        ("trace", evidence.trace),
        ("stdout", evidence.stdout),
        ("stderr", evidence.stderr),
    ]
    return [(label, inert(clip(text, 12, 300))) for label, text in pieces if text]


def headline(result: SubmissionResult) -> str:
    if result.is_failure and result.expected != (Verdict.AC,):
        return f"got {result.verdict}, but its folder expects {' or '.join(result.expected)}"
    return result.verdict.meaning


def rerun_command(result: SubmissionResult, case: CaseResult, options: Sequence[str]) -> str:
    path = f"./{result.path}" if result.path.startswith("-") else result.path
    return inert(shlex.join(["judge", "run", path, *options, "--case", case.name])).replace("\n", "\\n")


def explanation(result: SubmissionResult, options: Sequence[str] = ()) -> str:
    """Why a submission got its verdict, as plain text."""
    case = result.smallest_failure
    lines = [f"{result.verdict} {one_line(result.path)}: {headline(result)}"]
    pieces = [("case", one_line(case.name))] if case else []
    pieces += [("why", inert(clip(message, 24, 300)))] if (message := (case or result).message) else []
    if case:
        pieces += [*details(case, result.parameter_names), ("rerun", rerun_command(result, case, options))]
    for label, text in pieces:
        lines += [f"  {label * (number == 0):<8} | {line}" for number, line in enumerate(text.split("\n"))]
    return "\n".join(lines)


def figures(result: SubmissionResult) -> list[str]:
    """Cases passed, the slowest case's CPU time, and peak memory."""
    memory = result.memory_kib and result.memory_kib * 1024
    return [
        f"{result.passed}/{result.total}" if result.total else "-",
        units.format_ms(result.cpu_ms),
        units.format_bytes(memory),
    ]


def summary(results: Sequence[SubmissionResult]) -> str:
    counts = {
        "as expected": sum(result.as_expected for result in results),
        "not as expected": sum(result.is_failure and result.verdict is not Verdict.JE for result in results),
        "could not be judged": sum(result.verdict is Verdict.JE for result in results),
        "skipped": sum(result.verdict is Verdict.SKIP for result in results),
    }
    reused = sum(result.reused for result in results)
    parts = ", ".join(f"{number:,} {what}" for what, number in counts.items() if number)
    return f"{units.count(len(results), 'submission')}: {parts}" + f" ({reused:,} reused)" * bool(reused)


def score_text(score: float) -> str:
    return f"{score:.2f}".rstrip("0").rstrip(".")
