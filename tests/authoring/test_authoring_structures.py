"""gen, check and bench --scale, for problems with nodes and classes."""

import json

import pytest
from structures import PROBLEMS, write_problem


@pytest.mark.slow
def test_generated_calls_are_legal_and_as_many_as_asked_and_time_a_class(workspace):
    folder = write_problem(workspace, "least-stack", "groups: {long: {generate: {seed: 1, count: 5, sizes: [90, 90]}}}")
    (folder / "problem.yaml").write_text((folder / "problem.yaml").read_text().replace("3000", "200"))
    assert workspace.judge("gen").returncode == 0
    cases = [json.loads(line) for line in (folder / "cases/long.jsonl").read_text().splitlines()]
    assert [len(case["expected"]) for case in cases] == [91] * 5
    (folder / "reference.py").rename(workspace / "stack.py")
    (variant,) = workspace.report("bench", "stack.py", "-p", "least-stack", "--scale", "--seconds", "0.1")["variants"]
    assert variant["growth"]["sizes"][-1] == 200


@pytest.mark.slow
def test_check_catches_the_missed_bugs_of_a_site_style_solution_with_nodes(workspace):
    folder = write_problem(workspace, "drop-repeats")
    spec = PROBLEMS["drop-repeats"]["spec"].replace("function:", "function:\n  name: dropRepeats")
    (folder / "problem.yaml").write_text(spec)
    (folder / "reference.py").write_text("""class Solution:
    def drop_repeats(self, head: Optional[ListNode]) -> Optional[ListNode]:
        if not head or not head.next:
            return head
        if head.val != head.next.val:
            head.next = self.drop_repeats(head.next)
            return head
        while head.next and head.next.val == head.val:
            head = head.next
        return self.drop_repeats(head.next)
""")
    saving = workspace.judge("check", "--save")
    assert "missed bug: problems/drop-repeats/reference.py:8" in saving.said
    again = workspace.judge("check")
    assert again.returncode == 0 and "no missed bug" in again.said
