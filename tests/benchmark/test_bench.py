"""The command, on differences too large for noise to hide."""

import json

import pytest
from support import commit_all, git, judge

FAST = "def solution(n):\n    return 2 * n\n"
SLOW = "def solution(n):\n    return 2 * n + 0 * sum(range(30_000))\n"


@pytest.fixture
def variants(workspace):
    workspace.problem(spec="function: {parameters: {n: int}}", cases=[([n], 2 * n) for n in range(8)])
    workspace.write("double/fast.py", FAST)
    return workspace


@pytest.mark.slow
def test_ranking_and_its_reports(variants):
    variants.write("double/<b>$slow$.py", SLOW)
    variants.write("double/memo.py", "import functools\n@functools.cache\n" + SLOW)
    variants.write("double/wrong.py", "solution = abs")
    report = variants.report("bench", "double", "--seconds", 1, "--scale", "--html", "b.html", "--markdown", "b.md")
    fast, *slow, wrong = report["variants"]
    assert (report["kind"], report["exit"], wrong["verdict"], wrong["rank"], wrong["median_ms"]) == (
        "bench",
        1,
        "WA",
        None,
        None,
    )
    assert (fast["path"], fast["rank"], fast["ratio"], fast["mode"]) == ("double/fast.py", 1, 1, "warm")
    assert all(variant["rank"] > 1 and variant["ratio"] > 20 for variant in slow)  # The memo gained nothing.
    assert fast["tie"] is None and fast["growth"]["sizes"]
    page = (variants / "b.html").read_text("utf-8")
    assert page.count("<figure>") == 2 and "<b>" not in page
    assert "| 1 | double/fast.py |" in (variants / "b.md").read_text("utf-8")


def test_one_variant_that_keeps_state_makes_all_cold(variants):
    variants.write("double/leaky.py", "seen = []\ndef solution(n):\n    seen.append(n)\n    return 2 * sum(seen)")
    report = variants.report("bench", "double", "--seconds", 0.2)
    assert [variant["mode"] for variant in report["variants"]] == ["cold", "cold"]
    assert "leaky.py is right only on its first call" in report["warnings"][0]


@pytest.mark.slow
def test_a_saved_baseline(variants):
    def against(*options, **changes):
        edited = saved | {"variants": [saved["variants"][0] | changes], "cpu": "another"}
        variants.write("old.json", json.dumps(edited))
        return variants.judge("bench", "double", "--seconds", 0.5, "--baseline", "old.json", *options)

    saved = variants.report("bench", "double", "--seconds", 0.5)
    variants.write("double/fast.py", SLOW)
    slower = against()
    assert slower.returncode == 1 and "SLOWER" in slower.said and "another CPU" in slower.said
    assert (
        against(samples_ms=[1e3] * 9).returncode == against("--threshold", "500%", samples_ms=[1e2] * 9).returncode == 0
    )
    for changes in ({"cases_digest": "x"}, {"toolchain": "x"}, {"path": "x"}, {"samples_ms": ["x"]}):
        assert against(**changes).returncode == 2


@pytest.mark.slow
def test_a_variant_at_a_revision_has_the_helpers_of_that_time(variants):
    variants.write("own/main.py", "from before import solution")
    variants.write("own/before.py", FAST)
    commit_all(variants.folder)
    (variants / "own/before.py").unlink()
    variants.write("own/main.py", "from after import solution")
    variants.write("own/after.py", SLOW)
    done = variants.judge("bench", "own/main.py", "-p", "double", "--seconds", 0.5, "--baseline", "HEAD")
    assert done.returncode == 1 and "SLOWER" in done.said


@pytest.mark.slow
def test_a_saved_baseline_serves_from_another_folder(variants):
    variants.judge("bench", "double/fast.py", "--seconds", 0.2, "--json", "old.json")
    variants.write("double/fast.py", SLOW)
    done = judge("bench", "fast.py", "--seconds", 0.2, "--baseline", "../old.json", cwd=variants / "double")
    assert done.returncode == 1 and "SLOWER" in done.said


@pytest.mark.slow
def test_a_git_revision_as_baseline(variants):
    def code(revision):
        return variants.judge("bench", "double", "--seconds", 0.5, "--baseline", revision).returncode

    commit_all(variants.folder)
    variants.write("double/fast.py", SLOW)
    assert code("HEAD") == 1
    commit_all(variants.folder)
    variants.write("double/fast.py", FAST)
    assert (code("HEAD"), code("no-such-revision")) == (0, 2)


@pytest.mark.parametrize("size", ["min(size, 64)", "size if size <= 4096 else 1 // 0"])
def test_sizes_end_where_a_generator_does(workspace, size):
    workspace.write("p/cases/1.in", "a\n")
    workspace.write("p/cases/1.out", "1\n")
    workspace.write("p/problem.yaml", "name: Letters")
    workspace.write("p/generator.py", f"def generate(rng, size):\n    return 'a' * ({size})")
    workspace.write("count.py", "print(len(input()))")
    report = workspace.report("bench", "count.py", "-p", "./p", "--scale", "--seconds", 0.5)
    growth = report["variants"][0]["growth"]
    assert report["exit"] == 0 and growth["sizes"][-1] <= (64 if "64" in size else 4096)
    assert (growth["size_bound"], growth["bound_ms"]) == (None, None)


NOTES = "".join(f"# A note on line {number} of the solution.\n" for number in range(9))


@pytest.mark.parametrize(
    "how", ["by hand", "staged", "committed", "committed, then rewritten", "staged, then rewritten"]
)
@pytest.mark.slow
def test_a_renamed_file_keeps_its_baseline(variants, how):
    variants.write("double/fast.py", NOTES + FAST)
    commit_all(variants.folder)
    git(variants.folder, "tag", "start")
    variants.judge("bench", "double", "--seconds", 0.1, "--json", "old.json")
    (variants / "double/fast.py").rename(variants / "double/new name.py")
    if how != "by hand":
        git(variants.folder, "add", "double")
    if how.startswith("committed"):
        git(variants.folder, "commit", "-qm", "rename")
    variants.write("double/new name.py", SLOW if "rewritten" in how else NOTES + SLOW)
    for baseline in ("start", "old.json"):
        done = variants.judge("bench", "double", "--seconds", 0.1, "--baseline", baseline)
        assert done.returncode == 1 and "SLOWER" in done.said and "its baseline, double/fast.py" in done.said


@pytest.mark.slow
def test_a_file_keeps_its_baseline_when_another_takes_its_old_name(variants):
    old = variants.write("double/fast.py", NOTES * 5 + FAST)
    commit_all(variants.folder)
    variants.write("double/moved.py", NOTES * 5 + SLOW)
    old.write_text("# Something else entirely.\n" * 40 + FAST)
    done = variants.judge("bench", "double/moved.py", "--seconds", 0.1, "--baseline", "HEAD")
    assert done.returncode == 1 and "its baseline, double/fast.py" in done.said


@pytest.mark.parametrize("baseline", ["HEAD", "old.json"])
@pytest.mark.slow
def test_memory_is_gated_only_on_request(variants, baseline):
    def gate(*options):
        return variants.report(
            "bench", "double", "--seconds", 0.1, "--baseline", baseline, "--threshold", 9999, *options
        )

    commit_all(variants.folder)
    variants.judge("bench", "double", "--seconds", 0.1, "--json", "old.json")
    assert gate("--memory-threshold", "0%")["exit"] == 0
    variants.write("double/fast.py", "TABLE = b'x' * 40_000_000\n" + FAST)
    assert gate()["exit"] == gate("--memory-threshold", "2000%")["exit"] == 0
    report = gate("--memory-threshold", "50%")
    change = report["variants"][0]["change"]
    assert report["exit"] == 1 and change["is_regression"] and change["memory_ratio"] > 3


@pytest.mark.parametrize("options", [["--memory-threshold", "5%"], ["--baseline", ""]])
def test_a_gate_with_no_baseline_is_an_error(variants, options):
    assert variants.judge("bench", "double", *options).returncode == 2


@pytest.mark.parametrize("is_submodule", [False, True])
@pytest.mark.slow
def test_a_baseline_has_the_library_of_that_time(variants, tmp_path_factory, is_submodule):
    variants.write("double/fast.py", "from twice import solution")
    if is_submodule:
        origin = tmp_path_factory.mktemp("origin")
        (origin / "twice.py").write_text(FAST)
        commit_all(origin)
        git(variants.folder, "init", "-q")
        git(variants.folder, "submodule", "add", "-q", origin, "lib")
    else:
        variants.write("lib/twice.py", FAST)
    commit_all(variants.folder)
    variants.write("lib/twice.py", SLOW)
    done = variants.judge("bench", "double", "--library", "lib", "--seconds", 0.1, "--baseline", "HEAD")
    assert done.returncode == 1 and "SLOWER" in done.said


def test_a_library_that_was_moved_keeps_its_baseline(variants):
    variants.write("double/fast.py", "from twice import solution")
    variants.write("lib/twice.py", FAST)
    commit_all(variants.folder)
    git(variants.folder, "mv", "lib", "algorithms")
    variants.write("algorithms/twice.py", SLOW)
    done = variants.judge("bench", "double", "--library", "algorithms", "--seconds", 0.1, "--baseline", "HEAD")
    assert done.returncode == 1 and "SLOWER" in done.said


def test_a_report_does_not_replace_its_own_baseline(variants):
    variants.write("old.json", "{}")
    done = variants.judge("bench", "double", "--baseline", "old.json", "--json", "./old.json")
    assert done.returncode == 2 and "a report would replace it" in done.said


def test_it_names_its_inputs_and_says_when_they_are_far_below_the_bounds(workspace):
    workspace.judge("new", "hw1")
    done = workspace.judge(
        "bench", workspace.write("hw1.py", "solution = lambda x: sum(n for n in x if n > 0)"), "--seconds", 0.1
    )
    said = " ".join(done.said.replace("|", " ").split())
    assert "2 of the problem's cases, the largest first: sample/1 and sample/nothing-positive" in said
    assert "the largest case has size 4, but the bounds allow 100" in said


@pytest.mark.parametrize("command", ["run", "bench"])
def test_a_file_with_no_problem_is_offered_a_new_one(workspace, command):
    workspace.write("lone.py", FAST)
    done = workspace.judge(command, "lone.py")
    assert done.returncode == 2 and "judge new NAME" in done.said
