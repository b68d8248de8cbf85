"""Tells the judge what happens in a session, as one line of JSON for each event."""

from __future__ import annotations

import json
import os
import pickle
import sys
from contextlib import suppress
from types import SimpleNamespace
from typing import Any, NoReturn

_GO_ON = b"+"


class Judge:
    """The judge's end of the channel. `plan` holds what it wants of this session."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        with open(descriptor, "rb", closefd=False) as channel:
            self.plan = SimpleNamespace(**pickle.load(channel))
        self._token = self.plan.token
        self._pid = os.getpid()

    def tell(self, event: str, **fields: Any) -> None:
        if os.getpid() != self._pid:  # A submission that shares the process has forked.
            os._exit(0)
        for stream in (sys.__stdout__, sys.__stderr__):
            with suppress(Exception):
                stream.flush()  # type: ignore[union-attr]
        data = memoryview(b"%s%s\n" % (self._token, json.dumps({"event": event, **fields}).encode()))
        while data:
            data = data[os.write(self._descriptor, data) :]

    def tell_and_wait(self, event: str, **fields: Any) -> None:
        """The judge measures the processes meanwhile, and ends the session if it has all that it needs."""
        self.tell(event, **fields)
        if os.read(self._descriptor, 1) != _GO_ON:
            os._exit(0)

    def tell_last(self, event: str, **fields: Any) -> None:
        """Returns when the judge has measured the processes, and closed the channel."""
        self.tell(event, **fields)
        os.read(self._descriptor, 1)

    def end_as_lost(self, is_garbled: bool) -> NoReturn:
        self.end("lost", is_garbled=is_garbled)

    def end(self, event: str = "end", **fields: Any) -> NoReturn:
        self.tell(event, **fields)
        os._exit(0)
