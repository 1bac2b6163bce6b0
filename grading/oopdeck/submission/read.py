"""Reads a folder into a Submission."""

import marshal
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

from ..course import Course, Stage
from ..course.skeleton import SUPPLIED
from ..errors import machine_fault
from .counting import compiled_or_explained
from .decode import decode
from .find import MACHINE_FAULTS, PYTHON, Found, code_root, list_files, locate, require_folder
from .model import Problem, Source, Submission
from .recognise import Reading, Recogniser, is_untouched, read_texts
from .size_limits import MAX_FILE_BYTES, MAX_FOLDERS, MAX_HELPER_BYTES

TOO_MANY_HELPERS = (
    f"This file was not read: your extra Python files are over the limit of "
    f"{MAX_HELPER_BYTES // 1_000_000} MB in all. Remove some, or keep large data in a text file."
)


def read_submission(
    course: Course, folder: Path, stages: Iterable[Stage] | None = None
) -> Submission:
    """Read what is needed to grade `stages`, by default all of them."""
    needed = course.stages if stages is None else course.with_foundations(stages)
    submission = read_uncompiled(course, folder, needed)
    for stage in needed:
        compile_stage(submission, stage)
    return submission


def read_uncompiled(course: Course, folder: Path, stages: Iterable[Stage]) -> Submission:
    """A stage's syntax errors are not known until `compile_stage` has seen it."""
    require_folder(folder)
    reader = _Reader(course, code_root(folder.resolve()))
    reader.read_stages(course.with_foundations(stages))
    reader.read_helpers()
    reader.note_shadowed_modules()
    reader.note_edits_to_given()
    return reader.submission


def compile_stage(submission: Submission, stage: Stage) -> None:
    """Each of the stage's files gets its code, or its fault. A second call does nothing."""
    sources = submission.sources
    for source in map(sources.get, stage.modules):
        if source and not (source.compiled or source.fault):
            done = compiled(source)
            sources.update({name: done for name, each in sources.items() if each is source})
            if done.fault:
                owner = source.module.partition(".")[0]
                submission.problems.setdefault(owner, []).append(done.fault)


@cache
def read_reference(course: Course, stage: Stage) -> dict[str, Source]:
    """The reference's own files for one stage, by module. There are none if it is withheld."""
    if not stage.has_reference:
        return {}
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
        sources[source.module] = compiled(source) if precompile else source
    return sources


def _module(path: PurePosixPath) -> str:
    return ".".join(path.with_suffix("").parts).removesuffix("__init__").rstrip(".")


def compiled(source: Source) -> Source:
    code = compiled_or_explained(source)
    if isinstance(code, Problem):
        return replace(source, fault=code)
    return replace(source, compiled=marshal.dumps(code))


class _Reader:
    def __init__(self, course: Course, root: Path) -> None:
        self._course = course
        self._root = root
        listing = list_files(root)
        self._files = [path for path in listing.files if PYTHON.search(path.name)]
        self._texts = read_texts(root, listing.files)
        self._located = locate(course, self._files)
        self.submission = Submission(root, sources={}, problems={}, notes=[])
        if listing.unopened:
            message = (
                f"There are more than {MAX_FOLDERS:,} folders here, which is the limit, so this "
                "one and those after it were not opened. Move out any that you do not use."
            )
            self.submission.notes.append(Problem(listing.unopened[0].as_posix(), message))

    def read_stages(self, stages: Sequence[Stage]) -> None:
        readings = Recogniser(self._course, self._located, self._texts).readings(stages)
        stand_ins = {file: reading for file, reading in readings.items() if reading.stand_in}
        for stage in stages:
            files = [(stage.id, name) for name in stage.files]
            # A stage with no files is not begun, which is no fault.
            if any(self._located[file].best or file in stand_ins for file in files):
                for name in (name for name in stage.files if (stage.id, name) not in stand_ins):
                    self._add(stage.id, self._choose(stage, name, self._located[stage.id, name]))
        for (stage_id, name), reading in stand_ins.items():
            self._stand_in(stage_id, name, reading)
        for file, reading in readings.items():
            doubt, found = reading.doubt, self._located[file]
            if doubt and doubt.path not in (reading.stand_in, *found.best, *found.others):
                self.submission.notes.append(Problem(doubt.path.as_posix(), doubt.text))

    def _add(self, stage_id: str, source: Source) -> None:
        self.submission.sources[source.module] = source
        if source.fault:
            self._complain(stage_id, source.fault)
        own_name = PurePosixPath(source.path).name.partition(".")[0]
        self.submission.sources.setdefault(f"{stage_id}.{own_name}", source)

    def _stand_in(self, stage_id: str, name: str, reading: Reading) -> None:
        """A file that holds the work of several is run once, as the first of them."""
        assert reading.stand_in
        proper, sources = f"{stage_id}/{name}", self.submission.sources
        module = _module(PurePosixPath(proper))
        source, complaint = self._read(module, reading.stand_in)
        if first := next((s for s in sources.values() if s.filename == source.filename), None):
            sources[module] = first
        else:
            self._add(stage_id, source)
        is_missing = not self._located[stage_id, name].best
        can_rename = is_missing and not first and reading.stand_in.suffix == ".py"
        message = (
            f"{name} is {'missing' if is_missing else 'not started'}, and this file defines "
            f"{reading.defines}, so it was graded as {proper}. "
            f"{'Rename it to that' if can_rename else 'Move that code there'}, "
            "or Python will not find it."
        )
        for text in filter(None, [message, complaint]):
            self._complain(stage_id, Problem(source.path, text))

    def _choose(self, stage: Stage, name: str, found: Found) -> Source:
        proper = f"{stage.id}/{name}"
        module = _module(PurePosixPath(proper))
        if not found.best:
            missing = f"The file {name} is missing. `oopdeck update` brings back its skeleton."
            return Source(module, proper, str(self._root / proper), "", Problem(proper, missing))
        candidates = [self._read(module, path) for path in found.best]
        if found.others or len(candidates) > 1:
            # An untouched skeleton is nobody's work, so it gives way to a copy that is.
            others = [self._read(module, path) for path in found.others]
            best, others = (
                [c for c in group if not is_untouched(self._course, stage, name, c[0].text)]
                for group in (candidates, others)
            )
            candidates = best or others or candidates
            for other, _ in others:
                if best and other.text != best[0][0].text:
                    unused = f"This copy was not graded: {best[0][0].path} was."
                    self.submission.notes.append(Problem(other.path, unused))
        source, complaint = candidates[0]
        if len({other.text for other, _ in candidates}) > 1:
            rivals = " and ".join(other.path for other, _ in candidates)
            message = f"{rivals} could each be {name}, and they differ. Keep one, as {proper}."
            return replace(source, text="", fault=Problem(proper, message))
        if source.path != proper:
            message = (
                f"This file was graded as {proper}. Rename it to that, or Python will not find it."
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
                fault = "This is not an ordinary file; it may be a broken link."
            elif path.suffix.lower() == ".ipynb" and path in self._texts:
                # Under its own name, a traceback would quote the notebook's JSON.
                return replace(source, filename=f"{file}.py", text=self._texts[path]), None
            elif file.stat().st_size > MAX_FILE_BYTES:
                fault = f"This file is over the limit of {MAX_FILE_BYTES // 1000} kB."
            elif self._leads_to_the_reference(file):
                fault = "This is a link to the reference solution. Put your own code here."
            else:
                text, complaint = decode(file.read_bytes())
                return replace(source, text=text), complaint
        except OSError as error:
            if error.errno in MACHINE_FAULTS:
                raise machine_fault(error) from error
            fault = f"This file cannot be read: {error.strerror}."
        return replace(source, fault=Problem(shown, fault)), None

    def _leads_to_the_reference(self, file: Path) -> bool:
        solutions = self._course.solutions
        is_link = file.is_symlink() or file.parent.is_symlink()
        return is_link and self._root != solutions and solutions in file.resolve().parents

    def read_helpers(self) -> None:
        """Those that the student's files name come first, so that no unused one crowds them out."""
        sources, room = self.submission.sources, MAX_HELPER_BYTES
        helpers = list(self._helpers())
        code = " ".join(source.text for source in sources.values()) if helpers else ""
        counted: set[PurePosixPath] = set()
        for module, path in sorted(helpers, key=lambda helper: helper[1].stem not in code):
            if module in sources:
                continue
            if room > 0 or path in counted:
                sources[module], _ = self._read(module, path)
                room -= 0 if path in counted else len(sources[module].text)
                counted.add(path)
            else:
                fault = Problem(path.as_posix(), TOO_MANY_HELPERS)
                sources[module] = Source(module, fault.where, str(self._root / path), "", fault)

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
                    f"{path.name} has the name of a standard module that your code needs, and "
                    "Python may load yours in its place. Grading used the real one. Rename yours."
                )
                self._complain(path.parts[0], Problem(path.as_posix(), message))

    def note_edits_to_given(self) -> None:
        paths = [
            path
            for original in read_given(self._course).values()
            if (path := PurePosixPath(original.path)) in self._files
            and self._read("", path)[0].text != original.text
        ]
        if paths:
            others = ", ".join(path.name for path in paths[1:])
            message = (
                "This file was edited, or is from an earlier oopdeck"
                f"{f' (also: {others})' if others else ''}. Grading uses the course's copy, so "
                "your game may behave differently. Run `oopdeck update` to refresh it; if you "
                "edited it, delete it first."
            )
            self.submission.notes.append(Problem(paths[0].as_posix(), message))

    def _complain(self, folder: str, problem: Problem) -> None:
        stage_id = folder if any(folder == stage.id for stage in self._course.stages) else ""
        self.submission.problems.setdefault(stage_id, []).append(problem)
