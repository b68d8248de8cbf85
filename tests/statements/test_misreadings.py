"""Wordings that are easily read as less, or other, than they say. The statements are written for these tests."""

import pytest
import test_contest_inputs as blocks
from test_contest_inputs import read, spec_of
from test_prose_inputs import TESTS, N, statement

from judge.statements import answer_rules

WORD = "The only line contains a string s of lowercase Latin letters (1 <= |s| <= 30). "
LIST = N + "The second line contains n integers a_1, ..., a_n (1 <= a_i <= 99). "
LETTERS = "qwertyuiopasdfghjklzxcvbnm"


def test_each_letter_of_a_range_comes_once():
    spec = spec_of(statement(WORD + "Each of the letters from 'a' to 'z' appears exactly once in s.", LETTERS))
    assert "length: 26" in spec and "distinct" in spec and "unread" not in spec


@pytest.mark.parametrize(
    ("prose", "example"),
    [
        (WORD + "Each of the letters from 'a' to 'c' appears exactly once.", "abcxx"),
        (WORD + "There is exactly one 'a', and it comes before every 'b'.", "ab"),
        (LIST + "It is guaranteed that all a_i are distinct primes.", "2\n3 5"),
        (LIST + "The array is sorted with an even sum.", "2\n3 5"),
        (TESTS + N + "The sum of n over all test cases does not exceed 99 and is even.", "1\n4"),
    ],
)
def test_a_sentence_that_is_partly_understood_stays_unread(prose, example):
    assert read(statement(prose, example)).problem.input_rules.caveats.unread


def test_a_guarantee_under_the_output_counts():
    promise = "The input is generated in such a way that there is one winner"
    text = statement(N, "4").replace("Print the answer", promise)
    assert read(text).problem.input_rules.caveats.unread == (promise,)


def test_a_bound_on_a_decimal_is_no_length():
    spec = spec_of(blocks.statement("X", "0 <= X < 100", "3.450", "0.000"))
    assert "unread: 0 <= X < 100" in spec and "99" not in spec


@pytest.mark.parametrize("example", ["2abcabd", "2123456"])
def test_a_count_of_tests_is_never_the_whole_input(example):
    assert not read(statement(TESTS + "Each test case consists of a single string.", example)).declared


@pytest.mark.parametrize(
    ("prose", "example", "lines"),
    [
        ("Each test case consists of two lines. The first of them contains an integer n (1 <= n <= 9). "
         "The second line contains n integers a_1, ..., a_n (1 <= a_i <= 9).", "1\n2\n3 4", "[n, a]"),
        ("The first row of each test case contains an integer n (1 <= n <= 9). "
         "The following n lines each contain n characters '.' or '*'.", "1\n2\n.*\n..", "[n, s...]"),
        ("This is followed by t lines, each with one test case. The given strings consist of lowercase Latin "
         "letters and have lengths between 1 and 9.", "2\nab\nc", "[s]"),
        ("Each test case consists of three lines. " + N + "The next two lines describe the road. The i-th of these "
         "lines describes a lane — the line consists of the characters '0' and '1'.", "1\n3\n000\n010", "[n, s"),
    ],
)  # fmt: skip
def test_other_names_for_a_line(prose, example, lines):
    assert f"lines: {lines}" in spec_of(statement(TESTS + prose, example))


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (("N\nA _ 1 \\ldots A _ {N}", "1 <= N, A _ i <= 10 ^ 2", "2\n3 4"), "A: {length: N, range: [1, 100]}"),
        (("N\nS_1S_2\\dotsS_N", "1 <= N <= 9\nS_i is . or #.", "3\n.#."), "S: {length: N, alphabet: #.}"),
        (("S\nT", "1 <= |S|, |T| <= 9\nThe lengths of S and T are equal.", "ab\ncd"), "len(S)"),
    ],
)
def test_other_spellings_in_a_block(parts, expected):
    assert expected in spec_of(blocks.statement(*parts))


def test_a_heading_in_the_story_starts_no_example():
    imported = read(statement(N, "4", story="Help Ida.\n## Example\nof a tree."))
    assert imported.declared and [case.input for case in imported.problem.cases] == [b"4\n"]


def test_code_blocks_may_name_the_examples():
    given = "## Constraints\n- $1 \\le N \\le 9$\n## Input\nIt has the following format:\n> $N$\n## Output\nPrint it.\n"
    imported = read(given + "```input1\n3\n```\n```output1\n4\n```\nOr else:\n```output1\n5\n```\n")
    assert imported.declared and [(case.input, case.expected) for case in imported.problem.cases] == [(b"3\n", b"4\n")]


@pytest.mark.parametrize(
    ("story", "output", "example", "is_open"),
    [
        ("", "Print k, and then the indices of the chosen coins.", b"2\n1 3\n", True),
        ("", "Print the number of moves, then a description of the moves.", b"1\n1 3\n", True),
        ("", "Print n integers that satisfy the conditions.", b"1 3\n", True),
        ("Find a permutation with no fixed point.", "Print n integers.", b"2 1\n", True),
        ("", "Print an integer x such that x divides n.", b"2\n", True),
        ("Find a permutation that is lexicographically least.", "Print n integers.", b"2 1\n", False),
        ("", "Print the number of arrays that satisfy the conditions.", b"2\n7\n", False),
        ("Find a path.", "Print YES if some array satisfies the conditions, or NO.", b"YES\nNO\n", False),
        ("", "Print the array after all the queries.", b"2 1\n", False),
    ],
)
def test_a_construction_may_have_other_answers(story, output, example, is_open):
    assert bool(answer_rules.answers_in(f"{story}\nOutput\n{output}", [example]).doubts) is is_open
