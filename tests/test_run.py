"""judge run, as a person or a script meets it."""

import os
import pty
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len
from support import DOUBLE, JUDGE, environment, needs

import judge

WRONG = "def solution(n):\n    print('thinking')\n    return 2\n"
SPINS = "def solution(n):\n    return sum(range(10**9 * (n > 1))) + 2\n"


def test_a_failure_shows_the_smallest_input_and_how_to_rerun_it(workspace):
    workspace.problem(cases=[([1], 2), ([1000], 2000), ([5], 10)])
    workspace.write("우리 반/아주 긴 이름을 가진 학생의 폴더 이름입니다 정말로 깁니다/double.py", WRONG)
    done = workspace.judge("run", "우리 반", "--time-limit", "1s", "--memory-limit", "99")
    assert done.returncode == 1 and "\x1b" not in done.stdout
    assert "case sample/3 (the smallest of 2 failures) why expected 10, got 2 input 5" in done.said
    assert "stdout thinking" in done.said
    (rerun,) = [line.partition("| judge ")[2] for line in done.stdout.splitlines() if "rerun" in line]
    assert max(cell_len(line) for line in done.stdout.splitlines() if "rerun" not in line) <= 80
    (again,) = workspace.results(*shlex.split(rerun)[1:]).values()
    assert [(case["name"], case["input"], case["expected"], case["actual"]) for case in again["cases"]] == [
        ("sample/3", [5], 10, 2)
    ]


@pytest.mark.parametrize(
    ("files", "options", "code"),
    [
        ({"double/a.py": DOUBLE, "double/wrong_answer/b.py": WRONG, "double/rejected/c.py": WRONG}, [], 0),
        ({"double/a.py": WRONG}, [], 1),
        ({"double/wrong_answer/a.py": DOUBLE}, [], 1),
        ({"double/rejected/a.py": "def"}, [], 1),
        ({"kim/wrong_answer/double.py": WRONG}, [], 1),
        ({"double/kim/wrong_answer/a.py": WRONG}, [], 1),
        ({"double/a.py": DOUBLE, "dobule.py": DOUBLE}, [], 1),
        ({"double/a.py": DOUBLE, "dobule.py": DOUBLE}, ["--skip-missing"], 0),
        ({"double/a.py": WRONG, "double/b.js": "1"}, [], 3),
        ({"double/a.py": DOUBLE, "double/b.js": "1"}, ["--skip-missing"], 0),
        ({"double/b.js": "1"}, ["--skip-missing"], 2),
        ({"double/b.js": "1", "../problems/bad/problem.yaml": "x", "bad/a.py": DOUBLE}, [], 2),
        ({"double/notes.txt": ""}, [], 2),
        ({"double/a.py": DOUBLE}, ["--case", "nothing"], 2),
        ({"double/a.py": DOUBLE}, ["--time-limit", "soon"], 2),
        ({"double/a.py": DOUBLE}, ["-p", "doubel"], 2),
    ],
)
def test_exit_code(workspace, files, options, code):
    workspace.problem()
    for name, content in files.items():
        workspace.write(os.path.normpath(f"submissions/{name}"), content)
    assert workspace.judge("run", *options, JUDGE_NODE="/no/node").returncode == code


def test_folders_above_the_workspace_expect_nothing(workspace):
    inner = type(workspace)(workspace / "wrong_answer")
    inner.problem()
    assert inner.judge("run", inner.write("double.py", DOUBLE)).returncode == 0


def test_a_missing_toolchain_is_explained_once(workspace):
    workspace.problem()
    for name in "ab":
        workspace.write(f"double/{name}.java", "class A {}")
    assert workspace.judge("run", "double", JUDGE_JAVA="/no/java").said.count("set JUDGE_JAVA") == 1


@pytest.mark.parametrize(
    ("options", "verdicts"),
    [
        (["-j1"], "AC TLE TLE TLE SKIP SKIP"),
        (["-j4"], "AC TLE TLE TLE SKIP SKIP"),
        (["--all"], "AC TLE TLE TLE TLE TLE"),
        (["--fail-fast", "-j4"], "AC TLE SKIP SKIP SKIP SKIP"),
    ],
)
def test_giving_up_follows_the_order_of_the_cases(workspace, options, verdicts):
    workspace.problem(cases=[([n], 2 * n) for n in range(1, 7)])
    result = workspace.results(workspace.write("double.py", SPINS), "--time-limit", "50ms", *options)["double.py"]
    assert [case["verdict"] for case in result["cases"]] == verdicts.split()
    assert (result["score"] is None) == ("SKIP" in verdicts)


@pytest.mark.parametrize(
    ("body", "verdict", "words"),
    [
        ("return actual % 2 == 0", "AC", ""),
        ("return f'not {arguments[0]}'", "WA", "not 1"),
        ("return False", "WA", "rejected"),
        ("return 1", "JE", "checker.py returned 1"),
        ("return None", "JE", "checker.py returned None"),
        ("return 1 / 0", "JE", "checker.py failed: ZeroDivisionError"),
        ("sum(range(10**10))", "JE", "checker.py failed: used more than"),
    ],
)
def test_a_checker_decides(workspace, body, verdict, words):
    workspace.problem(spec="function: {}\nlimits: {time: 1s}")
    workspace.write("problems/double/checker.py", f"def check(arguments, expected, actual):\n    {body}\n")
    result = workspace.results(workspace.write("double.py", WRONG))["double.py"]
    assert result["verdict"] == verdict and words in result["message"]


def test_an_answer_of_the_wrong_type_is_not_blamed_on_the_checker(workspace):
    workspace.write("name-chain.py", "def solution(names):\n    print(names)")
    assert workspace.verdicts("name-chain.py") == {"name-chain.py": "WA"}


def test_json_leaves_out_what_is_not_portable(workspace):
    workspace.problem(cases=[([2**53 + 1], 1), (["x" * 70_000], 1), ([1], 1)])
    workspace.write("double.py", "def solution(n):\n    return float('nan') if n == 1 else {1}")
    report = workspace.report("run", "double.py")
    big, long, plain = report["submissions"][0]["cases"]
    assert (report["format"], report["kind"]) == (1, "run")
    assert (big["input_text"], big["expected"], big["actual_text"]) == ("[9007199254740993]", 1, "{1}")
    assert "input" not in long and len(long["input_text"]) < 3000
    assert (plain["input"], plain["actual_text"]) == ([1], "NaN")


def test_a_submissions_text_stays_text(workspace):
    workspace.problem()
    nasty = r"\x1b[2J\x07\n::error::forged\n##[error]x\n```\n<b>[red]\udc80"
    workspace.write("double/a|<i>.py", f"def solution(n):\n    raise ValueError('{nasty}')")
    actions = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": workspace / "summary.md"}
    done = workspace.judge("run", "double", "--junit", "j.xml", "--markdown", "m.md", "--json", "r.json", **actions)
    (command,) = [line for line in done.stdout.splitlines() if line.lstrip().startswith("::")]
    assert command.startswith("::error file=double/a|<i>.py,line=2,title=RE%3A run-time error::")
    assert not {"\x1b", "\x07"} & set(done.stdout) and "##[" not in done.stdout and "<b>[red]" in done.stdout
    suites = ElementTree.parse(workspace / "j.xml").getroot()
    assert suites.get("failures") == "1" and "::error::forged" in suites.find(".//failure").text
    markdown = (workspace / "m.md").read_text("utf-8")
    assert "a&#124;&#60;i&#62;.py" in markdown and "\n````text\n" in markdown
    assert markdown in (workspace / "summary.md").read_text("utf-8")


@pytest.mark.parametrize("variables", [{}, {"NO_COLOR": "1"}])
def test_a_terminal_gets_progress_and_colour_unless_it_declines(workspace, variables):
    workspace.problem()
    workspace.write("double.py", "import time\ntime.sleep(0.5)\n" + DOUBLE)
    ours, theirs = pty.openpty()
    env = {key: value for key, value in environment(TERM="xterm").items() if key != "NO_COLOR"} | variables
    subprocess.run(
        [*JUDGE, "run", "double.py"], cwd=workspace.folder, env=env, stdout=theirs, stderr=theirs, check=True
    )
    shown = os.read(ours, 1 << 16).decode(errors="replace")
    assert "Judging" in shown
    assert ("\x1b[32m" in shown) == (not variables)


def test_a_build_is_reused_until_the_compiler_or_its_flags_change(workspace):
    needs("c")
    workspace.write("test/1.in", "")
    workspace.write("test/1.out", "2")
    workspace.write("main.c", '#include <stdio.h>\nint main(void) { printf("%d", N); }')
    wrapper, cache = workspace / "tools/cc", workspace / "cache"

    def verdict(inside, outside=""):
        script = f'#!/bin/sh\nexec {shutil.which("gcc")} {inside} "$@"\n'
        if not wrapper.exists() or wrapper.read_text() != script:
            workspace.write(wrapper, script).chmod(0o755)
        return workspace.verdicts("main.c", JUDGE_CC=f"{wrapper} {outside}", JUDGE_CACHE=cache)["main.c"]

    assert verdict("-DN=2") == "AC"
    built = {path: path.stat().st_mtime_ns for path in cache.glob("builds/*/program")}
    assert verdict("-DN=2") == "AC"
    assert built and built == {path: path.stat().st_mtime_ns for path in cache.glob("builds/*/program")}
    assert verdict("-DN=2", "-DN=3") == verdict("-DN=4") == "WA"


def test_watch_judges_again_after_a_save(workspace):
    workspace.problem()
    workspace.write("double.py", WRONG)
    with workspace.start("run", "double.py", "--watch", "--json", "report.json") as watching:
        try:
            assert "1 not as expected" in "".join(
                iter(watching.stdout.readline, "Watching for changes; Ctrl-C ends.\n")
            )
            workspace.write("draft", DOUBLE).replace(workspace / "double.py")
            assert "1 as expected" in "".join(iter(watching.stdout.readline, "Watching for changes; Ctrl-C ends.\n"))
        finally:
            watching.kill()


def test_list_show_and_version(workspace):
    assert "bandage Bandage, 250137, 붕대 감기 bundled" in workspace.judge("list").said
    assert "solution(coin, cards) -> int" in workspace.judge("show", "n + 1 카드게임").said
    assert workspace.judge("--version").stdout.startswith("judge 0.")


def test_one_call_of_the_api_does_not_end_another(workspace):
    workspace.problem(cases=[([1], 2)])
    paths = [workspace.write(f"{pause}.py", f"import time\ntime.sleep({pause})\n{DOUBLE}") for pause in (1, 0.3)]
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda path: judge.grade(path, workspace / "problems/double"), paths)
        assert [(result.verdict, result.message) for result in results] == [("AC", "")] * 2
