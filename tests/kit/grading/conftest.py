import sys

import pytest

from oopdeck.engine.local import LocalGrader
from oopdeck.grader import Grader

from ..support import COURSE

# On Linux, all that `spawn` does is also done by one of the other two.
SPAWN = pytest.param("spawn", marks=pytest.mark.thorough)
STARTS = ["fork", SPAWN, "portable"] if sys.platform == "linux" else ["spawn"]


def grader_on(host):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OOPDECK_START", host)
        grader = (LocalGrader if host == "local" else Grader)(COURSE, COURSE.required)
    grader.is_strict = True
    return grader


@pytest.fixture(scope="module", params=STARTS)
def any_grader(request):
    """A grader on each way of starting a child."""
    with grader_on(request.param) as grader:
        yield grader


@pytest.fixture(scope="module", params=[*STARTS, "local"])
def any_host(request):
    """Those, and the engine in this very process."""
    with grader_on(request.param) as grader:
        yield grader
