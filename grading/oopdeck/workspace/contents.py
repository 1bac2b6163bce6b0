"""What a new workspace holds."""

from ..course import Course
from ..course.skeleton import render_stages

PYTEST_INI = """\
[pytest]
testpaths = tests/graded
addopts = -p oopdeck.checks.plugin
"""


def workspace_files(course: Course) -> dict[str, bytes]:
    """Every file, by its path in the workspace. No solution is among them."""
    texts = {f"stages/{path}": text for path, text in render_stages(course).items()}
    texts["pytest.ini"] = PYTEST_INI
    files = {path: text.encode("utf-8") for path, text in texts.items()}
    copied = [
        *(readme for readme in map(course.readme, course.stages) if readme.is_file()),
        *course.suites.rglob("*.py"),
        *course.notebooks.glob("*.ipynb"),
    ]
    return files | {file.relative_to(course.root).as_posix(): file.read_bytes() for file in copied}
