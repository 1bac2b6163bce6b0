import sys

import pytest

from oopdeck.grader import Grader

from ..support import COURSE

STARTS = ["fork", "spawn", "portable"] if sys.platform == "linux" else ["spawn"]


@pytest.fixture(scope="module", params=STARTS)
def any_grader(request):
    """A grader on each way of starting a child."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OOPDECK_START", request.param)
        grader = Grader(COURSE)
    with grader:
        yield grader
