"""Starts a session of tests on a submission, and turns its events into the outcomes of cases."""

import os
import sys
from collections.abc import Collection, Generator, Mapping, Sequence
from typing import Any

from judge.execution import accounting, scratch_folder
from judge.execution.facts import Cause, Execution, Fault
from judge.execution.process_pairs import PairLaunch, ProcessPair
from judge.execution.runner import Runner, Runners
from judge.execution.sessions import Event, Session
from judge.kinds.attempt import Attempt, Outcome
from judge.kinds.tested.python import comparisons
from judge.kinds.tested.python.folder import DataFile, TestFile
from judge.languages import python
from judge.model.program import PLACEHOLDER_NAME
from judge.model.results import Verdict

LOADING = ""  # In the place of a case's name, it stands for every case that has no outcome of its own.
_CAUSES = {"RE": Cause.ERROR, "CE": Cause.COMPILE, "MLE": Cause.MEMORY}
_FOR_PYTEST = ("conftest.py", "__init__.py")  # A submission's files of these names would change how the tests run.
# pytest imports these only as it starts, which it does in each session.
_FOR_EACH_SESSION = """~.pytest_session ~.data_files unittest.mock pdb _pytest._argcomplete _pytest.helpconfig
    _pytest.skipping _pytest.threadexception _pytest.unittest _pytest.unraisableexception _pytest.warnings"""
_COMMON_IMPORTS = "collections functools heapq itertools math random re string typing linecache"


def acquire_pair(
    runners: Runners,
    runner: Runner,
    needed: str,
    wanted: str,
    *,
    side: str = "tests_process",
    more_bytes: int = 0,
    uses_tmp: bool = False,
) -> ProcessPair:
    """The tests' server imports the `needed` and `wanted` modules once, for all of its sessions."""
    target, policy = runner.launch.target, runner.launch.policy
    # Rounding up lets submissions with different data files take turns in one pair.
    file_bytes = 1 << (policy.file_bytes + more_bytes).bit_length()
    policy = policy._replace(
        readable=[*target.toolchain.readable, target.toolkit],
        file_bytes=file_bytes,
        tmp_bytes=file_bytes if uses_tmp or policy.tmp_bytes else 0,
    )
    for_submission = _COMMON_IMPORTS + (" numpy" if b"numpy" in runner.program.source else "")
    of_tests = python.session_server(target, side, needed, wanted)
    of_submission = python.session_server(target, "submission_process", "", for_submission)
    return runners.process_pairs.acquire(PairLaunch(of_tests, of_submission, policy))


def attempt_of(event: Event, run: Execution, runner: Runner, entry: str) -> Attempt:
    """A limit that was passed counts for more than what the test says."""
    if not run.fault and (cause := _CAUSES.get(event["verdict"])):
        fault = Fault(cause, event["message"], event.get("trace", ""))
        if cause is Cause.MEMORY:
            fault = accounting.too_large(runner.limits)._replace(trace=fault.trace)
        run = run._replace(fault=fault)
    folder, own_name = f"{os.path.dirname(entry)}/", runner.program.entry

    def shown(text: str) -> str:
        return text.replace(entry, own_name).replace(f"{folder}./", "").replace(folder, "")

    if run.fault:
        run = run._replace(fault=Fault(run.fault.cause, shown(run.fault.summary), shown(run.fault.trace)))
    if run.stderr:
        run = run._replace(stderr=shown(run.stderr.decode(errors="replace")).encode(errors="replace"))
    run = runner.with_user_messages(run)
    if run.fault:
        return Attempt(Outcome.of(run.fault), run)
    return Attempt(Outcome(Verdict(event["verdict"]), shown(event.get("message", ""))), run)


def _time_of_change(path: str) -> int:
    try:
        return os.lstat(path).st_ctime_ns
    except OSError:
        return 0


class FileRun:
    """Runs one file of tests from top to bottom. After a case that ends the process, it starts again without that."""

    def __init__(
        self,
        runners: Runners,
        runner: Runner,
        file: TestFile,
        data: Sequence[DataFile],
        *,
        is_shared: bool,
        left_out: Collection[str] = (),
        changeable: Collection[str] = (),  # data files that a submission in the tests' process may write to
        role: str = "submission",  # or "reference", or "stand-in"
    ) -> None:
        self.collected: dict[str, list[Any]] | None = None  # the file and the line of each test that pytest found
        self.replaced_builtins: list[str] = []
        self.events: dict[str, Event] = {}  # that gave each outcome
        self.errors: list[Event] = []  # all that arose in the tests' own code, with a stand-in
        self.changeable = set(changeable)  # A reference or a stand-in shows which they are.
        self._copies: dict[str, tuple[str, int]] = {}  # the name and time of change of each data file, by its path
        self._runners, self._runner, self._file = runners, runner, file
        self._data = [it for it in data if it.name not in file.out_of_reach]
        self._is_shared, self._role = is_shared, role
        self._left_out = set(left_out)
        self._attempts: dict[str, Attempt] = {}
        self._steps = self._run()

    def attempt(self, name: str) -> Attempt:
        """Runs the file as far as this case."""
        while name not in self._attempts and next(self._steps, None):
            pass
        missing = Attempt(Outcome(Verdict.WA, "the test did not run"), Execution(None))
        return self._attempts.get(name) or self._attempts.get(LOADING, missing)

    def all_attempts(self) -> dict[str, Attempt]:
        while next(self._steps, None):
            pass
        return self._attempts

    def close(self) -> None:
        self._steps.close()

    def _run(self) -> Generator[bool, None, None]:
        must_start_again = True
        while must_start_again:
            session, entry = self._start()
            with session:
                must_start_again = yield from self._follow(session, entry)

    def _follow(self, session: Session, entry: str) -> Generator[bool, None, bool]:
        current = LOADING
        while (sort := (event := session.next_event())["event"]) != "end":
            if sort == "start":
                current = event["name"]
            elif sort == "collected":
                self.collected, self.replaced_builtins = event["cases"], event["replaced_builtins"]
            elif sort == "error":
                self.errors.append(event)
            elif sort == "ready":
                session.measure(event)  # What pytest took to start is not the submission's.
                session.go_on()
            else:
                attempt = attempt_of(event, session.measure(event), self._runner, entry)
                name = event["name"] if sort == "result" else LOADING if sort == "failed" else current
                self._note_changed_data(event)
                if name not in self._attempts:
                    self._attempts[name], self.events[name] = attempt, event
                yield True
                if sort != "result":
                    is_new = name not in self._left_out and name != LOADING
                    self._left_out.add(name)
                    return is_new
                current = LOADING
                session.go_on()
        if current != LOADING and current not in self._left_out:  # pytest stopped in the middle of it.
            event = {"event": "end", "verdict": "RE", "message": "it stopped the test runner"}
            self._attempts.setdefault(current, attempt_of(event, session.measure(event), self._runner, entry))
            self._left_out.add(current)
            return True
        return False

    def _note_changed_data(self, event: Event) -> None:
        for path, (name, changed_at) in self._copies.items():
            if path in event.get("given_data", ()) or _time_of_change(path) != changed_at:
                self.changeable.add(name)

    def _start(self) -> tuple[Session, str]:
        file, runner = self._file, self._runner
        wanted = " ".join([*_FOR_EACH_SESSION.split(), *({"numpy", "pandas"}.intersection(file.imported))])
        pair = acquire_pair(
            self._runners,
            runner,
            "pytest",
            wanted,
            more_bytes=max((len(data.content) for data in self._data), default=0),
            uses_tmp=any("/tmp" in module.source for module in file.modules),
        )
        try:
            # Under a standard module's name, the file would replace that module for the submission's own imports.
            is_a_library = file.aliases[0] in sys.stdlib_module_names
            stem = "submission" if is_a_library or not file.aliases[0].isidentifier() else file.aliases[0]
            contents = self._files_of_submission(stem)
            plan = self._plan(pair, f"{pair.folder}/{stem}.py", contents)
            plan["links"] = self._fill(pair, contents)
            plan["copied_data"] = list(self._copies)
        except BaseException:
            pair.close()
            raise
        return Session(self._runners, pair, plan, runner.limits), plan["entry"]

    def _files_of_submission(self, stem: str) -> dict[str, bytes]:
        program = self._runner.program
        contents = {**self._runner.working_files, **dict(program.files)}
        contents = {
            name: it for name, it in contents.items() if name not in _FOR_PYTEST and PLACEHOLDER_NAME not in name
        }
        named = [alias for alias in self._file.aliases if alias not in sys.stdlib_module_names and "/" not in alias]
        text = self._file.modules[0].source
        return (
            contents
            | {f"{name}.py": program.source for name in named if f"{name}.py" in text}
            | {f"{stem}.py": program.source}
        )

    def _fill(self, pair: ProcessPair, contents: Mapping[str, bytes]) -> dict[str, str]:
        """Returns the links to the data that the submission may not have. pytest needs only a file's name."""
        placeholders = {f"{name}.py": b"" for name in (self._file.modules[0].name, "conftest") if self._has(name)}
        files = {f"cases/{name}": content for name, content in (dict(contents) | placeholders).items()}
        links, copies = {}, {}
        for data in self._data:
            for name in (f"cases/{data.name}", data.name)[: 1 + data.is_beside_the_spec]:
                files.pop(name, None)
                if data.is_given or (self._is_shared and (self._role != "submission" or data.name in self.changeable)):
                    files[name], copies[f"{pair.scratch}/{name}"] = data.content, data.name
                else:
                    links[f"{pair.scratch}/{name}"] = f"{pair.private_folder}/{data.name}"
        scratch_folder.fill(pair.scratch, files)
        if self._role != "submission":
            self._copies = {path: (name, _time_of_change(path)) for path, name in copies.items()}
        if links:
            scratch_folder.fill(pair.private_folder, {data.name: data.content for data in self._data})
        for link, target in links.items():
            os.makedirs(os.path.dirname(link), exist_ok=True)
            os.symlink(target, link)
        return links

    def _has(self, module: str) -> bool:
        return any(it.name == module for it in self._file.modules)

    def _plan(self, pair: ProcessPair, entry: str, contents: Mapping[str, bytes]) -> dict[str, Any]:
        file = self._file
        modules: dict[str, dict[str, Any]] = {}
        for module in file.modules:
            is_package = module.file.endswith("/__init__.py")
            path = f"{pair.folder}/{module.file if '/' in module.file else module.name + '.py'}"
            modules[module.name] = {**module._asdict(), "path": path, "is_package": is_package}
            while (parent := module.name.rpartition(".")[0]) and parent not in modules:  # It needs no __init__.py.
                module = module._replace(name=parent, source="", free_names=(), file=f"{parent}/__init__.py")
                modules[parent] = {**module._asdict(), "path": f"{pair.folder}/{module.file}", "is_package": True}
        handed_in = {name.partition("/")[0].removesuffix(".py") for name in contents if name.endswith(".py")}
        installed = self._runner.launch.target.toolchain.import_path
        others = [
            name
            for name in handed_in.intersection(file.imported).difference(sys.stdlib_module_names)
            if not any(os.path.exists(f"{folder}/{name}{end}") for folder in installed for end in ("", ".py"))
        ]
        return {
            **{key: getattr(file, key) for key in ("aliases", "last_check", "main_blocks", "called_builtins")},
            "is_shared": self._is_shared,
            "is_reference": self._role == "reference",
            "has_stand_in": self._role == "stand-in",
            "folder": pair.folder,
            "private_folder": pair.private_folder,
            "entry": entry,
            "library_aliases": [name for name in file.aliases if name in sys.stdlib_module_names],
            "other_modules": others,
            "libraries": [name for name in file.imported if name not in others],
            "standard_libraries": [name for name in file.imported if name in sys.stdlib_module_names],
            "module": file.modules[0].name,
            "modules": modules,
            "texts": {module.file: module.source for module in file.modules},
            "checks": dict(file.checks),
            "test_classes": {test.name.partition("::")[0] for test in file.tests if "::" in test.name},
            "left_out": self._left_out,
            "words": set(file.words),
            "compared_classes": comparisons.compared_classes(tuple(module.source for module in file.modules)),
            "patched_names": set(file.patched_names),
            "replaced_builtins": file.replaced_builtins,
            "shares_random": "seed" in file.words or "setstate" in file.words,
        }
