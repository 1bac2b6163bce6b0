"""Answers quiz questions with plain Python. It imports nothing of oopdeck.

    python plain_python.py FOLDER < questions.json

FOLDER holds the package `stages`. It prints the answers as a JSON list, each in words.
"""

import ast
import importlib.machinery
import io
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

HOME = Path(sys.argv[1])
ORDINALS = "1st", "2nd", "3rd"


class Session:
    """One run of a question's program, on newly imported files."""

    def __init__(self, question, with_the_edit=True):
        self.question = question
        self.events = []  # of the last line: (event, frame, its line, its caller's line)
        self.made = []  # the values of the first assignments, in order
        self.names = {}
        load(question["edit"] if with_the_edit else None)
        exec("\n".join(question["imports"]), self.names)

    def run(self):
        *first, last = self.question["program"]
        try:
            for line in first:
                exec(line, self.names)
                if line[:4] in ("a = ", "b = ", "c = ") and "(" in line:
                    self.made.append(self.names[line[0]])
            is_expression = isinstance(ast.parse(last).body[0], ast.Expr)
            code = compile(last, "last line", "eval" if is_expression else "exec")
            sys.setprofile(self.note)
            try:
                return repr(eval(code, self.names))
            finally:
                sys.setprofile(None)
        except Exception:
            return "error"

    def note(self, frame, event, _):
        if event in ("call", "return") and frame.f_code.co_filename.startswith(str(HOME)):
            self.events.append((event, frame, frame.f_lineno, frame.f_back, frame.f_back.f_lineno))

    def of(self, event, name):
        return [each[1:] for each in self.events if each[0] == event and title(each[1]) == name]


def load(edit):
    for name in [name for name in sys.modules if name.partition(".")[0] == "stages"]:
        del sys.modules[name]

    def get_code(loader, name):
        if not name.startswith("stages"):
            return GET_CODE(loader, name)
        lines = Path(loader.path).read_text(encoding="utf-8").split("\n")
        if edit and name == f"stages.{edit[0]}":
            lines[edit[1] - 1] = edit[2]
        text = "\n".join(lines)
        if (text, loader.path) not in COMPILED:
            COMPILED[text, loader.path] = compile(text, loader.path, "exec")
        return COMPILED[text, loader.path]

    importlib.machinery.SourceFileLoader.get_code = get_code


def owner(frame):
    """The class in which the running function is written; None for a plain function."""
    code = frame.f_code
    for kind in frame.f_globals.values():
        for member in vars(kind).values() if isinstance(kind, type) else ():
            for part in (member, *(getattr(member, n, None) for n in ("fget", "func", "__func__"))):
                if getattr(part, "__code__", None) is code:
                    return kind
    return None


def title(frame):
    kind = owner(frame)
    return f"{kind.__name__}.{frame.f_code.co_name}" if kind else frame.f_code.co_name


def the_one(values):
    values = set(values)
    return values.pop() if len(values) == 1 else f"not one answer: {sorted(values)}"


def label(name, frame, question):
    with_file = f"{name} in {Path(frame.f_code.co_filename).name}"
    return with_file if with_file in question["choices"] else name


def value(question):
    return Session(question).run()


def change(question):
    before = Session(question, with_the_edit=False).run()
    return value(question) if before == question["about"]["before"] else f"now {before}"


def fault(question):
    if change(question) != question["about"]["after"]:
        return "the example is wrong"
    differing = []
    for excerpt in question["code"]:
        path = HOME / "stages" / excerpt["path"]
        lines = path.read_text(encoding="utf-8").expandtabs(4).split("\n")
        differing += [n for n, text in excerpt["lines"] if text != lines[n - 1].rstrip()]
    return f"line {the_one(differing)}"


def identity(question):
    return {"True": "one object", "False": "two objects"}[value(question)]


def access(question):
    got = value(question)
    return (
        "One of its lines stops with an error." if got == "error" else f"The last line gives {got}."
    )


def returning(question):
    session = Session(question)
    session.run()
    ends = session.of("return", question["about"]["function"])
    return f"line {ends[0][1]}" if len(ends) == 1 else "not one call"


def which_self(question):
    session = Session(question)
    session.run()
    words = []
    for frame, *_ in session.of("call", question["about"]["function"]):
        itself = frame.f_locals["self"]
        for ordinal, thing in zip(ORDINALS, session.made, strict=False):
            if thing is itself:
                words.append(f"the {ordinal} {type(thing).__name__} that was made")
        words += [c for c in question["choices"] if session.names.get(c.strip("`")) is itself]
    return the_one(words)


def method(question):
    session = Session(question)
    session.run()
    wanted, found = question["about"]["caller"], []
    for event, frame, _, caller, line in session.events:
        place = [caller.f_globals.get("__name__", "").removeprefix("stages."), line]
        is_the_call = place == wanted if wanted else caller.f_globals is session.names
        if event == "call" and frame.f_code.co_name == question["about"]["method"] and is_the_call:
            found.append(label(owner(frame).__name__, frame, question))
    return the_one(found)


def order(question):
    session = Session(question)
    session.run()
    wanted = {"start": "call", "finish": "return"}[question["about"]["when"]]
    labels = [label(title(e[1]), e[1], question) for e in session.events if e[0] == wanted]
    return " | ".join(each for each in labels if each in question["choices"])


def assignment(question):
    session, lines = Session(question), []
    name = question["about"]["attribute"]

    def set_and_note(thing, attribute, new):
        if attribute == name or (name.startswith("__") and attribute.endswith(name)):
            lines.append((thing, sys._getframe(1).f_lineno))
        object.__setattr__(thing, attribute, new)

    for module in [m for n, m in sys.modules.items() if n.startswith("stages.s")]:
        for kind in vars(module).values():
            is_theirs = isinstance(kind, type) and kind.__module__ == module.__name__
            if is_theirs and kind.__setattr__ is object.__setattr__:
                kind.__setattr__ = set_and_note
    session.run()
    subject = session.names[question["about"]["object"]]
    return f"line {[line for thing, line in lines if thing is subject][-1]}"


GET_CODE = importlib.machinery.SourceFileLoader.get_code
COMPILED = {}
SOLVERS = {"return": returning, "self": which_self} | {
    solver.__name__: solver
    for solver in (value, change, fault, identity, access, method, order, assignment)
}

if __name__ == "__main__":
    sys.path.insert(0, str(HOME))
    with redirect_stdout(io.StringIO()):
        answers = [SOLVERS[each["kind"]](each) for each in json.load(sys.stdin)]
    print(json.dumps(answers))
