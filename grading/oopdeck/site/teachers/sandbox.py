"""The Python that runs one submission, and is then thrown away.

It is prepared once, on the reference. The page keeps a copy of its memory, and starts a new worker
from that copy for each submission, as `grade` forks a new process.
"""

import base64
import gc
import json
import os
import pkgutil
import shutil
import sys
import tempfile
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from ... import limits
from ...classroom.intake.arrange import take_in
from ...classroom.intake.entries import DiskEntry
from ...classroom.intake.unpack import Upload
from ...classroom.intake.work import Work
from ...course import Course
from ...course.catalogue import PACKAGE
from ...course.scratch import whole_reference
from ...errors import OopdeckError, in_words
from ...quiz.planning import sheet_questions
from ...result import Result
from ...runner.access import Access, places
from ..browser import page
from ..browser.checking import Checker
from ..browser.folder import Folder
from ..browser.lines import watching_lines
from .folders import GIVEN, chosen_course

# Imported beforehand, since the reference has no mistake that would need them.
FOR_MISTAKES = ("analysis", "engine", "tutor")
LIBRARIES = "/libraries.zip"
SUITES = ("tests/graded", "tests/private")


class Sandbox:
    def __init__(self, course: Course, stage_ids: list[str]) -> None:
        self._course = course
        self._stages = course.select(stage_ids)
        self._folder = Folder()
        self._checker = Checker(course, self._folder)

    def rehearse(self) -> None:
        upload = Upload("", DiskEntry(whole_reference(self._course)))
        self._hold(take_in(self._course, self._stages, [upload]))
        result = self._grade()
        shutil.rmtree(self._folder.code)
        for stage in result.stages:
            if task := stage.next_task:
                raise OopdeckError(
                    f"The course's own solution does not pass task {task.id} in this browser, so "
                    f"nobody can be graded fairly here. {stage.failures(task)[0].message}"
                )

    def handle(self, request: str) -> str:
        page.limit_stack()
        job = json.loads(request)
        try:
            files = {path: base64.b64decode(data) for path, data in job["files"].items()}
            self._hold(Work(files, ()))
            if job["job"] == "ask" and any(stage.private_suite for stage in self._stages):
                self._checker = Checker(self._course.public(), self._folder)
            self._checker.grader.counts_checks = job.get("counts_checks", False)
            self._confine()
            stop = self._checker.stop_here
            with watching_lines(self._folder, job["careful"], job["stalls"], stop):
                value = self._ask(job) if job["job"] == "ask" else self._grade().to_json()
            reply = {"kind": "done", "value": value}
        except Exception as error:
            reply = {"kind": "refused", "reason": f"{type(error).__name__}: {error}"}
        page.allow(None)
        return json.dumps(reply)

    def _hold(self, work: Work) -> None:
        work.write(self._folder.root)
        self._folder.held = {path: data.decode("latin-1") for path, data in work.files.items()}

    def _confine(self) -> None:
        """The browser keeps it from everything else, but the reference and the checks are here."""
        homes = self._course.homes
        hidden = (*(home / "solutions" for home in homes), whole_reference(self._course))
        suites = (*(home / folder for home in homes for folder in SUITES), Path(LIBRARIES))
        tempfile.tempdir = os.environ["HOME"] = tempfile.mkdtemp()
        os.chdir(tempfile.tempdir)
        is_theirs = self._checker.context.loader.is_their_frame
        Access(
            places(hidden, suites), Path(tempfile.tempdir), self._folder.code, is_theirs
        ).install()

    def _grade(self) -> Result:
        return self._checker.grader.grade(self._folder.root, self._stages, label="stages")

    def _ask(self, job: dict[str, Any]) -> object:
        result = Result.from_json(job["result"])
        made = sheet_questions(self._checker.grader, self._folder.root, result, job["student"])
        return [question.to_json() for question in made]


_prepared: list[Sandbox] = []


def prepare(stage_ids: list[str]) -> str:
    """Return why it cannot be done, if so. A copy of memory can hold nothing of JavaScript's."""
    sys.dont_write_bytecode = True
    sys.modules["page"] = no_page = ModuleType("page")
    vars(no_page).update(allow=lambda seconds: None, slowness=lambda: 1)
    for name in FOR_MISTAKES:
        for module in pkgutil.walk_packages([str(PACKAGE / name)], f"oopdeck.{name}."):
            if "pytest" not in module.name:
                import_module(module.name)
    try:
        sandbox = Sandbox(chosen_course(GIVEN / "course"), stage_ids)
        sandbox.rehearse()
    except (OopdeckError, OSError) as error:
        return in_words(error)
    _prepared.append(sandbox)
    del sys.modules["page"]
    gc.collect()
    gc.freeze()
    gc.set_threshold(limits.OBJECTS_BETWEEN_COLLECTIONS)
    return ""


def start() -> Callable[[str], str]:
    return _prepared.pop().handle
