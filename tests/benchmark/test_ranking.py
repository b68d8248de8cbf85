"""Ranking on a fake runner, whose calls take the time that a test says."""

import pytest
from fakes import CRASH, FakeJob, Takes, doubling_problem, task

from judge.benchmark import baseline
from judge.benchmark.ranking import Bench, Choices
from judge.model.data import digest_of
from judge.model.errors import JudgeError

PROBLEM = doubling_problem(range(4))


def taking(seconds):
    return lambda n, is_used: Takes(2 * n, seconds)


def bench(problem=PROBLEM, choices=None, **behaviours):
    tasks = [task(name, problem) for name in behaviours if name != "old"]
    return Bench(FakeJob(**behaviours), choices or Choices(seconds=60)).run(tasks)


def test_the_fastest_come_first_near_equals_share_a_rank_and_the_rejected_have_none():
    result = bench(wrong=lambda n, is_used: 0, slow=taking(0.03), twin=taking(0.0102), fast=taking(0.01))
    assert [(variant.path, variant.rank) for variant in result.variants] == [
        ("fast", 1),
        ("twin", 1),
        ("slow", 2),
        ("wrong", None),
    ]
    assert [variant.ratio for variant in result.variants] == pytest.approx([1, 1.02, 3, None])
    assert [variant.median_ms for variant in result.variants] == pytest.approx([10, 10.2, 30, None])
    assert (result.exit_code, result.warnings) == (1, ())


def test_too_few_inputs_are_timed_cold():
    assert [bench(doubling_problem(range(count)), a=taking(0.01)).variants[0].is_warm for count in (3, 4)] == [
        False,
        True,
    ]


def test_a_failure_in_a_used_runtime_does_not_end_the_timing():
    (variant,) = bench(a=lambda n, is_used: CRASH if is_used and n == 3 else Takes(2 * n, 0.01)).variants
    assert variant.rank == 1


def test_a_variant_that_fails_only_later_is_named():
    results = iter([2, 4, 6])
    with pytest.raises(JudgeError, match="a passed, then failed while being timed: it crashed"):
        bench(doubling_problem(), a=lambda n, is_used: next(results, CRASH))


def test_each_variant_is_compared_with_its_own_earlier_source(monkeypatch):
    def tasks_at(revision, tasks):
        return [now._replace(program=now.program._replace(path="old")) for now in tasks if now.path != "new"]

    monkeypatch.setattr(baseline, "tasks_at", tasks_at)
    behaviours = {"old": taking(0.02), "slower": taking(0.04), "faster": taking(0.01), "new": taking(0.03)}
    result = bench(choices=Choices(seconds=60, baseline="main"), **behaviours)
    faster, new, slower = (variant.change for variant in result.variants)
    assert (faster.ratio, faster.is_regression, new) == (pytest.approx(0.5), False, None)
    assert (slower.ratio, slower.is_regression) == (pytest.approx(2), True)
    assert result.warnings == ("new was absent, or not accepted, at main",)


def test_the_digest_of_inputs_is_the_one_that_saved_reports_hold():
    cases = [PROBLEM.kind.case("a", [text], 0) for text in ("it's", "b", "a" * 600_000, "a" * 600_001, "b")]
    assert baseline.digest_of_inputs(cases) == digest_of(sorted(case.payload.read() for case in cases))
