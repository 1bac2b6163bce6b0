"""What a diagram shows, however it was read and however it is drawn."""

from dataclasses import dataclass, field

from ..analysis.members import Kind
from ..submission import Problem


@dataclass(frozen=True)
class Member:
    name: str
    kind: Kind
    is_abstract: bool = False
    is_todo: bool = False

    @property
    def label(self) -> str:
        return f"{self.name}()" if self.kind == "method" else self.name


@dataclass(eq=False)
class Box:
    """One class. Two boxes may have the same name."""

    name: str
    where: str = ""
    parents: list["Box"] = field(default_factory=list)
    outside_parents: list[str] = field(default_factory=list)  # not drawn, such as ABC
    members: list[Member] = field(default_factory=list)
    is_todo: bool = False

    def ancestors(self) -> list["Box"]:
        """Nearest first. One that two parents share comes after both, as in Python."""
        found = [box for parent in self.parents for box in (parent, *parent.ancestors())]
        return list(dict.fromkeys(reversed(found)))[::-1]

    def rows(self) -> list[tuple[Member, list[str]]]:
        """Its data, then its methods, each with what there is to say about it."""
        owners = {m.name: box for box in reversed(self.ancestors()) for m in box.members}
        # A name in the class's body outranks `self.name = ...`, which may be a property's setter.
        ranked = sorted(self.members, key=lambda member: member.kind != "attribute")
        rows = []
        for member in {member.name: member for member in ranked}.values():
            owner = owners.get(member.name)
            if owner and member.kind == "attribute":
                continue
            notes = {
                "property": member.kind == "property",
                "abstract": member.is_abstract,
                f"overrides {owner.name if owner else ''}": owner is not None,
                "to do": member.is_todo,
            }
            rows.append((member, [note for note, applies in notes.items() if applies]))
        return sorted(rows, key=lambda row: row[0].kind == "method")

    @property
    def heading(self) -> str:
        """Its name, with the parents that its place in a tree does not show."""
        others = [parent.name for parent in self.parents] if len(self.parents) > 1 else []
        others += self.outside_parents
        return f"{self.name}({', '.join(others)})" if others else self.name


@dataclass(frozen=True)
class Diagram:
    boxes: list[Box]
    problems: list[Problem] = field(default_factory=list)  # files that could not be read

    def children(self, parent: Box | None) -> list[Box]:
        """The classes whose first parent is `parent`. None gives those at the top."""
        return [box for box in self.boxes if next(iter(box.parents), None) is parent]
