"""One queue of work for a fixed number of cores."""

import threading
import time
from collections import deque
from collections.abc import Callable

Work = Callable[[], None]


class WorkQueue:
    """Work runs in the order that it was put. A core with none takes an offer. Neither may raise."""

    def __init__(self, cores: int) -> None:
        self.cores = cores
        self._changed = threading.Condition()
        self._waiting: deque[Work] = deque()
        self._offers: dict[Work, float] = {}  # with the time from which each may be taken
        self._threads: list[threading.Thread] = []
        self._is_closed = False

    def put(self, work: Work) -> None:
        with self._changed:
            self._waiting.append(work)
            self._wake_a_core()

    def offer(self, work: Work, delay: float) -> None:
        """For work that is only worth a core which would otherwise be idle. It replaces an earlier offer of it."""
        with self._changed:
            self._offers[work] = time.monotonic() + delay
            self._wake_a_core()

    def withdraw(self, work: Work) -> None:
        with self._changed:
            self._offers.pop(work, None)

    def close(self) -> None:
        """Drops what has not begun, and waits for the rest."""
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def _wake_a_core(self) -> None:
        if len(self._threads) < self.cores and not self._is_closed:
            thread = threading.Thread(target=self._serve, daemon=True)
            thread.start()
            self._threads.append(thread)
        self._changed.notify()

    def _serve(self) -> None:
        while work := self._next():
            work()

    def _next(self) -> Work | None:
        with self._changed:
            while not self._is_closed:
                if self._waiting:
                    return self._waiting.popleft()
                soonest = min(self._offers, key=self._offers.__getitem__, default=None)
                if soonest is None:
                    self._changed.wait()
                elif (delay := self._offers[soonest] - time.monotonic()) > 0:
                    self._changed.wait(delay)
                else:
                    del self._offers[soonest]
                    return soonest
            return None
