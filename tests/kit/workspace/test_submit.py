import os
import zipfile

import pytest

from oopdeck.errors import OopdeckError
from oopdeck.submission.label import Author, author_in, read_label
from oopdeck.workspace.author import choose_author
from oopdeck.workspace.submit import submit

from ..support import COURSE, edit, oopdeck
from .tools import snapshot, solve


def test_the_zip_holds_only_their_work_and_is_what_gets_graded(workspace):
    code = workspace / "stages"
    solve(workspace, 1, 6)
    edit(code, "card.py", "+ 2", "+ OFFSET")
    edit(code, "card.py", "\nSUITS =", "\nfrom .offset import OFFSET\nSUITS =")
    (code / "s1_deck/offset.py").write_bytes(b"OFFSET = 2")
    os.utime(code / "s1_deck/offset.py", (0, 0))  # before any date that a zip can hold
    (code / "s1_deck/notes.txt").write_bytes(b"notes")
    oopdeck("borrow", 2, cwd=workspace)

    run = oopdeck("submit", cwd=code)
    assert run.returncode == 0
    assert "scores 24/100" in run.stdout and "stages/s1_deck/notes.txt" in run.stdout
    with zipfile.ZipFile(workspace / "submission.zip") as archive:
        assert archive.comment.startswith(b"oopdeck submission, format 1\n")
        packed = {name: archive.read(name) for name in archive.namelist()}
    theirs = [f"stages/{stage.id}/{name}" for stage in COURSE.stages for name in stage.files]
    paths = [*theirs, "stages/s1_deck/offset.py", "stages/s1_deck/notes.txt"]
    assert packed == {path: (workspace / path).read_bytes() for path in paths}


def test_only_an_earlier_submission_is_overwritten(workspace):
    with zipfile.ZipFile(workspace / "mine.zip", "w") as archive:
        archive.writestr("essay.txt", "mine")
    before = snapshot(workspace)
    for path in ("stages/s1_deck/card.py", "mine.zip"):
        with pytest.raises(OopdeckError, match="left alone"):
            submit(COURSE, workspace, workspace / path)
    assert snapshot(workspace) == before

    out = workspace / "out" / "work.zip"
    assert submit(COURSE, workspace, out).result.score == 0
    solve(workspace, 6)
    assert submit(COURSE, workspace, out).result.score == 10


def label_of(file):
    with zipfile.ZipFile(file) as archive:
        return read_label(archive.comment)


def test_the_name_is_asked_for_once_and_goes_in_the_zip(workspace, monkeypatch, capsys):
    assert choose_author(workspace) == Author()  # with no terminal, nothing is asked
    replies = iter(["ada@example.edu", " Zoë  O'Neill/Fictive ", "zoe at home", "Zoe@Example.edu"])
    monkeypatch.setattr("oopdeck.workspace.author._has_terminal", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: next(replies))
    author = Author("Zoë O'Neill/Fictive", "zoe@example.edu")
    assert choose_author(workspace) == choose_author(workspace) == author
    assert capsys.readouterr().out.count("does not look like") == 2
    submit(COURSE, workspace, stages=[COURSE.stage("6")])
    receipt = submit(COURSE, workspace, stages=[COURSE.stage("6")], author=author)
    assert receipt.file.name == "submission-Zoë_O_Neill_Fictive-zoe@example.edu.zip"
    assert author_in(label_of(receipt.file)) == author
    assert receipt.warnings == ["submission.zip is an older zip. Do not hand it in."]
    assert choose_author(workspace, email="") == choose_author(workspace) == Author(author.name)


def test_the_command_keeps_the_name_that_it_is_given(workspace):
    (workspace / "marks.toml").write_text("stages = [6]", encoding="utf-8")
    done = oopdeck("submit", "--marks", "marks.toml", "--name", "Ada Sample", cwd=workspace)
    assert "submission-Ada_Sample.zip" in done.stdout.replace("\n", ""), done.stderr
    assert choose_author(workspace) == Author("Ada Sample")


def test_a_zip_that_the_student_added_to_is_kept(workspace):
    file = submit(COURSE, workspace, stages=[COURSE.stage("6")]).file
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("stages/essay.txt", "mine")
    edited = file.read_bytes()
    for _ in range(2):
        submit(COURSE, workspace, stages=[COURSE.stage("6")])
    assert [kept.read_bytes() for kept in workspace.glob("*.edited-*")] == [edited]
