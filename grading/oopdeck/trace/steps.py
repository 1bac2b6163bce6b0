"""Puts what was recorded into words, and into the data that every viewer draws.

A step has:
  kind     "check" (a line of the check), "call", "line" (it has just run), "raise",
           "skip" (for lines that are left out) or "fold" (all that a call did, in one step)
  file, line, last_line    the place in `files`; line 0 is none
  depth    how many of the student's calls are open
  resumed  whether the line was shown before, when it made a call
  changes  each with a `name`, its text `before` (or null) and `after`, and `also`, its other names
  condition  how the test of an `if` or a `while` came out, or null
  result   the text of what the function returns, or null
  notes    sentences
  scopes   each with a `title` and `names`, the outermost first
  objects  by number, those that differ from the step before; null for one that is out of reach

`names` and an object's `fields` are [name, value] pairs. A value is text, or an object's number.
An object also has a `kind` (see snapshot.Box), a `label`, and the `size` of a collection.
"""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..checks.showing import tidy
from .moments import CHECK, SHARED, Moment
from .snapshot import Box, Value

BRACKETS = {"list": ("[", "]"), "dict": ("{", "}"), "set": ("{", "}")}
FEW_FIELDS = 3  # an object with no more, all plain, is told by its values
MOST_CHANGES = 8


def steps_of(moments: list[Moment], texts: Mapping[str, str]) -> dict[str, Any]:
    writer = _Writer()
    steps = []
    last_of_check = max(
        (n for n, m in enumerate(moments) if m.told and not m.is_resumed), default=0
    )
    for number, moment in enumerate(moments):
        following = moments[number + 1] if number + 1 < len(moments) else None
        if step := writer.step(moment, following, number == last_of_check):
            steps.append(step)
    files = {CHECK: "\n".join(writer.check_lines)} if writer.check_lines else {}
    files |= {step["file"]: texts[step["file"]] for step in steps if step["file"] != CHECK}
    return {"files": files, "steps": steps}


class _Writer:
    def __init__(self) -> None:
        self.check_lines: list[str] = []
        self._numbers: dict[int, int] = {}
        self._labels: dict[int, str] = {}
        self._made: Counter[str] = Counter()
        self._boxes: dict[int, Box] = {}  # as of the last step
        self._names: dict[int, tuple[dict[str, Value], dict[int, Box]]] = {}  # by scope
        self._drawn: dict[int, dict[str, Any]] = {}

    def step(
        self, moment: Moment, following: Moment | None, is_last: bool
    ) -> dict[str, Any] | None:
        changes = []
        if moment.line:
            changes = [*self._changed_variables(moment), *self._changed_objects(moment)]
        self._boxes = moment.boxes
        self._names.update((scope.key, (scope.names, moment.boxes)) for scope in moment.scopes)
        says_nothing = not (changes or moment.notes or moment.result is not None)
        says_nothing = says_nothing and moment.condition is None
        makes_a_call = following is not None and following.depth > moment.depth
        if says_nothing and (
            moment.is_resumed or (moment.only_looks and not (is_last or makes_a_call))
        ):
            return None
        if says_nothing and moment.kind == "line" and following and following.kind == "raise":
            if (following.file, following.line) == (moment.file, moment.line):
                return None
        line, last = moment.line, moment.last_line
        if moment.file == CHECK and moment.told:
            if not (moment.is_resumed and self.check_lines):
                self.check_lines.append(" ".join(moment.told(is_last).split("\n")))
            line = last = len(self.check_lines)
        elif moment.file == CHECK:
            line = last = 0
        return {
            "kind": moment.kind,
            "file": moment.file,
            "line": line,
            "last_line": last,
            "depth": moment.depth,
            "resumed": moment.is_resumed,
            "condition": moment.condition,
            "changes": changes[:MOST_CHANGES],
            "result": None if moment.result is None else self._text(moment.result, moment.boxes),
            "notes": [tidy(note) for note in moment.notes],
            "scopes": [
                {"title": scope.title, "names": self._pairs(scope.names.items(), moment.boxes)}
                for scope in moment.scopes
            ],
            "objects": self._redrawn(moment.boxes),
        }

    def _changed_variables(self, moment: Moment) -> Iterator[dict[str, Any]]:
        for scope in moment.scopes:
            is_shared = scope.key == SHARED
            if not is_shared and (scope is not moment.scopes[-1] or moment.kind == "fold"):
                continue
            names, boxes = self._names.get(scope.key, ({}, {}))
            for name, value in scope.names.items():
                if names.get(name) == value or (is_shared and name not in names):
                    continue
                if scope.title != CHECK:
                    old = self._text(names[name], boxes) if name in names else None
                    yield _change(name, old, self._text(value, moment.boxes))
                elif moment.is_resumed or isinstance(value, int):  # or it is in the line itself
                    yield _change(name, None, self._text(value, moment.boxes))

    def _changed_objects(self, moment: Moment) -> Iterator[dict[str, Any]]:
        now, before, paths = moment.boxes, self._boxes, _paths(moment)
        for key, names in paths.items():
            path, other_paths = names[0], names[1:]
            box, old_box = now[key], before.get(key)
            if old_box is None and box.kind == "class" and moment.kind == "line":
                is_first = any(key in dict(now[n].fields).values() for n in now if n in before)
                old_box = box._replace(fields=()) if is_first else None
            if old_box is None or old_box == box:
                continue
            if box.kind in BRACKETS:
                yield _change(path, self._text(key, before), self._text(key, now), other_paths)
                continue
            fields = dict(old_box.fields)
            for name, value in box.fields:
                if fields.get(name) == value or name == "(class)":
                    continue
                is_log = box.kind == "supplied" and str(value).startswith("[")
                old = self._text(fields[name], before) if name in fields and not is_log else None
                also: list[str] = []
                if isinstance(value, int) and value in paths and now[value].kind in BRACKETS:
                    also = [other for other in paths[value] if other != f"{path}.{name}"]
                yield _change(f"{path}.{name}", old, self._text(value, now), also)
                if is_log:
                    break  # one entry says what the stand-in was asked

    def _text(self, value: Value, boxes: Mapping[int, Box], depth: int = 2) -> str:
        if isinstance(value, str):
            return value
        box = boxes.get(value)
        if box is None:
            return "…"
        if box.kind in BRACKETS and depth:
            items = [
                (f"{name}: " if box.kind == "dict" else "") + self._text(item, boxes, depth - 1)
                for name, item in box.fields
            ]
            opening, closing = ("(", ")") if box.type == "tuple" else BRACKETS[box.kind]
            if box.size > len(items):
                return f"{opening}{', '.join(items[:3])}, … {box.size} in all{closing}"
            return opening + ", ".join(items) + closing if items or box.kind != "set" else "set()"
        own = [(name, item) for name, item in box.fields if name != "(class)"]
        if 0 < len(own) <= FEW_FIELDS and all(_is_short(item) for _, item in own):
            if box.kind == "object":
                values = " ".join(str(item) for _, item in own)
                return f"<{box.type} {values if depth == 2 else values.replace(chr(39), '')}>"
            return f"{box.type}({', '.join(f'{name}={item}' for name, item in own)})"
        return f"<{self._label(value, box)}>"

    def _label(self, key: int, box: Box) -> str:
        if key not in self._labels:
            if box.kind == "class":
                self._labels[key] = f"class {box.type}"
            else:
                self._made[box.type] += 1
                self._labels[key] = f"{box.type} #{self._made[box.type]}"
        return self._labels[key]

    def _pairs(self, pairs: Any, boxes: Mapping[int, Box]) -> list[list[Value]]:
        return [
            [name, value if isinstance(value, str) else self._number(value, boxes)]
            for name, value in pairs
        ]

    def _number(self, key: int, boxes: Mapping[int, Box]) -> Value:
        return self._numbers.setdefault(key, len(self._numbers) + 1) if key in boxes else "…"

    def _redrawn(self, boxes: Mapping[int, Box]) -> dict[str, Any]:
        drawn = {
            int(self._number(key, boxes)): {
                "kind": box.kind,
                "label": self._label(key, box),
                "fields": self._pairs(box.fields, boxes),
                "size": box.size,
            }
            for key, box in boxes.items()
        }
        before, self._drawn = self._drawn, drawn
        return {
            str(number): drawn.get(number)
            for number in sorted(drawn.keys() | before.keys())
            if drawn.get(number) != before.get(number)
        }


def _change(name: str, before: str | None, after: str, also: Sequence[str] = ()) -> dict[str, Any]:
    return {"name": name, "before": before, "after": after, "also": list(also[:2])}


def _is_short(value: Value) -> bool:
    return isinstance(value, str) and len(value) <= 14 and value[:1] not in "[<"


def _paths(moment: Moment) -> dict[int, list[str]]:
    """The ways to write each object, with the best for the running line first."""
    paths: dict[int, list[str]] = {}
    for scope in reversed(moment.scopes):
        waiting = deque(scope.names.items())
        while waiting:
            path, value = waiting.popleft()
            if isinstance(value, str) or value not in moment.boxes:
                continue
            box = moment.boxes[value]
            path = box.type if box.kind == "class" else path
            if value in paths:
                if path not in paths[value]:
                    paths[value].append(path)
                continue
            paths[value] = [path]
            for name, item in box.fields:
                waiting.append(
                    (f"{path}[{name}]" if box.kind in BRACKETS else f"{path}.{name}", item)
                )
    return paths
