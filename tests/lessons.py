"""Lessons as BaekjoonHub saves them, and their tables of examples."""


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
