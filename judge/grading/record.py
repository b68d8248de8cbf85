"""The results that --resume reuses, in SQLite, keyed by everything that could change one."""

import json
import os
import sqlite3
import time
from dataclasses import replace
from pathlib import Path

from judge.grading import fingerprint
from judge.grading.task import Options, Task
from judge.model import files
from judge.model.results import CaseResult, Evidence, SubmissionResult, Verdict
from judge.model.values import Shown
from judge.sandbox.client import sandbox

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Record:
    """A record that cannot be read or written never stops the judging; `trouble` then says why."""

    def __init__(self) -> None:
        self.trouble: str | None = None
        self._path = files.cache_folder() / "results.sqlite3"
        self._problem_digests: dict[int, str] = {}
        self._database: sqlite3.Connection | None = None
        try:
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._database = _open(self._path)
        except (OSError, sqlite3.Error) as error:
            self._note(error)

    def key(self, task: Task, options: Options, toolchain: str) -> str:
        problem = task.problem
        if id(problem) not in self._problem_digests:
            cases = [
                (case.name, case.payload, case.expected, case.validator_flags, case.comparison)
                for case in problem.cases
            ]
            rules = replace(problem, cases=(), folder="", statement="", notes=(), reference=None, generator=None)
            self._problem_digests[id(problem)] = files.digest(repr((rules, cases)))
        choices = options._replace(isolation=options.isolation._replace(hidden=()))
        source = task.program and (os.path.basename(task.path), task.program.files)  # Messages name the file.
        judge = (fingerprint.of_judge(), sandbox().protections)
        return files.digest(repr((judge, toolchain, choices, self._problem_digests[id(problem)], source, task.student)))

    def recall(self, key: str, task: Task) -> SubmissionResult | None:
        try:
            row = (
                self._database and self._database.execute("SELECT result FROM results WHERE key = ?", [key]).fetchone()
            )
            return _load(row[0], task) if row else None
        except (sqlite3.Error, ValueError, TypeError) as error:
            self._note(error)
            return None

    def keep(self, key: str, result: SubmissionResult) -> None:
        if self._database and result.verdict not in (Verdict.JE, Verdict.SKIP):
            try:
                self._database.execute("INSERT OR REPLACE INTO results VALUES (?, ?)", [key, _dump(result)])
            except sqlite3.Error as error:
                self._note(error)

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _note(self, error: Exception) -> None:
        self.trouble = f"Not every result could be recorded in {self._path}: {error}"


def _open(path: Path, attempts: int = 50) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=30, isolation_level=None)
    try:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, result TEXT NOT NULL)")
        return database
    except sqlite3.DatabaseError as error:
        database.close()
        # Two runs that make the file at once are told that it is busy, without the usual wait.
        if not attempts or error.sqlite_errorcode not in (sqlite3.SQLITE_BUSY, *_DAMAGED):
            raise
        if error.sqlite_errorcode in _DAMAGED:
            path.replace(path.with_suffix(".damaged"))
        time.sleep(0.05)
        return _open(path, attempts - 1)


def _dump(result: SubmissionResult) -> str:
    fields = [result.verdict, result.message, result.language, result.toolchain, result.score, result.max_score]
    return json.dumps([*fields, result.cases])


def _load(text: str, task: Task) -> SubmissionResult:
    verdict, message, language, toolchain, score, max_score, rows = json.loads(text)
    cases = []
    for case, (_, case_verdict, remark, call_ms, cpu_ms, memory_kib, kept) in zip(
        task.problem.cases, rows, strict=True
    ):
        evidence = kept and Evidence(*case.shown, kept[2] and Shown(*kept[2]), *kept[3:])
        cases.append(CaseResult(case.name, Verdict(case_verdict), remark, call_ms, cpu_ms, memory_kib, evidence))
    result = task.result(Verdict(verdict), message, language)
    return replace(result, cases=tuple(cases), toolchain=toolchain, score=score, max_score=max_score, reused=True)
