"""A plain file that is named alone goes round the intake, and must come out as it would through it."""

import pytest
from support import DOUBLE

from judge.discovery import lone
from judge.discovery.search import Discovery
from judge.problems import layouts

USES_HELPER = "from helper import twice\ndef solution(n):\n    return twice(n)\n"
# The first of each is the one that is named.
FOLDERS = [
    {"mine/double.py": DOUBLE},
    {"mine/test_double.py": DOUBLE},
    {"mine/double (1).py": DOUBLE},
    {"mine/double.PY": DOUBLE},
    {"mine/double.py": USES_HELPER, "mine/helper.py": "twice = 2"},
    {"submissions/double/ann.py": USES_HELPER, "submissions/double/helper.py": "twice = 2"},
    {"submissions/double/wrong_answer/ann.py": DOUBLE},
    {"class/Ann_7_assignsubmission_file/double.py": DOUBLE},
    {"class/ann_7_99_double.py": DOUBLE, "class/bob_8_98_double.py": DOUBLE},
    {"mine/double.py": "def twice(n): ...", "mine/main.py": "import double\nprint(double.twice(input()))"},
    {"src/a/Main.java": "package a;\nclass Main { b.Part part; }", "src/b/Part.java": "package b;\nclass Part {}"},
]


@pytest.mark.parametrize("spec", ["function: {}", "stdin:"])
@pytest.mark.parametrize("files", FOLDERS, ids=lambda files: " ".join(files))
def test_it_becomes_the_same_task_either_way(workspace, monkeypatch, files, spec):
    monkeypatch.chdir(workspace.folder)
    workspace.write("problems/double/problem.yaml", spec)
    if spec == "stdin:":
        workspace.write("problems/double/cases/1.in", "1")
        workspace.write("problems/double/cases/1.out", "2")
    else:
        workspace.write("problems/double/cases/sample.yaml", "- {input: [1], expected: 2}")
    for name, text in files.items():
        workspace.write(name, text)
    problem = layouts.read(workspace / "problems/double")

    def outcome():
        discovery = Discovery([next(iter(files))], "double")
        return [found.task(problem) for found in discovery.found], discovery.left_out, discovery.enrolled

    direct = outcome()
    monkeypatch.setattr(lone, "is_plain", lambda file: False)
    assert direct == outcome()
    assert len(direct[0]) == 1


def test_the_intake_is_not_loaded_for_it(workspace):
    workspace.problem()
    workspace.write("double.py", f"import math\n{DOUBLE}")
    done = workspace.judge("run", "double.py", PYTHONPROFILEIMPORTTIME=1)
    assert done.returncode == 0
    assert "judge.discovery.search" in done.stderr and "judge.discovery.intake" not in done.stderr
