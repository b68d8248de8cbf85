from concurrent.futures import ThreadPoolExecutor

from support import DOUBLE

import judge


def test_one_call_of_the_api_does_not_end_another(workspace):
    workspace.problem(cases=[([1], 2)])
    paths = [workspace.write(f"{pause}.py", f"import time\ntime.sleep({pause})\n{DOUBLE}") for pause in (1, 0.3)]
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda path: judge.grade(path, workspace / "problems/double"), paths)
        assert [(result.verdict, result.message) for result in results] == [("AC", "")] * 2
