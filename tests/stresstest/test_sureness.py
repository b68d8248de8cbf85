"""Which failure is shown, and which is withheld, where an input may be illegal."""

import pytest
from leetcode import doocs, leethub, page, python

MINE = "hub/0007-spare-change/0007-spare-change.py"
BOUNDS = ["1 &lt;= nums.length &lt;= 20", "-50 &lt;= nums[i] &lt;= 50"]
UNREAD = [*BOUNDS, "No coin is forged."]
HARMLESS = [*BOUNDS, "The answer is less than 10^9."]
RIGHT = "return max(nums)"
NEVER = "sum(range(10**12))"


def search(workspace, mine, *accepted, constraints=BOUNDS, seconds=1):
    statement = page("Return the largest.", [("nums = [3,1,8,6]", "8")], constraints)
    leethub(workspace, "0007-spare-change", statement, py=python("best(self, nums)", mine))
    folder = doocs(workspace, 7, "Spare Change", statement)
    for number, body in enumerate(accepted):
        (folder / f"Solution{number or ''}.py").write_text(python("best(self, nums)", body))
    return workspace.report("stress", MINE, "--seed", 1, "--seconds", seconds, "--problems", "doocs")


def test_a_crash_on_a_guessed_form_is_no_find(workspace):
    report = search(workspace, "return max(nums) + 0 // (len(nums) < 12)", RIGHT, constraints=UNREAD)
    assert report["outcome"] == "inconclusive" and "judge import doocs/" in report["notes"][0].replace("'", "")


@pytest.mark.slow
def test_the_search_goes_past_such_a_crash_to_a_wrong_answer(workspace):
    mine = "return max(nums) + 0 // (sum(nums) > -60) + (len(nums) == 20)"
    found = search(workspace, mine, RIGHT, constraints=HARMLESS)["counterexample"]
    assert (found["verdict"], len(found["input"][0])) == ("WA", 20)


def test_where_a_rule_is_unread_a_changed_example_is_preferred_and_only_loses_items(workspace):
    found = search(workspace, "return max(nums[1:] or nums)", RIGHT, constraints=HARMLESS)["counterexample"]
    assert len(found["input"][0]) == 2 and set(found["input"][0]) & {3, 1, 8, 6} and found["is_minimal"]


def test_an_answer_that_the_statement_never_allows_marks_an_input_as_illegal(workspace):
    bounds = ["1 &lt;= nums.length &lt;= 20", "1 &lt;= nums[i] &lt;= 50", "No coin is forged."]
    largest_even = "return max((n for n in nums if n % 2 == 0), default={})"
    report = search(workspace, largest_even.format(0), largest_even.format(-1), constraints=bounds)
    assert report["counterexample"] is None and "negative" in " ".join(report["notes"])


def test_a_reference_that_hangs_marks_an_input_as_illegal(workspace, monkeypatch):
    monkeypatch.setattr("judge.stresstest.references._MOST_SECONDS", 0.1)
    hanging = f"return {NEVER} if nums == [0] else max(nums)"
    report = search(workspace, "return max(nums) + (nums == [0])", RIGHT, hanging)
    assert report["counterexample"] is None and "Solution1.py fails on them" in " ".join(report["notes"])


def test_an_answer_that_an_accepted_solution_gives_too_is_not_held_against_a_file(workspace):
    report = search(workspace, "return max(nums) + (nums == [0])", RIGHT, "return max(nums) + ([0] == nums)")
    assert report["outcome"] == "clear"


def test_with_no_reference_and_an_unread_rule_nothing_is_a_find(workspace):
    report = search(workspace, "return max(nums) + 0 // (len(nums) > 1)", constraints=UNREAD)
    assert report["outcome"] == "inconclusive" and "github.com/doocs/leetcode" in report["notes"][0]


def test_with_no_reference_a_failure_on_a_large_input_alone_is_no_find(workspace):
    bounds = ["1 &lt;= nums.length &lt;= 5000", BOUNDS[1]]
    report = search(workspace, "return max(nums) + 0 // (len(nums) < 3000)", constraints=bounds)
    assert report["outcome"] == "inconclusive" and "It got RE on an input of size" in report["notes"][0]


def test_under_a_promised_structure_only_an_input_with_that_of_an_example_is_a_find(workspace):
    promised = [*BOUNDS, "nums is a valid ledger."]
    report = search(workspace, "return max(nums) + (len(nums) != 4)", RIGHT, constraints=promised)
    assert report["outcome"] == "inconclusive" and "valid ledger" in report["notes"][0]


def test_a_flat_list_may_be_valid_by_its_values_so_their_order_is_not_enough(workspace):
    report = search(workspace, "return 8", RIGHT, constraints=[*BOUNDS, "nums is a valid ledger."])
    assert report["outcome"] == "inconclusive" and "the values of nums are an example's" in " ".join(report["notes"])


def test_an_answer_of_zero_may_mean_that_an_unread_line_is_broken(workspace):
    largest_positive = "return max(0, *nums)"
    report = search(workspace, RIGHT, largest_positive, constraints=[*BOUNDS, "Coins are worth between -40 and 40."])
    assert report["outcome"] == "inconclusive" and "no example has the answer 0" in " ".join(report["notes"])
