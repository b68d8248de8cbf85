"""judge check: each thing that a problem's author needs to be true."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from judge.authoring import case_writer, generation, strength
from judge.execution.problem_code import generous_limits
from judge.execution.runner import Isolation
from judge.grading import batch
from judge.grading.discovery import Discovery
from judge.grading.preparation import prepare
from judge.grading.task import Options, Task
from judge.model import files, units, values
from judge.model.errors import JudgeError
from judge.model.problem import Case, Problem
from judge.model.program import Program
from judge.model.results import SubmissionResult, Verdict
from judge.problems import catalog
from judge.stresstest.inputs import can_generate

_COMFORTABLE_SHARE = 0.5


class Finding(NamedTuple):
    status: Literal["ok", "note", "FAILED"]
    text: str


class Check:
    def __init__(self, folder: Path, *, saves: bool, skip_missing: bool, on_progress: Callable[[str], None]) -> None:
        self._folder, self._saves, self._on_progress = folder, saves, on_progress
        self._isolation = Isolation((str(folder.resolve().parent),))
        self._options = Options(self._isolation, give_up_after_timeouts=1, show_hidden=True, skip_missing=skip_missing)

    def findings(self) -> Iterator[Finding]:
        """Raises InputError for a broken file, and JudgeError where something could not be run."""
        problem = prepare(catalog.read(self._folder), self._isolation)
        if problem.skip_reason:
            yield Finding("note", problem.skip_reason)
            return
        if self._saves:
            case_writer.require_writable(problem)
        yield Finding("ok", f"the spec is valid, with {units.count(len(problem.cases), 'case')} within bounds")
        yield (agreement := self._reference_agrees(problem))
        yield from self._generated_are_current(problem)
        tasks = self._submissions(problem)
        results = self._grade(tasks)
        yield from _expectations_are_met(results)
        accepted = [result for result in results if result.verdict is Verdict.AC]
        yield from _limits_are_comfortable(accepted, problem)
        if agreement.status == "ok":
            yield from self._cases_are_strong(problem, accepted)

    def _grade(self, tasks: list[Task]) -> list[SubmissionResult]:
        results = batch.grade_locally(tasks, self._options)
        for result in results:
            if result.verdict is Verdict.JE:
                raise JudgeError(result.message)
        return results

    def _reference_agrees(self, problem: Problem) -> Finding:
        if not (reference := problem.reference):
            return Finding(
                "note", "there is no reference, so the expected values and the strength of the cases are unchecked"
            )
        (result,) = self._grade(
            [Task(reference.path, replace(problem, limits=generous_limits(problem)), program=reference)]
        )
        if result.verdict is Verdict.AC:
            return Finding("ok", "every case agrees with the reference")
        if result.verdict is not Verdict.WA:
            raise JudgeError(f"{reference.path} failed: {result.message}")
        pairs = zip(problem.cases, result.cases, strict=True)
        lines = [f"{case.place}: {run.message}" for case, run in pairs if run.verdict is Verdict.WA]
        return Finding(
            "FAILED", "\n".join([f"{reference.path} disagrees with {units.count(len(lines), 'case')}", *lines[:5]])
        )

    def _generated_are_current(self, problem: Problem) -> Iterator[Finding]:
        def contents(cases: list[Case]) -> list[object]:
            return [
                (case.payload, case.expected.split() if isinstance(case.expected, bytes) else case.expected)
                for case in cases
            ]

        for group in generation.generate(problem, self._isolation):
            if contents(group.cases) == contents([case for case in problem.cases if case.group == group.name]):
                yield Finding("ok", f"the generated group {group.name} is up to date")
            else:
                yield Finding("FAILED", f"the generated group {group.name} is out of date; run judge gen")

    def _submissions(self, problem: Problem) -> list[Task]:
        places = [self._folder if problem.layout != "judge" else self._folder / "submissions"]
        places += [self._folder.parent.parent / "submissions"] * (problem.layout == "judge")
        found = [
            item for place in places if place.is_dir() for item in Discovery([place], None, self._folder.parent).found
        ]
        return [
            Task(files.display(item.path), problem, item.expected)
            for item in found
            if item.problem_folder == self._folder
        ]

    def _cases_are_strong(self, problem: Problem, accepted: list[SubmissionResult]) -> Iterator[Finding]:
        in_python = [result for result in accepted if result.language == "python" and result.as_expected]
        solutions = [Program.read(Path(result.path)) for result in in_python]
        slowest = max((result.cpu_ms or 0 for result in in_python), default=1000 * problem.limits.time / 20) / 1000
        if not solutions and problem.reference and problem.reference.entry.endswith(".py"):
            solutions = [problem.reference]
        if not solutions or not can_generate(problem):
            yield Finding("note", "measuring the cases needs an accepted Python solution, and bounds or a generator")
            return
        changes, rejected, holes = strength.measure(problem, solutions, slowest, self._isolation, self._on_progress)
        for path, mutant, found in holes:
            what = f"{path}:{mutant.line} with `{mutant.change}` passes every case"
            yield Finding(
                "note" if self._saves else "FAILED",
                f"hole: {what}, but gets {found.verdict} on {values.shorten(values.show(found.input).text, 200)}",
            )
        if holes and self._saves:
            saved = case_writer.save_found(
                problem, [Case("found", hole.counterexample.input, hole.counterexample.expected) for hole in holes]
            )
            yield Finding("ok", f"closed {units.count(len(holes), 'hole')} in {files.display(saved or problem.folder)}")
        elif holes:
            yield Finding("note", "judge check --save adds these inputs to the cases")
        else:
            yield Finding(
                "ok", f"no hole: {rejected} of {changes} changed solutions fail a case; no input shows the rest wrong"
            )


def _expectations_are_met(results: list[SubmissionResult]) -> Iterator[Finding]:
    for result in results:
        if result.is_failure:
            yield Finding(
                "FAILED",
                f"{result.path} got {result.verdict}, not {' or '.join(result.expected)}: {result.message}".rstrip(
                    ": "
                ),
            )
        elif result.verdict is Verdict.SKIP:
            yield Finding("note", f"{result.path} was skipped: {result.message}")
    if met := sum(result.as_expected for result in results):
        yield Finding("ok", f"{units.count(met, 'submission')} got the verdict expected")


def _limits_are_comfortable(accepted: list[SubmissionResult], problem: Problem) -> Iterator[Finding]:
    limit_ms = problem.limits.time * 1000
    if slowest := max(accepted, key=lambda result: result.cpu_ms or 0, default=None):
        usage = f"{slowest.path} takes {units.format_ms(slowest.cpu_ms)} of {units.format_ms(limit_ms)}"
        if (slowest.cpu_ms or 0) > _COMFORTABLE_SHARE * limit_ms:
            yield Finding("FAILED", f"the time limit is tight: {usage}; allow at least twice that")
        else:
            yield Finding("ok", f"the time limit is comfortable: {usage}")
