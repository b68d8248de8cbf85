"""Small Kattis packages. Every case asks for twice its input."""

from judge.problems import layouts

NEW = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n"
OLD = "limits: {time_limit: 1}\n"
SCORED = "type: scoring\n"
RIGHT = "print(2 * int(input()))"


def write_package(workspace, spec, cases=("secret/1",), files=None):
    """The inputs are 1, 2, 3 and so on."""
    workspace.write("pack/problem.yaml", spec)
    for number, name in enumerate(cases, 1):
        workspace.write(f"pack/data/{name}.in", f"{number}\n")
        workspace.write(f"pack/data/{name}.ans", f"{2 * number}\n")
    for name, content in (files or {}).items():
        workspace.write(f"pack/{name}", content)
    return workspace / "pack"


def read_package(workspace, spec, cases=("secret/1",), files=None):
    return layouts.read(write_package(workspace, spec, cases, files))
