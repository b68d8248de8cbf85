"""Runs one file of tests under pytest, and reports each case as it ends."""

from __future__ import annotations

import os
import sys
import unittest
from collections import Counter
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any, Iterator, NoReturn

import pytest

from . import equality, rewriting
from .failures import SIDES, failure_of
from .guards import SharedProcess, check_searches
from .importing import Importer
from .origins import origin_of
from .reporting import Judge
from .submissions import Submission

_PASSED = {"verdict": "AC"}
_ENDED_EARLY = {"verdict": "WA", "message": "it ended the test itself"}
_SKIPS = (unittest.SkipTest, pytest.skip.Exception, pytest.xfail.Exception)
_LOOKS_AT_EACH_PLACE = 16  # in a test. After that, each look comes after twice as many passes as the last.
# No plug-in loads itself, since a verdict may not depend on what else is installed. These load where they are used.
_PLUGINS = {"mocker": "pytest_mock", "asyncio": "pytest_asyncio.plugin", "anyio": "anyio.pytest_plugin"}
_UNUSED_PLUGINS = "terminal cacheprovider faulthandler stepwise junitxml doctest pastebin setuponly setupplan".split()


class Session:
    """It is a plug-in of pytest. A case is a bare assert, or a test with all of its parameters."""

    def __init__(self, judge: Judge, submission: Submission) -> None:
        self._judge, self._plan, self._submission = judge, judge.plan, submission
        self._guard = SharedProcess(self._plan) if self._plan.is_shared else None
        check_searches(self._plan.words)
        hooks = {rewriting.CHECK: self._check, rewriting.COMPARE: self._compare, rewriting.ASSERTION: self._assertion}
        hooks.update({rewriting.BLOCK: self._block, rewriting.LOOK: self._look, rewriting.STEP: self._step})
        self._importer = Importer(self._plan, submission, hooks, self._after_import)
        self._sides: tuple[Any, Any] | None = None
        self._outcomes: dict[str, dict[str, Any]] = {}  # of the cases that have begun, and are not yet reported
        self._items_left: Counter[str] = Counter()
        self._current = ""
        self._items_begun = 0
        self._expects_failure = False
        self._was_cut_short = False  # by an exception that the runner takes for a signal
        self._passes: dict[int, int] = {}  # by the place in the tests
        self._told_origins: set[str] = set()

    def run(self) -> NoReturn:
        plan = self._plan
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        options = [word for name in _UNUSED_PLUGINS for word in ("-p", f"no:{name}")]
        for word, plugin in _PLUGINS.items():
            if word in plan.words and find_spec(plugin.partition(".")[0]) and "pytest_plugins" not in plan.words:
                options += ["-p", plugin]
        options += ["--capture=no", "--assert=plain", "-c", os.devnull, f"--basetemp={plan.folder}/../temporary"]
        options += [f"--rootdir={plan.folder}", f"--confcutdir={plan.folder}"]
        options += [] if "conftest" in plan.modules else ["--noconftest"]
        self._importer.install()
        status = pytest.main([*options, plan.modules[plan.module]["path"]], [self])
        if status in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
            self._judge.end("failed", verdict="JE", message=f"pytest could not run it, and exited with {int(status)}")
        self._judge.end()

    def pytest_sessionstart(self) -> None:
        self._watch()
        self._judge.tell_and_wait("ready")
        if self._plan.last_check and not self._plan.checks:  # The whole file is one case.
            self._outcomes[self._plan.last_check] = {}

    def pytest_warning_recorded(self, warning_message: Any) -> None:
        text = str(warning_message.message)
        is_uncollected = issubclass(warning_message.category, pytest.PytestCollectionWarning)
        if is_uncollected and any(f"'{name}'" in text for name in self._plan.test_classes):
            self._judge.end("failed", verdict="JE", message=f"pytest {text.partition(' (from')[0]}")

    def pytest_exception_interact(self, call: Any) -> None:
        if call.when == "collect":
            error = call.excinfo.value
            self._judge.end("failed", **{**self._failure(error.__cause__ or error), "blames_test": True})

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if not self._is_the_submissions(item)]
        found = {_case_of(item): _lines_of(item) for item in items}
        self._judge.tell("collected", cases=found, replaced_builtins=self._importer.replaced_builtins)
        items[:] = [item for item in items if _case_of(item) not in self._plan.left_out]
        self._items_left.update(map(_case_of, items))
        for item in items:  # pytest's own account of a failure is slow, and is not shown.
            item.repr_failure = lambda *_, **__: ""

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: Any) -> Iterator[None]:
        name = _case_of(item)
        self._start(name, item)
        ending: Any = yield
        self._items_left[name] -= 1
        if ending.excinfo:  # pytest stops here, as it does for a KeyboardInterrupt.
            self._judge.end("stopped", **self._failure(ending.excinfo[1]))
        self._notice_replacements()
        if not self._items_left[name]:
            self._report(name)

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: Any) -> bool | None:
        """Runs a coroutine that no plug-in has taken on."""
        import inspect

        function = pyfuncitem.obj
        if not inspect.iscoroutinefunction(function) or pyfuncitem.get_closest_marker("anyio"):
            return None
        import asyncio

        names = inspect.signature(function).parameters
        asyncio.run(function(**{name: value for name, value in pyfuncitem.funcargs.items() if name in names}))
        return True

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Iterator[None]:
        made: Any = yield
        report, error = made.get_result(), call.excinfo and call.excinfo.value
        name = _case_of(item)
        is_unasked = isinstance(error, pytest.xfail.Exception) and "xfail" not in self._plan.words
        is_signalled = (is_unasked or (self._was_cut_short and report.passed)) and not self._expects_failure
        if is_signalled or (isinstance(error, _SKIPS[1:]) and self._submission.raised(error)):
            outcome = dict(_ENDED_EARLY)
        elif report.failed:
            outcome = self._failure(error) if error else {"verdict": "WA", "message": str(report.longrepr)}
        elif report.skipped and self._submission.has_withheld_items and "empty parameter set" in str(error):
            outcome = {"verdict": "WA", "message": "its parameters come from the submission"}
        elif report.skipped and not hasattr(report, "wasxfail"):
            outcome = {"verdict": "SKIP", "message": str(error)}
        elif report.skipped or call.when == "call":
            outcome = _PASSED
        else:
            return
        if item.name != name.rpartition("::")[2] and outcome["verdict"] in ("WA", "RE"):
            outcome["message"] = f"{item.name}: {outcome['message']}"
        self._record(name, outcome)

    @contextmanager
    def _check(self, name: str) -> Iterator[bool]:
        """Surrounds a bare assert. The last one is reported when the rest of the file has run too."""
        if name in self._plan.left_out:
            yield False
            return
        self._start(name)
        try:
            yield True
            self._record(name, _PASSED)
        except BaseException as error:
            is_own_exit = isinstance(error, SystemExit) and not error.code and not self._submission.raised(error)
            self._record(name, _PASSED if is_own_exit else self._failure(error))
        self._notice_replacements()
        if name != self._plan.last_check:
            self._report(name)

    @contextmanager
    def _block(self) -> Iterator[None]:
        """Surrounds each part of a test whose exceptions go to the runner, where the process is shared."""
        try:
            yield
        except BaseException as error:
            is_the_runners = any(cls.__module__.startswith(("unittest", "_pytest")) for cls in type(error).__mro__)
            self._was_cut_short |= is_the_runners and not isinstance(error, _SKIPS)
            raise
        finally:
            self._notice_replacements(is_within_a_test=True)

    def _look(self, value: Any, place: int) -> Any:
        """Follows each call in the tests. A replacement must be there by then, to have any effect on them."""
        passes = self._passes[place] = self._passes.get(place, 0) + 1
        if passes <= _LOOKS_AT_EACH_PLACE or not passes & (passes - 1):
            self._notice_replacements(is_within_a_test=True, is_quick=True)
        return value

    @contextmanager
    def _step(self) -> Iterator[None]:
        """Surrounds a statement that runs on a stand-in, which fails most checks."""
        try:
            yield
        except _SKIPS:
            raise
        except (Exception, pytest.fail.Exception) as error:
            if self._current not in self._outcomes:
                raise
            self._record(self._current, self._failure(error))

    def _after_import(self, error: BaseException | None) -> None:
        failure = self._failure(error) if error else self._replacement()
        if error and type(error).__name__ in ("Skipped", "SkipTest") and not self._submission.raised(error):
            failure = {"verdict": "SKIP", "message": str(error)}
        if (last := self._plan.last_check) in self._outcomes:
            self._record(last, failure or _PASSED)
            self._report(last)
        if failure:
            self._judge.end("failed", **failure)

    def _compare(self, operator: str, left: Any, right: Any, is_asserted: bool) -> Any:
        lacking = []
        if self._guard and operator in ("Eq", "NotEq", "In"):
            lacking = self._guard.check_comparison(left, right, is_search=operator == "In")
        elif self._guard and operator == "Sub":
            self._guard.check_difference(left, right)
        if operator == "In":
            equality.check_search(right, left, self._plan.words)
        answer = rewriting.COMPARISONS[operator](left, right)
        if lacking and operator != "NotEq" and (answer is True or (is_asserted and (answer := bool(answer)))):
            raise equality.unfounded(lacking[0])
        if not is_asserted:
            return answer
        self._sides = None if (holds := bool(answer)) else (left, right)
        return holds

    def _assertion(self, *message: Any) -> AssertionError:
        error = AssertionError(*message)
        vars(error)[SIDES] = self._sides
        return error

    def _start(self, name: str, item: Any = None) -> None:
        if replacement := self._replacement():
            self._judge.end("failed", **replacement)
        self._watch(item)
        self._submission.start_case()
        self._current, self._expects_failure, self._was_cut_short = name, _expects_failure(item), False
        self._items_begun += item is not None
        self._passes.clear()
        self._outcomes.setdefault(name, {})
        self._judge.tell("start", name=name)

    def _record(self, name: str, outcome: dict[str, Any]) -> None:
        """The first failure stands, and a parameter that is skipped counts only if all are."""
        ranks = {None: 0, "SKIP": 1, "AC": 2}
        if ranks.get(outcome["verdict"], 3) > ranks.get(self._outcomes[name].get("verdict"), 3):
            self._outcomes[name] = outcome

    def _report(self, name: str) -> None:
        outcome = self._outcomes.pop(name) or {"verdict": "WA", "message": "the test did not run"}
        outcome = {**outcome, "given_data": list(filter(self._submission.was_given, self._plan.copied_data))}
        self._judge.tell_and_wait("result", name=name, bridge_seconds=self._submission.bridge_seconds, **outcome)

    def _failure(self, error: BaseException) -> dict[str, Any]:
        failure = failure_of(error, self._submission, self._plan.texts)
        if not isinstance(error, _SKIPS) and (origin := origin_of(error, self._submission, self._plan.texts)):
            failure["origin"] = {**origin, "is_in_first_test": self._items_begun <= 1}
            if self._plan.has_stand_in and not self._expects_failure and repr(origin) not in self._told_origins:
                self._told_origins.add(repr(origin))
                self._judge.tell("error", **failure)
        return failure

    def _watch(self, item: Any = None) -> None:
        if self._guard:
            self._guard.watch(item)

    def _replacement(self, **how: bool) -> dict[str, Any] | None:
        replaced = self._guard and self._guard.what_was_replaced(**how)
        return {"verdict": "WA", "message": f"it replaced {replaced}, which the tests rely on"} if replaced else None

    def _notice_replacements(self, **how: bool) -> None:
        """Nothing in this process can be trusted afterwards."""
        if replacement := self._replacement(**how):
            self._judge.end("stopped", **replacement)

    def _is_the_submissions(self, item: Any) -> bool:
        """A test may import one of its functions or classes whose name starts with "test"."""
        definition = getattr(item, "cls", None) or getattr(item, "function", None)
        module = sys.modules.get(str(getattr(definition, "__module__", "")))
        return module is not None and self._submission.has_module(module.__name__)


def _case_of(item: Any) -> str:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return "::".join([*classes, getattr(item, "originalname", None) or item.name])


def _expects_failure(item: Any) -> bool:
    owners = getattr(item, "function", None), getattr(item, "cls", None)
    is_marked = any(getattr(owner, "__unittest_expecting_failure__", False) for owner in owners)
    return is_marked or bool(item and item.get_closest_marker("xfail"))


def _lines_of(item: Any) -> tuple[str, int]:
    """Returns the file and the line where its function begins."""
    function = getattr(item, "function", None)
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else ("", 0)
