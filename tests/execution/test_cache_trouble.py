"""The cache only saves time: whatever is wrong with it, programs are built again, or elsewhere."""

import json
import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from support import JUDGE, environment, lacking, needs, wait_until

EXTENSIONS = {"python": "py", "java": "java", "javascript": "js", "c": "c", "cpp": "cpp", "rust": "rs"}
PLAIN = {
    "python": "print(2 * int(input()))\n",
    "java": """
        class Main {
            public static void main(String[] arguments) {
                System.out.println(2 * new java.util.Scanner(System.in).nextInt());
            }
        }
    """,
    "javascript": 'console.log(2 * require("fs").readFileSync(0, "utf8"));\n',
    "c": """
        #include <stdio.h>
        int main(void) {
            int n;
            if (scanf("%d", &n) != 1) return 1;
            printf("%d\\n", 2 * n);
            return 0;
        }
    """,
    "rust": """
        fn main() {
            let mut line = String::new();
            std::io::stdin().read_line(&mut line).unwrap();
            println!("{}", 2 * line.trim().parse::<i32>().unwrap());
        }
    """,
}
# Each tells when it is running, and holds its first case until it is let go, so no test rests on timing.
HELD = {
    "python": """
        import os
        import time

        n = int(input())
        if n == 1:
            open("held", "w").close()
            for _ in range(1500):
                if os.path.exists("go"):
                    break
                time.sleep(0.01)
        print(2 * n)
    """,
    "java": """
        import java.io.File;

        class Main {
            public static void main(String[] arguments) throws Exception {
                int n = new java.util.Scanner(System.in).nextInt();
                if (n == 1) {
                    new File("held").createNewFile();
                    for (int i = 0; i < 1500 && !new File("go").exists(); i++) Thread.sleep(10);
                }
                System.out.println(Late.twice(n));
            }
        }

        // Java reads a class when it is first used, which here is after the cache has gone.
        class Late {
            static int twice(int n) { return 2 * n; }
        }
    """,
    "c": """
        #include <stdio.h>
        #include <unistd.h>
        int main(void) {
            int n;
            if (scanf("%d", &n) != 1) return 1;
            if (n == 1) {
                fclose(fopen("held", "w"));
                for (int i = 0; i < 1500 && access("go", F_OK) != 0; i++) usleep(10000);
            }
            printf("%d\\n", 2 * n);
            return 0;
        }
    """,
}
# Each puts the words of a full disk into the compiler's message.
SPEAKS_OF_A_FULL_DISK = {
    "python": "No space left on device\n",
    "java": "class Main { No space left on device }\n",
    "javascript": "No space left on device\n",
    "c": "#error No space left on device\n",
    "cpp": "#error No space left on device\n",
    "rust": 'compile_error!("No space left on device");\nfn main() {}\n',
}

FULL = 'mount -t tmpfs -o size=64k tmpfs "$JUDGE_CACHE" && head -c 65536 /dev/zero > "$JUDGE_CACHE/filler"'
NO_MORE_FILES = 'mount -t tmpfs -o size=64k,nr_inodes=2 tmpfs "$JUDGE_CACHE"'
NOEXEC = 'mount -t tmpfs -o size=512m,noexec tmpfs "$JUDGE_CACHE"'


@pytest.fixture(autouse=True)
def problem(workspace):
    workspace.write("problems/double/problem.yaml", "limits: {time: 30s}\n")
    for n in (1, 2, 3):
        workspace.write(f"problems/double/cases/sample/{n}.in", f"{n}\n")
        workspace.write(f"problems/double/cases/sample/{n}.out", f"{2 * n}\n")


def hand_in(workspace, student, language, sources):
    needs(language)
    path = f"class/{student}/double.{EXTENSIONS[language]}"
    workspace.write(path, sources[language])
    return path


def outcomes(report):
    return {result["path"]: (result["verdict"], result["message"]) for result in report["submissions"]}


def delete_everything(cache):
    shutil.rmtree(cache, ignore_errors=True)  # The judge may be writing there.


def delete_only_the_files(cache):
    """As cleaners of old files do."""
    for parent, _, names in os.walk(cache):
        for name in names:
            Path(parent, name).unlink(missing_ok=True)


def folders_of_held_programs(run):
    folders = set()
    for process in psutil.Process(run.pid).children(recursive=True):
        with suppress(psutil.Error, OSError):
            folder = Path(process.cwd())
            if (folder / "held").exists():
                folders.add(folder)
    return folders


def let_go(run):
    """Until the run ends, since the judge may run a case again."""

    def has_ended():
        for folder in folders_of_held_programs(run):
            with suppress(OSError):
                (folder / "go").touch()
        return run.poll() is not None

    wait_until(has_ended, seconds=300)


# A cache of its own means building the driver, which takes seconds for Java and C++. So they are tried sparingly.
@pytest.mark.parametrize(
    ("language", "delete"),
    [
        ("python", delete_everything),
        ("python", delete_only_the_files),
        ("java", delete_everything),
        ("c", delete_everything),
        ("c", delete_only_the_files),
    ],
)
def test_the_cache_is_deleted_in_mid_run(workspace, language, delete):
    running = hand_in(workspace, "a", language, HELD)
    waiting = hand_in(workspace, "b", language, PLAIN)
    cache = workspace / "cache"
    cache.mkdir()
    with workspace.start("run", "class", "-j1", "--resume", "--json", "report.json", JUDGE_CACHE=cache) as run:
        try:
            wait_until(lambda: run.poll() is not None or folders_of_held_programs(run), seconds=300)
            assert run.returncode is None, run.stdout.read()
            delete(cache)
            let_go(run)
        finally:
            run.kill()
        said = run.stdout.read()
    assert run.returncode == 0, said
    report = json.loads((workspace / "report.json").read_text("utf-8"))
    assert outcomes(report) == {running: ("AC", ""), waiting: ("AC", "")}


@pytest.mark.parametrize("language", ["python", "javascript", "c"])
def test_the_files_of_the_cache_are_deleted_between_runs(workspace, language):
    path = hand_in(workspace, "a", language, PLAIN)
    cache = workspace / "cache"
    assert outcomes(workspace.report("run", path, JUDGE_CACHE=cache)) == {path: ("AC", "")}
    delete_only_the_files(cache)
    assert outcomes(workspace.report("run", path, JUDGE_CACHE=cache)) == {path: ("AC", "")}


@pytest.mark.parametrize("language", ["python", "c"])
@pytest.mark.slow
def test_a_crash_of_the_machine_has_left_files_empty(workspace, language):
    path = hand_in(workspace, "a", language, PLAIN)
    cache = workspace / "cache"
    for emptied in ("nothing", "*.pyc", "program", "*"):
        for file in cache.rglob(emptied):
            if file.is_file():
                file.write_bytes(b"")
        assert outcomes(workspace.report("run", path, JUDGE_CACHE=cache)) == {path: ("AC", "")}


def report_after_mounting(workspace, mount):
    """The mount is private to the one command, and ends with it."""
    cache = workspace / "cache"
    cache.mkdir()

    def run(*command):
        return subprocess.run(
            ["unshare", "-Urm", "sh", "-c", f'{mount} && exec "$@"', "sh", *command],
            cwd=workspace.folder,
            env=environment(JUDGE_CACHE=cache),
            capture_output=True,
            encoding="utf-8",
            timeout=900,
        )

    if not shutil.which("unshare"):
        lacking("unshare is not installed")
    trial = run("true")
    if trial.returncode != 0:
        lacking(f"a private tmpfs cannot be mounted: {trial.stderr.strip()}")
    done = run(*JUDGE, "run", "class", "--resume", "--json", "-")
    assert done.stdout and "Traceback" not in done.stderr, done.stderr
    return json.loads(done.stdout) | {"exit": done.returncode}


@pytest.mark.parametrize(
    ("mount", "language"),
    [
        pytest.param(FULL, "python", id="full-python"),
        pytest.param(FULL, "javascript", id="full-javascript"),
        pytest.param(FULL, "c", id="full-c"),
        pytest.param(NO_MORE_FILES, "c", id="no more files-c"),
        pytest.param(NOEXEC, "python", id="noexec-python"),
        pytest.param(NOEXEC, "c", id="noexec-c"),
        pytest.param(NOEXEC, "rust", id="noexec-rust"),
    ],
)
def test_the_cache_cannot_be_used(workspace, mount, language):
    path = hand_in(workspace, "a", language, PLAIN)
    report = report_after_mounting(workspace, mount)
    assert outcomes(report) == {path: ("AC", "")}
    assert report["exit"] == 0


@pytest.mark.parametrize("language", SPEAKS_OF_A_FULL_DISK)
def test_a_source_that_speaks_of_a_full_disk_does_not_compile(workspace, language):
    path = hand_in(workspace, "a", language, SPEAKS_OF_A_FULL_DISK)
    report = workspace.report("run", path)
    verdict, message = outcomes(report)[path]
    assert (verdict, report["exit"]) == ("CE", 1), message
    assert "No space left on device" in message
