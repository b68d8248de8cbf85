def test_an_online_judge_tools_folder(workspace):
    workspace.write("test/sample-1.in", "1 3\r\n".encode("utf-16"))
    workspace.write("test/sample-1.out", "0.333333\n")
    workspace.write("main.py", "a, b = map(int, input().split())\nprint(a / b)")
    workspace.write(
        "tools/close.py",
        "import sys\n_, actual, expected = map(open, sys.argv[1:])\nsys.exit(actual.read(4) != expected.read(4))",
    )
    workspace.write("tools/broken.py", "import sys\nopen(sys.argv[9])")
    options = [[], ["--tolerance", "1e-5"], ["--checker", "tools/close.py"], ["--checker", "tools/broken.py"]]
    assert [workspace.verdicts("main.py", *chosen)["main.py"] for chosen in options] == ["WA", "AC", "AC", "JE"]
