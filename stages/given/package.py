"""Makes a file that is run directly part of the package `stages`, so its imports work."""

import importlib
import json
import os
import sys
import traceback
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

# `oopdeck play` names folders to use in place of the student's, as JSON: {stage: folder}.
STAND_INS = "OOPDECK_STAND_INS"

# A file that is imported is in the package already, so its `import run_button` has nothing to do.
sys.modules.setdefault("run_button", ModuleType("run_button"))


def join(stage: Path) -> str:
    """Set up the package round the folder `stage`. Return that folder's name as a package."""
    package = f"stages.{stage.name}"
    _adopt_importer(stage, package)
    if package in sys.modules:
        return package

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
        sys.modules[f"{package}.{file.stem}"] = running
    return package


def _adopt_importer(stage: Path, package: str) -> None:
    """Tell the file that said `import run_button` where its imports with dots start from."""
    for frame, _ in traceback.walk_stack(None):
        file = Path(frame.f_globals.get("__file__") or "").resolve()
        if file.parent == stage and file.name != "run_button.py":
            frame.f_globals["__spec__"] = ModuleSpec(f"{package}.{file.stem}", None)
            frame.f_globals["__package__"] = package  # a debugger sets this one to ""
            return


def _add_package(name: str, folder: Path) -> None:
    package = ModuleType(name)
    package.__path__ = [str(folder)]
    sys.modules[name] = package
