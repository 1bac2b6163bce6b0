"""Which of a course's files students may have."""

import ast
import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from ..errors import OopdeckError
from .decoding import read_text
from .outline_skeleton import definitions
from .overlay import MARKS_FILE, SETTINGS_FILE, Overlay, files_under, stage_named_in
from .rubric import WITHHELD_FILE, Stage
from .skeleton import SUPPLIED, starting_files

# Listed kind by kind, so that nothing else can slip in.
PUBLIC = {
    "grading/rubrics": "*.toml",
    "solutions": "*",
    "tests/graded": "*.py",
    "stages": "README.md",
    "notebooks": "*.ipynb",
}


def public_files(overlay: Overlay, with_reference: Collection[str] = ()) -> dict[str, bytes]:
    """By their paths. A withheld reference is left out, unless its stage is in `with_reference`."""
    found = {name: overlay.folder / name for name in (MARKS_FILE, SETTINGS_FILE)}
    for folder, pattern in PUBLIC.items():
        found |= files_under(overlay.folder, folder, pattern)
    files = {path: file.read_bytes() for path, file in found.items() if file.is_file()}
    for stage in overlay.stages():
        if not stage.shows_reference and stage.id not in with_reference:
            folder = f"solutions/{stage.id}/"
            files = {path: data for path, data in files.items() if not path.startswith(folder)}
            files |= {folder + name: data for name, data in _in_place_of_reference(stage).items()}
    return dict(sorted(files.items()))


def _in_place_of_reference(stage: Stage) -> dict[str, bytes]:
    """The skeletons, and the Python files that come with them."""
    refuse_spare_copies(stage)
    supplied = files_under(stage.solution, "", "*.py")
    files = {name: file.read_bytes() for name, file in supplied.items() if name not in stage.files}
    return files | {WITHHELD_FILE: json.dumps(starting_files(stage)).encode("ascii")}


def refuse_spare_copies(stage: Stage) -> None:
    """Any other Python file beside a reference is given out whole, and so would a draft be."""
    asked = {name for task in stage.tasks for name in task.writes}
    for name, file in files_under(stage.solution, "", "*.py").items():
        if name not in (*stage.files, *SUPPLIED):
            if answers := asked & _names_defined_in(file):
                raise OopdeckError(
                    f"{file} has {min(answers)}, which students are to write, and it would be "
                    "given to them. Move the file out of that folder."
                )


def _names_defined_in(file: Path) -> set[str]:
    try:
        return {name for name, _ in definitions(ast.parse(read_text(file)).body)}
    except SyntaxError as error:
        raise OopdeckError(f"{file}:{error.lineno}: {error.msg}") from error


def without_unused_helpers(files: Mapping[str, bytes], prefix: str = "") -> dict[str, bytes]:
    """Leave out the modules in `prefix`tests/graded/ that no suite among `files` names."""
    suites = f"{prefix}tests/graded/"
    helpers: dict[str, list[str]] = defaultdict(list)
    users = []
    for path in files:
        name = path.removeprefix(suites).partition("/")[0].removesuffix(".py")
        is_needed = stage_named_in(path) or name in ("__init__", "conftest", "diagnoses")
        if path.startswith(suites) and not is_needed:
            helpers[name].append(path)
        elif "tests/graded/" in path or "tests/private/" in path:
            users.append(path)
    while users:
        text = files[users.pop()]
        for name in [name for name in helpers if name.encode() in text]:
            users += helpers.pop(name)
    unused = {path for paths in helpers.values() for path in paths}
    return {path: content for path, content in files.items() if path not in unused}
