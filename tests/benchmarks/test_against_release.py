"""Today's judge beside the last release, on one interpreter and the same files. None may take a tenth longer."""

import itertools
import shutil
import subprocess
import sys

import pytest
from measuring import ROOT, SOLUTIONS, bandage_cases, command, in_pairs, write_class, write_problem

RELEASE = "b24eec3"
MOST = 1.1
BUNDLED = ROOT / "submissions/bandage"


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("against")
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    (folder / "release").mkdir()
    subprocess.run(["tar", "x"], cwd=folder / "release", input=archive, check=True)
    work = folder / "work"
    for count in (4, 200, 2000):
        write_problem(work / str(count), bandage_cases(count))
    write_problem(work / "problems/bandage", bandage_cases(20, 10))
    write_class(work / "class", 500)
    for name in SOLUTIONS.values():
        shutil.copy(BUNDLED / name, work)
    return work


@pytest.fixture
def times_the_release(measured, work):
    def compare(*arguments, rounds, prepare=lambda: None):
        def action(checkout, cache):
            variables = {"PYTHONPATH": str(checkout), "JUDGE_CACHE": str(work.parent / cache)}
            run = command(sys.executable, "-m", "judge", *arguments, cwd=work, **variables)
            return lambda: (prepare(), run())

        release, today = action(work.parent / "release", "its-cache"), action(ROOT, "our-cache")
        return measured(lambda: {"ratio": in_pairs(release, today, rounds)})["ratio"]

    return compare


def test_help(times_the_release):
    assert times_the_release("--help", rounds=40) <= MOST


def test_four_cases(times_the_release):
    assert times_the_release("run", SOLUTIONS["python"], "-p", "./4", rounds=40) <= MOST


@pytest.mark.parametrize("language", SOLUTIONS)
def test_a_whole_run(times_the_release, language):
    assert times_the_release("run", SOLUTIONS[language], "-p", "./200", rounds=20) <= MOST


@pytest.mark.parametrize("language", SOLUTIONS)
def test_many_cases_on_one_thread(times_the_release, language):
    assert times_the_release("run", SOLUTIONS[language], "-p", "./2000", "-j1", rounds=6) <= MOST


@pytest.mark.parametrize(
    ("language", "start"),
    [("java", ""), ("cpp", "#include <bits/stdc++.h>\n"), ("cpp", "")],
    ids=["java", "cpp-everything", "cpp-small-headers"],
)
def test_from_an_edit_to_its_verdict(times_the_release, work, language, start):
    edited, edits = work / "edited" / SOLUTIONS[language], itertools.count()
    edited.parent.mkdir(exist_ok=True)

    def edit():
        edited.write_text(f"{start}{(BUNDLED / edited.name).read_text()}// {next(edits)}\n")

    assert times_the_release("run", edited, "-p", "bandage", rounds=10, prepare=edit) <= MOST


def test_a_class(times_the_release):
    assert times_the_release("run", "class", rounds=2) <= MOST


def test_an_unchanged_resume(times_the_release):
    assert times_the_release("run", "class", "--resume", rounds=10) <= MOST
