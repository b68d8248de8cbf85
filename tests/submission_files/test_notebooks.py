"""Notebooks run cell by cell, and their magics have the effects that they have in IPython."""

import json

import pytest

HALF = "def half(n):\n    return n // 2"
FUNCTION = "function: {name: half}\nlimits: {time: 0.3s, memory: 64MiB}\n"


def notebook(*cells):
    """Its first cell is text, so the first of these is cell 2."""
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Homework"}, *code]})


def result_of(workspace, *cells, options=()):
    workspace.write("class/ann/hw1.ipynb", notebook(*cells))
    return workspace.results("class", *options)["class/ann/hw1.ipynb"]


@pytest.fixture
def course(workspace):
    workspace.problem("hw1", FUNCTION, [([4], 2), ([9], 4)])
    return workspace


def stdin_problem(workspace):
    workspace.write("problems/hw1/problem.yaml", "name: Half\n")
    workspace.write("problems/hw1/cases/1.in", "4\n")
    workspace.write("problems/hw1/cases/1.out", "2\n")


USES_TWO = "def half(n):\n    return n // two"
DEFINING_TWO = {
    "%%time": ["\n%%time\n%matplotlib inline\ntwo = 2"],
    "two cell magics": ["%%capture\n%%time\none = 1", "%%time\n%%capture out\nprint(1)", "two = one + int(out.stdout)"],
    "outputs": ["1", "one = _\n3", "two = Out[2] - one"],
    "%autoreload": [
        "%autoreload 2",
        "%%writefile mine.py\ndef get(): return 1",
        "%aimport mine\nfrom mine import get",
        "%%writefile mine.py\ndef get(): return 2",
        "two = min(get(), mine.get())",
    ],
    "%pushd": ["import os\nos.mkdir('a')\n%pushd a\nopen('b', 'w')\n%popd\ntwo = 1 + len(os.listdir('a'))"],
    "the shell's parts": [
        "get_ipython().config.Completer.use_jedi = 0\ndisplay(1, display_id=True).update(2)\ntwo = 2"
    ],
    "before a stray return": ["two = 2\nreturn two\ntwo = 3"],
    "%time": ["%time two = 2"],
    "value of %time": ["one = 1\ntwo = %time one + 1"],
    "%time in a function": ["def f(n):\n    m = %time n + 1\n    return m\ntwo = f(1)"],
    "%%capture": ["%%capture out\nprint(2)", "two = int(out.stdout)"],
    "%timeit": ["two = 2\n%timeit -n 3 -r1 two = 5\ntiming = %timeit -o two\ntiming.best"],
    "%%timeit": ["two = 2", "%%timeit x = 1\ntwo = x"],
    "%%writefile": ["%%writefile mine.py\ntwo = 1", "%%writefile -a mine.py\ntwo += 1", "from mine import two"],
    "%run of a written file": ["%%writefile mine.py\nif __name__ == '__main__':\n    two = 2", "%run mine"],
    "set-up": ["%load_ext autoreload\n%autoreload 2\n!pip install x \\\n  y\n%pip install z\nlen?\ntwo = 2"],
    "shell": ["n = 2\n!echo {n} > out.txt\nlines = !cat out.txt\ntwo = int(lines[0])"],
    "%env": ["%env TWO=2\nimport os\ntwo = int(os.environ['TWO'])"],
    "display": ["display(1)\ntwo = 2"],
    "await": ["import asyncio\nasync def get():\n    return 2\nawait asyncio.sleep(0)\ntwo = await get()"],
    "main": ["if __name__ == '__main__':\n    two = 2"],
    "a formula": ["base = 4\ntwo = (10\n  %base)"],
    "a string": ["two = len('''\n!''')"],
    "indented": ["  one = 1\n  two = 2"],
    "future": ["x = 1", "from __future__ import annotations", "def f(a: Unknown): pass\ntwo = 2"],
    "a missing library": ["import no_such_library\ntwo = 2"],
    "no input": ["name = input()\nprint(name)\ntwo = 2"],
    "before an error": ["two = 2\n1 / 0\ntwo = 3"],
    "like the judge's own lines": ["if True:\n# %% cell 7\n    two = 2"],
}
UNRELATED = {
    "error": "assert False",
    "syntax": "def twice(:",
    "open string": "x = '''",
    "return": "return 1",
    "exit": "exit()",
    "sys.exit": "import sys\nsys.exit(3)",
    "os._exit": "import os\nos._exit(0)",
    "endless": "while True:\n    try:\n        input()\n    except:\n        pass",
    "flood": "while True:\n    print('x' * 9999)",
    "memory": "big = b'x' * 2**29",
    "near the memory limit": "big = b'x' * (70 << 20)",
    "slow": "from time import process_time as now\nwhile now() < 0.2: pass\nwhile now() < 0.4: pass",
    "sleep": "from time import sleep\nsleep(60)",
    "other language": "%%html\n<b>(",
    "null": "x = '\0",
}


def verdicts_of(workspace, notebooks):
    for number, cells in enumerate(notebooks.values()):
        workspace.write(f"class/s{number}/hw1.ipynb", notebook(*cells))
    verdicts = workspace.verdicts("class")
    return {name: verdicts[f"class/s{number}/hw1.ipynb"] for number, name in enumerate(notebooks)}


@pytest.mark.slow
def test_magics_define_what_they_do_in_ipython(course):
    notebooks = {name: [*cells, USES_TWO] for name, cells in DEFINING_TWO.items()}
    assert verdicts_of(course, notebooks) == dict.fromkeys(notebooks, "AC")


@pytest.mark.slow
def test_an_unrelated_cell_costs_nothing(course):
    notebooks = {name: [cell, HALF] for name, cell in UNRELATED.items()}
    assert verdicts_of(course, notebooks) == dict.fromkeys(notebooks, "AC")


@pytest.mark.slow
def test_a_slow_function_is_still_too_slow(course):
    assert result_of(course, "def half(n):\n    while True: pass", "half(2)")["verdict"] == "TLE"


def test_a_cell_that_does_not_parse_costs_only_its_own_function(workspace):
    workspace.problem("hw1", "functions: {half: {}, twice: {}}\n", [([4], 2)], group="half")
    workspace.write("problems/hw1/cases/twice.yaml", "- {input: [4], expected: 8}\n")
    result = result_of(workspace, HALF, "\n!echo \\\n  a\ndef twice(n)\n    return 2 * n")
    assert result["score"] == 50
    assert "cell 3, line 4: SyntaxError" in result["message"]


def test_a_helper_can_be_run_or_imported_in_a_magic(course):
    course.write("class/ann/first.py", "one = 1\n")
    course.write("class/ann/second.py", "other = 1\n")
    result = result_of(course, "%run first.py", "%time from second import other", "two = one + other", USES_TWO)
    assert result["verdict"] == "AC"


@pytest.mark.slow
def test_get_ipython_may_be_imported(course):
    assert result_of(course, "from IPython import get_ipython\n%time two = 2", USES_TWO)["verdict"] == "AC"


def test_supplied_files_are_in_its_folder_whatever_its_name(course):
    course.write("problems/hw1/supplied/project.py", "one = 1\n")
    course.write("problems/hw1/supplied/start.ipynb", notebook("%time other = 1"))
    cells = ("%run start.ipynb", "import os, project\nassert os.path.exists('project.py')\ntwo = project.one + other")
    course.write("class/ann/project.ipynb", notebook(*cells, USES_TWO))
    course.write("class/bob/project.ipynb", notebook("import mine", *cells, USES_TWO))
    course.write("class/bob/mine.py", "")
    course.write("class/cat/setup.ipynb", notebook(HALF))
    assert list(course.verdicts("class", "-p", "hw1").values()) == ["AC"] * 3


def test_the_output_decides_for_a_stdin_program(workspace):
    stdin_problem(workspace)
    notebooks = {
        "noisy": ["pip install x", "!echo hello\n1 + 1", "oops(", "n = int(input())", "%%time\nprint(n // 2)", "1 / 0"],
        "exits": ["print(2)\nexit()", "print(3)"],
        "fails": ["n = int(input()) / 0", "print(n)"],
    }
    assert verdicts_of(workspace, notebooks) == {"noisy": "AC", "exits": "AC", "fails": "WA"}


def test_each_report_names_the_failing_cell(course):
    cells = (HALF, "def twice(n):\n    raise NotImplementedError", "x = 1\ntwice(x)", "while True: pass")
    failed = "cell 4, line 2: NotImplementedError (raised in cell 3, line 2)"
    stopped = "cell 5, line 1: it used more than 300 ms of CPU time, so that statement was left out"
    result = result_of(course, *cells)
    assert (result["verdict"], result["notes"][1:]) == ("AC", [failed, stopped])
    assert failed in course.judge("run", "class", "--feedback", "pages").said
    assert failed in (course / "pages/ann.html").read_text()


def test_a_reused_result_keeps_its_notes(course):
    first, second = (result_of(course, HALF, "1 / 0", options=["--resume"]) for _ in range(2))
    assert second["reused"]
    assert first["notes"] == second["notes"] and "cell 3, line 1: ZeroDivisionError" in first["notes"][1]


def test_a_traceback_gives_the_cell_and_its_line(course):
    course.write("class/ann/hw1.ipynb", notebook("x = 0", "%%time\ndef half(n):\n    return n // x"))
    assert 'File "hw1.ipynb", cell 3, line 3, in half return n // x' in course.judge("run", "class").said


@pytest.mark.slow
def test_python_tests_import_a_notebook(workspace):
    workspace.write("problems/hw1/cases/basics.py", "from hw1 import half\nassert half(4) == 2\nassert half(0) == 0\n")
    cells = (
        "%%writefile mine.py\ntwo = 2",
        "oops(",
        "input()",
        "import mine",
        "def half(n):\n    return n / n * mine.two",
    )
    for spec in ("tests:\n", "tests: {shared: true}\n"):
        workspace.write("problems/hw1/problem.yaml", spec)
        result = result_of(workspace, *cells)
        assert [case["verdict"] for case in result["cases"]] == ["AC", "RE"]
        assert "cell 6, line 2, in half" in workspace.judge("run", "class").said


def test_the_trial_has_the_tests_data_but_not_a_hidden_groups(workspace):
    workspace.write("problems/hw1/problem.yaml", "tests:\ngroups: {more: {hidden: true}}\n")
    workspace.write("problems/hw1/cases/basics.py", "from hw1 import half\nassert half(4) == 2\n")
    workspace.write("problems/hw1/cases/more.py", "from hw1 import half\nassert half(8) == len(open('key.txt').read())")
    workspace.write("problems/hw1/cases/two.txt", "2")
    workspace.write("problems/hw1/cases/key.txt", "s3cr")
    cells = ("two = int(open('two.txt').read())", USES_TWO, "int(open('key.txt').read())")
    result = result_of(workspace, *cells)
    assert result["verdict"] == "AC"
    assert [note.partition("Error")[0] for note in result["notes"][1:]] == ["cell 4, line 1: FileNotFound"]


def test_try_runs_and_profiles_a_notebook(course):
    course.write("hw1.ipynb", notebook("oops(", "%%time\n" + HALF))
    assert course.report("try", "hw1.ipynb", "--input", "8", "--profile")["exit"] == 0
