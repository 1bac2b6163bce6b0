"""The names that a program's classes define, skimmed from its text: parsing it all is too slow."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from ..submission.model import Source

_DEFINITION = re.compile(
    r"^class (?P<cls>\w+)(?:\((?P<parents>[^)]*)\))?"
    r"|^(?P<outside>def )"
    r"|^[ \t]+(?P<property>@[\w.]*(?:property|setter)\s+(?:@.*\s+)*)?def (?P<method>\w+)"
    r"|self\.(?P<attribute>\w+)(?=(?:, *self\.\w+)* *(?::[^=\n]+)?=[^=])"
    r"|^(?:    |\t)(?P<field>\w+) *(?:=[^=]|: *[\w\[\], |.]+(?:$|=))",
    re.MULTILINE,
)


@dataclass
class Shape:
    parents: list[str] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)
    data: list[str] = field(default_factory=list)  # attributes and properties


class Members:
    """Classes of one name count as one."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self.classes: dict[str, Shape] = {}
        for source in sources:
            for name, shape in _shapes(source.text):
                known = self.classes.setdefault(name, Shape())
                known.parents += shape.parents
                known.methods += shape.methods
                known.data += shape.data
        self.methods = {name for shape in self.classes.values() for name in shape.methods}
        self.data = {name for shape in self.classes.values() for name in shape.data}

    def lineage(self, name: str) -> list[str]:
        """The class, and then its ancestors."""
        names = [name]
        for each in names:
            names += [p for p in self.classes.get(each, Shape()).parents if p not in names]
        return [each for each in names if each in self.classes]

    def of(self, name: str, own: bool = True) -> Shape:
        """What a class inherits, and with `own`, what it defines."""
        shapes = [self.classes[each] for each in self.lineage(name) if own or each != name]
        methods = dict.fromkeys(method for shape in shapes for method in shape.methods)
        data = dict.fromkeys(each for shape in shapes for each in shape.data)
        return Shape([], list(methods), list(data))

    def beside(self, member: str) -> list[str]:
        """The other public members, of the same sort, of the classes that have this one."""
        groups = (g for s in self.classes.values() for g in (s.methods, s.data) if member in g)
        names = (name for group in groups for name in group if name != member and name[0] != "_")
        return list(dict.fromkeys(names))


@lru_cache(maxsize=128)
def _shapes(text: str) -> list[tuple[str, Shape]]:
    shapes, shape = [], Shape()
    for found in _DEFINITION.finditer(text):
        if found["cls"]:
            shape = Shape(re.findall(r"(\w+) *(?:,|$)", found["parents"] or ""))
            shapes.append((found["cls"], shape))
        elif found["outside"]:
            shape = Shape()
        elif found["method"] and not found["property"]:
            shape.methods.append(found["method"])
        else:
            shape.data.append(found["method"] or found["attribute"] or found["field"])
    return shapes
