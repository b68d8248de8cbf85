"""Runs a few inputs at once, and gives their results in order, so that a seed finds the same on any machine."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import chain
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each further core starts a runtime of its own for every program, which a search that ends sooner would only wait for.
_SECONDS_ON_ONE_CORE = 0.25


class Cores:
    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = ThreadPoolExecutor(count)
        self._seconds_alone = 0.0

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        pending = iter(items)
        for item in pending:
            if self._count > 1 and self._seconds_alone > _SECONDS_ON_ONE_CORE:
                yield from self._spread(function, chain([item], pending))
                return
            started = time.monotonic()
            result = function(item)
            self._seconds_alone += time.monotonic() - started
            yield result

    def side_by_side(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """For items that run different programs, and so need no further runtime."""
        return list(self._spread(function, items) if self._count > 1 else map(function, items))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _spread(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        ahead: deque[Future[Result]] = deque()
        try:
            for item in items:
                ahead.append(self._threads.submit(function, item))
                if len(ahead) > self._count or ahead[0].done():
                    yield ahead.popleft().result()
            while ahead:
                yield ahead.popleft().result()
        except (GeneratorExit, Exception):  # Not an interruption, which must not wait.
            wait([future for future in ahead if not future.cancel()])
            raise
