"""The options of `oopdeck grade` that an output folder remembers for its next run."""

import json
import os
import shlex
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from ...errors import OopdeckError
from .folder import STATE, write_atomically

FILE, FORMAT = "options.json", 1
PATHS = ("course", "marks", "roster", "adjust", "earlier")
OF_ONE_ASSIGNMENT = ("assignment", "stage", "column", "adjust", "folder")


@dataclass(frozen=True)
class Options:
    """Each is named as its flag is."""

    course: Path | None = None
    marks: Path | None = None
    assignment: str = ""
    stage: list[str] = field(default_factory=list)
    folder: str = ""
    roster: Path | None = None
    column: str = ""
    keep_existing: bool = False
    adjust: list[Path] = field(default_factory=list)
    earlier: list[Path] = field(default_factory=list)
    unhurried: bool = False
    sheets: bool = False

    def save(self, out: Path) -> None:
        facts = {"format": FORMAT} | vars(self)
        content = json.dumps(facts, default=lambda path: _from_folder(path, out))
        write_atomically(out / STATE / FILE, content.encode("ascii"))


def with_remembered(given: Options, out: Path) -> tuple[Options, str]:
    """What is given replaces what is remembered. Also returns a line that names the rest."""
    stored = _read(out)
    if _is_another_assignment(given, stored):
        stored = {name: value for name, value in stored.items() if name not in OF_ONE_ASSIGNMENT}
    if given.assignment or given.stage:
        stored = stored | {"assignment": "", "stage": []}
    remembered: dict[str, Any] = {}
    flags = []
    for name in (each.name for each in fields(Options)):
        value = stored.get(name)
        if not value or getattr(given, name):
            continue
        flag = f"--{name.replace('_', '-')}"
        values = value if isinstance(value, list) else [value]
        if name in PATHS:
            values = [_find(path, out, flag) for path in values]
        remembered[name] = values if isinstance(value, list) else values[0]
        flags += [flag if each is True else f"{flag} {shlex.quote(str(each))}" for each in values]
    line = f"Using, as before: {' '.join(flags)}. To do without them, give --forget."
    return replace(given, **remembered), line if flags else ""


def _is_another_assignment(given: Options, stored: dict[str, Any]) -> bool:
    for name in ("assignment", "stage", "folder"):
        new, old = getattr(given, name), stored.get(name)
        if new and old and str(new).casefold() != str(old).casefold():
            return True
    return False


def _read(out: Path) -> dict[str, Any]:
    try:
        stored = json.loads((out / STATE / FILE).read_bytes())
    except (OSError, ValueError):
        return {}
    return stored if isinstance(stored, dict) and stored.get("format") == FORMAT else {}


def _from_folder(path: Path, folder: Path) -> str:
    """Relative where it can be, so that a term's folder can be moved or shared whole."""
    try:
        return Path(os.path.relpath(path.expanduser().resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return str(path.resolve())


def _find(stored: str, out: Path, flag: str) -> Path:
    path = (out.resolve() / stored).resolve()
    if not path.exists():
        raise OopdeckError(
            f"The last run on {out} had {flag} {path}, which is not there now. Give {flag} again, "
            "or give --forget with every option that you want."
        )
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
