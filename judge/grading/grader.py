"""Grades one submission on all of its problem's cases."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from judge import languages
from judge.execution.facts import CompileError, Execution
from judge.execution.runner import Runner
from judge.grading import scoring
from judge.grading.answers import Outcome, Referee
from judge.grading.task import Options, Task
from judge.languages import toolchains
from judge.languages.base import Language
from judge.model import values
from judge.model.errors import InputError, JudgeError, MissingToolchain
from judge.model.problem import Case
from judge.model.program import Program
from judge.model.results import CaseResult, Evidence, SubmissionResult, Verdict


def grade(
    task: Task,
    options: Options,
    spare_cores: threading.Semaphore | None = None,
    on_case: Callable[[], None] | None = None,
) -> SubmissionResult:
    problem, language_name, toolchain = task.problem, "", ""
    try:
        program = languages.with_entry_first(task.program or Program.read(Path(task.path)))
        language = languages.of_file(program.entry)
        language_name = language.name if language else Path(program.entry).suffix.lstrip(".")
        if reason := problem.skip_reason or _why_not_judged(language, program, task):
            return task.result(Verdict.SKIP, reason, language_name)
        assert language
        toolchain = toolchains.describe(language, toolchains.find(language))
        if not program.text.strip():
            raise CompileError("the file is empty")
        with (
            Runner.for_problem(program, problem, options.isolation) as runner,
            Referee(problem, options.isolation) as referee,
        ):
            cases = _Grading(task, options, runner, referee, on_case).run(spare_cores)
    except MissingToolchain as error:
        return task.result(Verdict.SKIP if options.skip_missing else Verdict.JE, str(error), language_name)
    except (CompileError, InputError) as error:
        cases = _not_run(task, "it did not compile")
        result = replace(task.result(Verdict.CE, str(error), language_name), cases=cases, toolchain=toolchain)
        return replace(result, score=0.0, max_score=scoring.full_score(problem)) if options.is_scored else result
    except (JudgeError, OSError) as error:
        return task.result(Verdict.JE, str(error), language_name)

    first = next((case for case in cases if case.verdict is not Verdict.AC), CaseResult("", Verdict.AC))
    # The judge's own fault in a later case must not hide behind an earlier failure.
    first = next((case for case in cases if case.verdict is Verdict.JE), first)
    score = scoring.score(problem, cases) if options.is_scored else None
    return replace(
        task.result(first.verdict, first.message, language_name),
        cases=cases,
        toolchain=toolchain,
        score=score,
        max_score=None if score is None else scoring.full_score(problem),
    )


def _why_not_judged(language: Language | None, program: Program, task: Task) -> str | None:
    if language is None:
        return f"{Path(program.entry).suffix or 'such'} files are not judged"
    if task.problem.function and not language.has_functions:
        return f"{language.title} is judged only on stdin/stdout problems"
    return language.why_not_judged(program)


def _not_run(task: Task, reason: str, start: int = 0) -> tuple[CaseResult, ...]:
    return tuple(CaseResult(case.name, Verdict.SKIP, reason) for case in task.problem.cases[start:])


def evidence_of(case: Case, run: Execution, runner: Runner) -> Evidence:
    is_function = not isinstance(case.input, bytes)
    has_answer = run.calls if is_function else run.stdout or not run.fault
    return Evidence(
        *case.shown,
        actual=values.show(run.answer) if has_answer else None,
        input_size=len(case.payload),
        stdout=run.stdout.decode(errors="replace") if is_function else "",
        stderr=runner.with_own_names(run.stderr.decode(errors="replace")),
        trace=run.fault.trace if run.fault else "",
    )


class _Grading:
    """Threads take the cases in order. What is reported depends on that order alone, never on their timing."""

    def __init__(
        self, task: Task, options: Options, runner: Runner, referee: Referee, on_case: Callable[[], None] | None
    ) -> None:
        self._task, self._options, self._runner, self._referee, self._on_case = (
            task,
            options,
            runner,
            referee,
            on_case,
        )
        self._cases = task.problem.cases
        self._hidden = {name for name, group in task.problem.groups if group.hidden and not options.show_hidden}
        self._queue = iter(enumerate(self._cases))
        self._lock = threading.Lock()
        self._results: dict[int, CaseResult] = {}
        self._timeouts: list[int] = []
        self._end, self._why_ended = len(self._cases), ""
        self._first_confirmed = len(self._cases)
        self._is_drained = threading.Event()
        self._error: BaseException | None = None

    def run(self, spare_cores: threading.Semaphore | None) -> tuple[CaseResult, ...]:
        self._work(spare_cores)
        if self._error:
            raise self._error
        if self._results[0].verdict is Verdict.CE:
            raise CompileError(self._results[0].message)
        return (
            *(self._results[index] for index in range(self._end)),
            *_not_run(self._task, self._why_ended, self._end),
        )

    def _work(self, spare_cores: threading.Semaphore | None) -> None:
        helper = threading.Thread(target=self._help, args=[spare_cores], daemon=True)
        if spare_cores:
            helper.start()
        try:
            while True:
                with self._lock:
                    index, case = next(self._queue, (self._end, None))
                if case is None or index >= self._end:
                    break
                self._record(index, self._judge(index, case))
        except BaseException as error:
            self._error, self._end = error, 0
        self._is_drained.set()
        if spare_cores:
            helper.join()

    def _help(self, spare_cores: threading.Semaphore) -> None:
        """Join in once a core is free and the work left is worth starting another runtime for."""
        worth_seconds = 0.05 if self._runner.language.forks else 0.3
        since, done_before = time.monotonic(), len(self._results)
        while not self._is_drained.wait(0.01):
            waited, done = time.monotonic() - since, len(self._results)
            if done and not done_before:  # The first case also paid for a start-up, and says little of the pace.
                since, done_before = time.monotonic(), done
            elif done or waited > 5 * worth_seconds:
                seconds_left = waited / (done - done_before + 1) * (self._end - done - 1)
                if seconds_left > worth_seconds and spare_cores.acquire(blocking=False):
                    self._work(spare_cores)
                    spare_cores.release()

    def _judge(self, index: int, case: Case) -> CaseResult:
        run = self._runner.run(case.payload)
        outcome = self._referee.decide(case, run)
        if outcome.verdict is not Verdict.AC and index < self._first_confirmed:
            run, outcome = self._confirmed(index, case, run, outcome)
        if outcome.verdict is Verdict.CE and index > 0:
            outcome = outcome._replace(verdict=Verdict.RE)
        call_ms = run.calls[0].nanoseconds / 1e6 if run.calls else None
        result = CaseResult(case.name, *outcome, call_ms, run.cpu_seconds and run.cpu_seconds * 1000, run.memory_kib)
        if outcome.verdict in (Verdict.AC, Verdict.SKIP, Verdict.CE):
            return result
        if case.group in self._hidden:
            culprit = (
                f" ({checker.program.path})"
                if outcome.verdict is Verdict.JE and (checker := self._task.problem.checker)
                else ""
            )
            return result._replace(message=f"{outcome.verdict.meaning} on a hidden case{culprit}")
        return result._replace(evidence=evidence_of(case, run, self._runner))

    def _confirmed(self, index: int, case: Case, run: Execution, outcome: Outcome) -> tuple[Execution, Outcome]:
        """A shared runtime's first failure is tried in a new process, whose verdict stands."""
        if not run.is_fresh:
            suspected = outcome.verdict
            run = self._runner.run(case.payload, fresh=True)
            outcome = self._referee.decide(case, run)
            if outcome.verdict is not suspected:
                self._runner.process_per_case = True  # State leaks between its cases.
        if not self._runner.process_per_case:
            self._first_confirmed = min(self._first_confirmed, index)
        return run, outcome

    def _record(self, index: int, result: CaseResult) -> None:
        patience = self._options.give_up_after_timeouts
        with self._lock:
            self._results[index] = result
            if result.verdict is Verdict.TLE:
                self._timeouts = sorted([*self._timeouts, index])
            if result.verdict in (Verdict.CE, Verdict.JE):
                self._end_after(index, f"not run after {result.verdict}")
            elif self._options.fail_fast and result.verdict.is_rejection:
                self._end_after(index, "not run after the first failure")
            elif patience and len(self._timeouts) >= patience:
                self._end_after(
                    self._timeouts[patience - 1], f"not run after {patience} time-outs; --all runs every case"
                )
        if self._on_case:
            self._on_case()

    def _end_after(self, index: int, reason: str) -> None:
        if index + 1 < self._end:
            self._end, self._why_ended = index + 1, reason
