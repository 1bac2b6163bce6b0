import signal

import pytest

from oopdeck.grader import Grader
from oopdeck.workspace.init import init_workspace

from .support import COURSE, copy_reference

# The quick tier: all the graded suites, and the fastest files of each folder here.
QUICK = {
    "classroom": "attempts hand_marks marks returning roster schools term",
    "course": "checks_api design_review optional_stages withholding",
    "games": "endings given playing_alone",
    "grading": "showing_values suites",
    "laws": "examples",
    "quiz": "puzzle questions",
    "site": "browser_python",
    "trace": "recording tracing_checks",
    "tutor": "evidence messages on_cells",
    "workspace": "checking reset watch_parts",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        folder, name = item.path.parent.name, item.path.stem.removeprefix("test_")
        is_quick = folder == "graded" or name in QUICK.get(folder, "").split()
        if is_quick and not item.get_closest_marker("thorough"):
            item.add_marker(pytest.mark.quick)


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_reaches_children():
    """A shell's background job ignores Ctrl-C, and so would every program that the tests start."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def grader():
    with Grader(COURSE) as grader:
        grader.is_strict = True
        yield grader


@pytest.fixture
def code(tmp_path):
    """A folder of finished stages, to make mistakes in."""
    return copy_reference(tmp_path / "stages")


@pytest.fixture
def workspace(tmp_path):
    """A new, untouched workspace."""
    init_workspace(COURSE, tmp_path / "course")
    return tmp_path / "course"


@pytest.fixture
def solved_workspace(workspace):
    copy_reference(workspace / "stages")
    return workspace
