import pytest

from .tools import later_release


@pytest.fixture(scope="session")
def later(tmp_path_factory):
    return later_release(tmp_path_factory.mktemp("later"))
