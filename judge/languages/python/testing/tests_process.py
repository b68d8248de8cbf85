"""The tests' process: it reads the judge's plan, connects to the submission, and runs the tests."""

from __future__ import annotations

import sys
from typing import Any, NoReturn

from .loading import NotCompiled
from .reporting import Judge
from .submissions import Apart, Shared, StandIn, Submission
from .tests_side import TestsSide


def main(folder: str, bridge: int, channel: int) -> NoReturn:
    judge = Judge(channel)
    stdout: Any = sys.stdout
    stdout.reconfigure(line_buffering=True)  # A test that is stopped has then lost none of its lines.
    sys.argv = [judge.plan.entry]
    try:
        submission = _submission(judge, folder, bridge)
    except NotCompiled as error:
        judge.end("failed", verdict="CE", message=str(error))
    from .pytest_session import Session

    Session(judge, submission).run()


def _submission(judge: Judge, folder: str, descriptor: int) -> Submission:
    plan = judge.plan
    data = None
    if plan.links:
        from .data_files import DataFiles

        data = DataFiles(plan)
    if plan.is_shared:
        return StandIn(plan) if plan.has_stand_in else Shared(plan)
    bridge = TestsSide(descriptor, folder, judge.end_as_lost, is_strict=False)
    if plan.shares_random:
        bridge.share_random_state()
    if data:
        bridge.codec.on_text = data.hand_over
    bridge.compared_classes = plan.compared_classes
    return Apart(plan, bridge)
