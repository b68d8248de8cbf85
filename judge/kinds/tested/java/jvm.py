"""One confined JVM that runs one group of tests. judge/languages/java/junit/TestListener.java sends its events."""

import json
import os
import re
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from typing import Any

from judge.execution import accounting, buffers, scratch_folder
from judge.execution.accounting import Measured
from judge.execution.driven_worker import START_UP_LIMITS, DidNotStart
from judge.execution.facts import Cause, Execution, Fault
from judge.execution.runner import Runner
from judge.execution.watchdog import Watchdog
from judge.kinds.tested.case_files import DataFile
from judge.kinds.tested.java.compiling import Compiled
from judge.kinds.tested.java.folder import TestFile
from judge.languages.java import LANGUAGE
from judge.model.data import InMemory
from judge.model.rules import MIB
from judge.sandbox import meter, removal

Event = dict[str, Any]
_FAULT: Event = {"event": "fault"}
_GARBLED = Fault(Cause.ERROR, "wrote on the channel that carries the tests' results to the judge")
_LONGEST_EVENT = 16 * MIB
_SLOW_TO_LOAD = ("org.assertj", "SoftAssertions", "org.mockito")
_RESOURCE_FOLDERS = ("src/test/resources", "src/main/resources", "src/test/java", "resources", "")
# A submission's resources of these names would change how the tests run.
_CONFIGURES_TESTS = r"(.*/)?(META-INF/.*|mockito-extensions/.*|junit-platform\.properties)"


class Jvm:
    def __init__(
        self, runner: Runner, file: TestFile, compiled: Compiled, data: Sequence[DataFile], left_out: Collection[str]
    ) -> None:
        """Starts the JVM, and waits until JUnit is ready. Raises DidNotStart."""
        launch = runner.launch
        sandbox = launch.sandbox
        self._limits = runner.limits
        self._token = os.urandom(8).hex()
        self._unread = b""
        with ExitStack() as parts:
            nothing, bundle, plan, *self._outputs = (sandbox.new_buffer() for _ in range(5))
            # Holding their ends too means that writing to a dead JVM is no error.
            (their_go, self._go), (self._events, their_events) = os.pipe(), os.pipe()
            streams = [nothing, *self._outputs, their_go, their_events, bundle, plan]
            for descriptor in (*streams, self._go, self._events):
                parts.callback(os.close, descriptor)
            os.set_blocking(self._go, False)
            libraries = [name for name in _SLOW_TO_LOAD if any(name in source.text for source in file.sources)]
            lines = [self._token, file.main_class, *map("\t".join, (compiled.classes, left_out, libraries))]
            buffers.fill(plan, InMemory("\n".join(lines).encode()))
            buffers.fill(bundle, InMemory(compiled.bundle))

            own = {name: it for name, it in runner.working_files.items() if not re.fullmatch(_CONFIGURES_TESTS, name)}
            of_tests = {it.name: it.content for it in data if it.name not in file.out_of_reach}
            resources = scratch_folder.make(sandbox, {f"tests/{name}": it for name, it in of_tests.items()})
            parts.callback(removal.remove_tree, resources)
            scratch_folder.fill(resources, {f"submission/{name}": it for name, it in own.items()})
            folders = [f"{resources}/{owner}/{name}" for owner in ("tests", "submission") for name in _RESOURCE_FOLDERS]
            self._scratch = scratch_folder.make(sandbox, {**runner.working_files, **of_tests})
            self._given_bytes = scratch_folder.size_of(self._scratch)

            arguments = [f"{launch.folder}/classes.bundle", *filter(os.path.isdir, folders)]
            command = (
                LANGUAGE.tests_command(launch.target, self._limits, self._scratch, compiled.archive_folder) + arguments
            )
            readable = [*launch.policy.readable, launch.target.shared, compiled.archive_folder, resources]
            policy = launch.policy._replace(readable=readable)
            if any("/tmp" in source.text for source in file.sources):
                policy = policy._replace(tmp_bytes=self._limits.output)
            self._process = sandbox.spawn(command, streams, self._scratch, policy)
            parts.callback(self._process.close)
            self._await_start_up()
            buffers.clear(bundle)
            buffers.clear(plan)
            os.write(self._go, b"+")
            self._await_start_up()
            self._parts = parts.pop_all()

    def advance(self, spare_seconds: float) -> tuple[Event, Execution]:
        """Runs until the next event. A JVM that ends or is stopped gives the event `fault`, and then no more."""
        limits = self._limits._replace(output=self._limits.output + self._given_bytes)
        # The heap may also hold garbage, and lie beside a full stack.
        spare_bytes = limits.memory + 256 * MIB
        watch = Watchdog(
            self._process, limits, self._outputs, self._scratch, spare_seconds=spare_seconds, spare_bytes=spare_bytes
        )
        cpu_before = meter.own_cpu_seconds(self._process.pid)
        os.write(self._go, b"+")
        news = self._next_event(watch)
        event, fault = (_FAULT, news) if isinstance(news, Fault) else (news, None)
        cpu_seconds = watch.cpu_seconds
        if not fault:
            cpu_seconds = max(meter.own_cpu_seconds(self._process.pid) - cpu_before, cpu_seconds)
        sizes = list(map(buffers.size_of, self._outputs))
        is_too_long = max(*sizes, scratch_folder.size_of(self._scratch) - self._given_bytes) > self._limits.output
        if not fault and is_too_long:
            event, fault = _FAULT, accounting.too_much_output(self._limits)
        stdout, stderr = map(buffers.take_ends, self._outputs, sizes)
        return event, Execution(fault, stdout=InMemory(stdout), stderr=stderr, cpu_seconds=cpu_seconds)

    def close(self) -> None:
        self._parts.close()

    def _await_start_up(self) -> None:
        """Waits for the event `loaded`, or for `ready`, which follows it."""
        limits = START_UP_LIMITS._replace(output=START_UP_LIMITS.output + self._given_bytes)
        if isinstance(fault := self._next_event(Watchdog(self._process, limits, self._outputs, self._scratch)), Fault):
            printed = b"".join(buffers.take_ends(output, buffers.size_of(output)) for output in self._outputs)
            raise DidNotStart(f"JUnit did not start: {printed.decode(errors='replace').strip() or fault.summary}")

    def _next_event(self, watch: Watchdog) -> Event | Fault:
        while b"\n" not in self._unread:
            if not (news := watch.wait(self._events)):
                return watch.fault or self._why_ended()
            self._unread += news
            if len(self._unread) > _LONGEST_EVENT:
                return _GARBLED
        line, _, self._unread = self._unread.partition(b"\n")
        text = line.decode(errors="replace")
        try:
            event: Event = json.loads(text[len(self._token) :] if text.startswith(self._token) else "")
        except ValueError:
            return _GARBLED
        return event

    def _why_ended(self) -> Fault:
        assert self._process.exit
        fault = accounting.fault_of(Measured(self._process.exit.status, calls_wanted=1), self._limits)
        return fault or _GARBLED
