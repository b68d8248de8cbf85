"""Builds C and C++ with sanitizers, and reads the kind of error and its place from their reports."""

import re
import sys

from judge.languages.base import CrashReport
from judge.model.places import Place

_CHECKS = (
    "-fsanitize=address,undefined,float-cast-overflow",
    "-fno-sanitize=vptr",
    "-fno-sanitize-recover=all",
    # Where a kernel randomises more bits than an older runtime expects, a relocated program lands in its shadow.
    *(["-no-pie"] if sys.platform == "linux" else []),
)
FLAGS = (
    "-O0",  # Optimising would remove some of the very reads and overflows that are looked for.
    *_CHECKS,
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_ENABLE_ASSERTIONS=1",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
)
# LeetCode optimises, so a read whose value is never used passes there. Its library makes no assertions, and its C++23
# defines the shift of a negative number.
SITE_FLAGS = ("-O1", *_CHECKS, "-fno-sanitize=shift-base")
ENVIRONMENT = {
    # Sites do not check for leaks. The driver makes nodes that a solution may delete as a type of its own.
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:handle_sigill=1:allow_addr2line=1:print_legend=0:color=never"
    ":alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0:quarantine_size_mb=64",
    "UBSAN_OPTIONS": "print_stacktrace=1:color=never",
    "RUST_BACKTRACE": "1",
}
# The site rejects free() of what `new` made. Only libc++, which it does not use, marks a container's spare capacity.
SITE_TRACING = ENVIRONMENT | {
    "ASAN_OPTIONS": ENVIRONMENT["ASAN_OPTIONS"] + ":alloc_dealloc_mismatch=1:detect_container_overflow=0"
}
# Looking up a stack's lines takes many times as long as a short run, and shrinking repeats one crash hundreds of times.
SITE_ENVIRONMENT = SITE_TRACING | {
    name: f"{SITE_TRACING[name]}:symbolize=0" for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS")
}

_UNDEFINED = r"(?P<file>[^\s:]+):(?P<line>\d+)(?::\d+)?: runtime error: (?P<what>.*)"
_ADDRESS = (
    r"(?:AddressSanitizer:DEADLYSIGNAL\n)?(?:=+\n)?==\d+==ERROR: AddressSanitizer:? "
    r"(?:attempting )?(?P<kind>[\w-]+)(?P<rest>.*)"
)
_ASSERTION = r"(?m)^\S*/include/\S+:\d+: .*?(?:Assertion '(.*)' failed\.|assertion .*? failed[.:] (.*))\n\Z"
_FRAME = r"(?m)^ +#\d+ 0x\w+ in .* (\S+?):(\d+)(?::\d+)?$"
_FRAMES_COMPARED = 12
_MEANINGS = {
    "heap-buffer-overflow": "outside a vector or another allocation",
    "stack-buffer-overflow": "outside a local array",
    "stack-buffer-underflow": "before the start of a local array",
    "dynamic-stack-buffer-overflow": "outside a local array",
    "global-buffer-overflow": "outside a global array",
    "heap-use-after-free": "of memory that was freed, or that a container has moved away from",
    "stack-use-after-scope": "of a local variable whose block has ended",
    "stack-use-after-return": "of a local variable whose function has returned",
}
CRASHES = {
    "SEGV": "segmentation fault (SIGSEGV): a bad index or pointer",
    "FPE": "arithmetic error (SIGFPE): a division by zero",
    "requested": "allocation-size-too-big: a negative or enormous size",
    "double-free": "double-free: the same memory is freed twice",
}
_NO_MEMORY = ("allocator", "out-of-memory", "failed")
_BROKEN_RULES = {
    r"[<=] *(this->)?size\(\)|out of bounds": "index out of range",
    r"empty\(\)": "the container is empty",
}


def crash_report(stderr: str) -> CrashReport | None:
    """Reads a sanitizer's report. An abort gets no summary, since only what was printed before it says why."""
    if report := re.search(_UNDEFINED, stderr):
        stack = _first_stack(stderr[report.end() :]) or [Place(report["file"], int(report["line"]))]
        what = re.sub(r" 0x[0-9a-f]{6,}", "", report["what"])
        return CrashReport("error", f"undefined behaviour: {what}", before=stderr[: report.start()], stack=stack)
    if not (report := re.search(_ADDRESS, stderr)):
        return None
    kind, before, after = report["kind"], stderr[: report.start()], stderr[report.end() :]
    words = CrashReport("error", _summary(kind, report["rest"], after), before=before, stack=_first_stack(after))
    if kind == "stack-overflow":
        return words._replace(cause="stack", summary="stack overflow")
    if kind in _NO_MEMORY:
        return words._replace(cause="memory")
    if kind == "ABRT" and (assertion := re.search(_ASSERTION, before)):
        summary = _broken_rule(assertion[1] or assertion[2])
        return words._replace(summary=summary, before=before[: assertion.start()].removesuffix("\n"))
    return words


def addresses_in(stderr: str) -> str:
    """Returns the innermost frames of a report whose lines were not looked up. Equal ones have the same lines."""
    frames = stderr.partition(" #0 ")[2].partition("\n\n")[0]
    if re.search(r"0x\w+ in ", frames):  # They were, except perhaps for the frames that start every program.
        return ""
    return " ".join(re.findall(r"/program\+(0x\w+)\)", frames)[:_FRAMES_COMPARED])


def is_finding(summary: str) -> bool:
    """Says whether a crash is one that a plain build might not have had."""
    return summary.startswith(("undefined behaviour", "alloc-dealloc-mismatch", "negative-size-param", *_MEANINGS))


def _summary(kind: str, rest: str, after: str) -> str:
    if kind == "ABRT":
        return ""
    if kind in _MEANINGS and (access := re.search(r"(READ|WRITE) of size", after)):
        return f"{kind}: a {access[1].lower()} {_MEANINGS[kind]}"
    return CRASHES.get(kind) or re.split(r" (?:on (?:\w+ )?address|in thread|0x)", kind + rest)[0]


def _broken_rule(condition: str) -> str:
    meanings = (words for pattern, words in _BROKEN_RULES.items() if re.search(pattern, condition))
    return f"{next(meanings, 'a broken rule')} (library assertion: {condition})"


def _first_stack(report: str) -> list[Place]:
    """Returns the stack of the error itself. Later stacks say where the memory was allocated and freed."""
    _, _, frames = report.partition(" #0 ")
    frames, _, _ = frames.partition("\n\n")
    return [Place(file, int(line)) for file, line in re.findall(_FRAME, f" #0 {frames}")]
