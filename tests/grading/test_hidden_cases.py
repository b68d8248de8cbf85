def test_hidden_cases_appear_in_no_report_unless_asked_for(classroom):
    reports = [word for name in ("json", "junit", "markdown", "csv", "html") for word in (f"--{name}", f"r.{name}")]
    done = classroom.judge("run", "class", *reports)
    everything = done.said + "".join(path.read_text("utf-8") for path in classroom.folder.glob("r.*"))
    assert "saw 3" in everything and "987654" not in everything and "1975308" not in everything
    assert "saw 987654" in classroom.judge("run", "class/b", "--show-hidden", "--json", "-").stdout
