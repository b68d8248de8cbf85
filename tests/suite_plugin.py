"""How the suite runs. A plugin rather than a conftest.py, so that it also holds for `pytest submissions`."""

import os
from pathlib import Path

import pytest

TESTS = Path(__file__).resolve().parent
BENCHMARKS = TESTS / "benchmarks"
# Kept between runs, since builds are found by their content. Delete it for a run from cold.
JUDGE_CACHE = TESTS.parent / ".judge_cache"
BENCHMARK_TIMEOUT_SECONDS = 3600


def is_benchmark(path):
    return path.resolve().is_relative_to(BENCHMARKS)


def pytest_configure():
    os.environ["JUDGE_CACHE"] = str(JUDGE_CACHE)
    os.environ.pop("JUDGE_PROBLEMS", None)
    # With it, each of the many commands that the tests start would compile the judge anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """No workers for timing: they would disturb it, and pytest-benchmark turns itself off among them."""
    paths = [config.invocation_params.dir / argument.partition("::")[0] for argument in config.args]
    if config.getoption("judge_bench") or any(map(is_benchmark, paths)):
        return 0
    return None


def pytest_collection_modifyitems(items):
    for item in items:
        if is_benchmark(item.path):
            item.add_marker(pytest.mark.timeout(BENCHMARK_TIMEOUT_SECONDS))
