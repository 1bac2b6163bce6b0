import pytest

from .downloads import Week


@pytest.fixture(scope="session")
def week(tmp_path_factory):
    """Shared, so that its cache spares the tests from grading the same code again."""
    return Week(tmp_path_factory.mktemp("week"))
