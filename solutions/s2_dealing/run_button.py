"""Supplied: lets you run the files in this folder directly, as an editor's Run button does."""

import runpy
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
# Files from an earlier oopdeck import this name.
__package__ = runpy.run_path(str(FOLDER.parent / "given" / "package.py"))["join"](FOLDER)
