"""`oopdeck notebook`."""

import os
import sys
import sysconfig
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..course import Course, Stage
from ..errors import OopdeckError
from .install import how_to_install

NEEDED = {"jupyterlab": "JupyterLab", "matplotlib": "matplotlib"}
ANNOUNCEMENTS = "@jupyterlab/apputils-extension:announcements"
QUIET_AND_OFFLINE = (
    "--ServerApp.log_level=ERROR",
    "--LabApp.log_level=ERROR",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)


def open_lessons(
    course: Course, workspace: Path, stage: Stage | None, options: Sequence[str]
) -> None:
    """Run JupyterLab until it is stopped. It sees the whole workspace, so that links work."""
    for package, name in NEEDED.items():
        if find_spec(package) is None:
            raise OopdeckError(how_to_install(f"The lessons need {name}"))
    lesson = f"notebooks/{_lesson(course, stage)}"
    if not (workspace / lesson).is_file():
        raise OopdeckError(f"{lesson} is missing. `oopdeck update` brings it back.")
    print(
        f"Opening {lesson} in JupyterLab. Leave this terminal open while you work.\n"
        "To stop: save your notebook, then press Ctrl-C here twice.",
        flush=True,
    )
    # A kernel from another Python on this computer would not find oopdeck.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # Nor would JupyterLab's own terminal, if this environment was never activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    ours = [f"--ServerApp.root_dir={workspace}", f"--LabApp.default_url=/lab/tree/{quote(lesson)}"]
    sys.argv[1:] = [*ours, *QUIET_AND_OFFLINE, *options]
    lab = import_module("jupyterlab.labapp").LabApp
    lab.serverapp_config = {"tornado_settings": {"page_config_hook": _no_news}}
    try:
        lab.launch_instance()
    except SystemExit as stop:
        if stop.code:
            raise OopdeckError("JupyterLab could not start. Its reason is above.") from None


def _no_news(handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """JupyterLab's question about news would cover the lesson."""
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), ANNOUNCEMENTS]}


def _lesson(course: Course, stage: Stage | None) -> str:
    if stage is None:
        named = [name for each in course.stages for name in each.notebooks]
        lessons = named or [file.name for file in course.files("notebooks", "*.ipynb").values()]
        if not lessons:
            raise OopdeckError("This course has no lessons.")
        return min(lessons)
    if not stage.notebooks:
        raise OopdeckError(f"{stage.id} has no lesson. To see them all: oopdeck notebook")
    return stage.notebooks[0]
