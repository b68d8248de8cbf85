from judge.authoring.mutation import mutants


def test_each_mutant_differs_in_one_place():
    changed = {mutant.source for mutant in mutants("x = min(a, b) if a < 2 else c")}
    assert {"x = max(a, b) if a < 2 else c", "x = b if a < 2 else c", "x = min(a, b) if a <= 2 else c"} < changed
    assert "x = min(a, b) if a < 2 else c" not in changed
