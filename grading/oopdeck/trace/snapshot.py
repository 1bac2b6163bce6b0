"""Copies what the variables and objects hold at one moment.

None of the student's code may run here, so everything is read through the built-in types' own
methods: no repr, isinstance, getattr, len or hash of a student's object.
"""

import enum
import types
from collections import deque
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Literal, NamedTuple

MOST_OBJECTS = 40
MOST_FIELDS = 14
MOST_ITEMS = 6  # of a list; a longer one shows its first few and its last
MOST_COMPARED = 200  # items, to notice a change in the part that is not shown
MOST_CHARACTERS = 70

Value = str | int  # text, or the id of a box
Fields = tuple[tuple[str, Value], ...]

_name_of = vars(type)["__name__"].__get__
_parents_of = vars(type)["__mro__"].__get__
_members_of = vars(type)["__dict__"].__get__
_arguments_of = vars(BaseException)["args"].__get__
_COLLECTIONS = list, tuple, deque, set, frozenset
_ROUTINES = types.FunctionType, types.BuiltinFunctionType, types.MethodWrapperType


class Box(NamedTuple):
    kind: Literal["object", "supplied", "class", "list", "dict", "set"]
    type: str
    fields: Fields
    size: int = 0  # of a collection
    contents: tuple[int, ...] = ()  # to notice a change that the fields do not show


class Camera:
    def __init__(self, filenames: Container[str], modules: set[str]) -> None:
        self._filenames = filenames
        self.modules = modules  # the names of the student's
        self._kept: dict[int, object] = {}  # so that no id is used twice
        self._is_students: dict[int, bool] = {}
        self._waiting: deque[object] = deque()

    def value(self, thing: Any) -> Value:
        """Text for a plain value. Anything else gets a box from the next call of `boxes`."""
        text = plain(thing)
        if text is not None:
            return text
        kind = type(thing)
        if issubclass(kind, type):
            return f"the class {_name_of(thing)}"
        if kind is types.MethodType or any(kind is routine for routine in _ROUTINES):
            function = thing.__func__ if kind is types.MethodType else thing
            is_named = any(type(function) is routine for routine in _ROUTINES)
            name = function.__name__ if is_named else "<lambda>"
            return "a function" if name == "<lambda>" else f"the function {name}"
        if issubclass(kind, enum.Enum):
            return f"{_name_of(kind)}.{_attributes(thing).get('_name_')}"
        if issubclass(kind, BaseException):
            return error_text(thing)
        is_drawn = issubclass(kind, (*_COLLECTIONS, dict)) or self.is_students(kind)
        return self._refer(thing) if is_drawn or _is_supplied(kind) else _unopened(kind)

    def _refer(self, thing: object) -> int:
        self._kept[id(thing)] = thing
        self._waiting.append(thing)
        return id(thing)

    def boxes(self) -> dict[int, Box]:
        """What the values since the last call lead to, the nearest first."""
        boxes: dict[int, Box] = {}
        while self._waiting and len(boxes) < MOST_OBJECTS:
            thing = self._waiting.popleft()
            if id(thing) not in boxes:
                boxes[id(thing)] = self._box(thing)
        self._waiting.clear()
        return boxes

    def is_students(self, kind: type) -> bool:
        """Whether the student wrote this class, or one of its parents."""
        if id(kind) not in self._is_students:
            self._kept[id(kind)] = kind
            self._is_students[id(kind)] = any(map(self._wrote, _parents_of(kind)))
        return self._is_students[id(kind)]

    def _wrote(self, kind: type) -> bool:
        members = _members_of(kind)
        return _module_of(kind) in self.modules or any(
            type(member) is types.FunctionType and member.__code__.co_filename in self._filenames
            for member in members.values()
        )

    def _box(self, thing: Any) -> Box:
        kind = type(thing)
        if issubclass(kind, type):
            return Box("class", _name_of(thing), self._fields(_class_data(thing)))
        name = _name_of(kind)
        if issubclass(kind, dict):
            entries = list(islice(dict.items(thing), MOST_COMPARED))
            pairs = ((plain(key) or _unopened(type(key)), item) for key, item in entries)
            contents = tuple(id(part) for entry in entries for part in entry)
            fields = self._fields(islice(pairs, MOST_ITEMS))
            return Box("dict", name, fields, dict.__len__(thing), contents)
        for base in _COLLECTIONS:
            if issubclass(kind, base):
                return self._collection(thing, base, name)
        attributes = _attributes(thing).items()
        if not self.is_students(kind):
            public = ((key, _in_short(item)) for key, item in attributes if key[:1] != "_")
            return Box("supplied", name, tuple(islice(public, MOST_FIELDS)))
        shared = tuple(
            ("(class)", self._refer(parent))
            for parent in _parents_of(kind)
            if self._wrote(parent) and any(_class_data(parent))
        )
        return Box("object", name, self._fields(attributes) + shared)

    def _collection(self, thing: Any, base: Any, name: str) -> Box:
        size, items = base.__len__(thing), list(islice(base.__iter__(thing), MOST_COMPARED))
        contents = tuple(map(id, items))
        if base in (set, frozenset):
            items.sort(key=lambda item: plain(item) or "")
            fields = self._fields(("", item) for item in items[:MOST_ITEMS])
            return Box("set", name, fields, size, tuple(sorted(contents)))
        shown = list(enumerate(items[:MOST_ITEMS]))
        if size > MOST_ITEMS:
            shown[-1] = size - 1, base.__getitem__(thing, -1)
        return Box("list", name, self._fields((str(n), item) for n, item in shown), size, contents)

    def _fields(self, pairs: Iterable[tuple[str, object]]) -> Fields:
        return tuple((name, self.value(thing)) for name, thing in islice(pairs, MOST_FIELDS))


def plain(thing: Any, depth: int = 2) -> str | None:
    """Text for a number, a string, None, or a tuple of those."""
    kind = type(thing)
    if kind is str:
        return repr(thing[:MOST_CHARACTERS]) + ("…" if len(thing) > MOST_CHARACTERS else "")
    if kind is int:
        return repr(thing) if thing.bit_length() < 200 else "a huge number"
    if thing is None or kind is bool or kind is float or kind is range or thing is NotImplemented:
        return "a range" if kind is range and thing.stop.bit_length() > 200 else repr(thing)
    if kind is tuple and depth:
        items = [plain(item, depth - 1) for item in thing[:MOST_FIELDS]]
        if None not in items:
            ending = "," if len(thing) == 1 else ""
            if len(thing) > MOST_FIELDS:
                ending = ", …"
            return f"({', '.join(map(str, items))}{ending})"
    if issubclass(kind, str) and not issubclass(kind, enum.Enum):
        return plain(str.__str__(thing))
    return None


def error_text(error: BaseException) -> str:
    reasons = (
        reason[:300] if type(reason) is str else _in_short(reason)
        for reason in _arguments_of(error)[:3]
    )
    return f"{_name_of(type(error))}: {', '.join(reasons)}".removesuffix(": ")


def class_name(thing: object) -> str:
    """The name of its class; or its own, if it is a class."""
    return str(_name_of(thing if issubclass(type(thing), type) else type(thing)))


def _in_short(thing: Any, depth: int = 2) -> str:
    """For what a supplied object holds, which is told and not drawn. Of a list, the latest."""
    if (text := plain(thing)) is not None:
        return text
    for base, brackets in (list, "[]"), (tuple, "()"):
        if issubclass(type(thing), base) and depth:
            sequence: Any = base
            most = 1 if base is list else 3
            items = [
                _in_short(item, depth - 1)
                for item in sequence.__getitem__(thing, slice(-most, None))
            ]
            more = "…, " if sequence.__len__(thing) > most else ""
            return f"{brackets[0]}{more}{', '.join(items)}{brackets[1]}"
    return _unopened(type(thing))


def _unopened(kind: type) -> str:
    name = _name_of(kind)
    return f"<{'an' if name[:1] in 'AEIOaeio' else 'a'} {name}>"


def _module_of(kind: type) -> str:
    module = _members_of(kind).get("__module__")
    return module if type(module) is str else ""


def _is_supplied(kind: type) -> bool:
    return any(".given." in _module_of(parent) for parent in _parents_of(kind))


def _attributes(thing: object) -> Mapping[str, object]:
    found: dict[str, object] = {}
    for parent in reversed(_parents_of(type(thing))):
        for name, member in _members_of(parent).items():
            try:
                if name == "__dict__" and type(member) is types.GetSetDescriptorType:
                    entries = islice(dict.items(member.__get__(thing)), MOST_COMPARED)
                    found.update((key, item) for key, item in entries if type(key) is str)
                elif type(member) is types.MemberDescriptorType and name[:2] != "__":
                    found[name] = member.__get__(thing)
            except (AttributeError, TypeError):
                continue  # a slot that is still empty
    return found


def _class_data(kind: type) -> Iterator[tuple[str, object]]:
    """Its class attributes, which all its objects share: not its methods or properties."""
    for name, member in _members_of(kind).items():
        if type(name) is str and name[:2] != "__" and name != "_abc_impl":
            parents = _parents_of(type(member))
            if not any("__get__" in _members_of(parent) for parent in parents):
                yield name, member
