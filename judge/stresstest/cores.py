"""Runs a few inputs at once, and gives their results in order, so that a seed finds the same on any machine."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Cores:
    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = ThreadPoolExecutor(count)

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        if self._count == 1:
            yield from map(function, items)
            return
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

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
