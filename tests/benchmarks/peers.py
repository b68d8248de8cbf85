"""Runs the judge beside online-judge-tools and plain pytest, in turns, and prints the ratios.

Usage: python tests/benchmarks/peers.py [ROUNDS]. The peers are installed from PyPI into a temporary environment.
"""

import itertools
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import CLEAN, JUDGE, ROOT, SOLUTIONS, bandage_cases, command, empty_python, in_turns, write_problem

MANY, FEW = 200, 4
BUNDLED = ROOT / "submissions/bandage"

# oj needs programs that read standard input: the numbers, in order.
MAINS = {
    "python": """
n = list(map(int, open(0).read().split()))
print(solution(n[:3], n[3], list(zip(n[5::2], n[6::2]))))""",
    "javascript": """
const n = require("fs").readFileSync(0, "utf8").trim().split(" ").map(Number);
console.log(solution(n, n[3], Array.from({ length: n[4] }, (_, i) => [n[5 + 2 * i], n[6 + 2 * i]])));""",
    "java": """
class Main { public static void main(String[] a) throws Exception {
    String[] words = new String(System.in.readAllBytes()).trim().split(" ");
    int[] n = new int[words.length];
    for (int i = 0; i < n.length; i++) n[i] = Integer.parseInt(words[i]);
    int[][] attacks = new int[n[4]][];
    for (int i = 0; i < n[4]; i++) attacks[i] = new int[] {n[5 + 2 * i], n[6 + 2 * i]};
    System.out.println(new Solution().solution(n, n[3], attacks)); } }""",
    "cpp": """
#include <cstdio>
int main() { vector<int> n; for (int x; scanf("%d", &x) == 1;) n.push_back(x);
    vector<vector<int>> attacks; for (int i = 0; i < n[4]; i++) attacks.push_back({n[5 + 2 * i], n[6 + 2 * i]});
    printf("%d\\n", solution(n, n[3], attacks)); }""",
}
PYTEST = """
import json, pytest
from greedy import solution
@pytest.mark.parametrize("case", [json.loads(line) for line in open("200/cases/all.jsonl")])
def test_case(case):
    assert solution(*case["input"]) == case["expected"]
"""
FORKS = """
import os, sys
for _ in range(int(sys.argv[1])):
    child = os.fork()
    if child == 0:
        os._exit(0)
    os.waitpid(child, 0)
"""
# oj asks PyPI for updates unless this file says that it has just done so.
QUIET_OJ = """
import json, time
from onlinejudge_command.update_checking import user_cache_dir
user_cache_dir.mkdir(parents=True, exist_ok=True)
fresh = {"time": int(time.time()), "version": "0.0.0"}
json.dump({"online-judge-tools": fresh, "online-judge-api-client": fresh}, open(user_cache_dir / "pypi.json", "w"))
"""


def prepare(work):
    subprocess.run([sys.executable, "-m", "venv", work / "peers"], check=True)
    subprocess.run([work / "peers/bin/pip", "install", "-q", "online-judge-tools", "pytest", "setuptools"], check=True)
    command(work / "peers/bin/python", "-c", QUIET_OJ, XDG_CACHE_HOME=str(work))()
    cases = bandage_cases(MANY)
    for count in (FEW, MANY):
        write_problem(work / str(count), cases[:count])
        tests = work / f"oj{count}"
        tests.mkdir()
        for number, ((bandage, health, attacks), answer) in enumerate(cases[:count]):
            numbers = [*bandage, health, len(attacks), *itertools.chain(*attacks)]
            (tests / f"{number}.in").write_text(" ".join(map(str, numbers)) + "\n")
            (tests / f"{number}.out").write_text(f"{answer}\n")
    for language, name in SOLUTIONS.items():
        shutil.copy(BUNDLED / name, work)
        (work / f"main{Path(name).suffix}").write_text((BUNDLED / name).read_text() + MAINS[language])
    (work / "test_plain.py").write_text(PYTEST)
    command("javac", "main.java", cwd=work)()
    command("g++", "-O2", "main.cpp", "-o", "main", cwd=work)()


def compare_runs(work, python, rounds):
    programs = {"python": f"{python} main.py", "java": "java Main", "javascript": "node main.js", "cpp": "./main"}
    print("language    oj whole  judge whole  ratio   oj case  judge case (-j 1)  ratio")
    for language, name in SOLUTIONS.items():
        actions = {"whole": command(JUDGE, "run", name, "-p", f"./{MANY}", cwd=work)}
        for count in (FEW, MANY):
            oj = [work / "peers/bin/oj", "test", "-c", programs[language], "-d", f"oj{count}"]
            actions["oj", count] = command(*oj, cwd=work, XDG_CACHE_HOME=str(work))
            actions["judge", count] = command(JUDGE, "run", name, "-p", f"./{count}", "-j1", cwd=work)
        actions["whole"]()
        times = in_turns(actions, rounds, warm_up=False)
        theirs, ours = ((times[who, MANY] - times[who, FEW]) / (MANY - FEW) * 1000 for who in ("oj", "judge"))
        whole = f"{times['oj', MANY]:7.2f} s {times['whole']:10.3f} s {times['oj', MANY] / times['whole']:6.1f}"
        print(f"{language:10} {whole} {theirs:6.1f} ms {ours:15.2f} ms {theirs / ours:6.1f}", flush=True)


def compare_starts(work, python, rounds):
    actions = {
        "bare interpreter": command(python, "-c", ""),
        "judge --help": command(JUDGE, "--help"),
        "judge, 4 cases": command(JUDGE, "run", "greedy.py", "-p", f"./{FEW}", cwd=work),
        "judge, 200 cases": command(JUDGE, "run", "greedy.py", "-p", f"./{MANY}", cwd=work),
        "judge, 200 cases, -j 1": command(JUDGE, "run", "greedy.py", "-p", f"./{MANY}", "-j1", cwd=work),
        "pytest, 200 cases": command(work / "peers/bin/pytest", "-q", "test_plain.py", cwd=work),
        "196 bare forks": command(python, "-c", FORKS, MANY - FEW),
    }
    times = in_turns(actions, 5 * rounds)
    for name, seconds in times.items():
        print(f"{name:24} {seconds * 1000:6.1f} ms {seconds / times['bare interpreter']:6.1f} bare starts")
    cases = times["judge, 200 cases, -j 1"] - times["judge, 4 cases"]
    print(f"pytest over judge: {times['pytest, 200 cases'] / times['judge, 200 cases']:.2f}")
    print(f"one more case over a bare fork: {cases / (times['196 bare forks'] - times['bare interpreter']):.2f}")


def compare_edits(work, rounds):
    """From a save to the verdict, on the bundled problem, against the compiler alone."""
    with_everything = "#include <bits/stdc++.h>\n" + (BUNDLED / "greedy.cpp").read_text()
    (work / "everything.cpp").write_text(with_everything)
    (work / "empty_main.cpp").write_text("int main() {}")
    command("g++", "-c", "empty_main.cpp", cwd=work)()
    for name in ("Greedy.java", "greedy.cpp", "everything.cpp"):
        source, edits = (work / name).read_text(), itertools.count()
        compiler = ["javac", name] if name.endswith(".java") else ["g++", "-O2", name, "empty_main.o"]
        (work / "watched").mkdir(exist_ok=True)
        watched = Path(shutil.copy(work / name, work / "watched"))
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        with subprocess.Popen([JUDGE, "run", watched, "-p", "bandage", "--watch"], env=CLEAN, **pipes) as watching:

            def edit(path, source=source, edits=edits):
                path.write_text(f"{source}// {work.name} {next(edits)}\n")

            def save_and_wait(watched=watched, edit=edit):
                edit(watched)
                watching.stderr.readline()

            def save_and_run(name=name, edit=edit):
                edit(work / name)
                command(JUDGE, "run", name, "-p", "bandage", cwd=work)()

            watching.stderr.readline()
            actions = {"compiler": command(*compiler, cwd=work), "--watch": save_and_wait, "run": save_and_run}
            times = in_turns(actions, 2 * rounds)
            watching.terminate()
        print(
            f"{name:15}",
            *(f"{way} {taken * 1000:.0f} ms ({taken / times['compiler']:.2f})" for way, taken in times.items()),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 5
        prepare(work)
        python = empty_python(work / "empty")
        compare_starts(work, python, rounds)
        compare_edits(work, rounds)
        compare_runs(work, python, rounds)
