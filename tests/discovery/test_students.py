import pytest


def test_a_student_cannot_bring_their_own_problem(classroom):
    classroom.write("class/e/problems/double/problem.yaml", "function: {}")
    classroom.write("class/e/problems/double/cases/sample.yaml", "- {input: [0], expected: 0}")
    classroom.write("class/e/double.py", "solution = abs")
    classroom.write("class/e/README.md", "# [level 1] mine - 9\n")
    classroom.write("class/f/mine.py", "print(1)")
    classroom.write("class/f/test/1.in", "")
    classroom.write("class/f/test/1.out", "1")
    (classroom / "class/f/double.py").symlink_to(classroom / "class/김하나/double.py")
    report = classroom.report("run", "class")
    own = [result for result in report["submissions"] if result["student"] in ("e", "f")]
    assert [(result["verdict"], result["problem_folder"]) for result in own] == [("WA", "problems/double")]
    assert {"class/f/mine.py", "class/f/double.py"} < {file["path"] for file in report["unmatched"]}


@pytest.mark.parametrize("folder", ["class/a", "class/a/9. mine", "class/bandage/9. mine"])
def test_a_readme_does_not_replace_a_bundled_problem(workspace, folder):
    examples = "<h5>입출력 예</h5><table><tr><td>n</td><td>result</td></tr><tr><td>1</td><td>1</td></tr></table>"
    workspace.write(f"{folder}/README.md", f"# [level 1] mine - 9\n{examples}")
    workspace.write(f"{folder}/{'x' if 'bandage' in folder else 'bandage'}.py", "solution = lambda *_: 1")
    assert [(result["problem"], result["verdict"]) for result in workspace.results("class").values()] == [
        ("bandage", "WA")
    ]
