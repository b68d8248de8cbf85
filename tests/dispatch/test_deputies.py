"""Real further processes of the judge."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import psutil
import pytest
from support import DOUBLE, WRONG, lacking, processes_with, wait_until

from judge.dispatch import deputies, deputy, dispatcher
from judge.dispatch.deputies import Deputies
from judge.dispatch.executor import usable_cores
from judge.grading.grader import Grader
from judge.grading.task import Options, Task
from judge.model.errors import Cancelled
from judge.problems import layouts

SOURCES = {
    "AC": DOUBLE,
    "WA": WRONG,
    "RE": "def solution(n):\n    return n // 0",
    "CE": "def solution(n)",
    "OLE": "def solution(n):\n    print('x' * 2_000_000)",
}


def deputies_of(pid):
    return [process for process in processes_with("judge.dispatch.deputy") if process.ppid() == pid]


@pytest.fixture
def task_of(workspace):
    workspace.problem(spec="function: {}\nlimits: {time: 30s, output: 1MiB}")
    problem = layouts.read(workspace / "problems/double")
    return lambda name, source: Task(str(workspace.write(name, source)), problem, student="s", notes=("late",))


@pytest.fixture
def job():
    with dispatcher.shared().job(dispatcher.Settings()) as job:
        yield job


@pytest.fixture
def staff(job, task_of):
    """With one deputy, which has started."""
    with closing(Deputies(job.runners, Options())) as staff:
        staff.hire()
        wait_until(lambda: staff.grade(task_of("first.py", DOUBLE)))
        yield staff
    assert not deputies_of(os.getpid())


def without_figures(result):
    cases = tuple(case._replace(call_ms=None, cpu_ms=None, memory_kib=None) for case in result.cases)
    return vars(replace(result, cases=cases))


def test_its_results_are_the_judges_own(job, staff, task_of):
    for verdict, source in SOURCES.items():
        task = task_of(f"{verdict}.py", source)
        theirs = staff.grade(task)
        assert theirs.verdict == verdict
        assert without_figures(theirs) == without_figures(Grader(job.runners, Options()).grade(task))


def test_failures_on_one_case_share_its_text(staff, task_of):
    first, second = (staff.grade(task_of(name, WRONG)).cases[-1].evidence for name in ("a.py", "b.py"))
    assert first.input is second.input and first.expected is second.expected


def test_each_task_meets_its_own_problem_though_few_are_kept(staff, workspace, monkeypatch):
    monkeypatch.setattr(deputies, "_MOST_BYTES_KEPT", 4000)
    tasks = []
    for factor in range(7):
        workspace.problem(f"times{factor}", cases=[([1], factor)])
        path = workspace.write(f"{factor}.py", f"def solution(n):\n    return {factor} * n")
        tasks.append(Task(str(path), layouts.read(workspace / f"problems/times{factor}")))
    assert [staff.grade(task).verdict for task in (*tasks, *reversed(tasks), *tasks)] == ["AC"] * 21


def test_large_cases_stay_with_the_judge(staff, workspace, task_of):
    workspace.problem("large", cases=[(["x" * 3_000_000], 0)] * 3)
    task = task_of("a.py", DOUBLE)
    assert staff.grade(task._replace(problem=layouts.read(workspace / "problems/large"))) is None
    assert staff.grade(task).verdict == "AC"


def test_the_task_of_one_that_dies_is_left_to_the_judge(staff, task_of):
    (process,) = deputies_of(os.getpid())
    process.kill()
    assert staff.grade(task_of("a.py", DOUBLE)) is None


def test_one_that_would_judge_otherwise_gets_no_task(job, task_of, monkeypatch):
    asked = threading.Event()
    monkeypatch.setattr(deputy, "circumstances", lambda _: asked.set())
    with closing(Deputies(job.runners, Options())) as staff:
        staff.hire()
        assert asked.wait(60)
        staff._greeters[0].join()
        assert staff.grade(task_of("a.py", DOUBLE)) is None


def test_what_the_job_hides_is_hidden_from_its_programs(task_of, tmp_path):
    library = os.path.dirname(os.__file__)
    peeks = f"open({library!r} + '/wsgiref/util.py').read()\n{DOUBLE}"
    for hidden, verdict in (((), "AC"), ((f"{library}/wsgiref",), "RE")):
        with (
            dispatcher.shared().job(dispatcher.Settings(hidden)) as job,
            closing(Deputies(job.runners, Options())) as staff,
        ):
            if not dispatcher.shared().protections.landlock:
                lacking("this kernel has no Landlock")
            staff.hire()
            wait_until(lambda staff=staff: staff.grade(task_of("a.py", DOUBLE)))
            assert staff.grade(task_of("b.py", peeks)).verdict == verdict


def test_cancelling_ends_its_programs(job, staff, task_of):
    mark = f"24.{threading.get_native_id()}"
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(staff.grade, task_of("a.py", f"import os\nos.system('exec sleep {mark}')\n{DOUBLE}"))
        wait_until(lambda: processes_with(mark))
        job.cancel()
        with pytest.raises(Cancelled):
            waiting.result()
    staff.close()
    assert not processes_with(mark)


@pytest.mark.skipif(usable_cores() < 2, reason="one core needs no deputy")
@pytest.mark.parametrize("ending", ["none", "kill", "interrupt"])
def test_a_class_gets_them_and_they_leave_nothing_behind(workspace, ending):
    workspace.problem(cases=[([n], 2 * n) for n in range(40)])
    for number in range(150):
        workspace.write(f"class/{number}/double.py", f"def solution(n):\n    return 2 * n + {number % 50 == 49}")
    (temporary := workspace / "temporary").mkdir()
    hires_at_once = "from judge.dispatch import staffing; staffing._BUSY_SHARE = staffing._SECONDS_TO_START_ONE = 0"
    with workspace.start("run", "class", "-j2", TMPDIR=temporary, after=hires_at_once) as running:
        wait_until(lambda: deputies_of(running.pid))
        family = psutil.Process(running.pid).children(recursive=True)
        if ending != "none":
            wait_until(lambda: list(temporary.glob("*/*/judge-*/*")))
            running.send_signal({"kill": 9, "interrupt": 2}[ending])
        said, _ = running.communicate()
    assert running.returncode == {"none": 1, "kill": -9, "interrupt": 130}[ending]
    assert ending != "none" or "150 submissions: 147 as expected" in said
    assert "Traceback" not in said
    wait_until(lambda: not any(process.is_running() and process.status() != "zombie" for process in family))
    wait_until(lambda: not list(temporary.iterdir()))
