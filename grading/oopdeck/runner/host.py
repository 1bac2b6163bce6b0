"""The process that has pytest collect the suites once, and then forks a child for each job.

Where forking is not safe, a new host is started for each job and becomes the child itself.
A host never reads a submission, so a child inherits nobody else's code.
"""

import gc
import json
import linecache
import os
import sys
from importlib import import_module
from pathlib import Path

import pytest

from ..checks.showing import show_error
from ..checks.student import install_loader
from ..course import Course, load_course
from ..engine.collect import check_of, load_diagnoses, stage_of
from .child import Suites, run_job
from .system import System, system_for

UNUSED_PLUGINS = (
    "assertion cacheprovider capture debugging doctest faulthandler junitxml legacypath logging "
    "pastebin setuponly setupplan stepwise subtests threadexception unittest unraisableexception "
    "warnings"
)


def main() -> None:
    orders = sys.stdin.buffer.readline()
    if not orders:
        return  # started early, and not needed after all
    root, start, folder, stage_ids = json.loads(orders)
    course = load_course(Path(root))
    install_loader(course)
    host = _Host(course, system_for(start, course.solutions), folder)
    suites = [str(course.suite(course.stage(stage_id))) for stage_id in stage_ids]
    options = [
        "-qq",
        "-c",
        os.devnull,
        f"--rootdir={course.suites}",
        f"--confcutdir={course.suites}",
    ]
    options += [f"-pno:{name}" for name in UNUSED_PLUGINS.split()]
    os.chdir(course.suites)
    pytest.main([*options, *suites], plugins=[host])
    sys.exit("pytest stopped before it had collected the suites")


class _Host:
    def __init__(self, course: Course, system: System, folder: str | None) -> None:
        self._loader = install_loader(course)
        self._system = system
        self._folder = folder
        self._replies = os.dup(1)
        os.dup2(2, 1)  # pytest's own words belong in the log

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            pytest.exit(f"{report.nodeid} cannot be collected:\n{report.longreprtext}")

    def pytest_runtestloop(self, session: pytest.Session) -> None:
        suites: Suites = {}
        for item in session.items:
            check = check_of(item)
            if check is None:
                pytest.exit(f"{item.nodeid} has no @check(...) to say which task it counts for")
            suites.setdefault(stage_of(item), []).append((check, item))
        for suite in suites.values():
            self._load_diagnoses(suite[0][1])
        for file in session.config.rootpath.glob("*.py"):
            linecache.getlines(str(file))  # for transcripts, since a child may not read them
        for name in ("console", "moves", "roller"):
            if f"given.{name}" in self._loader.given:
                import_module(f"stages.given.{name}")
        self._system.prepare()
        gc.freeze()  # or a child's collector would touch, and so copy, every page
        gc.enable()
        if self._folder:
            self._become_child(Path(self._folder), suites)
        self._serve(suites)

    def _load_diagnoses(self, item: pytest.Item) -> None:
        try:
            load_diagnoses(item)
        except Exception as error:
            pytest.exit(f"the diagnoses of {stage_of(item)} cannot be read: {show_error(error)}")

    def _serve(self, suites: Suites) -> None:
        """For each folder named on stdin, reply with the child's id, and then its exit code."""
        for line in sys.stdin.buffer:
            folder = Path(json.loads(line))
            pid = os.fork()
            if pid == 0:
                os.setpgid(0, 0)
                self._become_child(folder, suites)
            try:
                os.write(self._replies, b"%d\n" % pid)
            finally:
                _, status = os.waitpid(pid, 0)
                self._system.kill_tree(pid)
            os.write(self._replies, b"%d\n" % os.waitstatus_to_exitcode(status))
        os._exit(0)

    def _become_child(self, folder: Path, suites: Suites) -> None:
        os.close(self._replies)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        run_job(folder, suites, self._loader, self._system)
