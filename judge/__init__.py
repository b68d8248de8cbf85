"""A local online judge. The names in `__all__` are its Python API; every other module is private."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.api import *  # noqa: F403

__all__ = [  # noqa: F405
    "BenchResult",
    "CaseResult",
    "Counterexample",
    "JudgeError",
    "Problem",
    "StressResult",
    "SubmissionResult",
    "Variant",
    "Verdict",
    "bench",
    "evaluate",
    "grade",
    "load_problem",
    "stress",
]


def __getattr__(name: str) -> object:
    # Loaded on first use: the sandbox's spawner and pytest import this package too, and need none of it.
    if name not in __all__:
        raise AttributeError(f"module 'judge' has no attribute '{name}'")
    import sys

    if sys.platform == "win32":
        raise ImportError("the judge does not run on Windows itself; use it inside WSL 2 (wsl --install)")
    from judge import api

    return getattr(api, name)
