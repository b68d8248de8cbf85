import pytest

from judge.formats import statements


@pytest.mark.parametrize(
    ("words", "allows"),
    [
        ("답이 여러 가지라면 그중 하나를 리턴하세요.", True),
        ("어느 배치를 출력해도 된다.", True),
        ("If several tours exist, print any of them.", True),
        ("Any shortest tour will be accepted.", True),
        ("답이 여러 개라면 가장 작은 것을 return 하세요.", False),
        ("1, 2, 3 중 하나를 return 하세요.", False),
        ("The solution may not be unique.", True),
        ("Do not print any extra spaces.", False),
    ],
)
def test_several_answers(words, allows):
    assert statements.allows_several(words) is allows


@pytest.mark.parametrize(
    ("words", "absolute", "relative", "is_open"),
    [
        ("절대/상대 오차는 10-9까지 허용한다.", 1e-9, 1e-9, False),
        ("정답과의 오차는 0.001까지 허용한다.", 1e-3, None, False),
        ("The absolute or relative error must be at most $10^{-6}$.", 1e-6, 1e-6, False),
        ("An absolute error of \n10\n−\n4\n10 \n−4\n is fine.", 1e-4, None, False),
        ("A small absolute error is fine.", None, None, True),
        ("오차는 허용하지 않는다. 확률은 0.5이다.", None, None, False),
        ("1e-9 이하의 오차로 정답이 바뀌는 입력은 주어지지 않는다.", None, None, False),
    ],
)
def test_a_stated_tolerance(words, absolute, relative, is_open):
    answers = statements.answers_in(words)
    assert (answers.comparison.absolute_tolerance, answers.comparison.relative_tolerance) == (absolute, relative)
    assert answers.may_have_others is is_open


def test_the_solution_itself_is_no_callback():
    assert not statements.passes_a_function("solution 함수가 주어집니다. solution 함수를 호출하면 답이 나옵니다.")
