"""Says where in the tests an exception arose. From that, the judge works out whether the test is to blame."""

from __future__ import annotations

from itertools import islice
from typing import Any, Collection

from .submissions import Submission

_DEEPEST = 100
# A submission can bring these about anywhere.
_OF_ANYWHERE = (MemoryError, RecursionError, TimeoutError)


def origin_of(error: BaseException, submission: Submission, files: Collection[str]) -> dict[str, Any] | None:
    """Each place is a file, the first and last line, and the first and last column if Python knows them."""
    places, link = [], error.__traceback__
    for _ in range(_DEEPEST):
        if not link:
            break
        code = link.tb_frame.f_code
        if code.co_filename in files:
            spans = code.co_positions() if hasattr(code, "co_positions") else ()
            span = next(islice(spans, link.tb_lasti // 2, None), (None,))
            places.append((code.co_filename, *((link.tb_lineno,) * 2 + (None,) * 2 if None in span else span)))
        link = link.tb_next
    if link or not places or isinstance(error, _OF_ANYWHERE) or submission.raised(error):
        return None
    is_missing = isinstance(error, FileNotFoundError) and not submission.may_make(str(error.filename or error))
    return {
        "places": places,
        "is_a_check": isinstance(error, AssertionError) or not isinstance(error, Exception),
        "is_about_a_file": isinstance(error, OSError),
        "lacks_a_file": is_missing,
    }
