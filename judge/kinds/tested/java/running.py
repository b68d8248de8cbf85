"""Runs one group of Java tests on a submission, and turns JUnit's events into the outcomes of cases."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field

from judge.execution import accounting
from judge.execution.accounting import Measured
from judge.execution.facts import Cause, Execution, Fault
from judge.execution.runner import Runner
from judge.kinds.attempt import Attempt, Outcome
from judge.kinds.tested.case_files import DataFile
from judge.kinds.tested.java.compiling import Compiled
from judge.kinds.tested.java.folder import TestFile
from judge.kinds.tested.java.jvm import Event, Jvm
from judge.model.results import Verdict

# JUnit's own work is not charged: finding the tests, setting up a class, and each run of a test with parameters.
_SPARE_SECONDS_BETWEEN_CASES = 5.0
_SPARE_SECONDS_A_RUN = 0.002
_MOST_SPARE_SECONDS = 5.0
_RUNS_MANY_TIMES = ("@ParameterizedTest", "@RepeatedTest", "@TestFactory", "@TestTemplate")


def mark_of(failure: Event) -> str:
    """Returns what is the same whenever one fault of a test shows. A message may name a temporary folder."""
    return f"{failure['type']} at {failure['place']}" if failure.get("place") else str(failure["summary"])


@dataclass
class Record:
    """What happened to one case, over all its parameters."""

    steps_left: int = 0
    passed_runs: int = 0
    cpu_seconds: float = 0.0
    heap_bytes: int = 0
    last: Execution = field(default_factory=lambda: Execution(None))  # with what it printed
    fault: Fault | None = None
    failed_assertion: str = ""
    failure: Event | None = None  # that JUnit caught
    skipped: dict[str, Event] = field(default_factory=dict)  # by JUnit's id
    equals_anything: str = ""  # the class that does

    @property
    def has_failed(self) -> bool:
        return bool(self.fault or self.failed_assertion)

    @property
    def is_all_skipped(self) -> bool:
        return bool(self.skipped) and not self.passed_runs and not self.has_failed

    def take_failure(self, failure: Event | None, run: Execution) -> None:
        """Notes a fault of the run, or what JUnit caught. The first failure stands."""
        if self.has_failed:
            return
        self.last, self.fault = run, run.fault
        if failure and not run.fault:
            self.failure = failure
            if failure["cause"] == "assertion":
                self.failed_assertion = ": ".join(filter(None, [failure["place"], failure["summary"]])) or "failed"
            else:
                self.fault = Fault(Cause(failure["cause"]), failure["summary"], failure.get("trace", ""))

    def attempt(self, runner: Runner) -> Attempt:
        """A limit that was passed counts for more than what the test says."""
        fault = accounting.fault_of(Measured(cpu_seconds=self.cpu_seconds, crash_report=self.fault), runner.limits)
        run = self.last._replace(cpu_seconds=self.cpu_seconds or None, memory_kib=self.heap_bytes // 1024 or None)
        run = runner.with_user_messages(run._replace(fault=fault))
        if self.failed_assertion and not fault:
            return Attempt(Outcome(Verdict.WA, self.failed_assertion), run)
        return Attempt(Outcome.of(run.fault), run)


class FileRun:
    """Runs a file's tests in JUnit's order. After a case that ends the JVM, it starts again without that case."""

    def __init__(self, runner: Runner, file: TestFile, compiled: Compiled, data: Sequence[DataFile]) -> None:
        self.records: dict[str, Record] = {}  # of the cases that have ended
        self.found: list[str] | None = None  # the tests that JUnit found
        self.need_to_find = 0  # how much JUnit needed the submission to find them, as Gap.java counts it
        self.outside_cases = Record()  # a failure that belongs to no test, and so stands for each that did not run
        self.runner, self._file, self._compiled, self._data = runner, file, compiled, data
        self._left_out: set[str] = set()
        self._has_ended = False

    def record_of(self, name: str | None) -> Record | None:
        """Runs the file until this case has ended, or with None until all have."""
        while name not in self.records and not self._has_ended:
            left_out_before = len(self._left_out)
            with closing(Jvm(self.runner, self._file, self._compiled, self._data, self._left_out)) as jvm:
                self._follow(jvm)
            is_complete = all(found in self.records for found in self.found or ())
            self._has_ended = is_complete or len(self._left_out) == left_out_before
        return self.records.get(name or "")

    def _follow(self, jvm: Jvm) -> None:
        """Reads one JVM's events. Whatever made it end early is added to the cases that are left out."""
        records: dict[str, Record] = {}
        containers: list[list[str]] = []
        current = ""
        while True:
            event, run = jvm.advance(self._spare_seconds(current))
            sort = event["event"]
            if sort == "found":
                steps: Counter[str] = Counter(event["cases"])
                records = {name: Record(count) for name, count in steps.items()}
                self.found = list(records) if self.found is None else self.found
                self.need_to_find = max(self.need_to_find, event["need"])
            elif sort == "enter":
                containers.append(event["cases"])
            elif sort == "start":
                current = event["name"]
                records.setdefault(current, Record(1))
            elif sort == "result" and current:
                record = records[current]
                self._take_result(record, event, run)
                if event["is_spoilt"] or (record.fault and record.fault.cause is Cause.MEMORY):
                    self._left_out.add(current)
                    break
                current = ""
            elif sort in ("skipped", "leave"):
                self._take_container(records, event, run)
                containers = containers[:-1] if sort == "leave" else containers
            elif sort == "end":
                break
            else:
                if current:
                    records[current].cpu_seconds += run.cpu_seconds or 0
                blamed = [current] if current else self._answerable(records, containers[-1] if containers else [])
                for record in [records[name] for name in blamed] or [self.outside_cases]:
                    record.take_failure(event.get("failure"), run)
                self._left_out.update(blamed)
                break
        for name, record in records.items():
            if record.has_failed or record.steps_left <= 0:
                self.records.setdefault(name, record)

    def _spare_seconds(self, current: str) -> float:
        if not current:
            return _SPARE_SECONDS_BETWEEN_CASES
        sources = (test.source for test in self._file.tests if test.name == current)
        return _MOST_SPARE_SECONDS if any(mark in text for text in sources for mark in _RUNS_MANY_TIMES) else 0.0

    def _take_result(self, record: Record, event: Event, run: Execution) -> None:
        spare_seconds = min(_SPARE_SECONDS_A_RUN * event["runs"], _MOST_SPARE_SECONDS)
        record.cpu_seconds += max((run.cpu_seconds or 0) - spare_seconds, 1e-5)
        record.steps_left -= 1
        record.passed_runs += event["passed"]
        record.heap_bytes = max(record.heap_bytes, event["heap"])
        record.skipped |= event["skipped"]
        record.equals_anything = record.equals_anything or event["equals_anything"] or ""
        record.take_failure(event["failure"], run)

    def _take_container(self, records: dict[str, Record], event: Event, run: Execution) -> None:
        names = [name for name in event["cases"] if name in records]
        if event.get("failure"):
            for record in [records[name] for name in self._answerable(records, names)] or [self.outside_cases]:
                record.take_failure(event["failure"], run)
        for record in (records[name] for name in names if event["skipped"] and records[name].steps_left > 0):
            record.steps_left -= 1
            record.skipped |= event["skipped"]

    def _answerable(self, records: dict[str, Record], names: list[str]) -> list[str]:
        """A container's failure costs its cases that have not ended. After all of them, it costs the last that ran."""
        names = [name for name in dict.fromkeys(names) if name in records]
        unfinished = [name for name in names if records[name].steps_left > 0]
        return unfinished or [name for name in names if not records[name].is_all_skipped][-1:]
