"""How many planted bugs stress finds in its default time, and how near it ends to their true minima.

planted_minima.py finds the minima. PLANTED_SEED chooses the seed. With `-s`, a line is printed for each bug.
"""

import inspect
import os
import time

import pytest
from planted_minima import plain_failure_test
from shapes import BUGS, PROBLEMS, SLOW, given_from, is_legal, name_of, problem_of, size_of, stored_minimum

import judge

SEED = int(os.environ.get("PLANTED_SEED", "1"))
DEFAULT_SECONDS = inspect.signature(judge.stress).parameters["seconds"].default
NEAR = 1.5


def by_stress(bug):
    result = judge.stress(bug, problem_of(bug), seed=SEED)
    if not result.counterexample or result.seconds > DEFAULT_SECONDS:
        return None
    return given_from(result.counterexample.input)


def ratios_to_minima():
    """The size of each counterexample that is found, over the least possible."""
    ratios = []
    for bug in BUGS:
        started, minimum = time.perf_counter(), stored_minimum(bug)["size"]
        given = by_stress(bug)
        outcome = f"size {size_of(given)}" if given else "missed"
        print(f"{name_of(bug)}: {outcome}, minimum {minimum}, {time.perf_counter() - started:.1f} s")
        if given:
            assert is_legal(problem_of(bug), given), name_of(bug)
            assert size_of(given) >= minimum, f"the minimum of {name_of(bug)} is not true: {given}"
            if size_of(given) <= NEAR * minimum:  # A larger one may be a time-out, which a plain run would sit through.
                assert plain_failure_test(bug)(given), name_of(bug)
            ratios.append(size_of(given) / minimum)
    return ratios


def test_stress_finds_nine_in_ten_and_ends_near_the_minimum(measured):
    def take():
        ratios = ratios_to_minima()
        near = sum(ratio <= NEAR for ratio in ratios)
        return {"bugs": len(BUGS), "found": len(ratios), "near_minimum": near, "at_minimum": ratios.count(1)}

    figures = measured(take)
    assert figures["bugs"] >= 30
    assert figures["found"] >= 0.9 * figures["bugs"]
    assert figures["near_minimum"] >= 0.9 * figures["found"]


@pytest.mark.parametrize("solution", SLOW, ids=name_of)
def test_a_slow_solution_is_caught(measured, solution):
    def take():
        result = judge.stress(solution, problem_of(solution), seed=SEED)
        assert result.counterexample and result.counterexample.verdict == "TLE"
        assert is_legal(problem_of(solution), given_from(result.counterexample.input))
        return {"seconds": result.seconds, "size": result.largest_size}

    measured(take)


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_a_right_solution_is_clear_up_to_the_bounds(measured, problem):
    def take():
        result = judge.stress(problem / "reference.py", problem, seed=SEED)
        assert result.outcome == "clear", result.notes
        return {"seconds": result.seconds, "inputs_a_second": result.tried / result.seconds}

    measured(take)
