def test_json_leaves_out_what_is_not_portable(workspace):
    workspace.problem(cases=[([2**53 + 1], 1), (["x" * 70_000], 1), ([1], 1)])
    workspace.write("double.py", "def solution(n):\n    return float('nan') if n == 1 else {1}")
    report = workspace.report("run", "double.py")
    big, long, plain = report["submissions"][0]["cases"]
    assert (report["format"], report["kind"]) == (1, "run")
    assert (big["input_text"], big["expected"], big["actual_text"]) == ("[9007199254740993]", 1, "{1}")
    assert "input" not in long and len(long["input_text"]) < 3000
    assert (plain["input"], plain["actual_text"]) == ([1], "NaN")
