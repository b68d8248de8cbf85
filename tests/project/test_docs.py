"""Each page is followed as a reader would: files with a title are saved, and `$` commands are run."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, environment

import judge
from judge.cli import judge as commands

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def words(text):
    return " ".join(word for word in text.split() if word != "|")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_commands_shown_do_what_the_page_says(workspace, page):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for kind, title, body in re.findall(r'(?ms)^```(\w+)(?: title="(.*?)")?\n(.*?)^```', page.read_text("utf-8")):
        if title:
            workspace.write(title, body)
        for command, code, shown in (
            re.findall(r"\$ (.*?)(?:  # exits (\d))?\n([^$]*)", body) if kind == "console" else ()
        ):
            done = subprocess.run(
                shlex.split(command), cwd=workspace.folder, env=environment(PATH=path), capture_output=True, text=True
            )
            assert done.returncode == int(code or 0), done.stdout + done.stderr
            for line in shown.splitlines():
                assert words(line) in words(done.stdout)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text("utf-8"))
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]


def test_every_option_and_public_name_is_documented():
    reference, api = ((ROOT / "docs" / name).read_text("utf-8") for name in ("commands.md", "automation.md"))
    for name in commands.list_commands(None):
        flags = [flag for option in commands.get_command(None, name).params for flag in option.opts if flag[0] == "-"]
        assert [flag for flag in (f"judge {name}", *flags) if f"`{flag}" not in reference] == []
    assert [name for name in judge.__all__ if f"`{getattr(judge, name).__name__}" not in api] == []
