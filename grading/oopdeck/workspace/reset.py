"""`oopdeck reset`. No file is replaced until a backup holds what was in it."""

from collections.abc import Callable
from pathlib import Path

from ..course import Course, Stage
from ..course.skeleton import render
from .backups import Backup, Files, make_backup, read_backups, read_files
from .contents import fingerprint
from .locate import as_seen_from_here, is_clone
from .safe_files import replace_file
from .state import load_state, save_state


def reset(course: Course, workspace: Path, stage: Stage, agrees: Callable[[str], bool]) -> str:
    """Put the stage's skeletons back. The student's helper files stay."""
    load_state(workspace)  # refuses a workspace whose backups a newer release may keep otherwise
    folder, skeletons = workspace / "stages" / stage.id, _skeletons(course, stage)
    if begun := _work_in(read_files(folder, stage), skeletons):
        question = f"Start {stage.id} again? Your {', '.join(begun)} will be kept in a backup."
        if not agrees(question):
            return "Nothing was changed."

    files = read_files(folder, stage)  # again: they may have been saved during the question
    work = _work_in(files, skeletons)
    backups = read_backups(workspace, stage)
    if work and not (backups and _holds(backups[-1], work)):
        backups.append(make_backup(workspace, stage, files))
    _start_afresh(workspace, stage, skeletons)
    _write(folder, skeletons)
    if not work:
        return f"{stage.id} is at its start. There was no work in it to back up."
    return (
        f"{stage.id} is back at its start. Your work is in {_place(backups[-1])}\n"
        f"To bring it back: oopdeck reset {stage.number} --undo"
    )


def undo_reset(course: Course, workspace: Path, stage: Stage) -> str:
    """Restore the newest backup. Each further undo goes one back, and then round again."""
    load_state(workspace)
    backups = read_backups(workspace, stage)
    if not backups:
        return f"There is no backup of {stage.id}, so there is no reset to undo."
    folder, skeletons = workspace / "stages" / stage.id, _skeletons(course, stage)
    files = read_files(folder, stage)
    work = _work_in(files, skeletons)

    # Of backups that are alike the newest counts, so that going back reaches every version.
    versions = [
        backup
        for position, backup in enumerate(backups, 1)
        if all(backup.files != later.files for later in backups[position:])
    ]
    showing = [n for n, each in enumerate(versions) if skeletons | each.files == files]
    lines = []
    if showing:
        wanted = versions[showing[0] - 1]
        if len(versions) == 1:
            return f"{stage.id} already holds your only backup, so there is no reset to undo."
    else:
        wanted = versions[-1]
        if not _holds(wanted, work):
            replaced = make_backup(workspace, stage, files)
            lines.append(f"What you had written since is in {_place(replaced)}")
    _write(folder, skeletons | wanted.files)
    if lines or len(versions) > 1:
        lines.append(
            f"To see your other versions, one at a time: oopdeck reset {stage.number} --undo"
        )
    return "\n".join([f"Restored {stage.id} from {_place(wanted)}", *lines])


def _skeletons(course: Course, stage: Stage) -> Files:
    return {name: text.encode("utf-8") for name, text in render(course, stage).items()}


def _work_in(files: Files, skeletons: Files) -> Files:
    return {
        name: content
        for name, content in files.items()
        if fingerprint(content) != fingerprint(skeletons[name])
    }


def _holds(backup: Backup, work: Files) -> bool:
    return work.items() <= backup.files.items()


def _start_afresh(workspace: Path, stage: Stage, skeletons: Files) -> None:
    state = load_state(workspace)
    for task in stage.tasks:
        state.hints.pop(task.id, None)
    if not is_clone(workspace):
        for name, content in skeletons.items():
            state.supplied[f"stages/{stage.id}/{name}"] = fingerprint(content)
    save_state(workspace, state)


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        file = folder / name
        if not file.exists() or file.read_bytes() != content:
            replace_file(file, content)


def _place(backup: Backup) -> str:
    return f"{as_seen_from_here(backup.folder)}/"
