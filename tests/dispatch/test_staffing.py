import pytest

from judge.dispatch.staffing import Staffing


def hirings(cores, tasks, cpu_a_task, seconds_a_task):
    staffing = Staffing(cores)
    answers = (staffing.deputies_to_add(50 + n * cpu_a_task, 900 + n * seconds_a_task) for n in range(tasks))
    return [number for number in answers if number]


@pytest.mark.parametrize(("cores", "added"), [(1, []), (2, [1]), (4, [1, 1, 1]), (12, [1, 1, 2, 4, 3])])
def test_a_busy_judge_doubles_its_deputies_until_each_core_has_a_process(cores, added):
    assert hirings(cores, 1000, cpu_a_task=0.005, seconds_a_task=0.008) == added


def test_none_are_added_while_the_programs_take_most_of_the_time():
    assert hirings(8, 1000, cpu_a_task=0.005, seconds_a_task=0.1) == []


def test_none_are_added_for_a_job_that_is_over_before_they_would_be_ready():
    assert hirings(8, 25, cpu_a_task=0.005, seconds_a_task=0.005) == []


def test_none_are_added_for_a_few_heavy_tasks():
    assert hirings(8, 10, cpu_a_task=2, seconds_a_task=2) == []
