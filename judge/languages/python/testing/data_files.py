"""Keeps the tests' data files from the submission."""

from __future__ import annotations

import os
import shutil
import sys
from types import FrameType, SimpleNamespace
from typing import Any

_LONGEST_PATH = 4096


class DataFiles:
    """The folder that both processes use has only links to the tests' data, which the submission cannot follow.

    A submission that shares the tests' process can follow them, but only to read.
    """

    def __init__(self, plan: SimpleNamespace) -> None:
        links = self._links = dict(plan.links)
        self._plan = plan
        self._private_folder = plan.private_folder
        self._names = {part for link in links for part in link.split("/")} | set(map(_stem, links))
        self._is_checking = False
        sys.addaudithook(self._before)

    def hand_over(self, text: str) -> str:
        """A file whose name a test passes to the submission is for the submission to read."""
        if len(text) > _LONGEST_PATH or text.rstrip("/").rpartition("/")[2] not in self._names or "\0" in text:
            return text
        text = next((link for link, target in self._links.items() if target == text), text)
        path = os.path.abspath(text)
        for link in list(self._links):
            if link == path or link.startswith(path + "/") or _stem(link) == text:
                self._replace_by_a_copy(link)
        return text

    def _replace_by_a_copy(self, link: str) -> None:
        target = self._links.pop(link)
        was_checking, self._is_checking = self._is_checking, True
        try:
            if os.path.islink(link):
                os.unlink(link)
                shutil.copyfile(target, link)
        finally:
            self._is_checking = was_checking

    def _before(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "sqlite3.connect", "os.remove") or self._is_checking:
            return
        if not isinstance(arguments[0], (str, bytes, os.PathLike)):
            return
        path = os.path.abspath(os.fsdecode(arguments[0]))
        if path not in self._links:
            meant = os.path.normpath(os.path.join(self._plan.folder, os.fsdecode(arguments[0])))
            is_astray = event == "open" and meant in self._links and "chdir" not in self._plan.words
            if is_astray and os.path.realpath(path) != self._links[meant] and self._are_tests_running():
                raise AssertionError("it changed the current folder, where the tests have their files")
            if not path.startswith(self._private_folder) and os.path.realpath(path).startswith(self._private_folder):
                raise AssertionError(f"it made {os.path.basename(path)} a link to a file of the tests")
        elif os.path.realpath(path) != self._links[path]:
            raise AssertionError(f"it replaced {os.path.basename(path)}, which is a file of the tests")
        elif (event != "open" or arguments[2] & (os.O_WRONLY | os.O_RDWR)) and self._are_tests_running():
            self._replace_by_a_copy(path)

    def _are_tests_running(self) -> bool:
        frame: FrameType | None = sys._getframe()
        while self._plan.is_shared and frame and not frame.f_code.co_filename.startswith(self._plan.folder):
            if frame.f_code.co_filename in self._plan.texts:
                return True
            frame = frame.f_back
        return not self._plan.is_shared


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]
