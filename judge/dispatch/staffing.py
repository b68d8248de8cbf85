"""When a job should have more processes of the judge. Nothing here touches a process or a clock."""

_SECONDS_TO_START_ONE = 0.15  # of CPU time. A job that has not spent as much may well end before one is ready.
_FEWEST_TASKS = 16
_BUSY_SHARE = 0.3  # of the time. From about here on, threads often find the interpreter's lock taken.


class Staffing:
    """The deputies double for as long as this process stays busy, until each core has a process."""

    def __init__(self, cores: int) -> None:
        self._most = cores - 1
        self._hired = 0
        self._tasks = 0
        self._cpu_since = self._since = 0.0

    def deputies_to_add(self, cpu_seconds: float, now: float) -> int:
        """Asked before each task that this process grades, with its CPU time so far."""
        if not self._tasks:
            self._cpu_since, self._since = cpu_seconds, now
        self._tasks += 1
        spent = cpu_seconds - self._cpu_since
        if self._tasks <= _FEWEST_TASKS or spent < _SECONDS_TO_START_ONE:
            return 0
        self._tasks = 0
        if spent < _BUSY_SHARE * (now - self._since):
            return 0
        added = min(max(self._hired, 1), self._most - self._hired)
        self._hired += added
        return added
