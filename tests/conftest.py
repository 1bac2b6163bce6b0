"""With only the core installed, as for a student in a clone, pytest runs just the graded suites."""

from importlib.util import find_spec

DEV_ONLY = "hypothesis jsonschema jupyterlab matplotlib nbclient pexpect playwright psutil pyte"
MISSING = [name for name in DEV_ONLY.split() if find_spec(name) is None]

collect_ignore = ["kit"] if MISSING else []


def pytest_report_header():
    return 'tests/kit is left out: it needs pip install -e ".[dev]"' if MISSING else None
