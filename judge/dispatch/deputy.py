"""A further process of the judge, which grades the tasks that it is sent, one at a time."""

import gc
import os
import pickle
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from judge import languages
from judge.grading.grader import Grader
from judge.grading.task import Options, Task
from judge.languages import toolchains
from judge.model.errors import JudgeError
from judge.problems.problem import Problem
from judge.sandbox.link import Protections


class Terms(NamedTuple):
    """Of a whole job."""

    options: Options
    hidden: tuple[str, ...]
    process_per_case: bool


class Order(NamedTuple):
    task: dict[str, Any]  # its fields, but for the problem
    place: int  # among the problems that the deputy keeps
    problem: bytes | None  # pickled, if it is new; it replaces those from that place on


def circumstances(protections: Protections) -> object:
    """What may differ between two processes that have one environment, and could change a result."""
    return protections, toolchains.identify(languages.named("python"))


def serve(descriptor: int) -> None:
    """Until the judge closes standard input, as it does when it ends in any way."""
    from judge.dispatch import dispatcher

    gc.set_threshold(100_000)
    judge = Connection(descriptor)
    problems: list[Problem] = []
    with suppress(EOFError, OSError, JudgeError):
        terms: Terms = judge.recv()
        with dispatcher.shared().job(dispatcher.Settings(terms.hidden, terms.process_per_case)) as job:

            def cancel_when_dismissed() -> None:
                os.read(0, 1)
                job.cancel()

            threading.Thread(target=cancel_when_dismissed, daemon=True).start()
            grader = Grader(job.runners, terms.options)
            judge.send(circumstances(dispatcher.shared().protections))
            while True:
                order: Order = judge.recv()
                if order.problem:
                    problems[order.place :] = [pickle.loads(order.problem)]
                judge.send(grader.grade(Task(**order.task, problem=problems[order.place])))
