"""Makes a file that is run directly part of the package `stages`, so its imports work."""

import importlib
import json
import os
import sys
from pathlib import Path
from types import ModuleType

# `oopdeck play` names folders to use in place of the student's, as JSON: {stage: folder}.
STAND_INS = "OOPDECK_STAND_INS"


def join(stage: Path) -> str:
    """Set up the package round the folder `stage`. Return that folder's name as a package."""
    # Python looks beside the running file first, where a random.py would hide the real one.
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve().parent != stage.parent]
    _add_package("stages", stage.parent)
    stand_ins = json.loads(os.environ.get(STAND_INS, "{}"))
    for name, folder in stand_ins.items():
        _add_package(f"stages.{name}", Path(folder))
    importlib.import_module("stages.given.screen").prepare()

    running = sys.modules["__main__"]
    file = Path(getattr(running, "__file__", "")).resolve()
    if file.name == "play.py":
        importlib.import_module("stages.given.launch").explain_errors(stage)
    elif file.parent == stage:
        # Or importing it would run it again, and make a second copy of each class.
        sys.modules[f"stages.{stage.name}.{file.stem}"] = running
    return f"stages.{stage.name}"


def _add_package(name: str, folder: Path) -> None:
    package = ModuleType(name)
    package.__path__ = [str(folder)]
    sys.modules[name] = package
