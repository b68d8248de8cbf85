"""Explains how a native program failed, from its signal and from what its runtime printed."""

import os
import re
import signal

from judge.languages.base import CrashReport
from judge.languages.native import sanitizers

_MEANINGS = {
    signal.SIGSEGV: sanitizers.CRASHES["SEGV"],
    signal.SIGFPE: sanitizers.CRASHES["FPE"],
    signal.SIGABRT: "aborted (SIGABRT)",
    signal.SIGILL: "illegal instruction (SIGILL): often a function that ends without returning",
    signal.SIGTRAP: "trap (SIGTRAP): often a function that ends without returning",
    signal.SIGBUS: "bus error (SIGBUS): a bad address",
}
_UNCAUGHT = (
    r"terminate called after throwing an instance of '(?P<type>.+)'\n(?:  what\(\):  (?P<what>.*)\n)?\Z",
    r"libc\+\+abi: terminating (?:with|due to) uncaught exception of type (?P<type>.+?)(?:: (?P<what>.*))?\n\Z",
)
_NOT_THE_USERS = ("/include/", "/library/", "/judge_", "?")


def crash_report(stderr: str, status: int) -> CrashReport | None:
    if ("Sanitizer" in stderr or ": runtime error: " in stderr) and (checked := sanitizers.crash_report(stderr)):
        if not checked.summary:
            checked = _of_signal(checked.before or "", signal.SIGABRT)._replace(stack=checked.stack)
        return checked._replace(addresses=sanitizers.addresses_in(stderr))
    if not os.WIFSIGNALED(status) or os.WTERMSIG(status) not in _MEANINGS:
        return None
    return _of_signal(stderr, signal.Signals(os.WTERMSIG(status)))


def _of_signal(stderr: str, number: signal.Signals) -> CrashReport:
    trace = ""
    if report := re.search(r"(?s)\n\[(stack overflow|crashed) at\]\n(.*)", stderr):  # from judge_crash.c
        stderr, trace = stderr[: report.start()], _trace(report[2])
        if report[1] == "stack overflow":
            return CrashReport("stack", "stack overflow", trace, stderr)
    for pattern in _UNCAUGHT:
        if number is signal.SIGABRT and (uncaught := re.search(pattern, stderr)):
            summary = f"uncaught exception of type {uncaught['type']}"
            if uncaught["what"] is not None:
                summary = f"{uncaught['type']}: {uncaught['what']}"
            is_out_of_memory = uncaught["type"] == "std::bad_alloc"
            return CrashReport("memory" if is_out_of_memory else "error", summary, trace, stderr[: uncaught.start()])
    return CrashReport("error", _MEANINGS[number], trace, stderr)


def _trace(places: str) -> str:
    own = (place for place in places.splitlines() if not any(part in place for part in _NOT_THE_USERS))
    names = (found[0] for place in own if (found := re.search(r"[^/]+:\d+", place)))
    return "\n".join(f"at {name}" for name in dict.fromkeys(names))
