"""Seeded property tests of what passes between the judge and a driver."""

import json
import random

import pytest
from support import FUNCTION_LANGUAGES, needs

from judge import languages
from judge.compare import printed, returned
from judge.execution import reply
from judge.model.problem import ANY, Comparison, Shape

LETTERS = "ab \"'\\/\n\t\r\b\f\0\x1b\x7fu0é한\u2028😀"
LONG = Shape("int", range=(-(2**63), 2**63 - 1))
SHAPES = {
    "integers": Shape("list", Shape("list", LONG)),
    "texts": Shape("dict", Shape("list", Shape("str"))),
    "floats": Shape("list", Shape("float")),
    "truths": Shape("list", Shape("bool")),
}


def random_text(rng):
    return "".join(rng.choices(LETTERS, k=rng.randrange(8)))


def random_value(rng, shape, depth=0):
    kind = rng.choice(["int", "float", "bool", "str", "null", "list", "dict"][: 7 - 2 * (depth > 3)])
    kind = kind if shape.kind == "any" else shape.kind
    if kind in ("list", "dict"):
        items = [random_value(rng, shape.item or ANY, depth + 1) for _ in range(rng.randrange(5))]
        return items if kind == "list" else {random_text(rng): item for item in items}
    return {
        "int": rng.choice([0, 2**53, 2**53 + 1, -(2**63), 2**63 - 1, rng.randint(-9, 9), rng.getrandbits(62)]),
        "float": rng.choice([0.1, -0.0, 5e-324, 1e22, 2.0**60, 1.7976931348623157e308, rng.uniform(-1, 1) * 1e9]),
        "bool": rng.random() < 0.5,
        "str": random_text(rng),
        "null": None,
    }[kind]


def source(language, shape, answer):
    """The language's own starter file, with another answer."""
    chosen = languages.named(language)
    head, _, tail = chosen.starter("solution", {"value": shape}, shape).rpartition(
        chosen.literal([] if shape.kind == "list" else {}, shape)
    )
    return head + answer + tail


@pytest.mark.parametrize("language", FUNCTION_LANGUAGES)
def test_typed_values_survive_the_trip_and_their_literals_mean_the_same(workspace, language):
    needs(language)
    rng, chosen = random.Random(1), languages.named(language)
    for name, shape in SHAPES.items():
        examples = [random_value(rng, shape) for _ in range(40)]
        workspace.problem(name, cases=[([value], value) for value in examples])
        workspace.write(f"submissions/{name}/echo{chosen.extensions[0]}", source(language, shape, "value"))
        largest = max(examples, key=lambda value: len(repr(value)))
        workspace.problem(f"literal-{name}", cases=[([examples[0]], largest)])
        constant = source(language, shape, chosen.literal(largest, shape))
        workspace.write(f"submissions/literal-{name}/constant{chosen.extensions[0]}", constant)
    results = workspace.results()
    assert {path: (result["verdict"], result["message"]) for path, result in results.items()} == dict.fromkeys(
        results, ("AC", "")
    )
    assert len(results) == 2 * len(SHAPES)


@pytest.mark.parametrize(
    ("name", "echo"),
    [
        ("echo.py", "solution = lambda value: value"),
        ("echo.js", "const solution = (value) => value;"),
        ("echo.java", "class Solution { Object solution(Object value) { return value; } }"),
    ],
)
def test_any_value_survives_the_trip_to_a_language_that_can_hold_it(workspace, name, echo):
    needs(languages.of_file(name).name)
    rng = random.Random(2)
    examples = [10**5000, -(10**30), *(random_value(rng, ANY) for _ in range(150))]
    workspace.problem("echo", cases=[([value], value) for value in examples])
    result = workspace.results(workspace.write(name, echo))[name]
    assert (result["message"], result["passed"]) == ("", len(examples))


def test_no_bytes_on_the_result_channel_raise():
    rng = random.Random(3)
    pieces = [b"{", b"}", b"[" * 3000, b"]", b",", b":", b"\n", b"\xff", b"1e999", b"9" * 300_000, b"null", b"-1"]
    pieces += [json.dumps(word).encode() for word in ("value", "ns", "clock", "aside", "fault", "foreign", "time")]
    valid = b'{"value":[1],"ns":1,"clock":1,"aside":1}\n{"fault":"error","summary":"s","trace":"t"}\n'
    for _ in range(3000):
        start = rng.randrange(len(valid))
        data = valid[:start] + b"".join(rng.choices(pieces, k=rng.randrange(4))) + valid[start + rng.randrange(9) :]
        said = reply.parse(data)
        assert said.fault is None or said.fault.cause != "time"  # A submission cannot speak for the limits.
        assert all(type(call.nanoseconds) is int for call in said.calls)


def test_a_forged_reply_cannot_pass_or_hide_its_time(workspace):
    workspace.problem(spec="function: {}\nlimits: {time: 0.2s}\n", cases=[([1], 2)])
    workspace.write("double/junk.py", "import os\ndef solution(n):\n    os.write(6, b'\\xff{\\n')\n    return 2")
    forger = """
        import os, time
        while time.process_time() < 1: pass
        os.write(6, b'{"value":2,"ns":1,"clock":1,"aside":99000000000}\\n')
        os._exit(0)
    """
    workspace.write("double/forger.py", forger)
    assert workspace.verdicts("double") == {"double/forger.py": "TLE", "double/junk.py": "RE"}


UNORDERED = Comparison(unordered=True)
TOLERANT = Comparison(absolute_tolerance=1e-6, relative_tolerance=1e-6)


@pytest.mark.parametrize(
    ("expected", "actual", "rules", "difference"),
    [
        ([[1], [2], [3], [4, 7]], [[1], [2], [3], [4, 8]], Comparison(), "[3][1]: expected 7, got 8"),
        ([1] * 30, [1] * 29 + [True], Comparison(), "[29]: expected 1 (int), got true (bool)"),
        ([1, 2], [1], Comparison(), "expected a list of length 2, got length 1"),
        ({"a": 1}, {"a": 1, "b": 2}, Comparison(), 'the key "b" is not expected'),
        ([[1, 2], [3]], [[3], [1.0, 2]], UNORDERED, None),
        ([[1, 2]], [[2, 1]], UNORDERED, "in any order: [1, 2] (list) is missing"),
        ([1, 1, 2], [1, 2, 2], UNORDERED, "in any order: 1 (int) is missing"),
        ([1], [True], UNORDERED, "in any order: 1 (int) is missing"),
        (1e9, 1e9 + 900, TOLERANT, None),
        (1.0, 1.00001, TOLERANT, "expected 1.0, got 1.00001"),
        (10**9, 10**9 + 1, TOLERANT, "expected 1000000000, got 1000000001"),
        (float("inf"), 1.0, TOLERANT, "expected Infinity, got 1.0"),
    ],
)
def test_returned_values_are_compared_strictly(expected, actual, rules, difference):
    assert returned.difference(expected, actual, rules) == difference


@pytest.mark.parametrize(
    ("expected", "actual", "rules", "difference"),
    [
        (b"1 2\n3\n", b" 1\r\n2 3", Comparison(), None),
        (b"1 2\n3 4\n", b"1 2\n3 5\n", Comparison(), 'line 2, token 2: expected "4", got "5"'),
        (b"YES\n", b"yes\n", Comparison(), 'line 1, token 1: expected "YES", got "yes"'),
        (b"a\nb\n", b"a\n", Comparison(), 'line 2, token 1: expected "b", got the end of the output'),
        (b"0.5 3", b"5.0000001e-1 3.0", TOLERANT, None),
        (b"0.5", b"nan", TOLERANT, 'line 1, token 1: expected "0.5", got "nan"'),
        (b"1000000001", b"1000000000", TOLERANT, 'line 1, token 1: expected "1000000001", got "1000000000"'),
    ],
)
def test_printed_output_is_compared_by_tokens(expected, actual, rules, difference):
    assert printed.difference(expected, actual, rules) == difference
