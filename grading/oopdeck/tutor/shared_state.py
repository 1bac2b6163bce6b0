"""An object that is made once, for a class or a file, and that a check's objects all change."""

import ast
import copy
import re
import sys
from collections import deque
from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple

from ..analysis import syntax
from ..analysis.tree import Line, Tree, defined_by, tree_of
from ..checks.signals import Mismatch
from .evidence import Evidence
from .finding import Finding
from .watching import watch

MAKERS = ast.List, ast.Dict, ast.Set, ast.ListComp, ast.Call
NAME = "state-on-the-class"


class Home(NamedTuple):
    tree: Tree
    statement: ast.stmt
    name: str
    cls: ast.ClassDef | None

    @property
    def line(self) -> Line:
        return self.tree.line(self.statement)


def shared_object(evidence: Evidence) -> Finding | None:
    """Only if the check goes better when each object has a copy of its own."""
    homes = list(_homes(evidence))
    for home in _changed(evidence, homes) if homes else []:
        if not _matters(evidence, home):
            continue
        if home.name.isupper() and (use := _last_use(evidence, home)):
            text = (
                f"`{home.name}` is made only once, on line {home.line.number}, and your code "
                "changes it later. So everything that uses it shares those changes. Make a new "
                "one here, or use a copy."
            )
            return Finding(text, use, name=NAME)
        if home.cls:
            text = (
                f"`{home.name}` is made here, on the class, only once. So every {home.cls.name} "
                "shares it, and sees the changes that the others make. Make a new one for each "
                "object, in __init__."
            )
        else:
            text = (
                f"`{home.name}` is made here only once, for the whole file, and your code changes "
                "it. So the next object, or the next call, starts with those changes. Make a new "
                "one each time, in the function or the __init__ that needs it."
            )
        return Finding(text, home.line, name=NAME)
    return None


def _last_use(evidence: Evidence, home: Home) -> Line | None:
    """A constant may rightly be made once. The mistake is where it is shared or changed."""
    for filename, number in reversed(evidence.failure.lines):
        line = Line(home.tree.source, number)
        if filename == line.source.filename and home.name in _words(line.text):
            if syntax.function_at(*line):
                return line
    return None


def _homes(evidence: Evidence) -> Iterator[Home]:
    for source in evidence.own:
        tree = tree_of(source)
        for outer in tree.root.body:
            cls = outer if isinstance(outer, ast.ClassDef) else None
            for statement in cls.body if cls else [outer]:
                is_assigned = isinstance(statement, ast.Assign | ast.AnnAssign)
                if is_assigned and any(isinstance(n, MAKERS) for n in tree.within(statement)):
                    yield from (Home(tree, statement, n, cls) for n in defined_by(tree, statement))


def _namespace(evidence: Evidence, home: Home) -> Any:
    """The class, or else the module."""
    found = evidence.code.lookup(home.tree.source.module, home.cls.name if home.cls else "__name__")
    return found if home.cls else sys.modules[found]


def _changed(evidence: Evidence, homes: list[Home]) -> list[Home]:
    def states() -> list[object]:
        return [_state(getattr(_namespace(evidence, h), h.name, None)) for h in homes]

    evidence.code.forget()
    before = evidence.lab.attempt(states)
    evidence.lab.attempt(evidence.run)
    after = evidence.lab.attempt(states)
    evidence.code.forget()
    return [h for h, a, b in zip(homes, before or (), after or (), strict=False) if a != b]


def _state(value: Any, depth: int = 3) -> object:
    if type(value) in (int, float, str, bool):
        return repr(value)
    if depth and type(value) in (list, tuple, set, deque):
        return [_state(item, depth - 1) for item in value]
    fields = value if type(value) is dict else getattr(value, "__dict__", None)
    if depth and type(fields) is dict and not callable(value):
        return [_state(item, depth - 1) for item in fields.values()]
    return id(value)


def _matters(evidence: Evidence, home: Home) -> bool:
    tree, name = home.tree, home.name
    users = {cls.name for cls in tree.find(ast.ClassDef) if name in _words(tree.text(cls))}
    outcome: list[str] = []

    def with_copies() -> None:
        owner = _namespace(evidence, home)
        try:
            first, met = copy.deepcopy(getattr(owner, name)), list[object]()
        except Exception:  # it holds something that cannot be copied, such as a module or a lock
            return

        def note(frame: FrameType, event: str, argument: object) -> None:
            code, own = frame.f_code, frame.f_locals.get("self")
            if event != "call" or code.co_name[0] == "<":
                return
            if own is None:
                caller = frame.f_back.f_code.co_filename if frame.f_back else ""
                if not home.cls and caller not in evidence.code.by_filename:
                    setattr(owner, name, copy.deepcopy(first))
            elif users & {cls.__name__ for cls in type(own).__mro__}:
                if not any(own is each for each in met):
                    met.append(own)
                    setattr(owner, name, copy.deepcopy(first))
                    if home.cls:
                        getattr(own, "__dict__", {})[name] = getattr(owner, name)

        def run() -> None:
            try:
                evidence.run()
            except (Exception, Mismatch) as error:
                outcome.append(str(error) if isinstance(error, Mismatch) else before)
            else:
                outcome.append("")

        watch(evidence, run, note)

    before = str(evidence.failure.error)
    evidence.lab.attempt(with_copies)
    evidence.code.forget()
    return bool(outcome) and outcome[0] != before


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)
