"""Recognises work by the names that it defines, whatever its file is called."""

import re
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePosixPath

from ..analysis.outline import outline
from ..course import Course, Stage, skeleton
from ..course.decoding import read_text
from ..errors import OopdeckError
from .decode import decode
from .find import Found, can_be_graded, list_files, locate, plain_name, python_files, require_folder
from .notebook import notebook_code
from .reference_copy import is_reference
from .size_limits import MAX_FILE_BYTES

TOP_LEVEL = re.compile(r"\n(?:class|def) +(\w+)")
MAY_HOLD_CODE = re.compile(r"(?i)(?!readme)([^.]*|.*\.(py\w?|ipynb|txt|md|py.*\.txt))")
CANNED = re.compile(r"""return( (-?[\d.]+|True|False|None|"[^"]*"|'[^']*'|\[\]))?""")
MOST_BYTES = 30_000_000  # of all the files that are looked through
WENT_WRONG = ("failed", "todo", "blocked", "timeout", "crashed")
Definitions = dict[str, str]  # the code of each name that a task asks for


@dataclass(frozen=True)
class Doubt:
    """Why a grade may be wrong. If it has tasks, it stands only if one ends in such a way."""

    path: PurePosixPath
    text: str
    tasks: tuple[str, ...] = ()
    endings: tuple[str, ...] = WENT_WRONG

    def stands(self, statuses: Mapping[str, str]) -> bool:
        return not self.tasks or any(statuses.get(task) in self.endings for task in self.tasks)


@dataclass(frozen=True)
class Reading:
    """Of one of the course's files."""

    stand_in: PurePosixPath | None = None  # the file that is graded in its place
    defines: str = ""  # the name that it was recognised by
    doubt: Doubt | None = None


def may_hold_code(path: PurePosixPath) -> bool:
    return "given" not in path.parts and bool(MAY_HOLD_CODE.fullmatch(path.name))


def code_in(path: PurePosixPath, content: bytes) -> str:
    return notebook_code(content) if path.suffix.lower() == ".ipynb" else decode(content)[0]


@cache
def _asked_for(stage: Stage, name: str) -> tuple[str, ...]:
    """What the tasks have the student write in this file."""
    defined = _reference(stage, name)
    return tuple(dict.fromkeys(w for task in stage.tasks for w in task.writes if w in defined))


@cache
def _reference(stage: Stage, name: str) -> Definitions:
    if stage.has_reference:
        return outline(read_text(stage.solution / name))
    start = skeleton.starting_files(stage)[name]
    return dict.fromkeys(start.writes, "") | outline(start.text)


@cache
def _skeletons(course: Course, stage: Stage) -> dict[str, str]:
    return skeleton.render(course, stage)


@cache
def _taught(course: Course) -> set[str]:
    lessons = course.files("notebooks", "*.ipynb").values()
    return {name for file in lessons for name in outline(notebook_code(file.read_bytes()))}


def is_untouched(course: Course, stage: Stage, name: str, text: str) -> bool:
    """Whether the file is as it was supplied, or all that the tasks ask for is still a stub."""
    asked = _asked_for(stage, name)
    is_stub = bool(asked) and all(outline(text).get(each) == "" for each in asked)
    return is_stub or skeleton.is_untouched(text, _skeletons(course, stage)[name])


def require_course_files(course: Course, root: Path) -> None:
    """Refuse a folder that was surely named by mistake, so that it is not given a 0."""
    require_folder(root)
    located = locate(course, list(python_files(root)))
    if any(found.best for found in located.values()):
        return
    if not Recogniser(course, located, read_texts(root, list_files(root).files)).holders():
        first = (course.required or course.stages)[0]
        example = f"{first.id}/{first.files[0]}"
        raise OopdeckError(f"{root} holds none of the course's files, such as {example}.")


class Recogniser:
    """`texts` has the code of every file that may hold some, and `located` is where names lead."""

    def __init__(
        self,
        course: Course,
        located: Mapping[tuple[str, str], Found],
        texts: Mapping[PurePosixPath, str],
    ) -> None:
        self._course = course
        self._located = located
        self._texts = texts
        self._definers: dict[str, list[PurePosixPath]] = {}
        for path, text in texts.items():
            for top in set(TOP_LEVEL.findall(f"\n{text}")):
                self._definers.setdefault(top, []).append(path)

    def holders(self) -> set[PurePosixPath]:
        """Every file that has work for any task, and is not named for it."""
        files = ((stage, name) for stage in self._course.stages for name in stage.files)
        return {path for stage, name in files for path in self._elsewhere(stage, name)}

    def readings(self, stages: Iterable[Stage]) -> dict[tuple[str, str], Reading]:
        """Only for the files whose work is, or may be, somewhere else."""
        readings = {}
        for stage in stages:
            for name in stage.files:
                if reading := self._read(stage, name):
                    readings[stage.id, name] = reading
        return readings

    def overlooked(
        self, stages: Iterable[Stage], apart: Mapping[PurePosixPath, str]
    ) -> Iterator[Doubt]:
        """Work where none is ever graded: in a file named as a test, or in one of `apart`."""
        texts = {path: text for path, text in self._texts.items() if _is_test(path)}
        texts |= {p: text for p, text in apart.items() if not is_reference(self._course, p, text)}
        wider = Recogniser(self._course, self._located, {**self._texts, **texts}) if texts else self
        paths = [path for path in sorted(texts) if not self._is_test_asked_for(path)]
        if not paths:
            return
        for stage in stages:
            for name in stage.files:
                best = self._located[stage.id, name].best
                own = outline(self._texts.get(best[0], "")) if best else {}
                for path in paths:
                    differing = [
                        each
                        for each, code in wider._written(stage, name, path).items()
                        if code != own.get(each)
                        and not (_is_test(path) and _is_fake(code, _reference(stage, name)[each]))
                    ]
                    if differing:
                        text = f"{path} has work for {name}, but is not graded where it is."
                        yield Doubt(path, text, _tasks(stage, differing))

    def _is_test_asked_for(self, path: PurePosixPath) -> bool:
        home, _ = self._home(path)
        asks = home is not None and any(name.startswith("test_") for name in home.files)
        return asks and path in self._texts

    def _read(self, stage: Stage, name: str) -> Reading | None:
        found = self._located[stage.id, name]
        elsewhere = self._elsewhere(stage, name)
        if not elsewhere and not found.others:
            return None
        named = [path for path in found.best + found.others if path in self._texts]
        begun = [path for path in named if self._is_begun(stage, name, self._texts[path])]
        if begun:
            copies = {path: self._work(stage, name, path) for path in begun[1:]}
            return self._beside(stage, name, begun[0], elsewhere | copies)
        if not elsewhere:
            return None
        helpers = [path for path in elsewhere if path not in self._named]
        imported = [path for path in named if any(self._imports(path, h) for h in helpers)]
        if imported:  # as the student's game runs it, unless the stubs there hide what it imports
            return self._beside(stage, name, imported[0], elsewhere, unless_imported=False)
        return self._in_place_of(stage, name, elsewhere)

    def _in_place_of(
        self, stage: Stage, name: str, elsewhere: dict[PurePosixPath, Definitions]
    ) -> Reading:
        """The course's file is missing or untouched, and others have work for it."""
        ranked = sorted(elsewhere, key=lambda p: (not can_be_graded(p), -len(elsewhere[p]), p))
        best, work = ranked[0], elsewhere[ranked[0]]
        top = next(iter(work)).partition(".")[0]
        needs_it = re.search(rf"(?m)^(from|import) .*\b{name[:-3]}\b", self._texts[best])
        if needs_it or not can_be_graded(best):
            text = f"{best} defines {top}, which counts only in {stage.id}/{name}."
            return Reading(doubt=Doubt(best, text))
        for rival in ranked[1:]:
            if not elsewhere[rival].items() <= work.items():
                text = f"{best} and {rival} each hold work for {name}, and they differ."
                return Reading(best, top, Doubt(rival, f"{text} {best} was graded."))
        # Classes that were meant to build on each other may not, once they share a file.
        homes = {s.id for s in self._course.stages for n in s.files if self._work(s, n, best)}
        endings = WENT_WRONG if len(homes) > 1 else ("blocked", "crashed")
        text = f"{best} was graded in place of {name}, and may have lost points by that."
        return Reading(best, top, Doubt(best, text, _tasks(stage, work), endings))

    def _beside(
        self,
        stage: Stage,
        name: str,
        graded: PurePosixPath,
        elsewhere: dict[PurePosixPath, Definitions],
        unless_imported: bool = True,
    ) -> Reading | None:
        """The course's file is graded. Another version of a task that fails may be the real one."""
        own = outline(self._texts[graded])
        for path, work in elsewhere.items():
            differing = [each for each, code in work.items() if code != own.get(each)]
            is_helper = unless_imported and self._imports(graded, path)
            if differing and not (is_helper and all(own.get(each) != "" for each in differing)):
                text = f"{path} has another version of {differing[0]}, but {graded} was graded."
                return Reading(doubt=Doubt(path, text, _tasks(stage, differing)))
        return None

    def _elsewhere(self, stage: Stage, name: str) -> dict[PurePosixPath, Definitions]:
        found = self._located[stage.id, name]
        tops = {each.partition(".")[0] for each in _asked_for(stage, name)}
        paths = {path for top in tops for path in self._definers.get(top, ())}
        others = sorted(paths.difference(found.best, found.others))
        return {path: work for path in others if (work := self._work(stage, name, path))}

    def _work(self, stage: Stage, name: str, path: PurePosixPath) -> Definitions:
        """A test's classes may be fakes, so they are never graded in place of the real ones."""
        if _is_test(path) and not name.startswith("test_"):
            return {}
        return self._written(stage, name, path)

    def _written(self, stage: Stage, name: str, path: PurePosixPath) -> Definitions:
        """What `path` has written of one file's tasks, less what is there for its own sake."""
        text, asked = self._texts[path], _asked_for(stage, name)
        names = [each for each in asked if each.rpartition(".")[2] in text]
        if not names:
            return {}
        if path.suffix == ".ipynb":  # a lesson's examples and exercises are not work for a task
            names = [each for each in names if each.partition(".")[0] not in _taught(self._course)]
        home, files = self._home(path)
        if home and (home.id, files) != (stage.id, (name,)):
            files = files or (() if home.id == stage.id else home.files)
            own = {each for file in files for each in _reference(home, file)}
            names = [each for each in names if each not in own]
        supplied = outline(_skeletons(self._course, stage)[name]) if names else {}
        written = {each: outline(text).get(each) for each in names}
        work = {each: code for each, code in written.items() if code and code != supplied.get(each)}
        # A stage that the student designs may have a Player of its own, for instance.
        if home and home not in self._course.with_foundations([stage]) and len(work) < len(asked):
            beside = (other for other in self._texts if other.parent == path.parent)
            if path in self._named or any(self._imports(other, path) for other in beside):
                return {}
        return work

    def _home(self, path: PurePosixPath) -> tuple[Stage | None, tuple[str, ...]]:
        """The stage that a file belongs to, and the course's file that it is named for."""
        if path in self._named:
            stage, name = self._named[path]
            return stage, (name,)
        folder = plain_name(path.parent.name)
        return next((s for s in self._course.stages if plain_name(s.id) == folder), None), ()

    @cached_property
    def _named(self) -> dict[PurePosixPath, tuple[Stage, str]]:
        return {
            path: (stage, name)
            for stage in self._course.stages
            for name in stage.files
            for found in [self._located[stage.id, name]]
            for path in found.best + found.others
        }

    def _is_begun(self, stage: Stage, name: str, text: str) -> bool:
        """A name that is not a stub may be assigned, imported or inherited, which is work too."""
        defined = outline(text)
        for each in _asked_for(stage, name):
            top = each.partition(".")[0]
            is_bound = rf"(?m)^\s*(class {top}\b|{top} *[:=]|from .* import .*(\*|\b{top}\b))"
            if defined.get(each) or (each not in defined and re.search(is_bound, text)):
                return not is_untouched(self._course, stage, name, text)
        return False

    def _imports(self, importer: PurePosixPath, path: PurePosixPath) -> bool:
        statement = rf"(?m)^\s*(from|import) .*\b{re.escape(path.stem)}\b"
        return bool(re.search(statement, self._texts[importer]))


def _is_test(path: PurePosixPath) -> bool:
    return path.name.startswith("test_")


def _is_fake(code: str, reference: str) -> bool:
    """A fixed answer, where the task needs more."""
    return bool(CANNED.fullmatch(code)) and not CANNED.fullmatch(reference)


def _tasks(stage: Stage, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(task.id for task in stage.tasks if set(task.writes).intersection(names))


def read_texts(root: Path, paths: Iterable[PurePosixPath]) -> dict[PurePosixPath, str]:
    """The code of those files that may hold some. One that cannot be read has none."""
    texts, room = {}, MOST_BYTES
    for path in filter(may_hold_code, paths):
        with suppress(OSError):
            status = (root / path).stat()
            most = room if path.suffix.lower() == ".ipynb" else min(room, MAX_FILE_BYTES)
            if stat.S_ISREG(status.st_mode) and status.st_size <= most:
                room -= status.st_size
                texts[path] = code_in(path, (root / path).read_bytes())
    return texts
