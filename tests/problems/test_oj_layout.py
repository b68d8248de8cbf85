import pytest
from support import needs


def test_an_online_judge_tools_folder(workspace):
    workspace.write("test/sample-1.in", "1 3\r\n".encode("utf-16"))
    workspace.write("test/sample-1.out", "0.333333\n")
    workspace.write("main.py", "a, b = map(int, input().split())\nprint(a / b)")
    workspace.write(
        "tools/close.py",
        "import sys\n_, actual, expected = map(open, sys.argv[1:])\nsys.exit(actual.read(4) != expected.read(4))",
    )
    workspace.write("tools/broken.py", "import sys\nopen(sys.argv[9])")
    options = [[], ["--tolerance", "1e-5"], ["--checker", "tools/close.py"], ["--checker", "tools/broken.py"]]
    assert [workspace.verdicts("main.py", *chosen)["main.py"] for chosen in options] == ["WA", "AC", "AC", "JE"]


TWICE = "print(2 * int(input()))"
COMPARES = "import sys\nassert int(open(sys.argv[2]).read()) == int(open(sys.argv[3]).read())"


@pytest.fixture
def with_a_lone_input(workspace):
    for name, content in {"sample-1.in": "1", "sample-1.out": "2", "a.in": "7", "b.in": "8"}.items():
        workspace.write(f"test/{name}", content)
    workspace.write("right.py", TWICE)
    workspace.write("wrong.py", "print(2)")
    return workspace


def case_verdicts(workspace, *options):
    results = workspace.results("right.py", "wrong.py", *options).values()
    return [" ".join(case["verdict"] for case in result["cases"]) for result in results]


def test_an_input_with_no_output_is_run_and_marked_as_unchecked(with_a_lone_input):
    workspace = with_a_lone_input
    done = workspace.judge("run", "wrong.py")
    assert done.returncode == 0 and "1/3" in done.said and "2 cases ran unchecked" in done.said
    workspace.write("crashes.py", "print(16 // (8 - int(input())))")
    assert workspace.verdicts("crashes.py", "wrong.py", "--case", "test/[ab]") == {
        "crashes.py": "RE",
        "wrong.py": "SKIP",
    }


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        (TWICE, ["AC AC AC", "AC WA WA"]),
        ("print(3 * int(input()))", ["AC SKIP SKIP"] * 2),
        ("n = int(input())\nassert n < 8\nprint(2 * n)", ["AC AC SKIP", "AC WA SKIP"]),
    ],
)
def test_the_reference_answers_it_where_it_can_be_trusted(with_a_lone_input, reference, expected):
    with_a_lone_input.write("reference.py", reference)
    assert case_verdicts(with_a_lone_input) == expected


@pytest.mark.parametrize(
    ("checker", "expected"),
    [
        (COMPARES.replace("int(open(sys.argv[3])", "2 * int(open(sys.argv[1])"), ["AC AC AC", "AC WA WA"]),
        (COMPARES, ["AC SKIP SKIP"] * 2),
        ("def check(_, old, new):\n    return all(map(str.__eq__, old.split(), new.split()))", ["AC SKIP SKIP"] * 2),
    ],
)
def test_a_checker_decides_it_unless_it_needs_the_expected_output(with_a_lone_input, checker, expected):
    with_a_lone_input.write("tools/verify.py", checker)
    assert case_verdicts(with_a_lone_input, "--checker", "tools/verify.py") == expected


def test_our_own_layout_takes_a_lone_input_only_with_a_reference(workspace):
    workspace.write("problems/twice/problem.yaml", "name: Twice")
    workspace.write("problems/twice/cases/sample/1.in", "7")
    workspace.write("twice.py", "print(2)")
    assert "1.in: has no expected output: add 1.out" in workspace.judge("run", "twice.py").said
    workspace.write("problems/twice/reference.py", TWICE)
    assert workspace.verdicts("twice.py") == {"twice.py": "WA"}


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("parse.py", COMPARES, "ValueError"),
        (
            "options.py",
            "import argparse\np = argparse.ArgumentParser()\np.add_argument('files', nargs=3)\n"
            "_, actual, expected = map(open, p.parse_args().files)\nassert actual.read() == expected.read()",
            "AssertionError",
        ),
        (
            "aborts.c",
            "#include <assert.h>\n#include <stdio.h>\n"
            'int main(int n, char **v) { assert(fgetc(fopen(v[2], "r")) == fgetc(fopen(v[3], "r"))); }',
            "Assertion",
        ),
    ],
)
def test_a_checker_may_reject_by_failing(with_a_lone_input, name, source, words):
    if name.endswith(".c"):
        needs("c")
    with_a_lone_input.write(f"tools/{name}", source)
    with_a_lone_input.write("wrong.py", "print('x')")
    result = with_a_lone_input.results("wrong.py", "--case", "*sample*", "--checker", f"tools/{name}")["wrong.py"]
    assert result["verdict"] == "WA" and words in result["message"]
