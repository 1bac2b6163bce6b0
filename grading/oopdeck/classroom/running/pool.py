"""Shares students among worker processes. A worker that dies costs nobody else anything."""

import json
import os
import pickle
import queue
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version

from ...course import Course
from ...course.catalogue import PACKAGE
from ...errors import GraderFault
from ...result import Result
from ...runner.interpreter import apart
from ...runner.system import chosen_start
from ..intake.arrange import Work
from ..intake.upload_limits import SECONDS_PER_STUDENT
from ..marks import Marks

# Not `multiprocessing`: its children import from the current folder, which may be the download.
BOOT = (
    "import json, sys; sys.path[:], *arguments = json.loads(sys.argv[1]);"
    "from oopdeck.classroom.running.worker import main; main(*arguments)"
)


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """Use it in a `with` block. A worker is started only once there is work for it."""

    def __init__(self, course: Course, marks: Marks, size: int, unhurried: bool = False) -> None:
        self.name = f"{sys.version} {version('pytest')} {chosen_start()}"
        self.size = size
        paths = [path for path in sys.path if path not in ("", os.getcwd())]  # noqa: PTH109
        policy = marks.stage_ids, unhurried, marks.counts_checks
        has_a_spare_core = size < available_cores()
        settings = [[*paths, str(PACKAGE.parent)], course.address, has_a_spare_core, *policy]
        command = [sys.executable, "-I", "-X", "utf8", "-c", BOOT, json.dumps(settings)]
        self._workers = [_Worker(command) for _ in range(size)]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.dismiss()
        self._threads.shutdown()
        for worker in self._workers:
            worker.stop()

    def submit(self, work: Work) -> Future[Result]:
        """The future raises GraderFault if two workers in turn gave no result."""
        return self._threads.submit(self._grade, work)

    def _grade(self, work: Work) -> Result:
        worker = self._idle.get()
        try:
            with suppress(GraderFault):
                return worker.grade(work)
            return worker.grade(work)
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self, command: list[str]) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._is_dismissed = False
        self._lock = threading.Lock()

    def grade(self, work: Work) -> Result:
        with self._lock:
            if self._is_dismissed:
                raise GraderFault("grading was interrupted")
            process = self._process = self._process or subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                **apart(),  # Ctrl-C is for this process, which then dismisses them
            )
        assert process.stdin and process.stdout
        backstop = threading.Timer(SECONDS_PER_STUDENT, process.kill)
        try:
            process.stdin.write(pickle.dumps(work))
            process.stdin.flush()
            backstop.start()  # only now, since the worker would be idle while a thread starts
            reply: Result | GraderFault = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            reply = GraderFault("the process that was grading it stopped")
        finally:
            backstop.cancel()
        if isinstance(reply, GraderFault):
            self.stop()
            raise reply
        return reply

    def dismiss(self) -> None:
        with self._lock:
            self._is_dismissed = True
            self._end_input()

    def stop(self) -> None:
        with self._lock:
            self._end_input()
            process, self._process = self._process, None
        if process and process.stdout:
            process.stdout.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=10)
            process.kill()
            process.wait()

    def _end_input(self) -> None:
        if self._process and self._process.stdin:
            with suppress(OSError):
                self._process.stdin.close()
