"""No order of commands, no kill and no full disk loses a byte that the student wrote."""

import errno
import itertools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import nullcontext, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oopdeck.errors import OopdeckError
from oopdeck.workspace import submit as submitting
from oopdeck.workspace.borrow import borrow, give_back
from oopdeck.workspace.contents import workspace_files
from oopdeck.workspace.hint import take_hint
from oopdeck.workspace.init import init_workspace
from oopdeck.workspace.reset import reset, undo_reset
from oopdeck.workspace.update import update_workspace

from ..support import COURSE
from .tools import append, snapshot, yes

DECK = COURSE.stage("1")
THEIRS = [f"stages/s1_deck/{name}" for name in DECK.files]
OTHERS = [
    "stages/s1_deck/helper.py",
    "stages/s1_deck/play.py",
    "stages/s30_extra/extra.py",
    "stages/given/console.py",
    "notebooks/01_abstraction.ipynb",
    "notebooks/06_polymorphism.ipynb",
    "README.md",
    "submission.zip",
]
STATE = ".oopdeck/state.json"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")


@pytest.fixture(scope="module")
def commands(tmp_path_factory, later, grader):
    fresh = tmp_path_factory.mktemp("fresh")
    init_workspace(COURSE, fresh)
    result = grader.grade(fresh, [DECK])
    with pytest.MonkeyPatch.context() as patch:
        # The grader writes nothing in a workspace, and is most of what submit costs.
        graded = SimpleNamespace(grade=lambda *_, **__: result)
        patch.setattr(submitting, "Grader", lambda course: nullcontext(graded))
        yield {
            "reset": lambda folder: reset(COURSE, folder, DECK, yes),
            "reset, later": lambda folder: reset(later, folder, DECK, yes),
            "undo": lambda folder: undo_reset(COURSE, folder, DECK),
            "update": lambda folder: update_workspace(COURSE, folder),
            "update, later": lambda folder: update_workspace(later, folder),
            "init": lambda folder: init_workspace(later, folder),
            "hint": lambda folder: take_hint(COURSE, folder, result),
            "borrow": lambda folder: borrow(COURSE, folder, DECK),
            "give back": lambda folder: give_back(COURSE, folder, DECK),
            "submit": lambda folder: submitting.submit(COURSE, folder),
            "submit onto work": lambda folder: submitting.submit(
                COURSE, folder, folder / THEIRS[0]
            ),
            "lose the state": lambda folder: (folder / STATE).unlink(missing_ok=True),
            "damage the state": lambda folder: (folder / STATE).write_bytes(b"{"),
        }


def reachable_by_undo(workspace):
    """Every version of the stage's files that the student can get back with `reset --undo`."""
    seen = set()
    for _ in range(len(list(workspace.glob(".oopdeck/backups/*/*"))) + 2):
        seen |= {(path, (workspace / path).read_bytes()) for path in THEIRS}
        undo_reset(COURSE, workspace, DECK)
    return seen


def assert_nothing_lost(workspace, written):
    for path, content in written:
        assert path in THEIRS or (workspace / path).read_bytes() == content, path
    assert {entry for entry in written if entry[0] in THEIRS} <= reachable_by_undo(workspace)


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_no_sequence_of_commands_loses_work(commands, data):
    steps = st.one_of(*map(st.sampled_from, (THEIRS, OTHERS, ["reset", "undo"], sorted(commands))))
    with tempfile.TemporaryDirectory() as folder:
        workspace = Path(folder)
        init_workspace(COURSE, workspace)
        written = set()
        sequence = data.draw(st.lists(steps, min_size=8, max_size=20))
        sequence += data.draw(st.permutations(sorted(commands)))  # so each meets all the work
        for number, step in enumerate(sequence):
            if step in commands:
                with suppress(OopdeckError):
                    commands[step](workspace)
                continue
            file = workspace / step
            file.parent.mkdir(exist_ok=True)
            if file.exists():
                written.discard((step, file.read_bytes()))  # the student's own overwriting
            file.write_bytes(f"work {number}\r\n".encode() + data.draw(st.binary(max_size=8)))
            written.add((step, file.read_bytes()))
        assert_nothing_lost(workspace, written)


def run_until(step, fault, command, workspace):
    """Run in a child that meets `fault` at its nth change to the disk. False if it has fewer."""
    if pid := os.fork():
        ending = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert ending in (0, 1, -signal.SIGKILL), "the command failed in some other way"
        return ending != 0
    counter, opened = itertools.count(), Path.open
    faults = []

    def strike():
        if next(counter) >= step:
            faults.append(fault)
            if fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            raise OSError(errno.ENOSPC, "No space left on device")

    def before_change(event, arguments):
        if event in ("os.rename", "os.link") and str(workspace) in str(arguments[0]):
            strike()

    def after_open(path, mode="r", *arguments, **options):
        stream = opened(path, mode, *arguments, **options)
        if "r" not in mode:
            strike()  # the worst moment: the file is there, and empty
        return stream

    try:
        sys.addaudithook(before_change)
        Path.open = after_open
        with suppress(OSError):
            command(workspace)
        os._exit(1 if faults else 0)
    finally:
        os._exit(2)


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("fault", ["kill", "full disk"])
@pytest.mark.parametrize("name", ["reset", "undo", "update, later", "hint", "submit"])
def test_a_fault_at_any_step_loses_nothing(commands, later, workspace, tmp_path, name, fault):
    written = set()
    for paths in (THEIRS, [*THEIRS, "notebooks/01_abstraction.ipynb", "stages/given/console.py"]):
        commands["reset"](workspace)
        for path in paths:
            append(workspace / path, f"# work {len(written)}\n")
            written.add((path, (workspace / path).read_bytes()))
    whole = {*snapshot(workspace).items(), *workspace_files(later).items()}

    # An update repeats the same two steps for each of many files, so it is sampled.
    for step in itertools.count(0, 19 if name.startswith("update") else 1):
        copy = shutil.copytree(workspace, tmp_path / str(step))
        if not run_until(step, fault, commands[name], copy):
            break
        left = snapshot(copy)
        assert left[STATE].endswith(b"}\n")
        if name.startswith("update"):
            visible = {entry for entry in left.items() if "oopdeck" not in entry[0]}
            assert visible <= whole, "a file was left half written"
        if step % 2:  # as the student may, or may not
            commands[name](copy)
        assert_nothing_lost(copy, written)
    assert step > 1, "no fault was ever met"


@posix_only
def test_a_real_refusal_to_write_gets_a_message_and_changes_nothing(workspace):
    import resource

    append(workspace / THEIRS[0], "# mine\n")
    before = snapshot(workspace)
    run = subprocess.run(
        [sys.executable, "-B", "-m", "oopdeck", "reset", "1", "--yes"],
        cwd=workspace,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 2
    assert "No work was lost" in run.stderr and "has room" in run.stderr
    assert snapshot(workspace) == before
