"""judge run --watch."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import click
import watchfiles

from judge.cli.output import Outputs, print_error
from judge.discovery.search import Discovery
from judge.model.errors import JudgeError
from judge.submission_files.library import is_code

_PROBLEM_FILES = (".yaml", ".yml", ".jsonl", ".ndjson", ".in", ".out", ".ans", ".md", ".txt", ".prob")


def watch(discover: Callable[[], Discovery], run_once: Callable[[Discovery], int], outputs: Outputs) -> NoReturn:
    discovery = discover()
    trees = {*(path for path in discovery.paths if path.is_dir()), *discovery.problem_folders}
    trees |= set(discovery.library.folders if discovery.library else ())
    reports = {os.path.abspath(path) for path in outputs.wanted.values()}
    is_worth_seeing = watchfiles.DefaultFilter()

    def matters(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        is_watched = path in discovery.paths or any(tree in path.parents for tree in trees)
        is_read = is_code(path.name) or path.suffix.lower() in _PROBLEM_FILES
        return is_watched and is_read and name not in reports and is_worth_seeing(change, name)

    # Editors save by replacing a file, so its folder is what must be watched.
    folders = trees | {path.parent for path in discovery.paths if not path.is_dir()}
    changes = watchfiles.watch(
        *folders, watch_filter=matters, step=15, rust_timeout=200, yield_on_timeout=True, ignore_permission_denied=True
    )
    next(changes)  # Watching starts here, so that a save during the first run is not missed.
    while True:
        if outputs.stream.isatty():
            click.clear()
        try:
            run_once(discover())
        except JudgeError as error:
            print_error(str(error))
        print("Watching for changes; Ctrl-C ends.", file=sys.stderr, flush=True)
        while not next(changes):
            pass
