"""Searching and shrinking for linked lists, trees, answers left in an argument, and classes."""

import math

import pytest
from declared import kind_of
from structures import PROBLEMS, size_of, source_with, write_problem

import judge
from judge.bounds import trees
from judge.generation.from_bounds.sources import source_for
from judge.generation.source import Candidate, InputRequest
from judge.model.results import Verdict
from judge.stresstest.passes import for_source
from judge.stresstest.reducer import Shrinker


def shrunk(name, fails, seed, start=None):
    """From a large failing input, and without the new small ones that would hide what the other passes do."""
    kind = kind_of(PROBLEMS[name]["spec"])
    source = source_for(kind)

    def candidates(requests):
        return [
            Candidate(made.input, kind.payload_of(made.input), 1, made.recipe) for made in source.make(requests) if made
        ]

    def draw(requests):
        return candidates([request for request in requests if request.recipe is not None])

    def verdicts(some):
        return ((candidate, Verdict.WA if fails(*candidate.input) else Verdict.AC) for candidate in some)

    large = (candidate for number in range(999) for candidate in candidates([InputRequest(f"{seed}/{number}", 40)]))
    given = candidates([InputRequest(0, 1, start)]) if start else large
    start = next(candidate for candidate in given if fails(*candidate.input))
    return Shrinker(draw, verdicts, kind.count_values, math.inf).shrink(start, Verdict.WA, for_source(source, 1)).input


def depth_of(levels, value):
    return dict(zip(*trees.Walk.of(levels), strict=True)).get(value, -1)


def has_too_many_keys(names, arguments):
    (capacity,), *calls = arguments
    return len({call[0] for call in calls if len(call) == 2}) > capacity


def reads_what_was_written(names, arguments):
    calls = list(zip(names, arguments, strict=True))
    return any(
        name == "has" and ("add", word) in calls[:at] and len(word[0]) > 1 for at, (name, word) in enumerate(calls)
    )


@pytest.mark.parametrize(
    ("name", "fails", "is_smallest"),
    [
        (
            "delete-key",
            lambda root, key: depth_of(root, key) > 1,
            lambda root, key: len(trees.values_in(root)) == 3 and max(map(abs, trees.values_in(root))) <= 2,
        ),
        (
            "common-ancestor",
            lambda root, p, q: depth_of(root, p) == depth_of(root, q),
            lambda root, p, q: sorted(root) == [0, 1, 2] and {p, q} == set(root[1:]),
        ),
        (
            "merge-lists",
            lambda lists: any(len(set(one)) > 1 for one in lists),
            lambda lists: size_of("merge-lists", [lists]) == 2,
        ),
        ("recent-cache", has_too_many_keys, lambda _, given: sorted(given) == [[0, 0], [1], [1, 0]]),
        ("word-store", reads_what_was_written, lambda _, given: given == [[], ["aa"], ["aa"]]),
        (
            "range-sums",
            lambda names, given: any(n == "total" and call[0] < call[1] for n, call in zip(names, given, strict=True)),
            lambda _, given: given == [[[0, 0]], [0, 1]],
        ),
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_shrinking_reaches_the_smallest_by_legal_steps(name, fails, is_smallest, seed):
    smallest = shrunk(name, fails, seed)
    assert is_smallest(*smallest), smallest


def test_a_cache_that_fails_only_when_full_shrinks_with_its_capacity():
    (cache, write, _), _ = shrunk("recent-cache", has_too_many_keys, 0)
    calls = [[cache, *[write] * 101], [[100], *([key, 0] for key in range(101))]]
    assert len(shrunk("recent-cache", has_too_many_keys, 0, calls)[0]) == 3


@pytest.mark.parametrize(
    ("name", "bug"),
    [
        ("common-ancestor", "climbs only one level"),
        ("keep-two", "looks at what it has overwritten"),
        ("least-stack", "keeps an equal low once"),
    ],
)
def test_a_planted_bug_is_found_at_its_least_size(workspace, name, bug):
    solution = workspace.write("solution.py", source_with(name, bug))
    found = judge.stress(solution, write_problem(workspace, name), seed=1).counterexample
    assert size_of(name, found.input) == PROBLEMS[name]["bugs"][bug]["least"]


@pytest.mark.slow
def test_a_call_that_the_reference_fails_on_is_no_counterexample(workspace):
    """This reference gives None for an empty line, where the solution crashes."""
    strict = PROBLEMS["two-stack-queue"]["reference"].replace(" if self.front else None", "")
    result = judge.stress(workspace.write("strict.py", strict), write_problem(workspace, "two-stack-queue"), seconds=2)
    assert not result.counterexample and result.largest_size == 100
    assert "such as at leave()" in result.notes[-1] and "were cut before it" in result.notes[-1]


@pytest.mark.slow
def test_a_method_that_the_reference_always_fails_on_leaves_the_search_inconclusive(workspace):
    folder = write_problem(workspace, "least-stack")
    broken = workspace.write(
        "broken.py", PROBLEMS["least-stack"]["reference"].replace("return self.lows", "return lows")
    )
    result = judge.stress(folder / "reference.py", folder, against=broken, seconds=1)
    assert result.outcome == "inconclusive" and "no legal call of least was found" in result.doubt


def test_the_order_of_a_classs_results_counts_where_that_within_them_does_not(workspace):
    spec = "class: {name: Pair, methods: {next: {returns: 'list[int]'}}, calls: 2}\ncompare: unordered"
    workspace.problem("pair", spec, [([["Pair", "next", "next"], [[], [], []]], [None, [1, 2], [3]])])
    source = "class Pair:\n    def __init__(self):\n        self.next = iter(%s).__next__"
    workspace.write("problems/pair/reference.py", source % "[[1, 2], [3]]")
    outcomes = [
        judge.stress(workspace.write("pair.py", source % results), workspace / "problems/pair", seconds=1).outcome
        for results in ("[[2, 1], [3]]", "[[3], [1, 2]]")
    ]
    assert outcomes == ["clear", "found"]


@pytest.mark.parametrize(
    "ending",
    [
        "def generate(rng, size):\n    return calls(rng, size)",
        "import json, random, sys\nfor part in calls(random.Random(sys.argv[1]), 12):\n    print(json.dumps(part))",
    ],
    ids=["called", "seeded"],
)
@pytest.mark.slow
def test_a_generator_makes_calls_some_of_them_illegal(workspace, monkeypatch, ending):
    monkeypatch.setattr("judge.stresstest.seeded_reducer._MOST_SEEDS", 20)
    generator = """def calls(rng, size):
    names = [rng.choice(["push", "push", "pop", "least"]) for _ in range(size)]
    return [["Stack", *names], [[], *([rng.randint(0, 2)] if name == "push" else [] for name in names)]]
"""
    folder = write_problem(workspace, "least-stack")
    (folder / "generator.py").write_text(generator + ending)
    solution = workspace.write("solution.py", source_with("least-stack", "keeps an equal low once"))
    names, _ = judge.stress(solution, folder, seed=1).counterexample.input
    assert len(names) - 1 <= 5


def test_answers_that_differ_where_several_may_be_right_leave_the_search_inconclusive(workspace):
    folder = workspace.write(
        "0001-any-item/README.md",
        """<h2><a href="https://leetcode.com/problems/any-item/">1. Any Item</a></h2><h3>Easy</h3><hr>
<p>Return an item of <code>nums</code>. If there are multiple answers, return any of them.</p>
<p><strong>Example 1:</strong></p><pre><strong>Input:</strong> nums = [4,4]
<strong>Output:</strong> 4</pre>""",
    ).parent
    source = "class Solution:\n    def anyItem(self, nums):\n        return nums[%d] if nums else 0"
    first, last = (workspace.write(f"0001-any-item/{at}.py", source % at) for at in (0, -1))
    result = judge.stress(first, folder, against=last, seconds=0.5)
    assert result.outcome == "inconclusive" and "the statement allows several" in result.doubt
