"""The student's workspace, in Pyodide's memory. The page holds the real one."""

import linecache
import os
from importlib import invalidate_caches

from ...course.catalogue import PACKAGE

WORKSPACE = "my-course"  # beside the package
Files = dict[str, str]  # texts by their path under stages/


class Folder:
    def __init__(self) -> None:
        self.root = PACKAGE.parent / WORKSPACE
        self.code = self.root / "stages"
        self.held: Files = {}
        self.code.mkdir(parents=True)
        os.chdir(self.root)

    def hold(self, files: Files) -> None:
        for path in self.held.keys() - files.keys():
            (self.code / path).unlink(missing_ok=True)
        for path, text in files.items() - self.held.items():
            (self.code / path).parent.mkdir(parents=True, exist_ok=True)
            (self.code / path).write_text(text, encoding="utf-8", errors="replace")
        if files.keys() != self.held.keys():
            invalidate_caches()
        self.held = files
        linecache.checkcache()

    def name_of(self, filename: str) -> str | None:
        """What the student calls a file of code; None if it is not in their workspace."""
        if filename.startswith(f"{self.code}/"):
            return filename.removeprefix(f"{self.code}/")
        return filename if filename.startswith(("<cell", "<the prompt")) else None
