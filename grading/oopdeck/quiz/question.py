"""A question as data, and how a reply to it is judged."""

import ast
import re
import warnings
import zlib
from dataclasses import asdict, dataclass, field
from string import ascii_uppercase as LETTERS
from typing import Any, Literal, NamedTuple, TypedDict

FORMAT = 1
IDEAS = {
    "abstraction": "Abstraction",
    "encapsulation": "Encapsulation",
    "inheritance": "Inheritance",
    "polymorphism": "Polymorphism",
    "interfaces": "Interfaces and abstract classes",
}
ERROR = "error"  # the answer, when a program stops with one
LONGEST_REPLY = 500
Form = Literal["choice", "order", "line", "value"]
HOW_TO_ANSWER: dict[Form, str] = {
    "choice": "Give one letter.",
    "order": "Give their letters in that order, each once. Leave out any that do not run.",
    "line": "Give the number of the line.",
    "value": "Give the value as you would write it in Python, with text in quotes. "
    "If any line stops with an error, write: error",
}
TEXT_OR_NUMBER = "Text and numbers are different values in Python: '7' is text, and 7 is a number."


class Excerpt(TypedDict):
    path: str
    lines: list[tuple[int, str]]  # each with its number in the file


class Edit(NamedTuple):
    """One line of a module, as it is to be. The other lines keep their numbers."""

    module: str
    line: int
    text: str


class Verdict(NamedTuple):
    is_right: bool
    explanation: str


@dataclass(frozen=True)
class Question:
    kind: str
    idea: str
    stage: str
    task: str
    code: list[Excerpt]  # the student's lines that it is about
    notes: list[str]  # on the supplied classes that the program uses
    imports: list[str]  # which the program needs, and which are not shown
    program: list[str]
    text: str
    form: Form
    choices: list[str]
    answer: str  # letters, a line's number, a value as Python writes it, or ERROR
    also_right: list[str] = field(default_factory=list)
    explanation: str = ""
    misconceptions: dict[str, str] = field(default_factory=dict)  # by the reply that shows each
    trace: str = ""  # of the program's last line
    edit: Edit | None = None  # the answer holds with this change to the code
    about: dict[str, Any] = field(default_factory=dict)  # what the text names, for other programs
    reminder: str = ""  # why it is asked, if it comes back to something
    returns_to: str = ""  # the key of that, in the student's progress

    @property
    def fingerprint(self) -> str:
        return f"{zlib.crc32(repr([self.program, self.text]).encode()):08x}"

    @property
    def how_to_answer(self) -> str:
        return HOW_TO_ANSWER[self.form]

    @property
    def lettered(self) -> list[tuple[str, str]]:
        return list(zip(LETTERS, self.choices, strict=False))

    @property
    def answer_in_words(self) -> str:
        if self.form == "line":
            return f"line {self.answer}"
        if self.form == "value":
            return self.answer
        choices = dict(self.lettered)
        return ", then ".join(f"{letter} ({choices[letter]})" for letter in self.answer.split())

    def judge(self, reply: str) -> Verdict | None:
        """None if the reply is not an answer of this question's form."""
        read = self._read(reply.strip()) if len(reply) <= LONGEST_REPLY else None
        if read is None:
            return None
        if any(_same(read, right) for right in [self.answer, *self.also_right]):
            return Verdict(True, self.explanation)
        reasons = [why for wrong, why in self.misconceptions.items() if _same(read, wrong)]
        if self.form == "order":  # a single letter stands for a choice that does not run
            reasons += [self.misconceptions[n] for n in read.split() if n in self.misconceptions]
        if self.form == "value" and read.strip("'") == self.answer.strip("'"):
            reasons = [TEXT_OR_NUMBER] if read.strip("'").isdigit() else []
        return Verdict(False, "\n\n".join([*reasons[:1], self.explanation]))

    def _read(self, reply: str) -> str | None:
        """The reply, written as `answer` is."""
        if self.form == "value":
            return _read_value(reply)
        if self.form == "line":
            found = re.fullmatch(r"(?i)(?:line\s*)?(\d{1,6})\.?", reply)
            return str(int(found[1])) if found else None
        letters = re.sub(r"THEN|[\s,.;()>→-]", "", reply.upper())
        is_valid = letters and set(letters) <= set(LETTERS[: len(self.choices)])
        if not is_valid or (self.form == "choice" and len(letters) > 1):
            return None
        return " ".join(letters)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"how_to_answer": self.how_to_answer}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Question":
        fields = {name: data[name] for name in cls.__dataclass_fields__}
        fields["edit"] = data["edit"] and Edit(*data["edit"])
        return cls(**fields)


def _read_value(reply: str) -> str | None:
    reply = reply.translate(str.maketrans("‘’“”", "''\"\""))  # as a phone types them
    if re.fullmatch(r"(?i)(an? )?(error|exception)\.?", reply):
        return ERROR
    if found := re.fullmatch(r"(\w+Error)(:.*)?", reply):
        return found[1]
    if reply.capitalize() in ("True", "False", "None"):
        return reply.capitalize()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return repr(ast.literal_eval(reply))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        is_bare_text = re.fullmatch(r"\w[\w !.,:]*", reply)
        return repr(reply) if is_bare_text else None


def _same(one: str, other: str) -> bool:
    """Whether two replies are one value. 3 and 3.0 are, but 1 and True are not."""
    whole = re.compile(r"(?<=\d)\.0\b")
    return one == other or ("'" not in one and whole.sub("", one) == whole.sub("", other))
