import pytest
from support import needs

from judge.compare import printed
from judge.model.data import InMemory
from judge.problems.layouts.kattis.cases import comparison_of


def package(workspace, spec, **submissions):
    workspace.write("pack/problem.yaml", spec)
    workspace.write("pack/data/secret/group/1.in", "4\n")
    workspace.write("pack/data/secret/group/1.ans", "Half 2\n")
    for name, source in submissions.items():
        workspace.write(f"pack/submissions/{name.replace('__', '/')}.py", source)


@pytest.mark.slow
def test_a_legacy_kattis_package(workspace):
    package(
        workspace,
        "name: Half\nnovelty: 1\nvalidator_flags: float_tolerance 1e-3\nlimits: {memory: 32}",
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
    for words in ("'novelty' is unknown", "using 1 s (5 times"):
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


def test_a_submit_answer_problem_is_skipped(workspace):
    package(workspace, "problem_format_version: 2025-09\ntype: [submit-answer]", accepted__a="")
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
    rules = comparison_of(flags.split(), "")
    assert (printed.difference(InMemory(b"A 100\n"), InMemory(actual), rules) is None) == agrees
