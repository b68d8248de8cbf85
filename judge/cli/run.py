"""judge run."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from judge.cli import options
from judge.cli.output import Outputs, Progress, is_in_github_actions, on_all_cores, print_error
from judge.discovery.plan import Plan
from judge.discovery.search import Discovery
from judge.discovery.walk import NEW_PROBLEM, NO_PROBLEM
from judge.dispatch import dispatcher
from judge.grading.preparation.preparing import Overrides
from judge.grading.scoring import group_scores
from judge.grading.task import EVERY_CASE, Options, StopRule, Task
from judge.model import names, units
from judge.model.errors import InputError
from judge.model.program import Program
from judge.model.results import RunResult, SubmissionResult, Verdict
from judge.model.rules import Checker
from judge.problems import layouts, testlib_header
from judge.report import terminal, thin_cases
from judge.report.run_reports import REPORTS, Report
from judge.submission_files import held_back


class _Arguments(NamedTuple):
    """The options of `judge run`."""

    paths: tuple[str, ...]
    named_problems: tuple[str, ...]
    problems: tuple[str, ...]
    libraries: tuple[str, ...]
    changed: str | None
    jobs: int | None
    case_patterns: tuple[str, ...]
    fail_fast: bool
    run_all: bool
    time_limit: float | None
    memory_limit: int | None
    tolerance: float | None
    ignore_case: bool
    checker: str | None
    isolation: str | None
    sanitize: bool
    skip_missing: bool
    show_hidden: bool
    resume: bool
    scheduler: str | None
    watch: bool
    feedback: str | None
    roster: str | None
    lms: str | None
    outputs: Outputs

    @property
    def problem(self) -> str | None:
        """The problem of every file, if -p names just one."""
        return self.named_problems[0] if len(set(self.named_problems)) == 1 else None

    @property
    def reports(self) -> list[Report]:
        return [report for report in REPORTS if report.name in self.outputs.wanted]

    @property
    def is_gradebook(self) -> bool:
        return bool(self.feedback or self.lms) or any(report.is_gradebook for report in self.reports)

    @property
    def shows_source(self) -> bool:
        return bool(self.feedback) or any(report.shows_source for report in self.reports)

    def discover(self) -> Discovery:
        is_one = any(report.is_of_one_student for report in self.reports)
        return Discovery(
            self.paths,
            self.problem,
            self.problems,
            self.libraries,
            is_class=self.is_gradebook,
            is_one_student=is_one,
            among=() if self.problem else self.named_problems,
        )

    def settings(self, discovery: Discovery) -> dispatcher.Settings:
        process_per_case = self.isolation == "process"
        return dispatcher.Settings(discovery.hidden_folders, process_per_case, self.jobs, self.scheduler, self.resume)

    def overrides(self) -> Overrides:
        checker = None
        if self.checker:
            file = Path(self.checker)
            checker = Checker.of(testlib_header.added_to(Program.read(file), file.parent))
        return Overrides(
            self.time_limit,
            self.memory_limit,
            self.tolerance,
            checker,
            self.case_patterns,
            self.sanitize,
            self.ignore_case,
        )

    def options(self) -> Options:
        stop_rule = EVERY_CASE if self.run_all or self.is_gradebook else StopRule(fail_fast=self.fail_fast)
        return Options(stop_rule, self.show_hidden, self.skip_missing, is_scored=not self.case_patterns)

    def rerun_options(self) -> list[str]:
        """Returns the options that a command must repeat to get one case's result again."""
        values = {
            "-p": self.problem,
            "--time-limit": self.time_limit,
            "--memory-limit": f"{self.memory_limit}B" if self.memory_limit else None,
            "--tolerance": self.tolerance,
            "--checker": self.checker,
            "--isolation": self.isolation,
        }
        words = []
        for flag, value in values.items():
            if value is not None:
                words += [flag, str(value)]
        for folder in self.problems:
            words += ["--problems", folder]
        for folder in self.libraries:
            words += ["--library", folder]
        if self.ignore_case:
            words.append("--ignore-case")
        if self.sanitize:
            words.append("--sanitize")
        if self.show_hidden:
            words.append("--show-hidden")
        return words


@click.command("run")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "-p",
    "--problem",
    "named_problems",
    metavar="P",
    multiple=True,
    help="The problem's name, alias or folder. Repeat it for an assignment of several.",
)
@options.problems
@options.library
@click.option("--changed", metavar="REV", help="Only what a change since this git revision can affect.")
@options.jobs
@click.option(
    "--case", "case_patterns", multiple=True, metavar="PATTERN", help="Only cases with this name, group or glob."
)
@click.option("--fail-fast", is_flag=True, help="End each submission at its first failing case.")
@click.option("--all", "run_all", is_flag=True, help="Run every case, even after three time-outs.")
@options.time_limit
@options.memory_limit
@options.tolerance
@options.ignore_case
@click.option("--checker", metavar="FILE", help="Let this program decide the answers.")
@click.option("--isolation", type=click.Choice(["warm", "process"]), help="process: a new process for each case.")
@options.sanitize
@options.skip_missing
@click.option("--show-hidden", is_flag=True, help="Report the inputs and prints of hidden groups too.")
@options.resume
@options.scheduler
@click.option("--watch", is_flag=True, help="Judge again whenever a file is saved.")
@click.option("--feedback", metavar="DIR", help="Write a page for each student there.")
@click.option("--roster", metavar="FILE", help="Moodle's grading worksheet, or Canvas's gradebook, as exported.")
@click.option("--lms", metavar="FILE", help="Write a copy of the roster, with the grades filled in.")
@options.reports({report.name: report.title for report in REPORTS})
def run_command(**arguments: Any) -> int:
    """Grade files or folders; with no path, submissions/."""
    destinations = {report.name: arguments.pop(report.name) for report in REPORTS}
    outputs = Outputs(destinations, [*arguments["paths"], arguments["checker"]])
    args = _Arguments(**arguments, outputs=outputs)
    if args.fail_fast and args.run_all:
        raise InputError("--fail-fast and --all contradict each other")
    if args.is_gradebook and args.case_patterns:
        raise InputError("a score needs every case: --case cannot go with a report of grades")
    if args.is_gradebook and args.changed is not None:
        raise InputError("a report of grades needs everyone's work: --changed cannot go with one, but --resume can")
    class_outputs = None
    if args.feedback or args.roster or args.lms:
        from judge.cli.class_outputs import ClassOutputs

        class_outputs = ClassOutputs(args.feedback, args.roster, args.lms, outputs, args.paths)

    def run_once(discovery: Discovery) -> int:
        outputs.protect_inputs(discovery)
        if class_outputs:
            class_outputs.protect_inputs(discovery)
        run, tasks = _grade(discovery, args)
        refusals: list[str] = []
        try:
            if class_outputs:
                run = class_outputs.with_absent_students(run)
                run, refusals = class_outputs.write(run)
        finally:
            _report(run, tasks, args)
        if refusals:
            raise InputError("\n".join(refusals))
        if len(tasks) == 1 and run.submissions[0].verdict.is_rejection and not args.is_gradebook:
            _show_why(tasks[0], run.submissions[0], discovery, outputs)
        return run.exit_code

    if args.watch:
        from judge.cli.watch import watch

        watch(args.discover, run_once, outputs)
    return run_once(args.discover())


def _grade(discovery: Discovery, args: _Arguments) -> tuple[RunResult, list[Task]]:
    results: dict[int, SubmissionResult] = {}
    notes = []
    if args.changed is not None:
        from judge.discovery import changes

        if unaffected := changes.narrow(discovery, args.changed):
            notes.append(f"not judged, as no change affects them: {units.count(unaffected, 'submission')}")
    with dispatcher.shared().job(args.settings(discovery)) as job:
        with Progress("Reading the problems") as progress:
            plan = Plan.of(discovery, job.runners, args.overrides(), partial(on_all_cores, job, progress))
        for problem in dict.fromkeys(task.problem for task in plan.tasks) if args.is_gradebook else ():
            if empty := group_scores.ungenerated(problem.scoring_rules.groups, problem.cases):
                cause = f"no grades can be given while the group '{empty[0]}' has no cases"
                raise InputError.at(problem.folder, None, f"{cause}; run judge gen {problem.folder}")
        with Progress("Judging", sum(len(task.problem.cases) for task in plan.tasks)) as progress:
            cases_ended = failures = 0
            found_at = {names.display(found.path): found for found in discovery.found}
            for position, result in job.grade(plan.tasks, args.options(), progress.advance):
                task = plan.tasks[position]
                if args.is_gradebook:
                    result = replace(result, name_match=discovery.name_match(found_at[task.path]))
                found_result = held_back.skipped_if_affected(result, found_at[task.path], task)
                results[position] = _with_source(found_result, task, args)
                cases_ended += result.total
                failures += found_result.is_failure
                progress.done = max(progress.done, cases_ended)
                judged = f"Judged {len(results)} of {len(plan.tasks)}"
                progress.say(f"{judged}, {failures} failed" if failures else judged)
    notes += [*plan.notes, *job.notes]
    if args.sanitize:
        notes += options.sanitizer_notes(result.language for result in results.values())
    run = RunResult(
        submissions=tuple(results[position] for position in range(len(results))),
        unmatched=tuple(discovery.left_out),
        students=discovery.students if args.is_gradebook else (),
        errors=tuple(plan.errors),
        notes=tuple(notes),
        skip_missing=args.skip_missing,
        enrolled=discovery.enrolled,
        groups={task.problem.name: task.problem.scoring_rules.groups for task in plan.tasks},
        rerun_options=tuple(args.rerun_options()),
        may_be_empty=args.changed is not None,
    )
    if args.is_gradebook:
        run = discovery.assignment.added_to(run, [task.problem for task in plan.tasks])
    return run, plan.tasks


def _with_source(result: SubmissionResult, task: Task, args: _Arguments) -> SubmissionResult:
    if not args.shows_source:
        return result
    try:
        return replace(result, program=task.program or Program.read(Path(task.path)))
    except InputError:  # Its verdict says why.
        return result


def _show_why(task: Task, result: SubmissionResult, discovery: Discovery, outputs: Outputs) -> None:
    if result.verdict is Verdict.CE:  # Building it again, for its warnings, would only fail again.
        return
    from judge.cli import diagnosing  # It loads lark, which most runs do not need.

    failure = result.smallest_failure
    shown = failure.name if failure and failure.evidence else None
    having = ((part, case) for part in task.problem.parts for case in part.cases if case.name == shown)
    problem, case = next(having, (task.problem.parts[0], None))
    program = task.program or Program.read(Path(task.path))
    diagnosing.show_why(outputs, discovery.hidden_folders, problem, program, case)


def _with_word_of_a_checker(run: RunResult, tasks: list[Task]) -> RunResult:
    wrong = {task.problem for task, one in zip(tasks, run.submissions, strict=True) if one.verdict is Verdict.WA}
    if all(problem.answers.checker or not layouts.has_only_samples(Path(problem.folder)) for problem in wrong):
        return run
    return run._replace(notes=(*run.notes, "if the problem has several right answers, pass --checker FILE"))


def _report(run: RunResult, tasks: list[Task], args: _Arguments) -> None:
    outputs = args.outputs
    renderers = {report.name: report.render for report in REPORTS}
    is_practice = not args.is_gradebook and not args.case_patterns
    thin = thin_cases.of_run(run, [task.problem for task in tasks], args.paths) if is_practice else None
    try:
        outputs.write(lambda name: renderers[name](run))
    finally:  # A report that cannot be written must not cost the results too.
        shown = run if args.is_gradebook else _with_word_of_a_checker(run, tasks)
        terminal.show_run(outputs.screen(), shown, with_scores=args.is_gradebook, thin=thin)
    if is_in_github_actions():
        from judge.report import github, markdown

        outputs.tell_github(github.annotations(run), markdown.of_run(run))
    outputs.stream.flush()
    for error in run.errors:
        print_error(error)
    if run.exit_code == 2 and not run.errors:
        lacks_problem = any(file.reason == NO_PROBLEM for file in run.unmatched)
        print_error(f"nothing was judged. {NEW_PROBLEM}" if lacks_problem else "nothing was judged")
