"""What became of one check, as data, and the one view of it that every report draws."""

from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple, TypedDict

Status = Literal["passed", "failed", "todo", "blocked", "timeout", "crashed"]
RowKind = Literal["call", "expected", "got", "at", "from", "wrong if", "look at"]
LABEL_WIDTH = 10


class Place(TypedDict):
    """One of the student's lines."""

    where: str  # such as "s9_pets/cat.py:12"
    code: str


class Row(NamedTuple):
    """One row of a failure's transcript."""

    kind: RowKind
    text: str

    def __str__(self) -> str:
        return self.text if self.kind == "call" else labelled(self.kind, self.text)


@dataclass(frozen=True)
class Outcome:
    status: Status
    text: str = ""  # in words: what the check is for, or why it did not run
    where: str | None = None
    diagnosis: str | None = None
    misconception: str | None = None  # the diagnosis's name, the same for all who share it
    output: str = ""
    calls: tuple[str, ...] = ()  # the lines that lead to the failure, as at a prompt
    expected: str | None = None
    got: str | None = None
    stack: tuple[Place, ...] = ()  # where an exception came from, innermost first
    wrong_if: str | None = None  # the cases that go wrong
    look_at: Place | None = None  # the line that the diagnosis is about
    hint_task: str | None = None  # another task, whose code holds the cause
    waits_for: str | None = None  # the unwritten task that the check came to

    @property
    def rows(self) -> list[Row]:
        rows = [Row("call", call) for call in self.calls]
        if self.expected is not None:
            rows.append(Row("expected", self.expected))
        if self.got is not None:
            rows.append(Row("got", self.got))
        for depth, place in enumerate(self.stack):
            rows.append(Row("from" if depth else "at", _quoted(place)))
        if self.wrong_if:
            rows.append(Row("wrong if", self.wrong_if))
        if self.look_at:
            rows.append(Row("look at", _quoted(self.look_at)))
        return rows

    @property
    def transcript(self) -> str:
        return "\n".join(map(str, self.rows))

    @property
    def message(self) -> str:
        """The transcript and the words, as plain text."""
        return paragraphs(self.transcript, self.text)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "message": self.message,
            "calls": [*self.calls],
            "stack": [*self.stack],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Any:
        """A result from before the fields has only `message`. Unknown keys are passed over."""
        values = {each.name: data[each.name] for each in fields(cls) if each.name in data}
        values.setdefault("text", data.get("message", ""))
        values["calls"] = tuple(data.get("calls", ()))
        values["stack"] = tuple(data.get("stack", ()))
        return cls(**values)


def _quoted(place: Place) -> str:
    return f"{place['where']}   {place['code']}"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def labelled(label: str, text: str) -> str:
    """Such as `expected  3`."""
    return label.ljust(LABEL_WIDTH) + text.replace("\n", "\n" + " " * LABEL_WIDTH)
