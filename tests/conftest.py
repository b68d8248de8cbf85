import pytest

pytest.register_assert_rewrite("support")

from support import Workspace  # noqa: E402


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)
