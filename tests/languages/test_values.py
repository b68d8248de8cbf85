"""Seeded property tests of what passes between the judge and a driver."""

import random

import pytest
from support import FUNCTION_LANGUAGES, needs

from judge import languages
from judge.model.signature import ANY, Shape, Signature

LETTERS = "ab \"'\\/\n\t\r\b\f\0\x1b\x7fu0é한\u2028😀"
SCALAR_KINDS = ["int", "float", "bool", "str", "null"]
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
    kind = rng.choice(SCALAR_KINDS if depth > 3 else [*SCALAR_KINDS, "list", "dict"])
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
    head, _, tail = chosen.starter(Signature("solution", {"value": shape}, shape)).rpartition(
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
