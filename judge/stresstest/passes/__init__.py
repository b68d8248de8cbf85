"""Each pass proposes simpler inputs, as orders for the source that made the failing one. None of them runs anything."""

from collections.abc import Callable, Iterator
from functools import partial

from judge.generation.bounds.declared import Declared
from judge.generation.source import Draft, Order, Source
from judge.stresstest.passes import choices, fresh
from judge.stresstest.passes.values import ValuePasses

Pass = Callable[[Draft], Iterator[Order]]


def for_source(source: Source, tried_to_find: int) -> list[Pass]:
    """Those that gain the most for their cost come first."""
    quick_look = partial(fresh.smaller, searched=set())
    long_look = fresh.LongLook(tried_to_find)
    if isinstance(source, Declared):
        values = ValuePasses(source.kind.parameters, source.sizes.counts)
        return [
            values.fewer_tests,
            quick_look,
            values.fewer_positions,
            values.all_plainer,
            values.shorter_items,
            values.each_plainer,
            long_look.last,
        ]
    coarse: list[Pass] = [quick_look, long_look.if_large, choices.without_large_pieces]
    return [*coarse, choices.lowered, choices.shortened, long_look.last]
