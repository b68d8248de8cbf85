"""--library: what a file may take from it, and what it never may."""

import shutil

import pytest
from support import DOUBLE, needs

READS = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", twice(n)); }\n'
TWICE = "#pragma once\nstatic int twice(int n) { return 2 * n; }\n"
# The problem, and the files. The first is judged with `--library lib`, and the last has the factor.
USES = {
    "C++, by relative paths": (
        "printed",
        {
            "verify/a/t.cpp": f'#include "../../lib/x/x.hpp"\n#include <y/y.hpp>\n{READS}',
            "lib/x/x.hpp": '#if __has_include("mark.hpp")\n/**/ #include"../y/y.hpp"\n#else\n#error\n#endif',
            "lib/x/mark.hpp": "",
            "lib/y/y.hpp": TWICE,
        },
    ),
    "C++, a header with no extension": (
        "double",
        {
            "verify/t.cpp": "#include <own/all>\nint solution(int n) { return twice(n); }",
            "lib/own/all": '#define PART "own/part.inc"\n#include PART',
            "lib/own/part.inc": TWICE,
        },
    ),
    "C, with a source file": (
        "printed",
        {
            "verify/t.c": f'#include "lib/twice.h"\n{READS}',
            "lib/twice.h": "int twice(int n);",
            "lib/demo.c": '#include "twice.h"\nint main() { return twice(0); }',
            "lib/naive.c": '#include "twice.h"\nint twice(int n) { return n + n; }',
            "lib/twice.c": '#include "twice.h"\nint twice(int n) { return 2 * n; }',
        },
    ),
    "Python, a package by its name": (
        "double",
        {
            "verify/t.py": "from lib.algebra.outer import solution",
            "lib/algebra/outer.py": "from .inner import solution",
            "lib/algebra/inner.py": "solution = lambda n: 2 * n",
        },
    ),
    "Python, a module named as the file is": (
        "printed",
        {
            "verify/twice.py": "from twice import twice\nprint(twice(int(input())))",
            "lib/twice.py": "twice = lambda n: 2 * n",
        },
    ),
    "Python, a package that extends its path": (
        "double",
        {
            "verify/t.py": "from pack.twice import solution",
            "lib/pack/__init__.py": "__path__.append(__path__[0] + '/algebra')",
            "lib/pack/algebra/twice.py": "solution = lambda n: 2 * n",
        },
    ),
    "Python, by a star": (
        "double",
        {
            "verify/t.py": "from pack import *\nsolution = twice.of",
            "lib/pack/__init__.py": "__all__ = ['twice']",
            "lib/pack/twice.py": "of = lambda n: 2 * n",
        },
    ),
    "JavaScript, a package's main": (
        "double",
        {
            "verify/t.js": "const solution = require(`../lib`);",
            "lib/package.json": '{"main": "dist/twice.js"}',
            "lib/dist/twice.js": "module.exports = (n) => 2 * n;",
        },
    ),
    "Java, with a main of its own": (
        "printed",
        {
            "verify/t.java": """import algebra.Twice;
                class Main { public static void main(String[] a) {
                    System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt())); } }""",
            "lib/algebra/Twice.java": """package algebra;
                public class Twice { public static int of(int n) { return 2 * n; }
                    public static void main(String[] a) {} }""",
        },
    ),
    "JavaScript": (
        "double",
        {
            "verify/t.js": 'const { twice } = require("../lib");\nconst solution = (n) => twice(n);',
            "lib/index.js": "exports.twice = (n) => 2 * n;",
        },
    ),
    "JavaScript, as modules": (
        "double",
        {
            "verify/t.js": 'import { twice } from "../lib/twice.js";\nconst solution = (n) => twice(n);',
            "lib/package.json": '{"type": "module"}',
            "lib/twice.js": "export const twice = (n) => 2 * n;",
        },
    ),
    "TypeScript": (
        "double",
        {
            "verify/t.ts": 'import { twice } from "../lib/twice";\nfunction solution(n: number) { return twice(n); }',
            "lib/twice.ts": "export const twice = (n: number) => 2 * n;",
        },
    ),
    "Rust": (
        "double",
        {
            "verify/t.rs": '#[path = "../lib/mod.rs"]\nmod l;\nfn solution(n: i32) -> i32 { l::inner::part::twice(n) }',
            "lib/mod.rs": "pub mod inner { pub mod part; }",
            "lib/inner/part.rs": "pub fn twice(n: i32) -> i32 { 2 * n }",
        },
    ),
}
LANGUAGES = {
    "cpp": "cpp",
    "c": "c",
    "py": "python",
    "java": "java",
    "js": "javascript",
    "ts": "typescript",
    "rs": "rust",
}


@pytest.fixture
def problems(workspace):
    workspace.problem(spec="function: {parameters: {n: {type: int, range: [0, 99]}}}")
    workspace.write("problems/double/reference.py", DOUBLE)
    for name, text in {"problem.yaml": "stdin:", "cases/1.in": "4", "cases/1.out": "8"}.items():
        workspace.write(f"problems/printed/{name}", text)
    return workspace


WITH_A_SOLUTION_OF_ITS_OWN = {
    "java": {
        "verify/t.java": "class Mine { int solution(int n) { return Twice.solution(n) + 1; } }",
        "lib/Twice.java": "public class Twice { public static int solution(int n) { return 2 * n; } }",
    },
    "cpp": {
        "verify/t.cpp": '#include "lib/x.hpp"\nint solution(int n) { return -1; }',
        "lib/x.hpp": "struct Solution { int solution(int n) { return 2 * n; } };",
    },
    "rust": {
        "verify/t.rs": 'include!("../lib/x.rs");\nfn solution(n: i32) -> i32 { -1 }',
        "lib/x.rs": "struct Solution; impl Solution { fn solution(n: i32) -> i32 { 2 * n } }",
    },
}


@pytest.mark.parametrize("language", WITH_A_SOLUTION_OF_ITS_OWN)
@pytest.mark.slow
def test_the_authors_function_is_called_and_not_the_librarys(problems, language):
    needs(language)
    path, _ = files = WITH_A_SOLUTION_OF_ITS_OWN[language]
    for name, text in files.items():
        problems.write(name, text)
    assert problems.verdicts(path, "-p", "double", "--library", "lib") == {path: "WA"}


@pytest.mark.parametrize("use", USES)
@pytest.mark.slow
def test_a_file_gets_what_it_needs_and_is_judged_again_when_that_changes(problems, use):
    problem, files = USES[use]
    path, *_, last = files
    needs(LANGUAGES[path.rpartition(".")[2]])
    for name, text in files.items():
        problems.write(name, text)
    run = (path, "-p", problem, "--resume")
    without = problems.results(*run)[path]
    assert without["verdict"] in ("CE", "RE") and without["message"].count("--library") == 1
    assert problems.verdicts(*run, "--library", "lib") == {path: "AC"}
    problems.write(last, files[last].replace("2 * n", "3 * n"))
    assert problems.verdicts(*run, "--library", "lib") == {path: "WA"}


@pytest.mark.slow
def test_try_and_stress_use_it_for_each_solution(problems):
    problems.write("lib/parts.py", "right = lambda n: 2 * n\nwrong = lambda n: 2 * n if n < 7 else 0")
    for name in ("right", "wrong"):
        problems.write(f"double/{name}.py", f"import parts\nsolution = parts.{name}")
    library = ("--library", "lib")
    assert problems.report("try", "double/right.py", "--input", "21", *library)["actual"] == 42
    found = problems.report("stress", "double/wrong.py", "--against", "double/right.py", *library)["counterexample"]
    assert (found["input"], found["verdict"]) == ([7], "WA")
    results = problems.report("stress", "double", "--seconds", 1, *library)["results"]
    assert [bool(result["counterexample"]) for result in results] == [False, True]


def test_a_library_in_the_folder_that_is_judged_holds_no_submissions(problems):
    problems.write("repo/lib/twice.py", DOUBLE)
    problems.write("repo/double.py", "from twice import solution")
    report = problems.report("run", "repo", "--library", "repo/lib")
    assert ([one["path"] for one in report["submissions"]], report["exit"]) == (["repo/double.py"], 0)


@pytest.mark.parametrize(
    ("thief", "source", "victim", "judged", "library"),
    [
        ("class/ann/double.py", "from bob.double import solution", "class/bob/double.py", "class", "class"),
        ("class/ann/double.py", "from bob.part import solution", "class/bob/part.py", "class/ann/double.py", "class"),
        ("double/ann.py", "from bob import solution", "double/bob.py", "double/ann.py", "double"),
        ("double/ann.py", "from double.bob import solution", "double/bob.py", "double", "."),
        ("class/ann/double.py", "from old.bob.double import solution", "old/bob/double.py", "class", "."),
        (
            "double/ann.py",
            "from problems.double.reference import solution",
            "problems/double/reference.py",
            "double",
            ".",
        ),
        (
            "double/ann.py",
            "from double.reference import solution",
            "problems/double/reference.py",
            "double",
            "problems",
        ),
        (
            "double/ann.py",
            "from reference import solution",
            "problems/double/reference.py",
            "double",
            "problems/double",
        ),
        ("double/ann.py", "from link import solution", "double/bob.py", "double", "lib"),
    ],
)
def test_it_never_opens_other_work_or_a_problem(problems, thief, source, victim, judged, library):
    problems.write("class/bob/double.py", DOUBLE)
    problems.write(thief, source)
    problems.write(victim, DOUBLE)
    (problems / "lib").mkdir()
    (problems / "lib/link.py").symlink_to(problems / victim)
    assert problems.verdicts(judged, "--library", library)[thief] in ("RE", "SKIP")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--library", "nowhere"], "nowhere: is no folder"),
        (["--library", "class/bob"], "class/bob/double.py: is named as a solution is"),
        (["--library", "class", "--csv", "grades.csv"], "overlaps the work that is graded"),
        (["--library", ".", "--csv", "grades.csv"], "overlaps the work that is graded"),
    ],
)
def test_a_folder_that_cannot_be_a_library_is_refused(problems, arguments, words):
    for student in ("ann", "bob"):
        problems.write(f"class/{student}/double.py", DOUBLE)
    done = problems.judge("run", "class", *arguments)
    assert done.returncode == 2 and words in done.said


def test_it_serves_a_class_in_folders_or_in_a_zip(problems):
    problems.write("course/twice.py", DOUBLE)
    problems.write("class/ann/double.py", "from course.twice import solution")
    shutil.make_archive(str(problems / "class"), "zip", problems / "class")
    for judged in ("class", "class.zip"):
        assert list(problems.verdicts(judged, "--library", "course", "--csv", "grades.csv").values()) == ["AC"]


def test_files_that_verify_a_library_are_solutions_except_in_a_class(problems):
    problems.write("lib/twice.py", DOUBLE)
    paths = ["verify/site/double.test.py", "verify/site/double/other.test.py"]
    for path in paths:
        problems.write(path, "from lib.twice import solution")
    assert problems.verdicts("verify", "--library", ".") == dict.fromkeys(paths, "AC")
    problems.write("verify/site/double.py", DOUBLE)
    assert problems.verdicts("verify", "--csv", "grades.csv") == {"verify/site/double.py": "AC"}
