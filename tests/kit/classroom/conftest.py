from functools import cache

import pytest

from oopdeck.classroom.matching import matcher
from oopdeck.classroom.running import cache as results

from .downloads import Week

_course_text, _fingerprint = cache(matcher.CourseText), cache(results._fingerprint)


@pytest.fixture(scope="session")
def shared_week(tmp_path_factory):
    return Week(tmp_path_factory.mktemp("week"))


@pytest.fixture
def week(shared_week, monkeypatch):
    """Shared, so that its cache spares the tests from grading the same code again.

    Its course never changes, so that is read only once too.
    """
    monkeypatch.setattr(matcher, "CourseText", _course_text)
    monkeypatch.setattr(results, "_fingerprint", _fingerprint)
    return shared_week
