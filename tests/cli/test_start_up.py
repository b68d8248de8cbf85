from support import DOUBLE


def test_a_local_run_imports_nothing_heavy(workspace):
    workspace.problem()
    done = workspace.judge("run", workspace.write("double.py", DOUBLE), PYTHONPROFILEIMPORTTIME=1)
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "yaml" in imported and not imported & {"dask", "distributed", "matplotlib", "bs4", "pytest", "psutil"}
