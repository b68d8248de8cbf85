"""Slow solutions get cheap small inputs, once they have had their share of time."""

from judge.generation.source import MIXED, SMALL_NUMBERS, Candidate
from judge.stresstest import schedule
from judge.stresstest.costs import Allowance, Costs


def candidate(size, number=1):
    return Candidate([[number] * size], str([[number] * size]).encode(), size, None)


def test_inputs_keep_below_the_size_that_is_slow():
    costs = Costs(sizes_are_lengths=True)
    for size in range(1, 9):
        costs.add(candidate(size), 0.0001)
    assert not costs.are_high
    costs.add(candidate(9), 4.0)
    assert costs.are_high and costs.allowance() == Allowance(8, MIXED)
    small = schedule.SmallInputs(1, 1000, 100, sizes_are_lengths=True)
    assert max(request.size for _ in range(20) for request in small.next_batch(costs.allowance())) == 8


def test_large_numbers_are_given_up_where_they_are_the_cause():
    costs = Costs(sizes_are_lengths=True)
    costs.add(candidate(8), 0.0001)
    costs.add_overrun([candidate(1, 10**8), candidate(8)])
    assert costs.are_high and costs.allowance() == Allowance(16, SMALL_NUMBERS)
