"""The first verdict on problems new to the cache, beside the plain loop's compiling.

Usage: python tests/benchmarks/first_verdict.py CLONE_OF_TESTCASE_AC [PROBLEMS]
"""

import random
import statistics
import sys
import tempfile
from pathlib import Path

from measuring import JUDGE, command, seconds_of

PARTS = ("generator*.cpp", "validator.cpp", "correct*.cpp")


def main(clone, count):
    folders = sorted((clone / "testcase/boj").glob("*/"))
    random.Random(1).shuffle(folders)
    complete = (folder for folder in folders if all(any(folder.glob(part)) for part in PARTS))
    ratios = []
    with tempfile.TemporaryDirectory() as work:
        for number, folder in zip(range(count + 1), complete, strict=False):
            sources = [min(folder.glob(part)) for part in PARTS]
            solution = Path(work, f"{folder.name}.cpp")
            solution.write_bytes(sources[-1].read_bytes() + b"\n// Not the reference's build.\n")
            compiler = ["g++", "-std=gnu++20", "-O2", "-w", "-I", clone / "third_party/testlib", "-o", "program"]
            plain = sum(seconds_of(command(*compiler, source, cwd=work)) for source in (*sources, solution))
            ours = seconds_of(
                command(JUDGE, "run", solution, "--problems", clone, cwd=work, JUDGE_CACHE=f"{work}/cache")
            )
            print(
                f"{folder.name}: plain {plain:.1f} s, judge {ours:.1f} s" + ("" if number else ", with an empty cache")
            )
            ratios.append(ours / plain)
    print(f"judge over plain: median {statistics.median(ratios[1:]):.2f}, most {max(ratios[1:]):.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 8)
