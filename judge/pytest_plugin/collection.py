"""Collects submissions as pytest items."""

import os
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from judge.benchmark.budgeting import Budget
from judge.benchmark.ranking import Bench, BenchOptions
from judge.benchmark.results import Variant
from judge.dispatch import dispatcher
from judge.grading.preparation.preparing import prepare
from judge.grading.task import Options, StopRule
from judge.model import names
from judge.model.case import Store
from judge.model.errors import JudgeError, MissingToolchain
from judge.model.results import ACCEPTED, LeftOut, Verdict
from judge.problems import layouts
from judge.problems.problem import Problem
from judge.pytest_plugin import finder
from judge.pytest_plugin.finder import SubmissionFinder
from judge.report import text
from judge.submission_files import held_back
from judge.submission_files.submission import Submission

_NOTES_KEY = "judge_notes"


class Collector:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._finder = SubmissionFinder(config, config.args)
        self._problems: dict[Path, Problem] = {}
        self._store = Store()
        self._timed: dict[Path, Variant] = {}
        self._notes: set[str] = set()

    @cached_property
    def _children(self) -> dict[Path, set[Path]]:
        """For each folder, the entries in it that lead to a submission or to an argument."""
        children: dict[Path, set[Path]] = {}
        for target in (*self._finder.entries, *self._finder.paths):
            for path in (target, *target.parents[:-1]):
                children.setdefault(path.parent, set()).add(path)
        return children

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """A student may be called `build`, so among the submissions norecursedirs does not count."""
        path = collection_path
        if not any(map(path.match, self._config.getini("norecursedirs"))) or self._is_ignored_by_option(path):
            return None
        if path in self._children.get(path.parent, ()) and self._finder.is_among_submissions(path):
            return False
        return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        return self._node(path, parent) if self._finder.is_among_submissions(path) else None

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        others = yield
        # In place of the others: pytest would import a submission that is named like a test.
        if file_path in self._finder.entries:
            return [self._node(file_path, parent)]
        return [] if self._finder.is_among_submissions(file_path) else others

    def pytest_sessionfinish(self) -> None:
        if hasattr(self._config, "workeroutput"):  # An xdist worker prints nothing itself.
            self._config.workeroutput[_NOTES_KEY] = sorted(self._notes)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self._notes.update(getattr(node, "workeroutput", {}).get(_NOTES_KEY, ()))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for note in sorted(self._notes):
            terminalreporter.write_line(text.inert(note), yellow=True)

    def nodes_in(self, folder: "SubmissionFolder") -> Iterator[pytest.Collector]:
        for path in sorted(self._children.get(folder.path, ())):
            is_named = folder.session.isinitpath(path, with_parents=True)
            if is_named or not self._is_ignored(path, folder):
                yield self._node(path, folder)

    def _node(self, path: Path, parent: pytest.Collector) -> pytest.Collector:
        if path in self._finder.entries:
            return SubmissionFile.from_parent(parent, path=path, found=self._finder.entries[path], collector=self)
        finder.block_conftest(path, self._config)
        return SubmissionFolder.from_parent(parent, path=path, collector=self)

    def _is_ignored(self, path: Path, folder: "SubmissionFolder") -> bool:
        if path.is_symlink():  # pytest would look at what it leads to.
            return self._is_ignored_by_option(path)
        return bool(folder.ihook.pytest_ignore_collect(collection_path=path, config=self._config))

    def _is_ignored_by_option(self, path: Path) -> bool:
        ignored = map(names.absolute, self._config.getoption("ignore") or ())
        patterns = map(os.path.abspath, self._config.getoption("ignore_glob") or ())
        return path in ignored or any(fnmatch(str(path), pattern) for pattern in patterns)

    def job(self) -> dispatcher.Job:
        # One core, since pytest has its own way to use more.
        return dispatcher.shared().job(dispatcher.Settings(self._finder.hidden_folders, cores=1))

    def timed(self, found: Submission, problem: Problem, job: dispatcher.Job, session: pytest.Session) -> Variant:
        """On the first call for a problem, all of its selected variants are timed together."""
        if found.path not in self._timed:
            files = [item.parent for item in session.items if isinstance(item, pytest.Function)]
            selected = [file.found for file in files if isinstance(file, SubmissionFile)]
            variants = [
                one for one in selected if isinstance(one, Submission) and one.problem_folder == found.problem_folder
            ]
            seconds = float(self._config.getoption("benchmark_max_time")) * len(variants)
            budget = Budget(seconds, seconds, seconds, self._config.getoption("benchmark_min_rounds"))
            tasks = {one.path: one.task(problem) for one in variants}
            result = Bench(job, BenchOptions(skip_missing=True, budget=budget)).run(list(tasks.values()))
            by_path = {variant.path: variant for variant in result.variants}
            self._timed |= {path: by_path[task.path] for path, task in tasks.items()}
            self._notes.update(warning.replace("--seconds", "--benchmark-max-time") for warning in result.warnings)
        variant = self._timed[found.path]
        if not variant.samples_ms:
            pytest.fail(text.explanation(variant.graded), pytrace=False)
        return variant

    def judge(self, found: Submission | LeftOut, job: dispatcher.Job) -> Problem:
        """Fails or skips the test unless the submission gets its expected verdict."""
        if isinstance(found, LeftOut):
            reason = text.inert(f"{found.path} {found.reason}")
            if found.is_source:
                pytest.fail(reason, pytrace=False)
            pytest.skip(reason)
        self._notes.update(dispatcher.shared().protections.notes)
        folder = found.problem_folder
        skip_missing = self._config.getoption("judge_skip_missing")
        try:
            if folder not in self._problems:
                self._problems[folder] = prepare(layouts.read(folder, self._store), job.runners)
        except MissingToolchain as error:
            if skip_missing:
                pytest.skip(text.one_line(str(error)))
            raise
        # One time-out settles the verdict, and nobody reads the details of an expected one.
        stop_rule = StopRule() if found.expected == ACCEPTED else StopRule(timeouts=1)
        options = Options(stop_rule, skip_missing=skip_missing)
        task = found.task(self._problems[folder])
        (result,) = job.grade_in_order([task], options)
        result = held_back.skipped_if_affected(result, found, task)
        if result.verdict is Verdict.SKIP:
            pytest.skip(text.one_line(result.message))
        if not result.as_expected:
            pytest.fail(text.explanation(result), pytrace=False)
        return self._problems[folder]


@contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except JudgeError as error:
        raise pytest.fail.Exception(text.inert(str(error)), pytrace=False) from None


class SubmissionFolder(pytest.Directory):
    """Unlike pytest's own folders, it imports no __init__.py and offers its files to no other plugin."""

    def __init__(self, *, collector: Collector, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.collector = collector

    def collect(self) -> Iterator[pytest.Collector]:
        return self.collector.nodes_in(self)


class SubmissionFile(pytest.File):
    def __init__(self, *, found: Submission | LeftOut, collector: Collector, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.found = found
        self.collector = collector

    def collect(self) -> Iterator[pytest.Item]:
        found = self.found
        if self.config.getoption("judge"):
            name = "unmatched" if isinstance(found, LeftOut) else found.problem_folder.name
            yield VerdictItem.from_parent(self, name=name)
        if self.config.getoption("judge_bench") and isinstance(found, Submission) and found.expected == ACCEPTED:
            yield self._benchmark_item(found)

    def _benchmark_item(self, found: Submission) -> pytest.Item:
        # pytest-benchmark reads this clock around each round, and only the samples that `bench` took advance it.
        clock = 0.0

        def call_time() -> float:
            return clock

        def time_calls(benchmark: Any) -> None:
            with _without_traceback(), self.collector.job() as job:
                problem = self.collector.judge(found, job)
                if benchmark.disabled:
                    return
                variant = self.collector.timed(found, problem, job, self.session)
            benchmark.group = problem.name if variant.is_warm else f"{problem.name} (cold)"
            samples_ms = iter(variant.samples_ms)

            def one_sample() -> None:
                nonlocal clock
                clock += next(samples_ms, 0) / 1000

            benchmark.pedantic(one_sample, rounds=len(variant.samples_ms))

        item = pytest.Function.from_parent(self, name=self.nodeid, callobj=time_calls)
        item.add_marker(pytest.mark.benchmark(timer=call_time))
        return item


class VerdictItem(pytest.Item):
    parent: SubmissionFile

    def runtest(self) -> None:
        with _without_traceback(), self.parent.collector.job() as job:
            self.parent.collector.judge(self.parent.found, job)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.parent.nodeid
