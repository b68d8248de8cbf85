import json

import pytest
from support import ROOT, needs

import judge
from judge import languages

SPEC = "function: {parameters: {numbers: {type: 'list[int]', length: [1, 50], range: [-100, 100]}}}\n"
RIGHT = "def solution(numbers):\n    return len(numbers)\n"


@pytest.fixture
def counting(workspace):
    workspace.problem("count", SPEC + "limits: {time: 0.3s}\n", [([[5]], 1)])
    workspace.write("problems/count/reference.py", RIGHT)
    return workspace


LONGEST_SHRUNK = {"card-game": 18, "bandage": 3, "name-chain": 5}
WRONG_ANSWERS = sorted(path for name in LONGEST_SHRUNK for path in ROOT.glob(f"submissions/{name}/wrong_answer/*.*"))


@pytest.mark.parametrize("path", WRONG_ANSWERS, ids=lambda path: path.name)
@pytest.mark.slow
def test_each_bundled_wrong_answer_is_caught_and_shrunk(path):
    needs(languages.of_file(path.name).name)
    problem = path.parent.parent.name
    found = judge.stress(path, ROOT / "problems" / problem, seed=1, seconds=60).counterexample
    assert found.verdict == "WA" and found.actual != found.expected and found.call.startswith("solution(")
    assert len(found.input[-1]) <= LONGEST_SHRUNK[problem]


@pytest.mark.parametrize(
    ("answer", "verdict", "smallest"),
    [
        ("len(set(numbers))", "WA", [0, 0]),
        ("len([n for n in numbers if n < 100])", "WA", [100]),
        ("min(len(numbers), 20)", "WA", [0] * 21),
        ("len(numbers) + 0 // (sum(numbers) - 7)", "RE", [7]),
        pytest.param("len(numbers) + sum(range(10**9 * (len(numbers) > 2)))", "TLE", [0, 0, 0], marks=pytest.mark.slow),
    ],
)
def test_bounds_alone_give_the_smallest_input(counting, answer, verdict, smallest):
    counting.write("count.py", f"def solution(numbers):\n    return {answer}\n")
    report = counting.report("stress", "count.py", "--seed", 3, "--seconds", 60)
    assert (report["exit"], report["kind"], report["seed"]) == (1, "stress", 3)
    assert (report["counterexample"]["verdict"], report["counterexample"]["input"]) == (verdict, [smallest])


def test_state_kept_between_calls_is_no_bug_but_a_wrong_first_call_is(counting):
    counting.write(
        "count/leaky.py", "seen = []\ndef solution(numbers):\n    seen.extend(numbers)\n    return len(seen)"
    )
    report = counting.report("stress", "count/leaky.py", "--seconds", 0.5)
    assert report["exit"] != 1 and report["counterexample"] is None and report["tried"] > 0
    first_call = "calls = []\ndef solution(numbers):\n    calls.append(1)\n    return len(numbers) if calls[1:] else 1"
    counting.write("count/first.py", first_call)
    assert counting.report("stress", "count/first.py")["counterexample"]["input"] == [[0, 0]]


def test_shrinking_never_leaves_what_the_generator_can_make(counting):
    generator = "def generate(rng, size):\n    return [[7 * rng.randint(2, 9) for _ in range(min(size + 2, 50))]]"
    counting.write("problems/count/generator.py", generator)
    counting.write("count.py", "solution = lambda numbers: 0")
    assert counting.report("stress", "count.py")["counterexample"]["input"] == [[14, 14, 14]]


def test_save_adds_to_what_is_there(counting):
    before = b'{"input": [[1, 2]], "expected": 2}\r\n{"input": [[3]], "expected": 1}'
    found = counting.write("problems/count/cases/found.jsonl", before)
    counting.write("count.py", "solution = lambda numbers: len(set(numbers))")
    assert counting.verdicts("count.py") == {"count.py": "AC"}
    for _ in range(2):
        assert counting.judge("stress", "count.py", "--save").returncode == 1
    assert found.read_bytes().startswith(before)
    assert json.loads(found.read_bytes()[len(before) :])["input"] == [[0, 0]]
    assert counting.verdicts("count.py") == {"count.py": "WA"}


def test_bundled_problems_are_not_written_to(workspace):
    done = workspace.judge("stress", workspace.write("bandage.py", "solution = lambda *_: 0"), "--save")
    assert done.returncode == 2 and "bundled" in done.said


def test_against_takes_another_language(counting):
    needs("javascript")
    (counting / "problems/count/reference.py").unlink()
    counting.write("count.py", "solution = lambda numbers: 1")
    done = counting.judge("stress", "count.py", "--seconds", 0.2)
    assert done.returncode == 2 and "nothing to compare with" in done.said
    counting.write("right.js", "const solution = (numbers) => numbers.length;")
    assert "call solution([0, 0])" in counting.judge("stress", "count.py", "--against", "right.js").said


@pytest.mark.parametrize(
    ("name", "content", "code", "words"),
    [
        ("problem.yaml", SPEC + "constraints: ['numbers == [5]']", 2, "met the constraints"),
        ("problem.yaml", "function: {}", 2, "no way to make inputs"),
        ("generator.py", "def generate(rng, size):\n    return [[999]]", 3, "generator.py made an illegal input"),
        ("generator.py", "def generate(rng, size):\n    return 1 / 0", 3, "generator.py failed"),
        ("reference.py", "def solution(numbers):\n    return 1 / 0", 3, "reference.py failed"),
    ],
)
@pytest.mark.slow
def test_it_never_reports_success_after_trying_next_to_nothing(counting, name, content, code, words):
    counting.write(f"problems/count/{name}", content)
    done = counting.judge("stress", counting.write("count.py", RIGHT), "--seconds", 1)
    assert done.returncode == code and words in done.said


def test_stress_gen_and_bench_on_a_stdin_problem(workspace):
    workspace.write("problems/words/problem.yaml", "groups: {random: {generate: {count: 3, sizes: [1, 1]}}}")
    workspace.write("problems/words/reference.py", "print(len(input().split()))")
    workspace.write(
        "problems/words/generator.py", "def generate(rng, size):\n    return ' '.join(rng.choices('ab', k=size))"
    )
    workspace.write("words.py", "print(len(set(input().split())))")
    assert workspace.judge("gen").returncode == 0
    assert workspace.report("bench", "words.py", "--seconds", 0.2)["variants"][0]["mode"] == "cold"
    assert workspace.report("stress", "words.py", "--save")["counterexample"]["input"] == "a a\n"
    result = workspace.results("words.py")["words.py"]
    assert (result["passed"], result["total"]) == (3, 4)


def test_missing_bounds_are_pointed_out(counting):
    counting.write("count.py", "solution = lambda numbers: 1")
    assert counting.report("stress", "count.py")["notes"] == []
    counting.write("problems/count/problem.yaml", "function: {parameters: {numbers: 'list[int]'}}")
    assert "bounds are missing for numbers" in counting.report("stress", "count.py")["notes"][0]
