"""What an output folder remembers of its earlier runs, beyond the files that it shows."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ...errors import OopdeckError
from .folder import STATE, write_atomically

FILE, FORMAT = "history.json", 1


@dataclass
class RunHistory:
    runs: int = 0  # how many have finished
    shown: dict[str, str] = field(default_factory=dict)  # each student's work, as last reported
    decided_on: dict[str, str] = field(default_factory=dict)  # the work, for each adjustment
    timed: dict[str, str] = field(default_factory=dict)  # the work, for each time in a roster
    pages: dict[str, str] = field(default_factory=dict)  # the digest of each that was in a zip
    changed_in: dict[str, int] = field(default_factory=dict)  # the run that last changed each

    def save(self, folder: Path) -> None:
        content = json.dumps({"format": FORMAT, **asdict(self)})
        write_atomically(folder / STATE / FILE, content.encode("ascii"))


def read_history(folder: Path) -> RunHistory:
    file = folder / STATE / FILE
    if not file.is_file():
        return RunHistory()
    try:
        facts = json.loads(file.read_bytes())
        if facts.pop("format") != FORMAT:
            raise OopdeckError(f"{folder} was written by a newer oopdeck. Upgrade this one.")
        return RunHistory(**facts)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise OopdeckError(
            f"{file} is damaged, so nothing says which work your adjustments were made on. "
            "Check that they still hold, delete that file, and run the same command."
        ) from error
