"""As test_planted_bugs.py, for linked lists, trees, answers left in an argument, and classes."""

import os

import pytest
from structure_minima import least_size
from structures import BUGS, PROBLEMS, size_of, source_with, write_problem
from support import Workspace

import judge

SEED = int(os.environ.get("PLANTED_SEED", "1"))


def test_stress_finds_nine_in_ten_and_ends_near_the_minimum(measured, tmp_path):
    workspace = Workspace(tmp_path)

    def take():
        ratios = []
        for name, bug in BUGS:
            solution = workspace.write("solution.py", source_with(name, bug))
            result = judge.stress(solution, write_problem(workspace, name), seed=SEED)
            found, least = result.counterexample, PROBLEMS[name]["bugs"][bug]["least"]
            print(f"{name} {bug}: {found and found.input}, least {least}, {result.tried} in {result.seconds:.1f} s")
            if found:
                ratios.append(size_of(name, found.input) / least)
        assert min(ratios) >= 1
        near = sum(ratio <= 1.5 for ratio in ratios)
        return {"bugs": len(BUGS), "found": len(ratios), "near_minimum": near, "at_minimum": ratios.count(1)}

    figures = measured(take)
    assert figures["found"] >= 0.9 * figures["bugs"]
    assert figures["near_minimum"] >= 0.9 * figures["found"]


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_right_solution_is_clear_up_to_the_bounds(measured, tmp_path, name):
    folder = write_problem(Workspace(tmp_path), name)

    def take():
        result = judge.stress(folder / "reference.py", folder, seed=SEED)
        assert result.outcome == "clear" and result.largest_size == result.size_bound, result
        return {"seconds": result.seconds, "inputs_a_second": result.tried / result.seconds}

    measured(take)


def test_exhaustive_search_gives_the_stored_minima():
    assert {bug: least_size(name, bug) for name, bug in BUGS} == {
        bug: PROBLEMS[name]["bugs"][bug]["least"] for name, bug in BUGS
    }
