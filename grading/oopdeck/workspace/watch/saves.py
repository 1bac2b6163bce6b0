"""Notices saves by reading the files over and over.

WSL and network drives deliver no change events, and their timestamps can be too coarse or too
stale to tell two saves apart. Contents work everywhere, and a course is small.
"""

import time
from collections.abc import Callable
from pathlib import Path

from ...submission.find import python_files
from ...submission.size_limits import MAX_FILE_BYTES

SHORTEST_PAUSE = 0.04
LONGEST_PAUSE = 1.0
SETTLE_SECONDS = 0.015
PATIENCE_SECONDS = 0.5


class Saves:
    def __init__(self, code: Path, sleep: Callable[[float], None] = time.sleep) -> None:
        self._code = code
        self._sleep = sleep
        self.pause = SHORTEST_PAUSE  # between looks; longer where looking is slow
        self._seen = self._look()

    def since_last_asked(self) -> set[str]:
        """The files that were changed, added or removed, as paths in the code's folder."""
        now = self._look()
        if now == self._seen:
            return set()
        # An editor empties a file, or renames it away, a moment before the new text is there.
        for _ in range(int(PATIENCE_SECONDS / SETTLE_SECONDS)):
            self._sleep(SETTLE_SECONDS)
            before, now = now, self._look()
            if now == before and all(now.get(path) for path in self._seen if self._seen[path]):
                break
        changed = {path for path in now | self._seen if now.get(path) != self._seen.get(path)}
        self._seen = now
        return changed

    def _look(self) -> dict[str, bytes]:
        started = time.monotonic()
        contents = {}
        for path in python_files(self._code):
            file = self._code / path
            try:
                if file.is_file():
                    with file.open("rb") as stream:
                        contents[path.as_posix()] = stream.read(MAX_FILE_BYTES + 1)
            except OSError:
                continue  # gone, or locked by the editor: the next look will tell
        took = time.monotonic() - started
        self.pause = min(max(SHORTEST_PAUSE, 10 * took), LONGEST_PAUSE)
        return contents
