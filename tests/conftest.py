"""With only the core installed, as for a student in a clone, pytest runs just the graded suites."""

from importlib.util import find_spec

import pytest

OF_THE_KIT_ALONE = "axe_playwright_python importlinter pyte".split()
OF_OTHER_TOOLS_TOO = (
    "hypothesis jsonschema jupyterlab matplotlib nbclient pexpect playwright psutil"
)
MISSING = [name for name in OF_THE_KIT_ALONE + OF_OTHER_TOOLS_TOO.split() if not find_spec(name)]
INSTALL = 'pip install -e ".[dev]"'

collect_ignore = ["kit"] if MISSING else []


def pytest_collection(session):
    is_for_development = any(name not in MISSING for name in OF_THE_KIT_ALONE)
    is_asked_for = any(
        "kit" in argument.replace("\\", "/").split("/") for argument in session.config.args
    )
    if MISSING and (is_for_development or is_asked_for):
        raise pytest.UsageError(f"tests/kit needs {', '.join(MISSING)}. Run: {INSTALL}")


def pytest_report_header():
    return f"tests/kit is left out: it needs {INSTALL}" if MISSING else None
