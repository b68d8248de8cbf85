import os
from concurrent.futures import ThreadPoolExecutor

from measuring import JUDGE, bandage_cases, command, in_turns, judge_peak_mb, seconds_of, write_class, write_problem


def test_five_thousand_submissions(measured, tmp_path):
    write_problem(tmp_path / "problems/bandage", bandage_cases(20, 10))
    write_class(tmp_path / "small", 500)
    write_class(tmp_path / "large", 5000)
    cores = sorted(os.sched_getaffinity(0))

    def on_cores(*chosen):
        # -j 1 alone would still let the judge and the submission use a core each.
        return command("taskset", "-c", ",".join(map(str, chosen)), JUDGE, "run", "small", "--all", cwd=tmp_path)

    def two_judges():
        """The control: what this machine's second core is worth to work that shares nothing."""
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda core: on_cores(core)(), cores[:2]))

    def take():
        actions = {1: on_cores(cores[0]), 2: on_cores(*cores[:2]), "apart": two_judges}
        small = in_turns(actions, 2, warm_up=False)
        peaks = []

        def recorded(folder, cache):
            arguments = ("run", folder, "-j2", "--resume", "--csv", "grades.csv")
            variables = {"JUDGE_CACHE": str(tmp_path / cache)}
            return seconds_of(lambda: peaks.append(judge_peak_mb(*arguments, cwd=tmp_path, **variables)))

        before = recorded("small", "cache-before")
        first, again = recorded("large", "cache"), recorded("large", "cache")
        after = recorded("small", "cache-after")
        return {
            "seconds_500": (before + after) / 2,
            "seconds_5000": first,
            "two_cores_gain": small[1] / small[2],
            "two_judges_gain": 2 * small[1] / small["apart"],
            "resume_gain": first / again,
            "judge_mb": max(peaks),
            "record_mb": (tmp_path / "cache/results.sqlite3").stat().st_size / 1e6,
        }

    figures = measured(take)
    assert figures["seconds_5000"] <= 11 * figures["seconds_500"]
    assert figures["resume_gain"] >= 10
    assert figures["judge_mb"] < 300
    assert figures["two_cores_gain"] >= 1.7
