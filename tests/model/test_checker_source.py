import pytest

from judge.model.program import Program
from judge.model.rules import Checker

CHECK = "def check(given, expected, actual):\n    return True\n"
MAIN = "if __name__ == '__main__':\n    check(*sys.argv[1:])\n"


@pytest.mark.parametrize(
    ("source", "convention"),
    [
        (CHECK, "function"),
        (CHECK + MAIN, "function"),
        (CHECK + "VERBOSE = '-v' in sys.argv", "function"),
        ("from rules import check  # no argv here", "function"),
        ("def chekc(a, b, c):\n    return True", "function"),
        ("def check(:", "function"),
        ("from sys import argv\nopen(argv[2])", "oj"),
        ("files = argparse.ArgumentParser().parse_args()", "oj"),
        (CHECK + "assert check(*sys.argv[1:])", "oj"),
        ("def check(given, actual):\n    pass\n" + MAIN, "oj"),
    ],
)
def test_a_python_checker_is_a_program_only_if_it_acts_as_one(source, convention):
    assert Checker.of(Program.of_bytes("checker.py", source.encode())).convention == convention
