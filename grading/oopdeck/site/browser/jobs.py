"""Everything that the page can ask for. A job arrives as JSON, and its reply leaves as JSON."""

import base64
import gc
import json
import sys
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ... import limits
from ...course import find_course
from ...errors import OopdeckError, in_words
from . import page
from .checking import Checker, bearing_on
from .folder import Files, Folder
from .lines import watching_lines

if TYPE_CHECKING:
    from .session import Session


class Jobs:
    def __init__(self) -> None:
        self._folder = Folder()
        self._course = find_course()
        self._checker = Checker(self._course, self._folder)
        self._session: Session

    def handle(self, request: str) -> str:
        page.limit_stack()
        details = json.loads(request)
        job = getattr(self, details.pop("job"))
        careful, stalls = details.pop("careful", False), details.pop("stalls", [])
        files = details.pop("files", None)
        if job in (self.check, self.trace):
            files = bearing_on(self._course, self._course.stage(details["stage"]), files)
        if files is not None:
            self._folder.hold(files)
        try:
            with watching_lines(self._folder, careful, stalls, self._checker.stop_here):
                reply = {"kind": "done", "value": job(**details)}
        except (OopdeckError, OSError) as error:
            reply = {"kind": "refused", "reason": in_words(error)}
        except Exception:
            last = "".join(traceback.format_exc().splitlines(keepends=True)[-7:])
            reason = f"oopdeck itself went wrong, and your work is not at fault.\n{last}"
            reply = {"kind": "refused", "reason": reason}
        finally:
            page.allow(None)
        is_waiting = hasattr(self, "_session") and self._session.is_waiting
        return json.dumps({"kind": "waiting"} if is_waiting else reply)

    def check(self, stage: str, quick: bool) -> object:
        return self._checker.check(self._course.stage(stage), quick)

    def trace(self, stage: str, check_id: str) -> object:
        return self._checker.trace(self._course.stage(stage), check_id)

    def practise(self, step: str, stage: str, **details: Any) -> object:
        from .practice import Practice

        practice = Practice(self._checker.grader, self._folder.root)
        return getattr(practice, step)(self._course.stage(stage), **details)

    def diagram(self, stage: str) -> object:
        from ...diagram import as_svg, as_tree, read_stages
        from ...reports.diagram import remarks

        drawn = read_stages(self._course, self._folder.code, [self._course.stage(stage)])
        svg = as_svg(drawn) if drawn.boxes else ""
        return {"svg": svg, "text": as_tree(drawn), "remarks": remarks(drawn, "stages")}

    def pack(self, changed: dict[str, Files], name: str = "", email: str = "") -> dict[str, str]:
        from ...submission.label import make_author, zip_name
        from ...workspace.packing import pack
        from .extras import with_extras

        author = make_author(name, email)
        content = with_extras(pack(self._course, self._folder.root, author=author), **changed)
        return {"name": zip_name(author), "zip": base64.b64encode(content).decode("ascii")}

    def unpack(self, zip: str) -> dict[str, Files | list[str]]:
        from .extras import read_extras
        from .zips import read_zip

        content = base64.b64decode(zip)
        files, left_out = read_zip(self._course, content)
        more_files, cells, records = read_extras(content)
        left_out = [path for path in left_out if path not in more_files]
        files = more_files | files
        return {"files": files, "cells": cells, "records": records, "left_out": left_out}

    def open(self, kind: str, stage: str | None, seed: int) -> None:
        """This Python is the session's from now on: the page ends it when the session is over."""
        from .programs import PROGRAMS
        from .session import Session

        self._session = Session(self._folder, seed, PROGRAMS[kind], self._course, stage)

    def enter(self, **entry: Any) -> object:
        return self._session.enter(entry)

    def resume(self, answer: dict[str, Any]) -> object:
        return self._session.resume(answer)


def start() -> Callable[[str], str]:
    sys.dont_write_bytecode = True  # a file can change twice within the second that dates it
    jobs = Jobs()
    gc.freeze()
    gc.set_threshold(limits.OBJECTS_BETWEEN_COLLECTIONS)
    return jobs.handle
