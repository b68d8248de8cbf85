"""Every submission gets the files in a problem's supplied/ folder."""

import pytest
from support import commit_all, needs

from judge.model.errors import InputError
from judge.model.signature import Signature
from judge.problems import supplied

USES_BOTH = "from starter import times\ndef solution(n):\n    return times(n, int(open('data/factor.csv').read()))\n"
C_STARTER = {"starter.h": "int twice(int n);\n"}
C_TWICE = '#include "starter.h"\nint twice(int n) { return 2 * n; }\n'
C_MAIN = '#include <stdio.h>\n#include "starter.h"\nint main() { int n; scanf("%d", &n); printf("%d", twice(n)); }\n'
JAVA_STARTER = "class Starter {\n  static int twice(int n) { return 2 * n; }\n}\n"
JAVA_SOLUTION = "class Solution { int solution(int n) { return Starter.twice(n); } }\n"
IN_EACH_LANGUAGE = {
    "cpp": (
        C_STARTER | {"starter.cpp": C_TWICE},
        "cpp",
        '#include "starter.h"\nint solution(int n) { return twice(n); }\n',
    ),
    "java": ({"Starter.java": JAVA_STARTER}, "java", JAVA_SOLUTION),
    "javascript": (
        {"starter.js": "exports.twice = n => 2 * n;\n"},
        "js",
        "const { twice } = require('./starter');\nfunction solution(n) { return twice(n); }\n",
    ),
    "typescript": (
        {"starter.ts": "export const twice = (n: number) => 2 * n;\n"},
        "ts",
        "import { twice } from './starter';\nfunction solution(n: number) { return twice(n); }\n",
    ),
    "rust": (
        {"starter.rs": "pub fn twice(n: i32) -> i32 { 2 * n }\n"},
        "rs",
        "mod starter;\nfn solution(n: i32) -> i32 { starter::twice(n) }\n",
    ),
    "go": (
        {"starter.go": "package main\nfunc twice(n int) int { return 2 * n }\n"},
        "go",
        "package main\nfunc solution(n int) int { return twice(n) }\n",
    ),
}


def supply(workspace, files):
    for name, content in files.items():
        workspace.write(f"problems/hw1/supplied/{name}", content)


def stdin_problem(workspace):
    workspace.write("problems/hw1/problem.yaml", "name: Twice\n")
    workspace.write("problems/hw1/cases/1.in", "4\n")
    workspace.write("problems/hw1/cases/1.out", "8\n")


@pytest.fixture
def course(workspace):
    workspace.problem("hw1", "function: {parameters: {n: {type: int, range: [1, 9]}}, returns: int}\n")
    supply(workspace, {"starter.py": "def times(a, b):\n    return a * b\n", "data/factor.csv": "2"})
    return workspace


def test_they_replace_a_students_files(course):
    course.write("class/ann/hw1.py", USES_BOTH)
    course.write("class/bob/hw1.py", USES_BOTH)
    course.write("class/bob/starter.py", "def times(a, b):\n    return 0\n")
    course.write("class/bob/data/factor.csv", "3")
    assert course.verdicts("class") == {"class/ann/hw1.py": "AC", "class/bob/hw1.py": "AC"}


def test_a_supplied_function_is_not_the_students(course):
    supply(course, {"main.py": "", "extra.py": ""})
    course.write("class/ann/hw1.py", "import extra\n")
    course.write("class/ann/extra.py", "def solution(n):\n    return 2 * n\n")
    assert course.verdicts("class") == {"class/ann/hw1.py": "CE"}


FUNCTION = Signature.undeclared("twoSum", 1)
STACK = Signature("Stack", {}, methods={name: Signature(name, {}) for name in ("pop", "size")})


@pytest.mark.parametrize(
    ("name", "source", "signature", "tested"),
    [
        ("a.py", "def two_sum(n): pass", FUNCTION, "twoSum"),
        ("a.py", "def two_sum(n, m): pass", FUNCTION, None),
        ("a.js", "const twoSum = n => n;", FUNCTION, "twoSum"),
        ("a.rs", "impl Solution { pub fn two_sum(n: i32) {} }", FUNCTION, "twoSum"),
        ("a.go", "package main\nfunc twoSum(n int) {}", FUNCTION, "twoSum"),
        ("a.h", "int twoSum(int n) { return n; }", FUNCTION, "twoSum"),
        ("a.h", "int twoSum(int n); class Solution { int twoSum(int n) const; };", FUNCTION, None),
        ("A.java", "class Solution { int twoSum(int n) { return n; } }", FUNCTION, "twoSum"),
        ("A.java", "class A { int twoSum(int n) { return n; } }", FUNCTION, None),
        ("A.java", "class Stack { void pop() {} void size() {} }", STACK, "Stack"),
        ("a.h", "class Stack { void pop(); int size() { return 0; } };", STACK, None),
        ("a.c", "int main(void) {}", None, "main"),
        ("a.go", "package main\nfunc main() {}", None, "main"),
        ("a.c", "#ifdef DEMO\nint main(void) {}\n#endif\n// int main() {}", None, None),
    ],
)
def test_none_may_define_what_is_tested(workspace, name, source, signature, tested):
    supply(workspace, {name: source})
    if tested:
        with pytest.raises(InputError, match=f"supplied/{name}: defines {tested}, "):
            supplied.read(workspace / "problems/hw1", [signature])
    else:
        assert supplied.read(workspace / "problems/hw1", [signature]) == ((name, source.encode()),)


@pytest.mark.slow
def test_a_supplied_java_method_is_not_the_students(course):
    needs("java")
    supply(course, {"Starter.java": "public class Starter { public static int solution(int n) { return 2 * n; } }"})
    course.write("class/ann/hw1.java", "class Mine { int solution(int n) { return -1; } }")
    course.write("class/bob/hw1.java", "class Mine {}")
    assert course.verdicts("class") == {"class/ann/hw1.java": "WA", "class/bob/hw1.java": "CE"}


@pytest.mark.slow
def test_a_supplied_java_main_runs_only_to_call_the_student(workspace):
    needs("java")
    stdin_problem(workspace)
    main = "public class Main { public static void main(String[] a) { System.out.println(%s); } }"
    workspace.write("hw1.java", "class Mine { static int answer() { return 8; } }")
    for answer, verdict in (("8", "CE"), ("Mine.answer()", "AC")):
        supply(workspace, {"Main.java": main % answer})
        assert workspace.verdicts("hw1.java") == {"hw1.java": verdict}


def test_a_lone_file_is_not_skipped_for_want_of_them(course):
    course.write("class/hw1/ann.py", USES_BOTH + "    \nraise ValueError\n")
    course.write("class/hw1/bob.py", USES_BOTH)
    course.write("class/hw1/starter.py", "")
    course.write("class/hw1/data/factor.csv", "3")
    verdicts = course.verdicts("class")
    assert (verdicts["class/hw1/ann.py"], verdicts["class/hw1/bob.py"]) == ("RE", "AC")


def test_python_tests_and_their_submission_get_them(workspace):
    workspace.write("problems/hw1/problem.yaml", "tests:\n")
    workspace.write("problems/hw1/cases/a.py", "import hw1, starter\nassert hw1.solution(4) == starter.times(2, 4)\n")
    supply(workspace, {"starter.py": "def times(a, b):\n    return a * b\n", "data/factor.csv": "2"})
    workspace.write("problems/hw1/reference.py", USES_BOTH)
    workspace.write("hw1.py", USES_BOTH)
    assert workspace.verdicts("hw1.py") == {"hw1.py": "AC"}


def test_a_change_in_them_is_judged_again(course):
    course.write("hw1.py", USES_BOTH)
    assert course.verdicts("hw1.py", "--resume") == {"hw1.py": "AC"}
    commit_all(course.folder)
    supply(course, {"data/factor.csv": "3"})
    assert course.verdicts("hw1.py", "--changed", "HEAD") == {"hw1.py": "WA"}
    assert course.verdicts("hw1.py", "--resume") == {"hw1.py": "WA"}


def test_they_may_use_the_students_other_files(course):
    supply(course, {"engine.py": "import player\nplay = player.move\n"})
    course.write("class/ann/hw1.py", "import engine\nsolution = lambda n: engine.play(n)\n")
    course.write("class/ann/player.py", "move = lambda n: 2 * n\n")
    assert course.verdicts("class", "-p", "hw1") == {"class/ann/hw1.py": "AC"}


@pytest.mark.slow
def test_a_student_may_implement_a_supplied_header(workspace):
    needs("c")
    stdin_problem(workspace)
    supply(workspace, C_STARTER)
    workspace.write("class/ann/hw1.c", C_MAIN)
    workspace.write("class/ann/starter.c", C_TWICE)
    assert workspace.verdicts("class", "-p", "hw1") == {"class/ann/hw1.c": "AC"}


def test_hidden_files_and_empty_folders_are_supplied_too(course):
    supply(course, {".env": "2", "out/.gitkeep": "", ".DS_Store": "", ".idea/a": ""})
    listed = "import os\nassert sorted(os.listdir()) == ['.env', 'data', 'out'] and not os.listdir('out')\n"
    course.write("hw1.py", listed + USES_BOTH)
    assert course.verdicts("hw1.py") == {"hw1.py": "AC"}


def test_compiled_code_is_refused_unless_its_source_is_there(workspace):
    supply(workspace, {"Lib.java": "", "Lib.class": "", "Lib$1.class": ""})
    assert supplied.read(workspace / "problems/hw1", [None]) == (("Lib.java", b""),)
    supply(workspace, {"algs4.jar": ""})
    with pytest.raises(InputError, match=r"algs4\.jar: is compiled code"):
        supplied.read(workspace / "problems/hw1", [None])


def test_a_node_class_may_be_in_a_supplied_module(workspace):
    workspace.problem("hw1", "function: {parameters: {head: ListNode}, returns: bool}\n", [([[1]], True)])
    supply(workspace, {"nodes.py": "class ListNode:\n    def __init__(self, val):\n        self.val = val\n"})
    workspace.write("hw1.py", "import nodes\ndef solution(head):\n    return isinstance(head, nodes.ListNode)\n")
    assert workspace.verdicts("hw1.py") == {"hw1.py": "AC"}


def test_none_may_have_the_problems_name(course):
    supply(course, {"hw1.py": USES_BOTH})
    course.write("hw1.py", USES_BOTH)
    assert "supplied/hw1.py: has the problem's name" in course.judge("run", "hw1.py").said


@pytest.mark.slow
@pytest.mark.parametrize("language", IN_EACH_LANGUAGE)
def test_they_are_built_with_a_function(course, language):
    needs(language)
    files, extension, source = IN_EACH_LANGUAGE[language]
    supply(course, files)
    course.write(f"hw1.{extension}", source)
    assert course.verdicts(f"hw1.{extension}") == {f"hw1.{extension}": "AC"}


@pytest.mark.slow
def test_a_copy_in_another_folder_is_replaced_too(workspace):
    needs("c")
    stdin_problem(workspace)
    supply(workspace, C_STARTER | {"starter.c": C_TWICE})
    workspace.write("class/ann/hw1.c", C_MAIN.replace("starter.h", "lib/starter.h"))
    workspace.write("class/ann/lib/starter.h", "#error changed\n")
    workspace.write("class/ann/lib/starter.c", C_TWICE.replace("2", "3"))
    workspace.write("class/bob/hw1.c", C_MAIN)
    assert workspace.verdicts("class") == {"class/ann/hw1.c": "AC", "class/bob/hw1.c": "AC"}


@pytest.mark.slow
def test_a_java_file_may_hold_its_own_copy_of_a_class(course):
    needs("java")
    supply(course, {"Starter.java": JAVA_STARTER})
    course.write("hw1.java", JAVA_SOLUTION + JAVA_STARTER)
    assert course.verdicts("hw1.java") == {"hw1.java": "AC"}


@pytest.mark.slow
def test_the_reference_and_every_command_get_them(course):
    course.write("problems/hw1/reference.py", USES_BOTH)
    course.write("hw1.py", USES_BOTH)
    course.write("other.py", USES_BOTH)
    commands = (
        "check hw1",
        "try hw1.py --input 7",
        "stress hw1.py --seconds 0.2",
        "stress hw1.py --against other.py --seconds 0.2",
        "bench hw1.py --seconds 0.1",
    )
    for command in commands:
        done = course.judge(*command.split())
        assert done.returncode == 0, done.said


def test_neither_they_nor_copies_are_taken_for_work(course):
    course.write("problems/hw1/reference.py", USES_BOTH)
    assert list(course.verdicts("problems/hw1")) == ["problems/hw1/reference.py"]
    course.write("class/ann/hw1.py", "def solution(n):\n    return 2 * n\n")
    course.write("class/ann/starter.py", "import hw1\n")
    course.write("flat/hw1/bob.py", USES_BOTH)
    course.write("flat/hw1/starter.py", "")
    for folder, path in (("class", "class/ann/hw1.py"), ("flat", "flat/hw1/bob.py")):
        report = course.report("run", folder)
        assert ([result["path"] for result in report["submissions"]], report["exit"]) == ([path], 0)
