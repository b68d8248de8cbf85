"""A failure counts only on an input with what the examples share, where a line that was not read may demand that."""

import pytest
from leetcode import doocs, leethub, page, python

from judge.generation import choosing
from judge.generation.source import Candidate
from judge.problems import layouts, stated
from judge.statements.constraints import parsing
from judge.statements.constraints.facts import Calls
from judge.statements.learning import demands, restrictions
from judge.statements.learning.demands import Kind
from judge.stresstest.invariants import walk
from judge.stresstest.invariants.likely import LikelyInvariants
from judge.stresstest.structure import PromisedStructure

WORDS = (
    ['words = ["planet","dusk","wharf"]', 'words = ["myth","crowd","jinx","flask"]', 'words = ["vortex","glyph"]'],
    ["1 &lt;= words.length &lt;= 20", "1 &lt;= words[i].length &lt;= 9", "words[i] consists of lowercase letters."],
)
GRID = (
    ["grid = [[9,7,4],[8,5,2],[3,1,0]]", "grid = [[6,6],[6,2]]"],
    ["m == grid.length", "n == grid[i].length", "1 &lt;= m, n &lt;= 9", "0 &lt;= grid[i][j] &lt;= 9"],
)
DEBTS = (
    ["n = 5, debts = [[1,0],[2,1],[3,1],[2,4],[3,0]]"],
    ["2 &lt;= n &lt;= 9", "0 &lt;= debts.length &lt;= 20", "debts[i].length == 2", "0 &lt;= debts[i][j] &lt; n"],
)
TUNE = (
    ['tune = "AB#C"', 'tune = "C#C#D"'],
    ["1 &lt;= tune.length &lt;= 20", "tune consists of uppercase letters and '#'."],
)
MAZE = (
    ['maze = ["a.#B","..A.","b#.."]', 'maze = ["cC..","#aA#","B..b"]'],
    ["m == maze.length", "n == maze[i].length", "1 &lt;= m, n &lt;= 9", "maze[i][j] is a letter, '.' or '#'."],
)
CHAIN = (
    ["sizes = [[5,3],[3,8],[8,6]]"],
    ["1 &lt;= sizes.length &lt;= 20", "sizes[i].length == 2", "1 &lt;= sizes[i][j] &lt;= 50"],
)
NUMBERS = (["nums = [3,1,8,6]"], ["1 &lt;= nums.length &lt;= 20", "-50 &lt;= nums[i] &lt;= 50"])


def statement_of(problem, line):
    examples, bounds = problem
    return page("Count them.", [(given, "1") for given in examples], [*bounds, line])


@pytest.fixture
def invariants_of(workspace):
    def made(problem, line):
        names = [part.partition(" = ")[0] for part in problem[0][0].split(", ")]
        solution = python(f"count(self, {', '.join(names)})", "return 1")
        read = stated.read(layouts.read(doocs(workspace, 7, "Spare Change", statement_of(problem, line), py=solution)))
        with choosing.for_search(read.problem, runners=None) as inputs:
            return LikelyInvariants(read.problem, inputs, apply=True), inputs

    return made


def candidate(*arguments):
    return Candidate(list(arguments), b"", 1, None)


def is_like_the_examples(invariants, *arguments):
    return all(likely.is_an_example for likely in invariants.broken_by(candidate(*arguments)))


@pytest.mark.parametrize(
    "problem, line, legal, illegal",
    [
        (WORDS, "Each of words is an isogram.", [["spark", "quiz"]], [["spark", "abba"]]),
        (GRID, "Water runs off grid to the south and east.", [[[5, 4], [3, 1]]], [[[5, 4], [7, 1]]]),
        (DEBTS, "The debts can all be settled.", [3, [[1, 0], [2, 1]]], [3, [[1, 0], [2, 1], [0, 2]]]),
        (MAZE, "Keys and locks in maze pair off.", [["a..B", "#.A.", "b.#."]], [["a..B", "#.A.", "b.#c"]]),
        (CHAIN, "The product can be worked out.", [[[2, 3], [3, 9]]], [[[2, 3], [4, 9]]]),
        (TUNE, "tune can be played.", ["AC#D"], ["#AC"]),
    ],
)
def test_what_an_unread_line_demands_is_found_without_its_words(invariants_of, problem, line, legal, illegal):
    invariants, _ = invariants_of(problem, line)
    assert is_like_the_examples(invariants, *legal) and not is_like_the_examples(invariants, *illegal)


@pytest.mark.parametrize("bounds, is_stated", [([], True), (["All the strings of words are unique."], False)])
def test_a_word_that_a_bound_accounts_for_does_not_state_another_property(invariants_of, bounds, is_stated):
    invariants, _ = invariants_of((WORDS[0], [*WORDS[1], *bounds]), "Nothing in words comes more than once.")
    assert next(invariants.broken_by(candidate(["abba"]))).is_stated is is_stated


@pytest.mark.parametrize(
    "line",
    [
        "No coin is forged.",
        "All coins in nums are distinct, except for one.",
        "The coins in nums are distinct and are prime.",
        "nums comes in increasing order of some weight.",
        "Each coin has at most 9 neighbours.",
        "The answer is unique.",
    ],
)
def test_only_an_example_is_known_to_keep_a_line_that_nothing_accounts_for(invariants_of, line):
    invariants, _ = invariants_of(NUMBERS, line)
    assert invariants.are_kept_by(candidate([3, 1, 8, 6])) and not invariants.are_kept_by(candidate([3, 1, 8, 7]))


def test_such_a_line_leaves_free_what_it_does_not_concern(invariants_of):
    problem = ([f"{NUMBERS[0][0]}, k = 2"], [*NUMBERS[1], "1 &lt;= k &lt;= 9"])
    invariants, _ = invariants_of(problem, "No coin of nums is forged.")
    assert invariants.are_kept_by(candidate([3, 1, 8, 6], 3))


@pytest.mark.parametrize(
    "problem, line, legal, illegal",
    [
        (NUMBERS, "Coins are worth between 1 and 9.", [[2, 9]], [[2, 10]]),
        (NUMBERS, "The total worth is at most 1000.", [[50] * 20], [[50] * 21]),
        (WORDS, "No letter comes more than once in one of words.", [["spark"]], [["abba"]]),
    ],
)
def test_a_line_is_kept_by_having_all_that_it_could_mean(invariants_of, problem, line, legal, illegal):
    invariants, _ = invariants_of(problem, line)
    assert invariants.are_kept_by(candidate(*legal)) and not invariants.are_kept_by(candidate(*illegal))


@pytest.mark.parametrize(
    "line, kinds",
    [
        ("A member cannot invite himself.", [Kind.UNEQUAL]),
        ("The values of now across all the calls will be strictly increasing.", [Kind.SORTED]),
        ("상자는 오름차순으로 정렬되어 있고, 같은 무게는 두 번 주어지지 않습니다.", [Kind.SORTED, Kind.DISTINCT]),
        ("남은 상자가 하나라면, 그 상자만 선택합니다.", []),
        ("창고 밖에 상자를 놓는 경우는 없습니다.", None),
        ("Every key comes once, except for one that is unique.", None),
    ],
)
def test_what_a_line_demands(line, kinds):
    found = list(demands.in_line(line))
    assert ([kind for one in found for kind in one.kinds] if all(one.is_known for one in found) else None) == kinds


def test_what_explains_the_crashes_of_the_reference_is_required(invariants_of):
    invariants, _ = invariants_of(WORDS, "1 &lt;= words.length")
    repeating = [candidate([word, "ox"]) for word in ("abba", "noon", "queue")]
    assert invariants.are_kept_by(repeating[0])
    invariants.explain(repeating)
    assert not invariants.are_kept_by(repeating[0]) and invariants.are_kept_by(candidate(["spark", "quiz"]))


def test_what_one_short_example_has_by_chance_is_not_required(invariants_of):
    invariants, _ = invariants_of(NUMBERS, "No coin is forged.")
    assert is_like_the_examples(invariants, [-2, -2, 0]) and invariants.unlikeness(candidate([-2, -2, 0])) > 0


def test_changed_examples_keep_the_invariants_and_are_many(invariants_of):
    invariants, inputs = invariants_of(GRID, "Every row and column in grid comes in non-increasing order.")
    grids = [one.input[0] for made in walk.from_examples(inputs, invariants, seed=1) for one in made]
    lines = (list(line) for grid in grids for line in (*grid, *zip(*grid, strict=True)))
    assert len(grids) > 100 and all(line == sorted(line, reverse=True) for line in lines)


@pytest.mark.parametrize(
    "line, may",
    [
        ("The answer fits in a 32-bit integer.", False),
        ("The sum of nums does not exceed 10^5.", False),
        ("정답이 2^31 이하인 경우만 주어집니다.", False),
        ("The answer is unique.", True),
        ("Each key has at most one lock.", True),
    ],
)
def test_a_limit_on_a_size_demands_no_form(line, may):
    assert restrictions.may_demand_a_form(line) is may


def test_a_korean_graph_is_taken_to_be_connected_unless_the_statement_tells_of_other_ones():
    story = "마을 n개와 마을을 잇는 도로가 주어집니다. 첫째 마을에서 가장 먼 마을까지의 거리를 구하세요."
    assert restrictions.may_assume_connected(story)
    assert not restrictions.may_assume_connected(f"{story} 갈 수 없는 마을은 세지 않습니다.")
    assert not restrictions.may_assume_connected("There are n towns and some roads. Find the furthest town.")


def search(workspace, line, mine, theirs="return 1"):
    statement = statement_of(WORDS, line)
    leethub(workspace, "0007-spare-change", statement, py=python("count(self, words)", mine))
    doocs(workspace, 7, "Spare Change", statement, py=python("count(self, words)", theirs))
    path = "hub/0007-spare-change/0007-spare-change.py"
    return workspace.report("stress", path, "--seed", 1, "--seconds", 1, "--problems", "doocs")


NEEDS_DISTINCT_LETTERS = "return 1 + any(len(set(word)) < len(word) for word in words)"


@pytest.mark.slow
@pytest.mark.parametrize(
    "line, outcome",
    [("Each of words is an isogram.", "inconclusive"), ("No letter comes more than once in one of words.", "clear")],
)
def test_a_file_that_relies_on_an_unread_line_is_not_accused(workspace, line, outcome):
    report = search(workspace, line, NEEDS_DISTINCT_LETTERS)
    assert report["outcome"] == outcome and line in " ".join(report["notes"]), report["notes"]
    assert outcome == "clear" or (line in report["notes"][0] and "judge import" in report["notes"][0])


@pytest.mark.slow
def test_a_bug_beside_such_a_line_is_shown_on_an_input_that_keeps_it(workspace):
    mine = f"{NEEDS_DISTINCT_LETTERS} + any(len(word) == 7 for word in words)"
    ((word,),) = search(workspace, "No letter comes more than once in one of words.", mine)["counterexample"]["input"]
    assert len(set(word)) == len(word) == 7


@pytest.mark.slow
def test_a_reference_that_often_crashes_shows_a_rule_that_was_missed(workspace):
    theirs = "assert all(len(set(word)) == len(word) for word in words[1:]); return 1"
    report = search(workspace, "1 &lt;= words.length", NEEDS_DISTINCT_LETTERS, theirs)
    assert report["outcome"] == "inconclusive" and "often crashes on such inputs" in " ".join(report["notes"])


@pytest.mark.slow
def test_the_calls_of_a_class_keep_what_those_of_the_example_share(workspace):
    calls = '["Clock","tick","tick","tick","tick","tick","tick"]\n[[],[2],[5],[6],[11],[14],[20]]'
    bounds = ["1 &lt;= now &lt;= 100", "At most 50 calls will be made to tick.", "Clocks never turn now back."]
    statement = page("Return the latest time.", [(calls, "[null,2,5,6,11,14,20]")], bounds)
    source = "class Clock:\n  last = 0\n  def tick(self, now):\n    self.last = {}\n    return self.last\n"
    leethub(workspace, "0007-spare-change", statement, py=source.format("now"))
    doocs(workspace, 7, "Spare Change", statement, py=source.format("max(self.last, now)"))
    report = workspace.report(
        "stress", "hub/0007-spare-change/0007-spare-change.py", "--seconds", 1, "--problems", "doocs"
    )
    assert report["outcome"] == "inconclusive" and "Clocks never turn now back." in report["notes"][0]


def test_rows_of_other_numbers_in_the_same_order_keep_a_promised_structure(invariants_of, workspace):
    invariants, _ = invariants_of(CHAIN, line := "sizes is a valid chain.")
    folder = doocs(workspace, 7, "Spare Change", statement_of(CHAIN, line))
    structure = PromisedStructure(stated.read(layouts.read(folder)).problem)
    scaled = [[10, 6], [6, 16], [16, 12]]
    assert invariants.are_kept_by(candidate(scaled)) and structure.is_kept_by([scaled])
    assert not structure.is_kept_by([[[10, 6], [6, 9], [9, 12]]])


def test_a_promise_that_plain_words_are_valid_covers_the_numbers_beside_them(workspace):
    bounds = ["1 &lt;= text.length &lt;= 20", "text consists of lowercase letters and spaces.", "1 &lt;= k &lt;= 9"]
    statement = page("Count them.", [('text = "ab cd", k = 2', "1")], [*bounds, "text is a valid cipher."])
    folder = doocs(workspace, 7, "Spare Change", statement, py=python("count(self, text, k)", "return 1"))
    structure = PromisedStructure(stated.read(layouts.read(folder)).problem)
    assert structure.lines and structure.is_kept_by(["ab cd", 2]) and not structure.is_kept_by(["ab cd", 3])


@pytest.mark.parametrize(
    "line", ["At most 70 calls will be made to all functions combined.", "There will be at most 70 queries."]
)
def test_a_number_of_calls_is_read_and_so_demands_nothing(line):
    assert parsing.facts_in(line.rstrip("."), "english", ()) == [Calls(70)]
