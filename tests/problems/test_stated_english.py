"""English lines that say more than a chain of comparisons does."""

import collections

import pytest
from statement_texts import english

from judge.statements.constraints import clauses
from judge.statements.constraints.facts import IS_A_MEMBER, TREE, Calls, Holds, Reference

COINS = "coins = [3,1,2], k = 2"
TEXT = 'line = "ab 12", part = "a1"'
TRIPS = "trips = [[5,1],[2,4],[3,7]]"
TRIPS_ARE = "You are given trips, where trips[i] = [fare_i, hour_i]."
MAZE = 'maze = [["A","."],[".","B"]]'


def admits(problem, **arguments):
    return all(
        eval(constraint, {"collections": collections, **arguments}) for constraint in problem.input_rules.constraints
    )


@pytest.mark.parametrize(
    "example, line, part",
    [
        (COINS, "coins has values in the range [1, 40].", "range: [1, 40]"),
        (COINS, "coins contains every number from 1 to 3 exactly once.", "range: [1, 3], distinct: true"),
        (COINS, "Every element of coins occurs at most once.", "distinct: true"),
        (COINS, "k is equal to 2.", "range: 2"),
        (COINS, "The input is generated in such a way that 1 <= k <= 8.", "range: [1, 8]"),
        (COINS, "1 <= coins[i] <= 40 for each i in the range [0, 2].", "range: [1, 40]"),
        (COINS, "1 <= K <= 8", "range: [1, 8]"),
        ("queries = [4]", "1 <= query.length <= 8", "length: [1, 8]"),
        ("balances = [4]", "1 <= balnces.length <= 8", "length: [1, 8]"),
        ("amt = 4", "1 <= amtPaid <= 8", "range: [1, 8]"),
        ('tag = "a#"', "tag consists of lowercase letters and the special characters # and %.", "a-z#%"),
        ('tag = "up"', 'tag is equal to either "up", "down", or "back".', 'choices: ["up", "down", "back"]'),
        ('tag = "B"', "tag consists of characters with ASCII values in the range [65, 67].", '"ABC"'),
        ('tag = "x"', "tag consists of x and y characters.", '"xy"'),
        ('tag = "1"', "tag consists of digits (1-3) if it is non-empty.", '"123"'),
        ('tag = "x"', "tag[i] is one of the following characters: 'x', 'q'.", '"qx"'),
        ("ties = [[0,1],[1,2]]", "The ties graph is guaranteed to have no cycles.", "graph: dag"),
    ],
)
def test_lines_become_bounds(workspace, example, line, part):
    others = ["ties[i].length == 2", "0 <= ties[i][j] <= 5"] if example.startswith("ties") else []
    problem, declared = english(workspace, [line, *others], [(example, "1")])
    assert part in " ".join(declared[""].values()) and problem.input_rules.caveats.unread == ()


@pytest.mark.parametrize(
    "example, line, illegal",
    [
        (COINS, "sum(coins) is even.", {"coins": [1, 2]}),
        (COINS, "k equals to an element of coins.", {"coins": [1], "k": 2}),
        ('line = "<>"', "The number of opening signs '<' equals line.length / 2.", {"line": ">>"}),
        (TEXT, "line does not contain 'x' or 'y'.", {"line": "ay"}),
        (COINS, "Every value in coins occurs at most twice.", {"coins": [1, 1, 1]}),
        (COINS, "The sum of all values in coins does not exceed 9.", {"coins": [5, 5]}),
        (COINS, "The number of 1's in coins is at most 2.", {"coins": [1, 1, 1]}),
        (COINS, "coins[i] != coins[i + 1] for 0 <= i < 2", {"coins": [4, 4]}),
        (COINS, "coins[i] != coins[i + 1], where i is in [0, 1].", {"coins": [4, 4]}),
        ("coins = [3], k = 2", "k is not in the array coins.", {"coins": [2], "k": 2}),
        (TEXT, "part is a subsequence of line.", {"line": "ab", "part": "ba"}),
        (TEXT, "line does not start or end with spaces.", {"line": "a "}),
        (TEXT, "line has no consecutive spaces.", {"line": "a  b"}),
        (TEXT, "There is one space between two words of line.", {"line": "a  b"}),
        (TEXT, "line has at least one word.", {"line": " "}),
        (TEXT, "There is at least one digit in line.", {"line": "ab"}),
        ('tags = ["ab"]', "The total length of the strings in tags is at most 3.", {"tags": ["ab", "cd"]}),
        ("xs = [1,1], ys = [1,2]", "The points [xs[i], ys[i]] are distinct.", {"xs": [1, 1], "ys": [2, 2]}),
        (TRIPS, "trips is sorted by hour_i in ascending order.", {"trips": [[1, 2], [2, 1]]}),
        (TRIPS, "trips is sorted in ascending order of hour_i.", {"trips": [[1, 2], [2, 1]]}),
        (TRIPS, "hour_i is strictly increasing.", {"trips": [[1, 2], [2, 2]]}),
        (MAZE, 'Exactly one cell is "A".', {"maze": [["A", "A"]]}),
        (MAZE, 'There are at most two "B" cells in maze.', {"maze": [["B", "B", "B"]]}),
    ],
)
def test_lines_become_constraints(workspace, example, line, illegal):
    problem, _ = english(workspace, [line], [(example, "1")], TRIPS_ARE if example == TRIPS else "Walk the grid.")
    assert problem.input_rules.caveats.unread == () and not admits(problem, **illegal)


@pytest.mark.parametrize("kind, may_go_back", [("a directed", True), ("an undirected", False)])
def test_an_edge_and_its_reverse_differ_only_in_a_directed_graph(workspace, kind, may_go_back):
    lines = ["edges[i].length == 4", "There are no repeated edges."]
    problem, _ = english(workspace, lines, [("edges = [[0,1,5,5],[1,2,5,5]]", "1")], f"Walk {kind} graph.")
    assert not admits(problem, edges=[[0, 1, 5, 5], [0, 1, 6, 6]])
    assert admits(problem, edges=[[0, 1, 5, 5], [1, 0, 6, 6]]) == may_go_back


def test_two_lengths_are_named_in_their_order(workspace):
    description = "You are given two lists xs and ys of sizes p and q, respectively."
    _, declared = english(workspace, ["1 <= p <= 7", "1 <= q <= 8"], [("xs = [1], ys = [2]", "1")], description)
    assert "length: [1, 7]" in declared[""]["xs"] and "length: [1, 8]" in declared[""]["ys"]


@pytest.mark.parametrize(
    "example, line",
    [
        (COINS, "1 <= coins[i] <= 77 for k > 1"),
        (COINS, "1 <= co.length <= 77"),
        ("startA = 1, startB = 2", "1 <= start <= 77"),
    ],
)
def test_a_condition_or_a_doubtful_name_gives_no_bound(workspace, example, line):
    problem, declared = english(workspace, [line], [(example, "1")])
    assert problem.input_rules.caveats.unread == (line,) and "77" not in " ".join(declared[""].values())


@pytest.mark.parametrize("where, bounded", [("linked list and binary tree", ["head", "root"]), ("tree", ["root"])])
def test_a_limit_for_each_node_is_of_the_structures_that_it_names(workspace, where, bounded):
    line, examples = f"1 <= Node.val <= 77 for each node in the {where}.", [("head = [1,2], root = [3,1,2]", "true")]
    problem, declared = english(workspace, [line], examples, "Compare a linked list with a binary tree.")
    assert [name for name, text in declared[""].items() if "range: [1, 77]" in text] == bounded
    assert not problem.input_rules.caveats.unread


@pytest.mark.parametrize(
    "line, ends",
    [
        ("k is an element of coins.", "[1, 40]"),
        ("1 <= k <= sum(coins)", "[1, 360]"),
        ("min(coins) <= k <= 70", "[1, 70]"),
    ],
)
def test_a_number_takes_its_ends_from_the_list_that_limits_it(workspace, line, ends):
    problem, declared = english(workspace, ["1 <= coins.length <= 9", "1 <= coins[i] <= 40", line], [(COINS, "1")])
    assert ends in declared[""]["k"] and not any(problem.input_rules.caveats)


def test_a_permutation_of_the_letters_is_read_from_the_description(workspace):
    example = ('keys = "qwertyuiopasdfghjklzxcvbnm"', "1")
    told = "The row of keys is some permutation of the small letters."
    _, declared = english(workspace, ["keys.length == 26"], [example], told)
    assert "distinct: true" in declared[""]["keys"]


def test_a_limit_on_the_calls_is_read_however_it_ends():
    line = "At most, 2 * 10^3 calls will be made to each one of push and pop separately"
    assert clauses.read(line, "english", (), has_a_topic=False).facts == [Calls(2000)]


def test_a_binary_string_has_its_letters_from_the_description(workspace):
    problem, declared = english(
        workspace, ["1 <= bits.length <= 9"], [('bits = "11"', "1")], "Take a binary string bits."
    )
    assert '"01"' in declared[""]["bits"] and not any(problem.input_rules.caveats)


@pytest.mark.parametrize(
    "line", ["A node with a value of k exists in the tree", "There is some node in the tree where Node.val == k"]
)
def test_a_number_may_be_the_value_of_a_node(line):
    assert clauses.read(line, "english", ["k"], has_a_topic=False).facts == [
        Holds(IS_A_MEMBER, (Reference("k"), Reference(TREE)))
    ]
