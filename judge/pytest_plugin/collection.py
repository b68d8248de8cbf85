"""Submissions as pytest items."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from judge.benchmark import sampling
from judge.discovery.search import Discovery, Found
from judge.dispatch import dispatcher
from judge.grading.preparation import prepare
from judge.grading.task import Options, Patience
from judge.model import names
from judge.model.case import Store
from judge.model.errors import JudgeError
from judge.model.program import Program
from judge.model.results import ACCEPTED, Verdict
from judge.problems import layouts
from judge.problems.problem import Problem
from judge.report import text

_ROUNDS = 20


class Collector:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._problems: dict[Path, Problem] = {}
        self._store = Store()
        self._hidden: list[str] = []
        self._has_judged = False

    @cached_property
    def _submissions(self) -> dict[Path, Found | str]:
        """By file: what to judge, or why a file among the submissions cannot be."""
        submissions: dict[Path, Found | str] = {}
        for argument in self._config.args:
            path = names.absolute(self._config.invocation_params.dir / argument.partition("::")[0])
            if (path / "submissions").is_dir() and not layouts.package_at(path):
                path /= "submissions"
            if not path.exists():
                continue
            discovery = Discovery([path])
            self._hidden += discovery.hidden_folders
            for found in discovery.found:
                # pytest collects files, so a submission that is a folder goes by its first.
                submissions[min(found.path.rglob("*.*"), default=found.path)] = found
            for file in discovery.left_out:
                if file.is_source and "submissions" in names.absolute(file.path).parts:
                    submissions[names.absolute(file.path)] = f"{file.path} {file.reason}"
        return submissions

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        others = yield
        if file_path not in self._submissions:
            return others
        # In place of the others: pytest would import a submission that is named like a test.
        return [SubmissionFile.from_parent(parent, path=file_path, found=self._submissions[file_path], collector=self)]

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._has_judged:
            for note in dispatcher.shared().protections.notes:
                terminalreporter.write_line(note, yellow=True)

    def job(self) -> dispatcher.Job:
        # One core, since pytest has its own way to use more.
        return dispatcher.shared().job(dispatcher.Settings(tuple(self._hidden), cores=1))

    def judge(self, found: Found | str, job: dispatcher.Job) -> Problem:
        """Fails or skips the test unless the submission gets its expected verdict."""
        if isinstance(found, str):
            pytest.fail(text.inert(found), pytrace=False)
        self._has_judged = True
        folder = found.problem_folder
        if folder not in self._problems:
            self._problems[folder] = prepare(layouts.read(folder, self._store), job.runners)
        # One time-out settles the verdict, and nobody reads the details of an expected one.
        patience = Patience() if found.expected == ACCEPTED else Patience(timeouts=1)
        options = Options(patience, skip_missing=self._config.getoption("judge_skip_missing"))
        (result,) = job.grade_in_order([found.task(self._problems[folder])], options)
        if result.verdict is Verdict.SKIP:
            pytest.skip(text.one_line(result.message))
        if not result.as_expected:
            pytest.fail(text.explanation(result), pytrace=False)
        return self._problems[folder]


@contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except (JudgeError, sampling.Unsteady) as error:
        raise pytest.fail.Exception(text.inert(str(error)), pytrace=False) from None


class SubmissionFile(pytest.File):
    def __init__(self, *, found: Found | str, collector: Collector, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.found = found
        self.collector = collector

    def collect(self) -> Iterator[pytest.Item]:
        found = self.found
        if self.config.getoption("judge"):
            name = "unmatched" if isinstance(found, str) else found.problem_folder.name
            yield VerdictItem.from_parent(self, name=name)
        if self.config.getoption("judge_bench") and not isinstance(found, str) and found.expected == ACCEPTED:
            yield self._benchmark_item(found)

    def _benchmark_item(self, found: Found) -> pytest.Item:
        # pytest-benchmark reads this clock around each round, and only the submission's own calls advance it.
        clock = 0.0

        def call_time() -> float:
            return clock

        def time_calls(benchmark: Any) -> None:
            with _without_traceback(), self.collector.job() as job:
                problem = self.collector.judge(found, job)
                cases = sampling.distinct_by_size(problem.cases)
                with (
                    sampling.timing_runner(problem, job.runners, Program.read(found.path)) as runner,
                    problem.referee(job.runners) as referee,
                ):
                    sampler = sampling.Sampler(runner, referee)
                    is_warm = sampling.can_be_warm(problem, cases) and sampler.is_right_when_warm(cases)
                    benchmark.group = problem.name if is_warm else f"{problem.name} (cold)"

                    def one_sample() -> None:
                        nonlocal clock
                        clock += sampler.sample(cases, is_warm) / 1000

                    benchmark.pedantic(one_sample, rounds=_ROUNDS)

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
