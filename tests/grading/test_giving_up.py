import pytest

SPINS = "def solution(n):\n    return sum(range(10**9 * (n > 1))) + 2\n"


@pytest.mark.parametrize(
    ("options", "verdicts"),
    [
        (["-j1"], "AC TLE TLE TLE SKIP SKIP"),
        (["-j4"], "AC TLE TLE TLE SKIP SKIP"),
        (["--all"], "AC TLE TLE TLE TLE TLE"),
        (["--fail-fast", "-j4"], "AC TLE SKIP SKIP SKIP SKIP"),
    ],
)
def test_giving_up_follows_the_order_of_the_cases(workspace, options, verdicts):
    workspace.problem(cases=[([n], 2 * n) for n in range(1, 7)])
    result = workspace.results(workspace.write("double.py", SPINS), "--time-limit", "50ms", *options)["double.py"]
    assert [case["verdict"] for case in result["cases"]] == verdicts.split()
    assert (result["score"] is None) == ("SKIP" in verdicts)
