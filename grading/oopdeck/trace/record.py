"""Runs some code, and records each of the student's lines with what it did to the objects."""

import ast
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from inspect import CO_GENERATOR, CO_OPTIMIZED
from itertools import count
from opcode import opname
from types import FrameType, FunctionType, ModuleType, TracebackType
from typing import Any

from ..analysis import syntax
from ..analysis.line_index import (
    LineIndex,
    assigned_in,
    is_expectation,
    is_plain_getter,
    last_line,
    tries_cases,
)
from ..checks import signals
from ..checks.exploring import LINE
from ..checks.showing import trace_note
from ..checks.signals import Mismatch
from ..submission.model import Source
from ..tutor.transcript import Teller, function_at
from .folding import folded, without_the_check
from .moments import CHECK, SHARED, Moment, Scope
from .snapshot import MOST_FIELDS, Camera, class_name, error_text, plain
from .steps import steps_of

FORMAT = 1
REPEATS = 4  # times that one line is shown in a call, and one function under a line of the check
MOST_STEPS = 400
FIRST_STEPS = 100  # are kept when there are too many; the rest are the latest
MOST_SNAPSHOTS = 6_000  # with those of the cases that passed; then only the end is recorded
MOST_SCOPES = 8


def record(run: Callable[[], object], files: Mapping[str, Source]) -> dict[str, Any]:
    """The trace of `run()`, as JSON data. `files` are the student's, by the filename of their code.

    docs/students.md shows a trace, and `steps.py` describes the data.
    """
    recorder = _Recorder(files)
    ending = ""
    observer = sys.gettrace()
    sys.settrace(recorder.on_call)
    try:
        try:
            run()
        finally:
            sys.settrace(observer)
    except BaseException as error:
        recorder.on_error(error, error.__traceback__)  # recursion may have ended the tracing
        ending = _in_words(error)
        if type(error) is signals.Verdict:  # such a check is not a session that could be typed
            recorder.moments = without_the_check(recorder.moments)
            ending = vars(error)["message"].partition("\n\n")[0]
    texts = {source.path: source.text for source in files.values()}
    stage = recorder.stage if any(path.startswith(f"{recorder.stage}/") for path in texts) else None
    steps = steps_of(folded(recorder.moments, stage), texts)
    return {"format": FORMAT, **steps, "ending": ending}


def _in_words(error: BaseException) -> str:
    if issubclass(type(error), Mismatch):
        return "expected  {expected_text}\ngot       {got_text}".format_map(vars(error))
    if any(type(error) is signal for signal in vars(signals).values()):
        return "The check stopped the code here."
    return error_text(error)


@dataclass
class _Call:
    """A call that is being stepped through."""

    frame: FrameType
    key: int
    title: str
    file: str
    index: LineIndex
    test: ast.FunctionDef | None = None  # if it is a check
    statement: ast.stmt | None = None  # the one that is running
    is_shown: bool = False  # that statement has a step already
    is_skipped: bool = False
    is_raising: bool = False
    visits: Counter[int] = field(default_factory=Counter)
    unshown_calls: Counter[str] = field(default_factory=Counter)
    left_over: dict[str, object] = field(default_factory=dict)  # variables of an earlier case
    asides: set[str] = field(default_factory=set)
    loop_starts: dict[int, int] = field(default_factory=dict)  # the count of moments, by line


class _Recorder:
    def __init__(self, files: Mapping[str, Source]) -> None:
        self.moments: list[Moment] = []
        self.stage: str | None = None  # whose check is running
        self._files = files
        self._camera = Camera(files, {f"stages.{source.module}" for source in files.values()})
        self._indexes: dict[str, LineIndex] = {}
        self._calls: list[_Call] = []
        self._keys = count(1)
        self._times_called: Counter[str] = Counter()
        self._shared: dict[str, dict[str, Any]] = {}  # globals in use, each with its file's names
        self._story: object = None
        self._skipped = 0
        self._snapshots = 0
        self._last_error: BaseException | None = None

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code is trace_note.__code__ and self._calls:
            self._calls[-1].asides.add(frame.f_locals["remark"])
        if code.co_filename in self._files:
            call = self._students_call(frame)
        elif code.co_filename.startswith(LINE):
            call = self._line_of_a_story(frame)
        else:
            call = self._checks_call(frame)
        return partial(self._on_event, call) if call else None

    def _students_call(self, frame: FrameType) -> _Call | None:
        code = frame.f_code
        is_script = code.co_name == "<module>" and frame.f_globals.get("__spec__") is None
        if not (is_script or _is_function(frame)) or not self._is_in_view(frame):
            return None
        call = self._call_for(frame)
        caller = self._calls[-1] if self._calls else None
        name, node = call.index.functions.get(code.co_firstlineno, (code.co_name, None))
        if not is_script and caller:
            if caller.file != CHECK and node and is_plain_getter(node):
                return None
            self._times_called[name] += 1
            if self._times_called[name] > REPEATS or self._snapshots > MOST_SNAPSHOTS:
                caller.unshown_calls[name] += 1
                return None
            if not caller.is_shown:
                self._show(caller)
        self._calls.append(call)
        if is_script:
            self._camera.modules.add(frame.f_globals.get("__name__", ""))
        else:
            self._note_globals(frame)
            line = node.lineno if node else code.co_firstlineno
            self._add("call", call, line, line)
        return call

    def _call_for(self, frame: FrameType) -> _Call:
        code = frame.f_code
        source = self._files[code.co_filename]
        if source.filename not in self._indexes:
            self._indexes[source.filename] = LineIndex(syntax.parse(source.text))
        index = self._indexes[source.filename]
        title = index.functions.get(code.co_firstlineno, (code.co_name,))[0]
        if code.co_name == "<module>":
            title = source.path.rpartition("/")[2]
        elif "." in title and code.co_argcount and code.co_varnames[0] in ("self", "cls"):
            actual = class_name(frame.f_locals.get(code.co_varnames[0]))
            if actual != title.partition(".")[0]:
                title += f", for this {actual}"
        return _Call(frame, next(self._keys), title, source.path, index)

    def _is_in_view(self, frame: FrameType) -> bool:
        """Whether the call comes from a line that is shown, and not from an import or the like."""
        caller = self._calls[-1] if self._calls else None
        between = frame.f_back
        while between and between.f_code is not record.__code__:
            if caller and between is caller.frame:
                return not caller.is_skipped
            code = between.f_code
            if code.co_filename in self._files:
                if code.co_name == "<module>" or not code.co_name.startswith("<"):
                    return False
            elif "backstage" in _marks(between):
                return False
            between = between.f_back
        return caller is None

    def _checks_call(self, frame: FrameType) -> _Call | None:
        code, marks = frame.f_code, _marks(frame)
        if "check" not in marks and "retold" not in marks:
            return None
        last = max(line or 0 for _, _, line in code.co_lines())
        test = function_at(code.co_filename, code.co_name, last)
        if test is None:
            return None
        if "check" in marks:
            self.stage = frame.f_globals["__name__"].rpartition(".")[2].removeprefix("test_")
        else:
            self.moments.clear()  # as in a transcript, the helper's lines are the whole story
        index = LineIndex(ast.Module([test], []))
        self._calls.append(_Call(frame, next(self._keys), CHECK, CHECK, index, test))
        return self._calls[-1]

    def _line_of_a_story(self, frame: FrameType) -> _Call | None:
        if frame.f_code.co_name != "<module>":
            return None
        if frame.f_globals is not self._story:
            self._story = frame.f_globals
            self.moments.clear()
            for call in self._calls:
                call.statement = None
        text = frame.f_code.co_filename.removeprefix(LINE)
        self._calls.append(_Call(frame, 0, CHECK, CHECK, LineIndex(ast.parse(text))))
        return self._calls[-1]

    def _on_event(self, call: _Call, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            statement = call.index.statements.get(frame.f_lineno)
            if call.is_raising and isinstance(statement, ast.With):
                return frame.f_trace  # the exception is only passing through it
            if statement and statement is not call.statement:
                self._finish(call, following=statement)
                self._start(call, statement)
            call.is_raising = False
        elif event == "exception":
            call.is_raising = not issubclass(argument[0], StopIteration)
            if not issubclass(argument[0], StopIteration | GeneratorExit):
                self.on_error(argument[1], argument[2])
        elif event == "return":
            is_silent = (
                not _is_returning(frame) or call.file == CHECK or frame.f_code.co_name[0] == "<"
            )
            self._finish(call, () if is_silent else (argument,))
            while self._calls and self._calls.pop() is not call:
                pass
        return frame.f_trace

    def _start(self, call: _Call, statement: ast.stmt) -> None:
        before, call.statement, call.is_shown = call.statement, statement, False
        call.visits[statement.lineno] += 1
        is_spent = self._snapshots > MOST_SNAPSHOTS
        if call.file == CHECK or call.frame.f_code.co_name == "<module>":
            self._times_called.clear()
        if call.file == CHECK:
            call.is_skipped = is_spent
            if isinstance(before, ast.For) and statement is before.body[0] and tries_cases(before):
                self._forget_earlier_cases(call, before)
            return
        call.is_skipped = is_spent or call.visits[statement.lineno] > REPEATS
        if call.is_skipped:
            self._skipped += 1
        else:
            self._catch_up(call, before or statement)

    def _forget_earlier_cases(self, call: _Call, loop: ast.For) -> None:
        """Only the case that fails is worth watching."""
        for line in [line for line in call.loop_starts if line > loop.lineno]:
            del call.loop_starts[line]
        start = call.loop_starts.setdefault(loop.lineno, len(self.moments))
        if len(self.moments) > start and not call.is_skipped:
            del self.moments[start:]
            variables = call.frame.f_locals
            call.left_over = {n: variables[n] for n in assigned_in(loop.body) if n in variables}
            self._add("skip", call, 0, 0).notes.append("The cases before this one passed.")

    def _catch_up(self, call: _Call, statement: ast.stmt) -> None:
        if self._skipped:
            moment = self._add("skip", call, statement.lineno, statement.lineno)
            moment.notes.append(f"The loop goes on: {_count(self._skipped, 'more line')} ran.")
            self._skipped = 0

    def _finish(
        self, call: _Call, result: tuple[object, ...] = (), following: ast.stmt | None = None
    ) -> None:
        """The running statement is done. `result` holds what the function returns, if it does."""
        statement = call.statement
        if statement is None or call.is_raising:
            return
        if call.is_skipped:
            if not result or self._snapshots > MOST_SNAPSHOTS:
                return
            self._catch_up(call, statement)
        if call.file == CHECK and hasattr(statement, "body"):
            return
        value = self._camera.value(result[0]) if result else None
        moment = self._show(call)
        moment.has_returned = bool(result)
        if isinstance(statement, ast.If | ast.While):
            moment.condition = following is statement.body[0]
        is_generator = call.frame.f_code.co_flags & CO_GENERATOR
        if not (value == "None" and (is_generator or call.frame.f_code.co_name == "__init__")):
            moment.result = value

    def _show(self, call: _Call) -> Moment:
        statement = call.statement or ast.Pass(lineno=call.frame.f_lineno, col_offset=0)
        kind: Any = "check" if call.file == CHECK else "line"
        moment = self._add(kind, call, statement.lineno, last_line(statement))
        moment.is_resumed, call.is_shown = call.is_shown, True
        moment.notes += [
            f"{name} ran {_count(times, 'more time')}."
            for name, times in call.unshown_calls.items()
        ]
        moment.notes += sorted(call.asides)
        call.unshown_calls.clear()
        call.asides.clear()
        if call.test:
            frame, test = call.frame, call.test
            variables, helpers = dict(frame.f_locals), frame.f_globals
            moment.told = lambda is_last: Teller(test, variables, helpers).one(statement, is_last)
            moment.only_looks = is_expectation(statement)
        elif call.file == CHECK:
            text = call.frame.f_code.co_filename.removeprefix(LINE)
            moment.told = lambda is_last: text
            moment.only_looks = "(" not in text
        return moment

    def on_error(self, error: BaseException, trail: TracebackType | None) -> None:
        """Show an error once, at the student's line that raised it."""
        if error is self._last_error:
            return
        self._last_error = error
        known = {id(call.frame) for call in self._calls}
        places = [
            (frame, line)
            for frame, line in traceback.walk_tb(trail)
            if frame.f_code.co_filename in self._files
        ]
        if issubclass(type(error), RecursionError) and len(places) > 1:
            places.pop()  # that call had not begun
        unshown = {id(f): f for f, _ in places if id(f) not in known and _is_function(f)}
        caller = self._calls[-1] if self._calls else None
        if caller and caller.statement and (unshown or not places):
            self._show(caller)
        if not places:
            return
        before = self._calls
        self._calls = before + [self._call_for(f) for f in list(unshown.values())[-2:]]
        frame, line = places[-1]
        call = self._call_for(frame)
        statement = call.index.statements.get(line) or ast.Pass(lineno=line, col_offset=0)
        self._catch_up(call, statement)
        moment = self._add("raise", call, statement.lineno, last_line(statement))
        if not issubclass(type(error), Mismatch):
            moment.notes.append(_in_words(error))
        self._calls = before

    def _note_globals(self, frame: FrameType) -> None:
        """A file's own variables matter when they can change, since every object shares them."""
        for name in frame.f_code.co_names:
            value = frame.f_globals.get(name, ModuleType)
            kind = type(value)
            is_changeable = kind is list or kind is dict or kind is set
            is_data = is_changeable or plain(value) is not None or self._camera.is_students(kind)
            if is_data and (kind is list or not name.isupper()) and len(self._shared) < 6:
                self._shared.setdefault(name, frame.f_globals)

    def _add(self, kind: Any, call: _Call, line: int, last: int) -> Moment:
        self._snapshots += 1
        outer = [n for n, each in enumerate(self._calls) if each.file == CHECK]
        calls = self._calls[outer[-1] if outer else 0 :]
        depth = sum(each.file != CHECK for each in calls)
        del calls[1 : -MOST_SCOPES + 1]
        scopes = [self._scope(each) for each in reversed(calls)][::-1]
        shared = {
            name: self._camera.value(names[name])
            for name, names in self._shared.items()
            if name in names and not any(each.frame.f_locals is names for each in calls[:1])
        }
        if shared:
            scopes.insert(0, Scope(SHARED, "outside any function", shared))
        moment = Moment(kind, call.file, line, last, scopes, self._camera.boxes(), depth)
        if len(self.moments) >= MOST_STEPS:
            del self.moments[FIRST_STEPS + 1]
            gap = self.moments[FIRST_STEPS]
            gap.kind, gap.result, gap.notes = "skip", None, ["Many steps are left out here."]
        self.moments.append(moment)
        return moment

    def _scope(self, call: _Call) -> Scope:
        names = [
            (name, value)
            for name, value in list(call.frame.f_locals.items())
            if type(name) is str and name.isidentifier() and not name.startswith("__")
            if call.left_over.get(name, call) is not value
        ]
        if call.file == CHECK or call.frame.f_code.co_name == "<module>":
            definitions = (type, FunctionType, ModuleType)
            names = [
                (name, value)
                for name, value in names
                if not (issubclass(type(value), definitions) or (name.isupper() and call.key == 0))
            ]
        values = {name: self._camera.value(value) for name, value in names[:MOST_FIELDS]}
        return Scope(call.key, call.title, values)


def _is_returning(frame: FrameType) -> bool:
    """As opposed to being left by an exception, which has the same event."""
    operation = opname[frame.f_code.co_code[frame.f_lasti]]
    return operation.startswith(("RETURN", "YIELD", "RESUME"))


def _is_function(frame: FrameType) -> bool:
    """Not a file or a class that is being defined, and not a lambda or a comprehension."""
    return bool(frame.f_code.co_flags & CO_OPTIMIZED) and frame.f_code.co_name[0] != "<"


def _marks(frame: FrameType) -> Mapping[str, object]:
    """What a suite's decorators have said of the function that is running."""
    function = dict.get(frame.f_globals, frame.f_code.co_name)
    return vars(function) if type(function) is FunctionType else {}


def _count(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"
