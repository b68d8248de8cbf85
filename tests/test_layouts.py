"""Folders as other tools keep them."""

import pytest
from support import DOUBLE, needs

from judge.compare import printed
from judge.problems import example_tables, kattis_layout


def table(*rows):
    return (
        "<table class='table'>"
        + "".join("<tr>" + "".join(f"<td>{c}</td>" for c in row) + "</tr>" for row in rows)
        + "</table>"
    )


HEADING = "<h5>입출력 예</h5>"
DOUBLING = table(["n", "result"], [1, 2], [2, 4])


def lesson(workspace, number, html, **solutions):
    folder = f"clone/프로그래머스/1/{number}.\u2005두\u2005배"
    workspace.write(f"{folder}/README.md", f"# [level 1] 두 배 - {number}\n\n### 문제 설명\n\n<p>설명</p>{html}")
    for extension, source in solutions.items():
        workspace.write(f"{folder}/두\u2005배.{extension}", source)
    return folder


@pytest.mark.parametrize(
    ("html", "cases"),
    [
        (
            table(["a", "b"], [9, 9])
            + "<p><strong>[입출력 예]</strong></p>"
            + DOUBLING
            + "<h5>입출력 예 설명</h5>"
            + table(["n", "result"], [7, 7]),
            [([1], 2), ([2], 4)],
        ),
        (HEADING + table(["s", "return"], ["<code>&quot;a&nbsp;&nbsp;&lt;&quot;</code>", "true"]), [(["a  <"], True)]),
        (HEADING + table(["n", "result"], ["150,000", "[1,200]"]), [([150000], [1, 200])]),
        (HEADING + table(["s", "result"], ["abba", 1], ["1S2D*", 0]), [(["abba"], 1), (["1S2D*"], 0)]),
        (HEADING + table(["no", "s", "answer", "설명"], ["예1", "'x'", 1, "글"]), [(["x"], 1)]),
        (
            HEADING
            + table(["매개변수", "값"], ["n", 1], ["출력", 2])
            + table(["매개변수", "값"], ["n", 3], ["출력", 6]),
            [([1], 2), ([3], 6)],
        ),
        ("<p>입력 #1</p><div><pre>1 2\n</pre></div><p>출력 #1</p><div><pre>3\n</pre></div>", [(b"1 2\n", b"3\n")]),
    ],
)
def test_example_tables(html, cases):
    assert example_tables.from_page(example_tables.parse_html(html)).cases == cases


@pytest.mark.parametrize("rows", [[["[1, 2, ...]", 1]], [["abc", 1], ["12", 1]], [["1,23", 1]], [["없음", 1]], [[1]]])
def test_an_uncertain_table_is_not_guessed(rows):
    with pytest.raises(example_tables.Unreadable):
        example_tables.from_page(example_tables.parse_html(HEADING + table(["n", "result"], *rows)))


def test_a_baekjoonhub_clone(workspace):
    lesson(workspace, 1, HEADING + DOUBLING, py=DOUBLE, python3="solution = abs")
    lesson(workspace, 2, HEADING + DOUBLING, sql="SELECT 1")
    lesson(workspace, 3, "", py=DOUBLE)
    lesson(
        workspace,
        4,
        HEADING + table(["b", "a", "result"], [3, 1, 0.333333]),
        undefined="def solution(a, b):\n    return a / b",
    )
    lesson(workspace, 5, HEADING + DOUBLING, py="solution = lambda n: str(2 * n)")
    lesson(workspace, 6, "<p>답이 여러 개면 아무거나 return 하세요</p>" + HEADING + DOUBLING, py="solution = abs")
    lesson(workspace, 250137, HEADING + table(["b", "h", "a", "result"], [1, 1, 1, 5]), py="solution = lambda *_: 5")
    before = sorted(workspace.folder.rglob("*"))
    results = list(workspace.results("clone").values())
    assert [(result["problem"], result["verdict"]) for result in results] == [
        *(("1", "AC"), ("1", "WA"), ("2", "SKIP"), ("3", "SKIP"), ("4", "AC"), ("5", "SKIP"), ("6", "SKIP")),
        ("bandage", "WA"),
    ]
    assert "1 SKIP SQL is not judged" in workspace.judge("run", "clone").said
    assert sorted(workspace.folder.rglob("*")) == before


@pytest.mark.parametrize("source", ["lesson", "page.html", "table.txt", "table.md", "-"])
def test_import(workspace, source):
    pasted = "n\tresult\n1\t2\n2\t4\n"
    workspace.write("page.html", f"<html><title>연습 - 두 배 | 사이트</title><body>{HEADING}{DOUBLING}</body></html>")
    workspace.write("table.txt", pasted)
    workspace.write("table.md", "| n | result |\n|---|---|\n| 1 | `2` |\n| 2 | 4 |\n")
    source = lesson(workspace, 1, HEADING + DOUBLING) if source == "lesson" else source
    assert [workspace.judge("import", source, "--name", "double", stdin=pasted).returncode for _ in range(2)] == [0, 2]
    assert workspace.results(workspace.write("double.py", DOUBLE))["double.py"]["passed"] == 2
    workspace.write("problems/double/reference.py", DOUBLE)
    assert workspace.judge("check").returncode == 0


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


def package(workspace, spec, **submissions):
    workspace.write("pack/problem.yaml", spec)
    workspace.write("pack/data/secret/group/1.in", "4\n")
    workspace.write("pack/data/secret/group/1.ans", "Half 2\n")
    for name, source in submissions.items():
        workspace.write(f"pack/submissions/{name.replace('__', '/')}.py", source)


def test_a_legacy_kattis_package(workspace):
    package(
        workspace,
        "name: Half\nnovelty: 1\ntype: scoring\nvalidator_flags: float_tolerance 1e-3\nlimits: {memory: 32}",
        accepted__plain="print('HALF', 2.0001)",
        accepted__folder__main="import helper",
        accepted__folder__helper="print('half 2')",
        wrong_answer__far="print('Half 2.1')",
        run_time_error__greedy="b'x' * (99 << 20)",
        brute_force__slow="sum(range(10**10))",
    )
    report = workspace.report("run", "pack")
    assert report["exit"] == 0
    assert sorted(result["verdict"] for result in report["submissions"]) == ["AC", "AC", "MLE", "TLE", "WA"]
    for words in ("'novelty' is unknown", "judged pass/fail", "using 1 s (5 times"):
        assert words in " ".join(report["notes"])
    workspace.write("pack/data/secret/testdata.yaml", "output_validator_flags: case_sensitive")
    assert list(workspace.verdicts("pack/submissions/accepted/plain.py").values()) == ["WA"]


def test_a_kattis_validator(workspace):
    needs("cpp")
    spec = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\nconstants: {good: 7}"
    package(workspace, spec, accepted__a="print(7)", wrong_answer__b="print(8)", rejected__c="print(0)")
    workspace.write("pack/data/secret/test_group.yaml", "output_validator_args: [flag]")
    workspace.write("pack/output_validator/codes.h", "enum { YES = 42, NO };")
    validator = """
        #include <bits/stdc++.h>
        #include "codes.h"
        int main(int, char** argv) {
            int n; std::cin >> n;
            std::ofstream(std::string(argv[3]) + "judgemessage.txt") << argv[4] << std::ifstream(argv[1]).rdbuf();
            return n == {{good}} ? YES : n ? NO : 0;
        }"""
    workspace.write("pack/output_validator/validate.cc", validator)
    accepted, crashed, rejected = workspace.results("pack").values()
    assert (accepted["verdict"], crashed["verdict"], rejected["verdict"]) == ("AC", "JE", "WA")
    assert rejected["message"] == "flag4"


@pytest.mark.parametrize(
    "spec", ["validation: custom interactive", "problem_format_version: 2025-09\ntype: [multi-pass]"]
)
def test_other_kinds_of_kattis_problem_are_skipped(workspace, spec):
    package(workspace, spec, accepted__a="")
    done = workspace.judge("run", "pack")
    assert done.returncode == 2 and "problems are not judged" in done.said


@pytest.mark.parametrize(
    ("flags", "actual", "agrees"),
    [
        ("", b"a  100", True),
        ("case_sensitive", b"a 100\n", False),
        ("space_change_sensitive", b"A 100", False),
        ("", b"A 100.0\n", False),
        ("float_relative_tolerance 0.1", b"A 109\n", True),
        ("float_absolute_tolerance 0.1", b"A 109\n", False),
    ],
)
def test_the_default_validators_flags(flags, actual, agrees):
    rules = kattis_layout.comparison_of(flags.split(), "")
    assert (printed.difference(b"A 100\n", actual, rules) is None) == agrees
