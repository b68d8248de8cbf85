"""People's own generators and validators, with real processes."""

import pytest
from support import needs

import judge

GEN = """
    import random, sys
    random.seed(int(sys.argv[1]))
    n = random.randint(6, 9)
    print(n)
    print(*(random.randint(100, 999) for _ in range(n)))
"""
READ = "n = int(input())\na = list(map(int, input().split()))\n"
STRICT = READ + "assert 3 <= n == len(a) and min(a) >= 5\n"


@pytest.fixture
def bare(workspace):
    """A folder with no tests, whose solution forgets all but the first two numbers."""
    workspace.write("gen.py", GEN)
    workspace.write("brute.py", READ + "print(sum(a))\n")
    workspace.write("sol.py", READ + "print(sum(a[: min(n, 2)]))\n")
    return workspace


def stress(folder, solution="sol.py", **options):
    return judge.stress(folder / solution, folder.folder, against=folder / "brute.py", seed=1, **options)


@pytest.fixture(autouse=True)
def few_smaller_seeds(monkeypatch):
    monkeypatch.setattr("judge.stresstest.seeded_reducer._MOST_SEEDS", 20)


def test_with_no_validator_only_a_generated_input_is_vouched_for_and_saved(bare):
    bare.write("gen.py", GEN.replace("int(sys.argv[1])", "int(sys.argv[1]) % 8"))
    report = bare.report("stress", "sol.py", "--against", "brute.py", "--save")
    found = report["counterexample"]
    assert (report["exit"], found["is_minimal"], found["unchecked"]["input"]) == (1, False, "3\n1 1 1\n")
    assert len(found["input"].split()) > 6
    assert [path.read_text() for path in (bare / "test").glob("*.in")] == [found["input"]]


@pytest.mark.slow
def test_a_validator_decides_what_is_legal(bare):
    found = stress(bare, validator=bare.write("legal.py", STRICT + "exit(42)")).counterexample
    assert (found.input, found.unchecked) == (b"3\n5 5 5\n", None)


@pytest.mark.slow
def test_counts_stay_in_step_though_the_validator_ignores_them(bare):
    bare.write("validator.py", READ + "assert min(a) >= 5")
    assert stress(bare).counterexample.input == b"3\n5 5 5\n"


def test_a_validator_that_never_fails_vouches_for_nothing(bare):
    result = stress(bare, validator=bare.write("legal.py", "print('INVALID')"))
    assert result.counterexample.unchecked.input == b"3\n1 1 1\n"
    assert "accepts even an empty input" in result.notes[0]


def test_a_validator_that_refuses_everything_clears_nothing(bare):
    bare.write("validator.py", "raise SystemExit('too long')")
    result = stress(bare)
    assert result.outcome == "inconclusive" and "validator.py rejected" in result.notes[0]
    bare.write("test/1.in", "1\n1\n")
    bare.write("test/1.out", "1\n")
    with pytest.raises(judge.JudgeError, match=r"rejects the problem's own case.*too long"):
        stress(bare)


def test_a_constant_generator_clears_nothing(bare):
    bare.write("gen.py", "print('1\\n1')")
    result = stress(bare, seconds=0.05)
    assert (result.outcome, result.tried) == ("inconclusive", 1) and "kept giving the same" in result.notes[0]


def test_two_files_that_print_nothing_do_not_clear_each_other(bare):
    bare.write("brute.py", "def solution(a): return sum(a)")
    bare.write("sol.py", "def solution(a): return 0")
    result = stress(bare, seconds=0.05)
    assert result.outcome == "inconclusive" and "brute.py printed nothing" in result.notes[0]


def test_a_generator_that_ignores_its_seed_is_used_and_named(bare):
    bare.write("gen.py", GEN.replace("int(sys.argv[1])", ""))
    result = stress(bare, "brute.py", seconds=0.2)
    assert result.tried >= 1 and any("does not go by its seed" in note for note in result.notes)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import sys\nsys.argv[2]", r"(?s)gen.py failed: IndexError.*only argument was the seed, 1"),
        ("def (", r"(?s)gen.py.*SyntaxError"),
        ("pass", "gen.py printed nothing"),
    ],
)
def test_a_broken_generator_is_named(bare, source, words):
    bare.write("gen.py", source)
    with pytest.raises(judge.JudgeError, match=words):
        stress(bare)


def test_a_generator_that_hangs_is_named(bare, monkeypatch):
    monkeypatch.setattr("judge.model.rules.Limits.generous", lambda limits: limits._replace(time=0.2))
    bare.write("gen.py", "while True: pass")
    with pytest.raises(judge.JudgeError, match=r"(?s)gen.py failed: .*the seed, 1"):
        stress(bare)


def test_a_native_generator_gets_each_seed(bare):
    needs("c")
    source = '#include <stdio.h>\nint main(int count, char **words) { printf("3\\n7 7 %s\\n", words[1]); }\n'
    result = stress(bare, generator=bare.write("make.c", source))
    assert result.counterexample.input.startswith(b"3\n7 7 ") and not result.notes
    assert result.counterexample.unchecked.input == b"3\n1 1 1\n"


def test_a_function_gets_printed_arguments_and_shrinks_by_its_bounds(workspace):
    spec = "function: {parameters: {a: {type: 'list[int]', length: [1, 9], range: [5, 999]}}}\n"
    workspace.problem("total", spec, [([[5]], 5)])
    workspace.write("problems/total/reference.py", "def solution(a): return sum(a)")
    workspace.write("problems/total/gen.py", "import sys\nprint([100 + int(sys.argv[1]) % 9] * 7)")
    wrong = workspace.write("total.py", "def solution(a): return sum(a[:2])")
    assert judge.stress(wrong, workspace / "problems/total", seed=1).counterexample.input == [[5, 5, 5]]


def test_generators_and_validators_are_not_judged_but_solutions_with_like_names_are(bare):
    bare.write("test/1.in", "1\n1\n")
    bare.write("test/1.out", "1\n")
    for name in ("generate.py", "gen_big.py", "test/gen.py", "validator.py"):
        bare.write(name, GEN)
    bare.write("gen_sums.py", READ + "print(0)")
    report = bare.report("run", ".")
    verdicts = {result["path"]: result["verdict"] for result in report["submissions"]}
    assert (verdicts, report["unmatched"]) == ({"brute.py": "AC", "gen_sums.py": "WA", "sol.py": "AC"}, [])


def test_a_generator_for_stress_leaves_stored_cases_alone(workspace):
    spec = "function: {parameters: {n: [1, 99]}}\ngroups: {more: {generate: {seed: 1, count: 3, sizes: [1, 99]}}}\n"
    workspace.problem("double", spec)
    workspace.write("problems/double/reference.py", "def solution(n): return 2 * n")
    workspace.write("problems/double/gen.py", "raise SystemExit('must not run')")
    assert workspace.judge("gen", "double").returncode == 0
