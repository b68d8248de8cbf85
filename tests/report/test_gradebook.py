import csv
import shutil

from support import DOUBLE, HOSTILE_NAME, lacking


def sheet(workspace, path):
    workspace.judge("run", path, "--csv", "book.csv")
    assert (workspace / "book.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    return list(csv.reader((workspace / "book.csv").read_text("utf-8-sig").splitlines()))


def test_the_sheet_tells_absent_from_zero_and_lists_strays(classroom):
    absent = "not handed in"
    assert sheet(classroom, "class") == [
        ["student", "double", "negate", "total", "files not judged"],
        [f"'{HOSTILE_NAME}", "0", "0", "0", ""],
        ["b", "20", absent, "20", "class/b/negaet.py"],
        ["c", absent, absent, "0", "class/c/double.docx"],
        ["d", absent, absent, "0", ""],
        ["김하나", "100", "50", "150", ""],
    ]


def test_a_folder_a_problem_gives_the_same_kind_of_sheet(classroom):
    classroom.write("submissions/double/a.py", DOUBLE)
    classroom.write("submissions/negate/a.py", "solution = abs")
    classroom.write("submissions/negate/b.py", "solution = lambda n: -n")
    assert [row[:3] for row in sheet(classroom, "submissions")[1:]] == [
        ["a", "100", "50"],
        ["b", "not handed in", "100"],
    ]


def test_the_page_in_a_browser(classroom):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or lacking("Chromium is not installed")
    classroom.judge("run", "class", "--html", "book.html")
    with sync_playwright() as playwright:
        page, surprises = playwright.chromium.launch(executable_path=chromium).new_page(), []
        for event in ("dialog", "pageerror", "console"):
            page.on(event, lambda surprise: surprises.append(surprise))
        page.goto((classroom / "book.html").as_uri())
        for _ in range(2):
            page.get_by_role("button", name="Total").click()
        assert page.locator("#grid tbody th").all_inner_texts()[:2] == ["김하나", "b"]
        page.get_by_role("row").filter(has_text=HOSTILE_NAME).get_by_role("button", name="0 WA").click()
        assert "</template><script>alert(1)</script>" in page.locator("dialog pre").inner_text()
        page.get_by_role("button", name="Close").click()
        assert "negate\tsample/1\t2 of 2" in page.locator("body").inner_text()
        assert "class/b/negaet.py" in page.locator("ul").inner_text()
        assert page.locator("img").count() == 0 and surprises == []
