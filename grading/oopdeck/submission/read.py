"""Reads a folder into a Submission."""

import marshal
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

from ..course import Course, Stage
from ..course.skeleton import SUPPLIED, is_untouched, render
from .decode import decode
from .find import Found, code_root, locate, python_files, require_folder
from .limits import MAX_FILE_BYTES, MAX_HELPER_BYTES
from .model import Problem, Source, Submission
from .vet import compile_source


def read_submission(
    course: Course, folder: Path, stages: Iterable[Stage] | None = None
) -> Submission:
    """Read what is needed to grade `stages`, by default all of them."""
    require_folder(folder)
    reader = _Reader(course, code_root(folder.resolve()))
    for stage in course.stages if stages is None else course.with_foundations(stages):
        reader.read_stage(stage)
    reader.read_helpers()
    reader.note_shadowed_modules()
    reader.note_edits_to_given()
    return reader.submission


@cache
def read_reference(course: Course, stage: Stage) -> dict[str, Source]:
    """The reference's own files for one stage, by module."""
    return _course_sources(stage.solution.parent, (f"{stage.id}/{name}" for name in stage.files))


@cache
def read_given(course: Course) -> dict[str, Source]:
    """The course's copy of `given/`, by module. Each file is compiled when it is imported."""
    files = sorted((course.solutions / "given").glob("*.py"))
    return _course_sources(
        course.solutions, (f"given/{file.name}" for file in files), precompile=False
    )


def _course_sources(
    folder: Path, paths: Iterable[str], precompile: bool = True
) -> dict[str, Source]:
    sources = {}
    for path in paths:
        file = folder / path
        source = Source(_module(PurePosixPath(path)), path, str(file), decode(file.read_bytes())[0])
        sources[source.module] = _compiled(source) if precompile else source
    return sources


def _module(path: PurePosixPath) -> str:
    return ".".join(path.with_suffix("").parts).removesuffix("__init__").rstrip(".")


def _compiled(source: Source) -> Source:
    code = source.fault or compile_source(source.text, source.path, source.filename)
    if isinstance(code, Problem):
        return replace(source, fault=code)
    return replace(source, compiled=marshal.dumps(code))


class _Reader:
    def __init__(self, course: Course, root: Path) -> None:
        self._course = course
        self._root = root
        self._files = list(python_files(root))
        self._located = locate(course, self._files)
        self.submission = Submission(root, sources={}, problems={}, notes=[])

    def read_stage(self, stage: Stage) -> None:
        if not any(self._located[stage.id, name].best for name in stage.files):
            return  # not begun, which is no fault
        for name in stage.files:
            source = _compiled(self._choose(stage, name, self._located[stage.id, name]))
            self.submission.sources[source.module] = source
            if source.fault:
                self._complain(stage.id, source.fault)
            own_name = PurePosixPath(source.path).name.partition(".")[0]
            self.submission.sources.setdefault(f"{stage.id}.{own_name}", source)

    def _choose(self, stage: Stage, name: str, found: Found) -> Source:
        proper = f"{stage.id}/{name}"
        module = _module(PurePosixPath(proper))
        if not found.best:
            missing = f"The file {name} is missing. `oopdeck update` brings back its skeleton."
            return Source(module, proper, str(self._root / proper), "", Problem(proper, missing))
        candidates = [self._read(module, path) for path in found.best]
        if found.others or len(candidates) > 1:
            # An untouched skeleton is nobody's work, so it gives way to a copy that is.
            skeleton = render(self._course, stage)[name]
            others = [self._read(module, path) for path in found.others]
            written = [
                [c for c in group if not is_untouched(c[0].text, skeleton)]
                for group in (candidates, others)
            ]
            candidates = written[0] or written[1] or candidates
            for other, _ in written[1] if written[0] else []:
                if other.text != candidates[0][0].text:
                    unused = f"This copy was not graded: {candidates[0][0].path} was."
                    self.submission.notes.append(Problem(other.path, unused))
        source, complaint = candidates[0]
        if len({other.text for other, _ in candidates}) > 1:
            rivals = " and ".join(other.path for other, _ in candidates)
            message = f"{rivals} could each be {name}, and they differ. Keep one, as {proper}."
            return replace(source, text="", fault=Problem(proper, message))
        if source.path != proper:
            message = (
                f"This file was graded as {proper}. Rename it to that, or Python will miss it."
            )
            self._complain(stage.id, Problem(source.path, message))
        if complaint:
            self._complain(stage.id, Problem(source.path, complaint))
        return source

    def _read(self, module: str, path: PurePosixPath) -> tuple[Source, str | None]:
        file = self._root / path
        shown = path.as_posix().encode("utf-8", "replace").decode("utf-8")
        source = Source(module, shown, str(file), "")
        try:
            if not file.is_file():
                fault = "This is not an ordinary file; it may be a link that leads nowhere."
            elif file.stat().st_size > MAX_FILE_BYTES:
                fault = f"This file is over the limit of {MAX_FILE_BYTES // 1000} kB."
            elif self._leads_to_the_reference(file):
                fault = "This is a link to the reference solution. Put your own code here."
            else:
                text, complaint = decode(file.read_bytes())
                return replace(source, text=text), complaint
        except OSError as error:
            fault = f"This file cannot be read: {error.strerror}."
        return replace(source, fault=Problem(shown, fault)), None

    def _leads_to_the_reference(self, file: Path) -> bool:
        solutions = self._course.solutions
        is_link = file.is_symlink() or file.parent.is_symlink()
        return is_link and self._root != solutions and solutions in file.resolve().parents

    def read_helpers(self) -> None:
        room = MAX_HELPER_BYTES
        for module, path in self._helpers():
            if module not in self.submission.sources and room > 0:
                source, _ = self._read(module, path)
                self.submission.sources[module] = source
                room -= len(source.text)

    def _helpers(self) -> Iterator[tuple[str, PurePosixPath]]:
        """Each extra file, as the module that its place makes it, and beside its neighbours."""
        expected = {path for found in self._located.values() for path in found.best + found.others}
        neighbours: dict[PurePosixPath, set[str]] = {}
        for (stage_id, _), found in self._located.items():
            for path in found.best:
                neighbours.setdefault(path.parent, set()).add(stage_id)
        for path in self._files:
            supplied = path.name in SUPPLIED or "given" in path.parts
            if path.suffix == ".py" and path not in expected and not supplied:
                yield _module(path), path
                if path.stem != "__init__":
                    for stage_id in neighbours.get(path.parent, ()):
                        yield f"{stage_id}.{path.stem}", path

    def note_shadowed_modules(self) -> None:
        suspects = [path for path in self._files if path.stem in sys.stdlib_module_names]
        sources = [*self.submission.sources.values(), *read_given(self._course).values()]
        for path in suspects:
            imported = re.compile(rf"^\s*(import|from) {path.stem}\b", re.MULTILINE)
            if path.suffix == ".py" and any(imported.search(source.text) for source in sources):
                message = (
                    f"{path.name} has the name of a standard module that the games need, and "
                    "Python may load yours in its place. Grading used the real one. Rename yours."
                )
                self._complain(path.parts[0], Problem(path.as_posix(), message))

    def note_edits_to_given(self) -> None:
        for original in read_given(self._course).values():
            path = PurePosixPath(original.path)
            if path in self._files and self._read("", path)[0].text != original.text:
                message = (
                    "This file was edited, or is from an earlier oopdeck. Grading uses the "
                    "course's copy, so your game may behave differently. Run `oopdeck update` to "
                    "refresh it; if you edited it, delete it first."
                )
                self.submission.notes.append(Problem(original.path, message))

    def _complain(self, folder: str, problem: Problem) -> None:
        stage_id = folder if any(folder == stage.id for stage in self._course.stages) else ""
        self.submission.problems.setdefault(stage_id, []).append(problem)
