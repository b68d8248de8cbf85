"""The statistics on synthetic samples, and the command on differences too large for noise to hide."""

import json
import math
import random
import subprocess

import pytest

from judge.benchmark import statistics

FAST = "def solution(n):\n    return 2 * n\n"
SLOW = "def solution(n):\n    return 2 * n + 0 * sum(range(30_000))\n"


def rounds(rng, factors, count=60):
    """Samples with drift that all share, noise of their own, and rare spikes."""
    drift = [1 + 0.3 * math.sin(number / 9) for number in range(count)]
    spike = lambda: 3 if rng.random() < 0.05 else 1  # noqa: E731
    return [[factor * level * rng.lognormvariate(0, 0.05) * spike() for level in drift] for factor in factors]


def ranks(samples):
    return [rank for rank, _ in statistics.ranked(samples)]


def test_equal_variants_tie_and_a_tenth_more_is_told_apart():
    rng = random.Random(7)
    assert sum(ranks(rounds(rng, [1, 1])) == [1, 1] for _ in range(200)) >= 196
    assert sum(ranks(rounds(rng, [1.1, 1])) == [2, 1] for _ in range(200)) >= 196
    assert ranks(rounds(rng, [5, 1, 2, 1])) == [3, 1, 2, 1]


def test_too_few_samples_show_nothing():
    assert ranks([[1] * 7, [9] * 7]) == [1, 1]
    assert ranks([[1] * 8, [9] * 8]) == [1, 2]


@pytest.mark.parametrize("size", [8, 12, 30, 200])
def test_the_interval_covers_the_true_median(size):
    rng = random.Random(size)
    estimates = [statistics.median_of([rng.expovariate(1) for _ in range(size)]) for _ in range(2000)]
    assert sum(estimate.low <= math.log(2) <= estimate.high for estimate in estimates) >= 1970


@pytest.mark.parametrize(
    ("cost", "named"),
    [
        (lambda n: 50 + n, "n"),
        (lambda n: n * math.log(n), "n log n"),
        (lambda n: 900 + n * n, "n²"),
        (lambda n: 4, "1"),
        (lambda n: n**1.55, None),
        (lambda n: n * (9 if n == 1024 else 1), None),
    ],
)
def test_growth_names_a_class_only_when_one_fits(cost, named):
    sizes = [2**power for power in range(3, 13)]
    assert statistics.growth(sizes, [cost(size) for size in sizes])[1] == named


@pytest.fixture
def variants(workspace):
    workspace.problem(spec="function: {parameters: {n: int}}", cases=[([n], 2 * n) for n in range(8)])
    workspace.write("double/fast.py", FAST)
    return workspace


def test_ranking_and_its_reports(variants):
    variants.write("double/<b>$slow$.py", SLOW)
    variants.write("double/memo.py", "import functools\n@functools.cache\n" + SLOW)
    variants.write("double/wrong.py", "solution = abs")
    report = variants.report("bench", "double", "--seconds", 1, "--scale", "--html", "b.html", "--markdown", "b.md")
    fast, *slow, wrong = report["variants"]
    assert (report["kind"], report["exit"], wrong["verdict"], wrong["rank"], wrong["median_ms"]) == (
        "bench",
        1,
        "WA",
        None,
        None,
    )
    assert (fast["path"], fast["rank"], fast["ratio"], fast["mode"]) == ("double/fast.py", 1, 1, "warm")
    assert all(variant["rank"] > 1 and variant["ratio"] > 20 for variant in slow)  # The memo gained nothing.
    assert len(fast["samples_ms"]) == len(slow[0]["samples_ms"]) >= 8
    page = (variants / "b.html").read_text("utf-8")
    assert page.count('src="data:image/svg+xml') == 2 and "<b>" not in page
    assert "| 1 | double/fast.py |" in (variants / "b.md").read_text("utf-8")


def test_one_variant_that_keeps_state_makes_all_cold(variants):
    variants.write("double/leaky.py", "seen = []\ndef solution(n):\n    seen.append(n)\n    return 2 * sum(seen)")
    report = variants.report("bench", "double", "--seconds", 0.2)
    assert [variant["mode"] for variant in report["variants"]] == ["cold", "cold"]
    assert "leaky.py is right only on its first call" in report["warnings"][0]


def test_a_saved_baseline(variants):
    def against(*options, **changes):
        edited = saved | {"variants": [saved["variants"][0] | changes], "cpu": "another"}
        variants.write("old.json", json.dumps(edited))
        return variants.judge("bench", "double", "--seconds", 0.5, "--baseline", "old.json", *options)

    saved = variants.report("bench", "double", "--seconds", 0.5)
    variants.write("double/fast.py", SLOW)
    slower = against()
    assert slower.returncode == 1 and "SLOWER" in slower.said and "another CPU" in slower.said
    assert (
        against(samples_ms=[1e3] * 9).returncode == against("--threshold", "500%", samples_ms=[1e2] * 9).returncode == 0
    )
    for changes in ({"cases_digest": "x"}, {"toolchain": "x"}, {"path": "x"}, {"samples_ms": ["x"]}):
        assert against(**changes).returncode == 2


def test_a_git_revision_as_baseline(variants):
    def commit():
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "test"]):
            subprocess.run(["git", *command], cwd=variants.folder, check=True)

    def code(revision):
        return variants.judge("bench", "double", "--seconds", 0.5, "--baseline", revision).returncode

    commit()
    variants.write("double/fast.py", SLOW)
    assert code("HEAD") == 1
    commit()
    variants.write("double/fast.py", FAST)
    assert (code("HEAD"), code("no-such-revision")) == (0, 2)
