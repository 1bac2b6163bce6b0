"""The little that a workspace remembers. Progress is not in it: that follows from the code."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from ..errors import OopdeckError
from .locate import STATE_FILE
from .safe_files import replace_file

FORMAT = 1  # of all that is in .oopdeck/, the backups too
UPGRADE = "Upgrade oopdeck on this computer in the way that you installed it, then try again."


@dataclass
class State:
    release: str = ""  # of the oopdeck that last supplied files
    supplied: dict[str, str] = field(default_factory=dict)  # path: fingerprint as supplied
    borrowed: dict[str, list[str]] = field(default_factory=dict)  # stage: those that came with it
    hints: dict[str, int] = field(default_factory=dict)  # task: how many were shown
    unknown: dict[str, Any] = field(default_factory=dict)  # a later release's keys, kept for it


def load_state(workspace: Path) -> State:
    """A missing file is an empty state. So is a damaged one, once it has been set aside."""
    file = workspace / STATE_FILE
    try:
        return _parse(json.loads(file.read_bytes()), file)
    except (FileNotFoundError, NotADirectoryError):
        return State()
    except (ValueError, RecursionError, IsADirectoryError):
        _set_aside(file)
        return State()


def save_state(workspace: Path, state: State) -> None:
    known = dict(vars(state))
    data = {"format": FORMAT} | known.pop("unknown") | known
    replace_file(workspace / STATE_FILE, f"{json.dumps(data, indent=1)}\n".encode())


def _parse(data: object, file: Path) -> State:
    if not isinstance(data, dict) or type(data.get("format")) is not int or data["format"] < 1:
        raise ValueError("no format")
    if (found := data.pop("format")) > FORMAT:
        raise OopdeckError(
            f"This workspace was last used with a newer oopdeck: {file} has format {found}, and "
            f"this oopdeck reads {FORMAT}. Nothing was changed. {UPGRADE}"
        )
    state = State(
        release=str(data.pop("release", "")),
        supplied=_table(data.pop("supplied", {}), lambda value: isinstance(value, str)),
        borrowed=_table(data.pop("borrowed", {}), _is_list_of_texts),
        hints=_table(data.pop("hints", {}), lambda value: type(value) is int and value >= 0),
        unknown=data,
    )
    if not all(map(_is_inside, state.supplied)):
        raise ValueError("a path outside the workspace")
    return state


def _table(table: object, is_valid: Callable[[Any], bool]) -> dict[str, Any]:
    if not isinstance(table, dict) or not all(map(is_valid, table.values())):
        raise ValueError("a value of the wrong kind")
    return table


def _is_list_of_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _is_inside(path: str) -> bool:
    parts = PurePosixPath(path).parts
    return bool(parts) and parts[0] != "/" and ".." not in parts and not set(path) & set("\\:\0")


def _set_aside(file: Path) -> None:
    names = (file.with_name(f"state.damaged-{number}.json") for number in count(1))
    aside = next(name for name in names if not name.exists())
    try:
        file.rename(aside)
        fate = f"it was renamed to {aside.name}"
    except OSError:
        fate = "it was passed over"
    print(
        f"Note: {STATE_FILE} was damaged, so {fate}. Your code, your score and your backups are "
        "not affected. Hints start again from the first, and no stage is borrowed now.",
        file=sys.stderr,
    )
