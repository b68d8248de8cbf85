"""Shrinks a failing input by replaying its generator with simpler choices, so that every step is legal."""

import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from judge.model.results import Verdict
from judge.stresstest.inputs import Draft, Request

_FRESH_TRIES = 150


def complexity(draft: Draft) -> tuple[Any, ...]:
    """Fewer values first, then shorter ones, then smaller ones."""
    pieces = len(draft.payload.split()) if isinstance(draft.input, bytes) else draft.payload.count(b",")
    return pieces, len(draft.payload), sum(map(int, re.findall(rb"\d{1,30}", draft.payload))), draft.payload


def shrink(
    failing: Draft,
    verdict: Verdict,
    draw: Callable[[list[Request]], list[Draft]],
    verdicts: Callable[[list[Draft]], Iterator[tuple[Draft, Verdict]]],
    deadline: float,
) -> tuple[Draft, bool]:
    """The simplest failing input found, and whether all that is simpler and near it was tried."""
    passed: set[int] = set()
    sizes_searched: set[int] = set()

    def improve(requests: Iterator[Request]) -> Draft | None:
        bound, batch_size = complexity(failing), min(max(40_000 // (len(failing.choices) + 1), 4), 200)
        while time.monotonic() < deadline and (batch := list(islice(requests, batch_size))):
            untried = {complexity(draft): draft for draft in draw(batch) if hash(draft.payload) not in passed}
            for draft, its_verdict in verdicts([untried[measure] for measure in sorted(untried) if measure < bound]):
                if its_verdict is verdict:
                    return draft
                if time.monotonic() > deadline:
                    break
                passed.add(hash(draft.payload))
        return None

    def improve_with(requests_for: Callable[[Draft], Iterator[Request]]) -> bool:
        nonlocal failing
        before = failing
        while better := improve(requests_for(failing)):
            failing = better
        return failing is not before

    # Each kind of step runs dry before the next, so that the early kinds are not tried anew after every gain.
    steps: tuple[Callable[[Draft], Iterator[Request]], ...]
    steps = (partial(_fresh_and_smaller, searched=sizes_searched), _without_large_pieces, _lowered, _shortened)
    while sum(map(improve_with, steps)):
        pass
    return failing, time.monotonic() < deadline


def _smaller_sizes(size: int) -> list[int]:
    return sorted(smaller for smaller in {size // 2, size * 2 // 3, size * 3 // 4, size - 2, size - 1} if smaller > 0)


def _without_large_pieces(draft: Draft) -> Iterator[Request]:
    size, choices = draft.size, draft.choices
    yield from (Request(0, smaller, choices) for smaller in _smaller_sizes(size))
    for parts in (2, 4, 8, 16, 32):  # Large pieces first, as in delta debugging.
        span = len(choices) // parts
        for start in range(0, len(choices), span) if span > 4 else ():
            yield Request(0, max(size - size // parts, 1), choices[:start] + choices[start + span :])
            yield Request(0, size, choices[:start] + [0] * span + choices[start + span :])


def _lowered(draft: Draft) -> Iterator[Request]:
    size, choices = draft.size, draft.choices
    for index, choice in enumerate(choices):
        for lower in sorted({0, 1, 2, choice // 2, choice * 3 // 4, choice - 1}):
            if 0 <= lower < choice:
                yield Request(0, size, [*choices[:index], lower, *choices[index + 1 :]])
    for first, second in ((i, j) for i in range(len(choices)) for j in range(i + 1, min(i + 5, len(choices)))):
        if step := min(choices[first], choices[second]):  # Two values may have to stay equal.
            for amount in {step, 1}:
                yield Request(0, size, [choice - amount * (i in (first, second)) for i, choice in enumerate(choices)])


def _shortened(draft: Draft) -> Iterator[Request]:
    size, choices = draft.size, draft.choices
    for span in (1, 2, 3, 4, 6):
        for start in range(len(choices) - span + 1):
            shorter = choices[:start] + choices[start + span :]
            yield Request(0, max(size - 1, 1), shorter)
            if start and choices[start - 1]:  # The choice before a run often says how long it is.
                yield Request(0, size, [*shorter[: start - 1], choices[start - 1] - 1, *shorter[start:]])


def _fresh_and_smaller(draft: Draft, searched: set[int]) -> Iterator[Request]:
    """Replays cannot cross from one arrangement to a quite different one; new small inputs can."""
    for size in (*_smaller_sizes(draft.size), draft.size):
        if size not in searched:
            searched.add(size)
            yield from (Request(f"{size}/{attempt}", size) for attempt in range(min(_FRESH_TRIES, 3000 // size)))
