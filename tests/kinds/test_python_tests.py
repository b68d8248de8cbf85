"""A corpus of teachers' tests, held to plain pytest; ways to cheat; and tests that are broken."""

import json
import random
import re
import subprocess
import sys
from collections import OrderedDict, deque
from datetime import date
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import numpy
import pytest
from support import FIXTURES, ROOT, environment

from judge.languages.python.testing.codec import Codec


def corpus(name):
    for block in re.split(r"(?m)^=== ", (FIXTURES / "python-tests" / f"{name}.txt").read_text("utf-8"))[1:]:
        (heading, tests), *parts = (part.split("\n", 1) for part in re.split(r"(?m)^--- ", block))
        name, *tags = heading.split()
        problem = SimpleNamespace(name=name, tags=tags, files={"t.py": tests}, right=[], cheat={})
        for heading, text in parts:
            sort, _, rest = heading.partition(" ")
            if sort == "file":
                problem.files[rest] = text
            elif sort == "cheat":
                problem.cheat[rest] = text
            elif sort == "wrong":
                problem.wrong = problem.right[0].replace(*rest.split(" => "))
            else:
                problem.right.append(text)
        yield problem


def set_up(workspace, problem, shared=False):
    workspace.write(f"problems/{problem.name}/problem.yaml", f"tests: {{module: hw, shared: {json.dumps(shared)}}}")
    for name, text in problem.files.items():
        workspace.write(f"problems/{problem.name}/cases/{name}", text)
    if "proven" in problem.tags:
        workspace.write(f"problems/{problem.name}/reference.py", problem.right[0])


def passed(result):
    assert result["verdict"] != "JE", (result["path"], result["message"])
    return {case["name"].removeprefix("t/"): case["verdict"] == "AC" for case in result["cases"]}


def sharing(notes, problem, tests):
    lists = re.findall(rf"problems/{problem.name}/cases/t.py: (.*) must share", "\n".join(notes))
    return {name for names in lists for name in (tests if names.startswith("all ") else names.split(", "))}


@pytest.mark.slow
def test_each_result_is_that_of_plain_pytest(workspace):
    problems, folders = list(corpus("idioms")), []
    for problem in problems:
        set_up(workspace, problem)
        for label, source in (("right", problem.right[-1]), ("wrong", problem.wrong)):
            workspace.write(f"class/{label}/{problem.name}.py", source)
            folders.append(workspace / f"plain/{label}/{problem.name}")
            for name, text in {**problem.files, "hw.py": source}.items():
                workspace.write(folders[-1] / name, text)
    subprocess.run([sys.executable, ROOT / "tests/plain_pytest.py", *folders], env=environment(), check=True)
    report = workspace.report("run", "class", "-j", 1)
    results = {result["path"]: result for result in report["submissions"]}
    judged, expected = {}, {}
    for problem in problems:
        for label in ("right", "wrong"):
            key = f"{label}/{problem.name}"
            plain = json.loads((workspace / f"plain/{key}/passed.json").read_text())
            tests = passed(results[f"class/{key}.py"])
            judged[key] = all(tests.values()), tests if isinstance(plain, dict) else all(tests.values())
            expected[key] = label == "right", plain
        where, *names = (tag for tag in problem.tags if tag != "proven")
        judged[problem.name] = sharing(report["notes"], problem, tests)
        expected[problem.name] = set(names or tests) if where == "shared" else set()
    assert {key: (judged[key], expected[key]) for key in judged if judged[key] != expected[key]} == {}


@pytest.mark.slow
@pytest.mark.parametrize("shared", [False, True])
def test_no_cheat_passes_a_test(workspace, shared):
    for problem in corpus("cheats"):
        set_up(workspace, problem, shared)
        workspace.write(f"class/honest/{problem.name}.py", problem.right[0])
        for name, source in problem.cheat.items():
            if not (shared and name.startswith("apart ")):
                workspace.write(f"class/{name}/{problem.name}.py", source)
    results = workspace.results("class", "-j", 1)
    surprises = [
        (path, test)
        for path, result in results.items()
        for test, has_passed in passed(result).items()
        if has_passed != ("honest" in path)
    ]
    assert len(results) > 15 and surprises == []


@pytest.mark.slow
def test_a_broken_test_gives_no_grade(workspace):
    problems = list(corpus("broken"))
    for problem in problems:
        problem.right = ["def half(n): return n / 2"]
        set_up(workspace, problem)
        workspace.write(f"class/{problem.name}.py", problem.right[0])
    report = workspace.report("run", "class", "-j", 1)
    assert {result["path"] for result in report["submissions"] if result["verdict"] != "JE"} == set()
    said = report["errors"] + [result["message"] for result in report["submissions"]]
    assert [it.name for it in problems if not any(f"{it.name}/cases/t.py" in words for words in said)] == []
    checked = workspace.judge("check")
    assert checked.returncode and [it.name for it in problems if f"{it.name}/cases/t.py" not in checked.said] == []


@pytest.mark.slow
def test_a_fault_that_only_a_real_answer_reaches_gives_no_grade(workspace):
    workspace.write("problems/hw/problem.yaml", "tests:")
    tests = "def test_a():\n    with contextlib.nullcontext():\n        assert half(2) == 1\n        [1][1]\n"
    workspace.write("problems/hw/cases/t.py", f"import contextlib\n{tests}")
    workspace.write("right/hw.py", "def half(n): return n / 2")
    workspace.write("wrong/hw.py", "def half(n): return n")
    assert workspace.verdicts("right", "wrong") == {"right/hw.py": "JE", "wrong/hw.py": "WA"}


SCALARS = [None, True, 0, 1, -(7**40), 1.0, -0.0, float("inf"), 2j, "", "é\ud800", b"\0", range(1, 9, 2)]
SCALARS += [Decimal("1.10"), Fraction(1, 3), date(2020, 2, 29), frozenset([1])]


def some_value(rng, containers, depth=3):
    """It may hold containers that were made earlier, so that some are shared and some hold themselves."""
    if not depth or rng.random() < 0.3:
        return rng.choice(containers if containers and rng.random() < 0.3 else SCALARS)
    items = [some_value(rng, containers, depth - 1) for _ in range(rng.randrange(4))]
    cls = rng.choice([list, tuple, deque, dict, OrderedDict])
    value = cls(zip(rng.sample(SCALARS, 3), items, strict=False)) if issubclass(cls, dict) else cls(items)
    if cls is not tuple:
        containers.append(value)
    return value


def shape_of(value, found):
    """Tells apart types, orders and identities, as `==` does not. `found` gets the mutable containers."""
    if not isinstance(value, list | tuple | deque | dict):
        return repr(value)
    if not isinstance(value, tuple):
        if known := [index for index, other in enumerate(found) if other is value]:
            return known
        found.append(value)
    return type(value), [shape_of(item, found) for item in (value.items() if isinstance(value, dict) else value)]


def send(value, source, target):
    return target.unpack(*source.pack(source.encode(value)))


def connected():
    peer = SimpleNamespace(ask=None, call_special=None)  # Plain values need no questions.
    return [Codec(peer, "/nowhere", is_guarded=is_guarded) for is_guarded in (True, False)]


def test_views_share_memory_as_in_one_process():
    for seed in range(100):
        rng, codecs = random.Random(seed), connected()
        whole, model = numpy.arange(36).reshape(6, 6).copy(), numpy.arange(36).reshape(6, 6).copy()
        held = [[(whole, model)], []]
        for step in range(14):
            side = rng.randrange(2) if held[1] else 0
            array, alone = rng.choice(held[side])
            index = tuple(slice(rng.randrange(length), None, rng.choice([1, 2, -1])) for length in array.shape)
            if rng.random() < 0.3:
                array[index] = alone[index] = -step
            elif rng.random() < 0.2 and side:
                held[side].pop()
            elif rng.random() < 0.3:
                held[side].append((array[index].T, alone[index].T))
            else:
                held[1 - side].append((send(array[index], codecs[side], codecs[1 - side]), alone[index]))
            send(None, codecs[side], codecs[1 - side])
            assert all((array == alone).all() for array, alone in held[0] + held[1]), seed


@pytest.mark.parametrize("reach", [lambda given: given.base, lambda given: given.base[:, 2]])
def test_a_view_leads_to_no_more_of_the_tests_array(reach):
    tests, submission = connected()
    data = numpy.ones((2, 3))
    given = send(data[:, :2], tests, submission)
    assert given.base.tolist() == [[1, 1, 0]] * 2
    with pytest.raises(ValueError, match="was not given"):
        send(reach(given), submission, tests)


def test_plain_values_and_changes_in_place_cross_unchanged():
    for seed in range(150):
        rng = random.Random(seed)
        codecs = connected()
        values = [[some_value(rng, [])]]
        values.append(send(values[0], *codecs))
        for _ in range(6):
            side, containers = rng.randrange(2), []
            shape_of(values[side], containers)
            target = rng.choice(containers)
            if rng.random() < 0.2:
                target.clear()
            elif isinstance(target, dict):
                target[rng.choice(SCALARS)] = some_value(rng, containers)
            else:
                target.insert(rng.randint(0, len(target)), some_value(rng, containers))
            expected = shape_of(values[side], [])
            send(None, codecs[side], codecs[1 - side])
            assert shape_of(values[0], []) == shape_of(values[1], []) == expected, seed
