import os
import subprocess
import sys
import time

from measuring import write_problem

import judge

BURNS_A_CORE = "import time\nend = time.monotonic() + 900\nwhile time.monotonic() < end: pass"
NEEDS_HALF = "import time\ndef solution(n):\n    while time.process_time() < 0.05: pass\n    return n"


def test_no_false_time_out_on_an_overloaded_machine(measured, tmp_path):
    write_problem(tmp_path / "p", [([n], n) for n in range(1000)], "function: {}\nlimits: {time: 0.1s}")
    (tmp_path / "s.py").write_text(NEEDS_HALF)
    burners = [subprocess.Popen([sys.executable, "-c", BURNS_A_CORE]) for _ in range(4 * os.cpu_count())]

    def take():
        started = time.perf_counter()
        result = judge.grade(tmp_path / "s.py", tmp_path / "p")
        seconds = time.perf_counter() - started
        return {"passed": result.passed, "most_charged_ms": result.cpu_ms, "seconds": seconds}

    try:
        assert measured(take)["passed"] == 1000
    finally:
        for burner in burners:
            burner.kill()
            burner.wait()
