"""fixtures/verdicts/<problem>/<verdict>/ holds small submissions. A first line may add `says:` and `passes:`."""

import functools
import re
import sys

import pytest
from support import FIXTURES, Workspace, needs

from judge import languages

SUBMISSIONS = sorted(str(path.relative_to(FIXTURES)) for path in FIXTURES.glob("verdicts/*/*/*.*"))


def language_of(path):
    return languages.of_file(path).name


@functools.cache
def results(language, isolation):
    paths = [path for path in SUBMISSIONS if language_of(path) == language]
    return Workspace(FIXTURES).results(*paths, "--isolation", isolation)


# One run of the judge serves many tests, so all those of a language go to the same worker.
@pytest.mark.parametrize(
    "path", [pytest.param(path, marks=pytest.mark.xdist_group(language_of(path))) for path in SUBMISSIONS]
)
@pytest.mark.parametrize("isolation", ["warm", "process"])
def test_submission_gets_the_verdict_of_its_folder(path, isolation):
    needs(language_of(path))
    first_line = (FIXTURES / path).read_text("utf-8").partition("\n")[0]
    if "only on Python: 3.11" in first_line and sys.version_info >= (3, 12):
        pytest.skip("later interpreters cap recursion through C themselves")
    result = results(language_of(path), isolation)[path]
    told = "\n".join([result["message"], *(case.get("traceback", "") for case in result["cases"])])

    assert result["verdict"] == path.split("/")[2], told
    for words in re.findall(r"says: ([^;]+)", first_line):
        assert words in told
    for passed in re.findall(r"passes: (\d+)", first_line):
        assert result["passed"] == int(passed)
    assert not re.search(r"driver|Driver|judge_|__submission__|/judge-", told)
