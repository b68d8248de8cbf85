"""Overflow checks, and the native profiler and debugger."""

from judge.languages.base import Purpose
from judge.languages.native.tools import NativeTools


class RustTools(NativeTools):
    purposes = (Purpose.SANITIZER, Purpose.PROFILE, Purpose.DEBUGGER)
    stack_signal = 0  # Its ordinary build has no table of lines.
    flags = {
        Purpose.SANITIZER: ("-g", "-Coverflow-checks=on", "-Cdebug-assertions=on"),
        Purpose.PROFILE: ("-g",),
        Purpose.DEBUGGER: ("-g",),
    }
