import os

from measuring import JUDGE, ROOT, bandage_cases, command, in_turns, judge_peak_mb, seconds_of, write_problem


def write_class(folder, size):
    source = (ROOT / "submissions/bandage/greedy.py").read_text()
    for number in range(size):
        (folder / str(number)).mkdir(parents=True)
        (folder / str(number) / "bandage.py").write_text(f"{source}\nSTUDENT = {number}\n")


def test_five_thousand_submissions(measured, tmp_path):
    write_problem(tmp_path / "problems/bandage", bandage_cases(20, 10))
    write_class(tmp_path / "small", 500)
    write_class(tmp_path / "large", 5000)
    cores = sorted(os.sched_getaffinity(0))

    def on_cores(count):
        # -j 1 alone would still let the judge and the submission use a core each.
        pinned = ["taskset", "-c", ",".join(map(str, cores[:count]))]
        return command(*pinned, JUDGE, "run", "small", "--csv", "small.csv", cwd=tmp_path)

    def take():
        small, peaks = in_turns({count: on_cores(count) for count in (1, 2)}, 2, warm_up=False), []

        def large():
            arguments = ("run", "large", "-j2", "--resume", "--csv", "large.csv")
            peaks.append(judge_peak_mb(*arguments, cwd=tmp_path, JUDGE_CACHE=str(tmp_path / "cache")))

        first, again = seconds_of(large), seconds_of(large)
        return {
            "seconds_500": small[2],
            "seconds_5000": first,
            "two_cores_gain": small[1] / small[2],
            "resume_gain": first / again,
            "judge_mb": max(peaks),
            "record_mb": (tmp_path / "cache/results.sqlite3").stat().st_size / 1e6,
        }

    figures = measured(take)
    assert figures["seconds_5000"] <= 11 * figures["seconds_500"]
    assert figures["two_cores_gain"] >= 1.7
    assert figures["resume_gain"] >= 10
    assert figures["judge_mb"] < 300
