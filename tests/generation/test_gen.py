GENERATED = "groups: {random: {generate: {seed: 4, count: 12, sizes: [1, 30]}}}\n"


def add_to_spec(workspace, text):
    with (workspace / "problems/sums/problem.yaml").open("a") as spec:
        spec.write(text)


def test_gen_is_repeatable_and_check_notices_stale_cases(started):
    add_to_spec(started, GENERATED)
    sample, generated = (
        (started / "problems/sums/cases/sample.yaml").read_bytes(),
        started / "problems/sums/cases/random.jsonl",
    )
    assert "out of date" in started.judge("check").said
    started.judge("gen", PYTHONHASHSEED=1)
    first = generated.read_bytes()
    generated.write_text("damaged")
    started.judge("gen", PYTHONHASHSEED=2)
    assert generated.read_bytes() == first and len(set(first.splitlines())) == 12
    assert (started / "problems/sums/cases/sample.yaml").read_bytes() == sample
    assert started.judge("check").returncode == 0
