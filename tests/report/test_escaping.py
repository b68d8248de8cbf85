from xml.etree import ElementTree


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
