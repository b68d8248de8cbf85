"""A round trip with an interactor costs at most twice that of a bare pipe."""

import os
import subprocess
from functools import partial

from measuring import in_turns

import judge

TRIPS = 100_000
ROUNDS = 7
# In C, so that the pipe is nearly all of the cost.
INTERACTOR = r"""
#include <stdio.h>
int main(int argc, char **argv) {
    int trips, reply;
    fscanf(fopen(argv[1], "r"), "%d", &trips);
    for (; trips >= 0; trips--) {
        printf("%d\n", trips);
        fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != trips) return 43;
    }
    return 42;
}
"""
ECHO = r"""
#include <stdio.h>
int main(void) {
    for (int number = 1; number && scanf("%d", &number) == 1; fflush(stdout)) printf("%d\n", number);
}
"""


def problem_of(folder, trips):
    (folder / "cases").mkdir(parents=True)
    (folder / "problem.yaml").write_text("limits: {time: 20s}")
    (folder / "interactor.c").write_text(INTERACTOR)
    (folder / "cases/1.in").write_text(f"{trips}\n")
    return folder


def built(source, text):
    source.write_text(text)
    subprocess.run(["cc", "-O2", "-w", source, "-o", source.with_suffix("")], check=True)
    return source.with_suffix("")


def over_bare_pipes(interactor, echo, problem):
    to_echo, from_echo = os.pipe(), os.pipe()
    with (
        subprocess.Popen([interactor, problem / "cases/1.in"], stdin=from_echo[0], stdout=to_echo[1]) as host,
        subprocess.Popen([echo], stdin=to_echo[0], stdout=from_echo[1]),
    ):
        for descriptor in (*to_echo, *from_echo):
            os.close(descriptor)
    assert host.returncode == 42


def judged(source, problem):
    result = judge.grade(source, problem)
    assert result.verdict == "AC", result.message


def test_a_round_trip(measured, tmp_path):
    long, short = problem_of(tmp_path / "long", TRIPS), problem_of(tmp_path / "short", 0)
    source = tmp_path / "echo.c"
    interactor, echo = built(tmp_path / "host.c", INTERACTOR), built(source, ECHO)
    actions = {
        "bare": partial(over_bare_pipes, interactor, echo, long),
        "judged": partial(judged, source, long),
        "start": partial(judged, source, short),
    }

    def take():
        seconds = in_turns(actions, ROUNDS)
        bare_us = seconds["bare"] / TRIPS * 1e6
        judged_us = (seconds["judged"] - seconds["start"]) / TRIPS * 1e6
        return {
            "bare_us": bare_us,
            "judged_us": judged_us,
            "ratio": judged_us / bare_us,
            "start_ms": seconds["start"] * 1e3,
        }

    assert measured(take)["ratio"] <= 2
