"""Reads and writes cases of standard input and output: NAME.in beside NAME.out or NAME.ans."""

import codecs
import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

from judge.model import encodings, files, names, tree
from judge.model.case import Case, Store
from judge.model.data import EMPTY, Data, InMemory
from judge.model.errors import InputError
from judge.model.rules import MIB

MAX_BYTES = 256 * MIB
EXTENSIONS = (".in", ".out", ".ans")
_UNNUMBERED = "input"
_LIKE_A_CASE = (
    r"(?i).+\.(input|output|expected|answer)|(.*[-_ .]|test|case|sample|input|output)?\d+([-_.][a-z]+)?\.(txt|dat)|\d+"
)


class _Cleaned(Data):
    """This is a file as a program should see it: in UTF-8, with plain line ends, and with one after the last line."""

    def __init__(self, saved: Data) -> None:
        self._saved = saved

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.chunks()))

    def chunks(self) -> Iterator[bytes]:
        last = b"\n"
        for chunk in filter(None, _without_end_mark(self._in_utf8())):
            last = chunk
            yield chunk
        if not last.endswith(b"\n"):
            yield b"\n"

    def _in_utf8(self) -> Iterator[bytes]:
        if self._encoding:
            chunks: Iterator[bytes] = map(str.encode, encodings.decode_chunks(self._saved, self._encoding))
        else:
            chunks = self._saved.chunks()
        yield next(chunks, b"").removeprefix(codecs.BOM_UTF8)
        yield from chunks

    @property
    def code_page(self) -> str:
        return self._encoding if self._encoding in encodings.CODE_PAGES else ""

    @cached_property
    def _encoding(self) -> str | None:
        """Returns None where the bytes pass as they are, because they are plain already or are not text."""
        if all(chunk.isascii() and b"\r" not in chunk and b"\0" not in chunk[:2] for chunk in self._saved.chunks()):
            return None
        try:
            return encodings.detect(self._saved)
        except encodings.NotText:
            return None


def _without_end_mark(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Drops the Ctrl-Z with which DOS editors and `copy` end a file, and any line end that an editor added after it."""
    held = b""  # until it is known that more follows
    for chunk in chunks:
        joined = held + chunk
        start = joined.find(b"\x1a", len(joined.rstrip(b"\x1a\n")))
        held = joined[start:] if start >= 0 else b""
        yield joined[: len(joined) - len(held)]


def read_text_file(path: Path, store: Store, *, exact_bytes: bool = False) -> Data:
    """Unless `exact_bytes`, a program sees the same text however the file was saved."""
    return _read(path, store, exact_bytes)[0]


def _read(path: Path, store: Store, exact_bytes: bool) -> tuple[Data, str]:
    """Returns the content, and the code page that it was taken to be in."""
    saved = files.OnDisk(path, MAX_BYTES)
    if exact_bytes:
        return store.keep_file(saved, saved.size), ""
    cleaned = _Cleaned(saved)
    kept = store.keep_file(cleaned, saved.size)
    return kept, "" if kept is EMPTY else cleaned.code_page


def read_pair(name: str, given: Path, answer: Path | None, store: Store, *, exact_bytes: bool = False) -> Case:
    payload, of_input = _read(given, store, exact_bytes)
    expected, of_answer = _read(answer, store, exact_bytes) if answer else (EMPTY, "")
    place = names.display(given)
    return Case(name, payload, expected, bytes, place, has_answer=answer is not None, encoding=of_answer or of_input)


def of_text(name: str, given: bytes, answer: bytes | None, place: str, store: Store) -> Case:
    """Makes a case of text that has no file of its own. A program sees it as it would see such a file."""
    payload, expected = (store.keep(_Cleaned(InMemory(text or b"")).read()) for text in (given, answer))
    return Case(name, payload, expected, bytes, place, has_answer=answer is not None)


def read_pairs(
    folder: Path,
    store: Store,
    prefix: str = "",
    *,
    exact_bytes: bool = False,
    needs_answers: bool = True,
    within: Path | None = None,
    has_loose_names: bool = True,
) -> Iterator[Case]:
    """Reads the cases below a folder.

    Links to folders are followed anywhere, or only `within` that one. Without `has_loose_names`, only NAME.in, NAME.out
    and NAME.ans are looked at.
    """

    def examples_first(stem: Path) -> tuple[bool, object]:
        return not stem.relative_to(folder).parts[0].startswith("sample"), names.natural_order(stem)

    by_stem = _files_by_stem(folder, within or Path("/"), has_loose_names)
    for stem in sorted(by_stem, key=examples_first):
        given = by_stem[stem].get(".in")
        answer = by_stem[stem].get(".ans") or by_stem[stem].get(".out")
        if not given:
            raise InputError.at(names.display(answer or stem), None, f"has no input: {stem.name}.in is missing")
        if not answer and needs_answers:
            raise _no_output(names.display(given))
        name = names.composed(prefix + stem.relative_to(folder).as_posix())
        yield read_pair(name, given, answer, store, exact_bytes=exact_bytes)


def require_answers(cases: Sequence[Case]) -> None:
    for case in cases:
        if not case.has_answer:
            raise _no_output(case.place)


def _no_output(given: str) -> InputError:
    return InputError.at(given, None, f"has no expected output: add {Path(given).stem}.out, or .ans")


def _files_by_stem(folder: Path, within: Path, has_loose_names: bool) -> dict[Path, dict[str, Path]]:
    by_stem: dict[Path, dict[str, Path]] = {}
    others = []
    for path in tree.files_below(folder, within, without=(".files",)):
        if path.suffix.lower() in EXTENSIONS:
            by_stem.setdefault(path.with_suffix(""), {})[path.suffix.lower()] = path
        elif has_loose_names:
            others.append(path)
    for path in others:
        if loose := _loosely_named(path):
            stem, extension = loose
            if (rival := by_stem.setdefault(stem, {}).setdefault(extension, path)) != path:
                raise InputError.at(names.display(path), None, f"is for the same case as {rival.name}; remove one")
        elif path.with_suffix("") not in by_stem and re.fullmatch(_LIKE_A_CASE, path.name):
            cause = "looks like part of a case, but only NAME.in with NAME.out is read; rename it, or move it out"
            raise InputError.at(names.display(path), None, cause)
    # People often print to an output.txt beside the cases.
    return {stem: paths for stem, paths in by_stem.items() if ".in" in paths or stem.name != _UNNUMBERED}


def _loosely_named(path: Path) -> tuple[Path, str] | None:
    """Returns the stem and extension that a name such as 2.in.txt, input3.txt or output3.txt stands for."""
    if found := re.fullmatch(r"(?i)(.+)(\.(?:in|out|ans))\.txt", path.name):
        return path.with_name(found[1]), found[2].lower()
    if found := re.fullmatch(r"(?i)(in|out|ans)(?:put|wer)?([-_ ]?\d+)?\.txt", path.name):
        return path.with_name(_UNNUMBERED + (found[2] or "")), f".{found[1].lower()}"
    return None


def files_of(case: Case, stem: str) -> dict[Path, bytes]:
    """Returns a case's files with the answer first, so that an interruption never leaves an input without one."""
    return {Path(f"{stem}.out"): case.answer.read(), Path(f"{stem}.in"): case.payload.read()}


def append(prefix: str, cases: Sequence[Case]) -> Path:
    """Writes cases under the first numbers that are free after this prefix. Returns the last input's path."""
    free_stems = (f"{prefix}{number}" for number in count(1) if not os.path.exists(f"{prefix}{number}.in"))
    for case, stem in zip(cases, free_stems, strict=False):
        for path, content in files_of(case, stem).items():
            files.write_atomically(path, content)
    return path
