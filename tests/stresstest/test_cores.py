import threading
from contextlib import closing

import pytest

from judge.stresstest import cores
from judge.stresstest.cores import Cores


def with_its_thread(item):
    return item, threading.current_thread() is threading.main_thread()


@pytest.fixture
def two():
    with closing(Cores(2)) as two:
        yield two


def test_a_short_search_stays_on_one_core(two, monkeypatch):
    monkeypatch.setattr(cores, "_SECONDS_ON_ONE_CORE", 1e9)
    assert list(two.map(with_its_thread, range(3))) == [(0, True), (1, True), (2, True)]


def test_a_longer_one_spreads_out_and_keeps_its_order(two, monkeypatch):
    monkeypatch.setattr(cores, "_SECONDS_ON_ONE_CORE", 0)
    assert list(two.map(with_its_thread, range(50))) == [(0, True), *((item, False) for item in range(1, 50))]


def test_different_programs_run_side_by_side_from_the_start(two):
    both_have_begun = threading.Barrier(2, timeout=60)
    assert sorted(two.side_by_side(lambda _: both_have_begun.wait(), "ab")) == [0, 1]
