"""Doubts a latest attempt that may have been meant to add to an earlier one."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from ...course import Course, Stage
from ...submission.find import PYTHON, locate
from ...submission.recognise import Recogniser, code_in, is_untouched, may_hold_code
from .arrange import take_in
from .entries import Unreadable
from .hand_in import HandIn
from .work import Work


def take_in_latest(course: Course, stages: Sequence[Stage], hand_in: HandIn) -> Work:
    work = take_in(course, stages, hand_in.uploads, hand_in.chosen)
    hand_in.fingerprint = work.fingerprint
    if not hand_in.earlier:
        return work
    needed = course.with_foundations(stages)
    lacking = {(stage.id, name) for stage in needed for name in stage.files}
    lacking -= _begun(course, needed, work)
    if not lacking:
        return work
    for uploads in hand_in.earlier:
        try:
            lost = lacking & _begun(course, needed, take_in(course, stages, uploads))
        except Unreadable:
            continue
        if lost:
            names = ", ".join(name for _, name in sorted(lost))
            doubt = f"An earlier upload has work for {names}, and the one that counts has none."
            return replace(work, doubts=(*work.doubts, doubt))
    return work


def _begun(course: Course, stages: Sequence[Stage], work: Work) -> set[tuple[str, str]]:
    """The course's files that have been worked on, under any name."""
    files = {PurePosixPath(path): content for path, content in work.files.items()}
    texts = {path: code_in(path, data) for path, data in files.items() if may_hold_code(path)}
    located = locate(course, [path for path in texts if PYTHON.search(path.name)])
    return set(Recogniser(course, located, texts).readings(stages)) | {
        (stage.id, name)
        for stage in stages
        for name in stage.files
        for path in located[stage.id, name].best + located[stage.id, name].others
        if not is_untouched(course, stage, name, texts[path])
    }
