"""A scratch copy of the student's folder, where their code can read and write as it does at home.

It is made only once the code reaches for something outside Python, which most never does.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ... import limits
from .guard import PACKAGE

LEFT_OUT = {"__pycache__", "node_modules", "site-packages"}


class ScratchFolder:
    def __init__(self, scratch: Path, original: Path) -> None:
        self.scratch = scratch  # stands for the workspace
        self.code = scratch / PACKAGE
        self.is_filled = False
        self.fault: OSError | None = None  # of the machine, such as a full disk
        self._original = original

    def fill(self) -> None:
        self.is_filled = True
        try:
            self._copy()
        except OSError as error:
            self.fault = error
        self.return_to()

    def _copy(self) -> None:
        self.code.mkdir(exist_ok=True)
        for path, content in self._contents():
            (self.code / path).parent.mkdir(parents=True, exist_ok=True)
            (self.code / path).write_bytes(content)
            # A game is also run from its stage's folder, where a bare name finds the file.
            if path.suffix not in (".py", ".md") and len(path.parts) > 1:
                beside = self.scratch.joinpath(*path.parts[1:])
                with suppress(FileExistsError, NotADirectoryError):
                    beside.parent.mkdir(parents=True, exist_ok=True)
                    with beside.open("xb") as copy:
                        copy.write(content)

    def return_to(self) -> None:
        if self.is_filled:
            with suppress(OSError):  # the student's code removed it
                os.chdir(self.scratch)

    def _contents(self) -> Iterator[tuple[Path, bytes]]:
        files, room = limits.COPIED_FILES, limits.COPIED_BYTES
        for folder, subfolders, names in os.walk(self._original):
            is_environment = "pyvenv.cfg" in names or "conda-meta" in subfolders
            if is_environment:
                subfolders.clear()
                continue
            subfolders[:] = sorted(s for s in subfolders if s[0] != "." and s not in LEFT_OUT)
            for name in sorted(names):
                file = Path(folder, name)
                if (files := files - 1) < 0:
                    return
                try:
                    if file.is_symlink() or not file.is_file() or file.stat().st_size > room:
                        continue
                    content = file.read_bytes()
                except OSError:
                    continue
                room -= len(content)
                yield file.relative_to(self._original), content
