from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from support import wait_until

import judge

TASK = {"task_id": 1, "prompt": "def twice(n):\n", "entry_point": "twice", "test": "assert twice(3) == 6"}


def sample(body):
    return {"task_id": 1, "completion": f"    {body}"}


def servers():
    found = set()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "submission_process" in process.cmdline():
                found.add(process)
    return found


def test_results_come_in_order_with_the_samples_own_keys():
    samples = [sample("return 0") | {"model": "m"}, sample("return 6"), sample("return 0")]
    wrong = {"passed": False, "result": "failed: test:1: assert twice(3) == 6", "verdict": "WA"}
    right = {"passed": True, "result": "passed", "verdict": "AC"}
    assert judge.evaluate(iter(samples), iter([TASK, TASK])) == list(map(dict.__or__, samples, [wrong, right, wrong]))
    assert judge.evaluate([], [TASK]) == []


@pytest.mark.parametrize(
    ("samples", "tasks", "words"),
    [
        (["code"], [TASK], "samples:1: must be one object"),
        ([sample("pass")], [TASK | {"task_id": 2}], "samples:1: tasks has no task 1"),
        ([sample("pass")], [TASK, TASK | {"test": "assert twice(1)"}], "tasks:2: the task 1 is also on line 1"),
    ],
)
def test_bad_input_is_explained(samples, tasks, words):
    with pytest.raises(judge.JudgeError, match=words):
        judge.evaluate(samples, tasks)


def test_its_processes_serve_the_next_call_and_are_replaced_if_they_die(monkeypatch):
    monkeypatch.setenv("JUDGE_ONLY_THIS_TEST", "1")  # This ends the jobs that other tests left.
    judge.evaluate([sample("return 0")], [TASK])
    first = servers()
    assert judge.evaluate([sample("return 6")], [TASK])[0]["passed"] and servers() == first != set()
    for process in first:
        process.kill()
    wait_until(lambda: not servers())
    assert judge.evaluate([sample("return 6")], [TASK])[0]["passed"]


@pytest.mark.slow
def test_threads_get_their_own_results():
    def verdict(n):
        return judge.evaluate([sample(f"return {n % 2 * 6}  # {n}")], [TASK])[0]["verdict"]

    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(verdict, range(60))) == ["WA", "AC"] * 30
