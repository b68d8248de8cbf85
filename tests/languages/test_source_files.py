import unicodedata

import pytest
from support import SAVED_AS, needs


@pytest.mark.parametrize("how", SAVED_AS)
def test_sources_are_judged_however_they_were_saved(workspace, how):
    needs("java")
    workspace.problem("인사", cases=[([], "안녕")])
    folder = unicodedata.normalize("NFD", "우리 반/인사")
    workspace.write(f"{folder}/a b.py", SAVED_AS[how]("# 인사\ndef solution():\n    return '안녕'\n"))
    workspace.write(f"{folder}/김.java", SAVED_AS[how]('// 인사\nclass A { String solution() { return "안녕"; } }\n'))
    assert list(workspace.verdicts(folder, LC_ALL="C").values()) == ["AC", "AC"]
