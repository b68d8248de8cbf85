"""Which LeetCode problem a file from NeetCode answers, and which of LeetCode's rules it is held to."""

import pytest
from leetcode import doocs, page, python

from judge.discovery.search import Discovery
from judge.languages.cpp import source as cpp
from judge.model.program import Program

TOPIC = "mine/Data Structures & Algorithms"
BOUNDS = ["1 &lt;= coins.length &lt;= 1000", "0 &lt;= coins[i] &lt;= 1000", "0 &lt;= extra &lt;= 1000"]
CHANGE = page("Return their sum.", [("coins = [1,2], extra = 3", "6"), ("coins = [4], extra = 0", "4")], BOUNDS)
HEADER = "total(self, coins: List[int], extra: int) -> int"
TOTAL = python(HEADER, "return sum(coins) + extra")
PRICES = page("Trade.", [("prices = [1,2]", "1")])
GAIN = python("gain(self, prices: List[int]) -> int", "return 1")
JAR = (
    "class Jar:\n    def __init__(self): self.held = 0\n"
    "    def put(self, coin: int) -> int:\n        self.held += coin\n        return self.held\n"
)
CALLS = page("Keep them.", [('["Jar", "put", "put"]\n[[], [4], [5]]', "[null,4,9]")], ["1 &lt;= coin &lt;= 1000"])
CHANGED = None


@pytest.fixture
def clone(workspace, monkeypatch):
    monkeypatch.chdir(workspace.folder)
    doocs(workspace, 7, "Spare Change", CHANGE, py=TOTAL)
    doocs(workspace, 8, "Coin Jar", CALLS, py=JAR)
    for number, title in enumerate(("Trade Shares", "Trade Shares II", "Trade Shares with Rest", "Swap Shares"), 21):
        doocs(workspace, number, title, PRICES, py=GAIN)
    return workspace


@pytest.mark.parametrize(
    ("slug", "source", "number"),
    [
        ("spare-change", TOTAL, 7),
        ("spare-change", TOTAL.replace("coins", "purse"), 7),
        ("spare-change", "class Solution { public int total(int[] coins, int extra) { return 0; } }", 7),
        ("spare-change", TOTAL.replace("total", "hasTotal"), CHANGED),
        ("spare-change", TOTAL.replace("List[int]", "List[Coin]"), CHANGED),
        ("spare-change", TOTAL.replace("List[int]", "Optional[ListNode]"), CHANGED),
        ("spare-change", TOTAL.replace("-> int", "-> List[int]"), CHANGED),
        ("spare-change", TOTAL.replace(", extra: int", ""), CHANGED),
        ("spare-change", python("total(self, extra: List[int], coins: int) -> int", "pass"), CHANGED),
        ("spare-change", python("total(self, coins, extra)", "pass"), CHANGED),
        ("spare-change", "", CHANGED),
        ("loose-change", TOTAL, 7),
        ("loose-change", TOTAL.replace("coins", "purse"), CHANGED),
        ("count-spare-changes", TOTAL.replace("coins", "purse"), 7),
        ("loose-change-ii", TOTAL, CHANGED),
        ("matrixSum", TOTAL, CHANGED),
        ("loose-change", TOTAL + "    def most(self, a: int) -> int:\n        return self.total([], a)\n", CHANGED),
        ("trade-many-shares", GAIN, 21),
        ("trade-many-shares-ii", GAIN, 22),
        ("trade-many-shares-with-rest", GAIN, 23),
        ("trade-crypto", GAIN, CHANGED),
        ("trade-or-swap-shares", GAIN, CHANGED),
        ("design-a-jar", JAR, 8),
        ("coin-jar", JAR.replace("Jar", "Pot"), CHANGED),
        ("coin-jar", JAR.replace("put", "add"), CHANGED),
        ("7", TOTAL, CHANGED),
    ],
)
def test_the_slug_and_the_function_must_both_agree(clone, slug, source, number):
    file = clone.write(f"{TOPIC}/{slug}/submission-0.{'java' if 'public' in source else 'py'}", source)
    (found,) = Discovery(["mine"], None, ["doocs"]).found
    if number is CHANGED:
        assert found.problem_folder == file.parent
    else:
        assert found.problem_folder.name.startswith(f"{number:04}.")


def test_a_repository_is_judged_without_the_rules_of_leetcode(clone):
    keeps_state = "seen = []\n" + python(HEADER, "seen.extend(coins); return sum(seen) + extra")
    clone.write(f"{TOPIC}/loose-change/submission-0.py", python(HEADER, "return sum(coins)"))
    clone.write(f"{TOPIC}/loose-change/submission-1.py", keeps_state)
    clone.write(f"{TOPIC}/spare-change/submission-0.py", TOTAL.replace("total", "hasTotal"))
    clone.write("mine/spare_change.py", keeps_state)
    results = {path.removeprefix(TOPIC): one for path, one in clone.results("mine", "--problems", "doocs").items()}
    assert {path: result["verdict"] for path, result in results.items()} == {
        "/loose-change/submission-0.py": "WA",
        "/loose-change/submission-1.py": "AC",
        "/spare-change/submission-0.py": "SKIP",
        "mine/spare_change.py": "WA",
    }
    assert "NeetCode may have changed" in results["/spare-change/submission-0.py"]["message"]


def test_a_view_of_a_dict_is_not_rejected_in_place_of_a_list(clone):
    listing = python("kinds(self, coins: List[int]) -> List[int]", "return list(dict.fromkeys(coins))")
    doocs(clone, 9, "Coin Kinds", page("List them.", [("coins = [1,2,1]", "[1,2]")]), py=listing)
    for path in (f"{TOPIC}/coin-kinds/submission-0.py", "mine/coin_kinds.py"):
        clone.write(path, listing.replace("list(dict.fromkeys(coins))", "dict.fromkeys(coins).keys()"))
    verdicts = clone.verdicts("mine", "--problems", "doocs")
    assert verdicts == {f"{TOPIC}/coin-kinds/submission-0.py": "SKIP", "mine/coin_kinds.py": "WA"}


def test_without_a_clone_the_skip_says_how_to_get_one_and_an_own_problem_comes_first(workspace):
    workspace.problem()
    workspace.write("neetcode-submissions/Warm Up/double/submission-0.py", "def solution(n): return 2 * n")
    workspace.write("neetcode-submissions/Warm Up/spare-change/submission-0.py", TOTAL)
    own, other = workspace.results("neetcode-submissions").values()
    assert (own["verdict"], other["verdict"]) == ("AC", "SKIP")
    assert "clone https://github.com/doocs/leetcode" in other["message"]


@pytest.mark.slow
def test_a_search_keeps_to_small_inputs(clone):
    only_small = python(HEADER, "return sum(coins) + extra if max(len(coins), extra, *coins) <= 10 else -1")
    clone.write(f"{TOPIC}/loose-change/submission-0.py", only_small)
    clone.write(f"{TOPIC}/loose-change/submission-1.py", python(HEADER, "return sum(set(coins)) + extra"))
    clone.write(f"{TOPIC}/design-a-jar/submission-0.py", JAR.replace("return self.held", "return self.held % 101"))
    clone.write("mine/spare_change.py", only_small)
    report = clone.report("stress", "mine", "--problems", "doocs", "--seconds", "1", "--seed", "1")
    found = {one["path"].removeprefix(TOPIC) for one in report["results"] if one["counterexample"]}
    assert found == {"/loose-change/submission-1.py", "mine/spare_change.py"}
    assert "NeetCode's own constraints" in str(report)


@pytest.mark.parametrize(
    "members",
    [
        "#if 0\nint old() {\n#endif\nHEADER { return 0; }",
        "#ifdef LOCAL\nint one(long n) {\n#else\nint one(int n) {\n#endif\nreturn 1; }\nHEADER { return 0; }",
        "HEADER {\n#ifndef LOCAL\nif (extra) { // }\n#else\nif (!extra) {\n#endif\nreturn 1; } return 0; }",
        "HEADER { return 0;",
    ],
)
def test_braces_that_do_not_pair_hide_no_cpp_function(clone, members):
    members = members.replace("HEADER", "int total(vector<int>& coins, int extra)")
    file = clone.write(f"{TOPIC}/spare-change/submission-0.cpp", f"class Solution {{\npublic:\n{members}\n}};\n")
    (found,) = Discovery(["mine"], None, ["doocs"]).found
    assert found.problem_folder.name.startswith("0007.")
    assert cpp.declares_function(cpp.members_of(cpp.code_of(Program.read(file)), "Solution"), "total")
