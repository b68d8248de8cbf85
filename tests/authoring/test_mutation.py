import ast

import pytest

from judge.authoring.mutation import can_change, mutants

TALLY = """
def solution(items):
    counts, kept = [0, 0, 0], []
    for item in items:
        if item > 0:
            counts[item] += 1
            kept.append(item)
    return counts, kept
"""


def sources(source):
    return {mutant.source for mutant in mutants(source)}


def test_each_mutant_differs_in_one_place():
    changed = sources("x = min(a, b) if a < 2 else c")
    assert {"x = max(a, b) if a < 2 else c", "x = b if a < 2 else c", "x = min(a, b) if a <= 2 else c"} < changed
    assert "x = min(a, b) if a < 2 else c" not in changed


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("x = a and b and c", "x = a and c"),
        ("x = 0 <= a < n", "x = a < n"),
        ("x = range(a, b)", "x = range(a, b + 1)"),
        ("x = a[i:]", "x = a[i:-1]"),
        ("x = a - b", "x = b - a"),
        ("x = sorted(a, key=len)", "x = sorted(a)"),
        ("a = 1\nb = 2\nf(a)", "a = 1\nb = 2\nf(b)"),
        ("queue.popleft()", "queue.pop()"),
        ("stack.pop()", "stack.pop()\nif stack: stack.pop()"),
        ("total += x", "total = min(total + x, 2)"),
        ("while a: f()", "while a: f(); break"),
        ("if a: f()", "while a: f()"),
        ("if a: f()\nif b: g()", "if a: f()\nelif b: g()"),
        ("if a: f()\nelif b: g()", "if b: g()\nelif a: f()"),
        ("for x in a: f(); g()", "for x in a: f()\ng()"),
        ("for x in a: total += x", "for x in a: total = 0; total += x"),
    ],
)
def test_common_mistakes_are_made(right, wrong):
    assert ast.unparse(ast.parse(wrong)) in sources(right)


@pytest.mark.parametrize(
    ("change", "answer"),
    [
        ("counts[item] += 1 -> done twice for entry 2", ([0, 1, 4], [1, 2, 2])),
        ("counts[item] += 1 -> counts[item] = 1 for entry 2", ([0, 1, 1], [1, 2, 2])),
        ("counts[item] += 1 -> left out on the first turn", ([0, 0, 2], [1, 2, 2])),
        ("kept.append(item) -> done twice after the first turn", ([0, 1, 2], [1, 2, 2, 2, 2])),
    ],
)
def test_a_partial_mistake_does_what_its_words_say(change, answer):
    (source,) = [mutant.source for mutant in mutants(TALLY) if mutant.change == change]
    names = {}
    exec(source, names)
    assert names["solution"]([1, 2, 2]) == answer


def test_mutants_compile_and_are_all_different():
    found = mutants(TALLY)
    assert len({mutant.source for mutant in found}) == len(found)
    for mutant in found:
        compile(mutant.source, "", "exec")


def test_a_limit_keeps_the_rare_kinds_and_the_same_ones_each_time():
    source = "".join(f"f({number})\n" for number in range(50)) + "total += x"
    found = mutants(source, most=20)
    assert len(found) == 20 and found == mutants(source, most=20)
    assert any(mutant.change.startswith("total += x -> total") for mutant in found)


def test_annotations_and_docstrings_are_left_alone():
    assert mutants('def f(a: tuple[int, str]) -> Literal[1]:\n    """Words."""') == []


def test_a_source_that_cannot_be_parsed_is_not_changed():
    assert can_change("x = 1") and not can_change("print 'x'")
