"""Small changes cannot cross from one arrangement to a quite different one; new small inputs can."""

from collections.abc import Iterator

from judge.generation.source import Draft, Order

_QUICK_TRIES = 150
_QUICK_TOTAL_SIZE = 3000
_READABLE_SIZE = 4
_LONG_TRIES_A_UNIT = 40


def smaller_sizes(size: int) -> list[int]:
    return sorted(smaller for smaller in {size // 2, size * 2 // 3, size * 3 // 4, size - 2, size - 1} if smaller > 0)


def smaller(draft: Draft, searched: set[int]) -> Iterator[Order]:
    for size in (*smaller_sizes(draft.size), draft.size):
        if size not in searched:
            searched.add(size)
            for attempt in range(min(_QUICK_TRIES, _QUICK_TOTAL_SIZE // size)):
                yield Order(f"{size}/{attempt}", size)


def smaller_at_length(draft: Draft, searched: set[int]) -> Iterator[Order]:
    """A bug may be rare in small inputs and still be there. The larger the input is left, the more that is worth."""
    if draft.size in searched or draft.size <= _READABLE_SIZE:
        return
    searched.add(draft.size)
    most = min(draft.size - 1, 30)
    for attempt in range(_LONG_TRIES_A_UNIT * min(draft.size, 500)):
        yield Order(f"{draft.size}: {attempt}", most - attempt % (most - most // 3))
