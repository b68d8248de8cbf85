"""An alias that two problems of one folder share means neither: the judge names both, and does not guess."""

import json

import pytest
from support import DOUBLE

import judge

TRIPLE = "def solution(n):\n    return n * 3\n"


def spec_with(*aliases):
    return f"function: {{}}\naliases: {json.dumps(aliases)}\n"


@pytest.fixture
def clash(workspace):
    workspace.problem("twofold", spec_with("times", "by two"))
    workspace.problem("threefold", spec_with("times"), cases=[([1], 3)])
    workspace.problem("double")
    return workspace


def assert_names_both(text):
    assert "twofold" in text and "threefold" in text, text


def problems_and_verdicts(report):
    return {result["path"]: (result["problem"], result["verdict"]) for result in report["submissions"]}


@pytest.mark.parametrize(
    "command",
    ["run mine.py -p times", "stress mine.py -p times --seconds 1", "bench mine.py -p times --seconds 1", "show times"],
)
def test_asking_for_a_shared_alias_is_an_error(clash, command):
    clash.write("mine.py", DOUBLE)
    done = clash.judge(*command.split())
    assert done.returncode == 2, done.said
    assert_names_both(done.said)


def test_the_api_refuses_a_shared_alias(clash, monkeypatch):
    monkeypatch.chdir(clash.folder)
    with pytest.raises(judge.JudgeError) as caught:
        judge.load_problem("times")
    assert_names_both(str(caught.value))


@pytest.mark.parametrize(("one", "other"), [("Times Table", "times_table"), (1234, "1234")])
def test_aliases_that_are_only_spelt_differently_are_shared(workspace, one, other):
    workspace.problem("twofold", spec_with(one))
    workspace.problem("threefold", spec_with(other), cases=[([1], 3)])
    workspace.write("mine.py", DOUBLE)
    done = workspace.judge("run", "mine.py", "-p", other)
    assert done.returncode == 2, done.said
    assert_names_both(done.said)


@pytest.mark.parametrize("path", ["class/a/times.py", "class/times/a.py"])
def test_a_file_named_after_a_shared_alias_is_an_error_and_others_are_still_judged(clash, path):
    clash.write(path, DOUBLE)
    clash.write("class/b/double.py", DOUBLE)
    done = clash.judge("run", "class", "--json", "report.json")
    assert done.returncode == 2, done.said
    assert_names_both(done.said)
    report = json.loads((clash / "report.json").read_text("utf-8"))
    assert problems_and_verdicts(report) == {"class/b/double.py": ("double", "AC")}
    assert_names_both(" ".join(report["errors"]))


def test_each_is_still_reached_by_its_folder_name_or_an_alias_of_its_own(clash):
    clash.write("class/a/twofold.py", DOUBLE)
    clash.write("class/a/threefold.py", TRIPLE)
    clash.write("class/b/by_two.py", DOUBLE)
    report = clash.report("run", "class")
    assert problems_and_verdicts(report) == {
        "class/a/twofold.py": ("twofold", "AC"),
        "class/a/threefold.py": ("threefold", "AC"),
        "class/b/by_two.py": ("twofold", "AC"),
    }
    assert report["exit"] == 0


def test_naming_the_problem_settles_a_file_named_after_a_shared_alias(clash):
    clash.write("times.py", TRIPLE)
    report = clash.report("run", "times.py", "-p", "threefold")
    assert problems_and_verdicts(report) == {"times.py": ("threefold", "AC")}
    assert report["exit"] == 0


@pytest.mark.parametrize(
    ("folder", "aliases", "asked"),
    [
        pytest.param("bandage", [], "bandage", id="a bundled name"),
        pytest.param("mine", ["250137"], "250137", id="a bundled alias"),
        pytest.param("mine", ["bandage"], "bandage", id="a bundled name as an alias"),
        pytest.param("mine", ["by two", "By-Two"], "by_two", id="an alias given twice"),
    ],
)
def test_a_name_that_only_one_problem_of_ones_own_has_means_that_problem(workspace, folder, aliases, asked):
    workspace.problem(folder, spec_with(*aliases))
    workspace.write(f"{asked}.py", DOUBLE)
    report = workspace.report("run", f"{asked}.py")
    (result,) = report["submissions"]
    assert (result["problem_folder"], result["verdict"], report["exit"]) == (f"problems/{folder}", "AC", 0)


def test_list_warns_of_it(clash):
    done = clash.judge("list")
    assert done.returncode == 0
    assert_names_both(done.said.partition("warning")[2])
