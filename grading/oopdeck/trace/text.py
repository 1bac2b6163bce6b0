"""A trace as lines of text."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any, Literal

Role = Literal["title", "check", "call", "code", "change", "note", "error", "diagnosis"]
DEEPEST = 6
UNBROKEN = "\N{NO-BREAK SPACE}"


def render(trace: Mapping[str, Any], width: int = 80) -> str:
    return "\n".join(text for _, text in rows(trace, width))


def rows(trace: Mapping[str, Any], width: int = 80) -> Iterator[tuple[Role, str]]:
    """Each line with its role, by which a terminal can colour it."""
    if trace.get("title"):
        yield from _wrapped("title", trace["title"], "", width)
        yield "title", ""
    files = {path: text.split("\n") for path, text in trace["files"].items()}
    for step in trace["steps"]:
        yield from _step(step, files.get(step["file"], []), width)
    if not any(step["depth"] for step in trace["steps"]):
        yield "note", "None of your functions ran."
    if trace["ending"] and not any(
        trace["ending"] in step["notes"] for step in trace["steps"][-1:]
    ):
        yield "note", ""
        for line in trace["ending"].split("\n"):
            yield from _wrapped("error", line, "", width, hanging=10)
    if trace.get("diagnosis"):
        yield "note", ""
        for line in trace["diagnosis"].split("\n"):
            yield from _wrapped("diagnosis", line, "", width, hanging=0)


def _step(step: Mapping[str, Any], lines: list[str], width: int) -> Iterator[tuple[Role, str]]:
    margin = "    " + "│ " * min(max(step["depth"] - 1, 0), DEEPEST)
    code = textwrap.dedent("\n".join(lines[step["line"] - 1 : step["last_line"]])).split("\n")
    changes = [change_in_words(change) for change in step["changes"]]
    below = margin + " " * 7 if step["depth"] else margin
    if step["kind"] == "check":
        if not step["resumed"]:
            yield "check", f">>> {code[0]}"
    elif step["kind"] == "call":
        yield "call", f"{margin}{step['scopes'][-1]['title']}   ({step['file']})"
        given = [change for change in changes if not change.startswith("self = ")]
        changes = [f"given {', '.join(given)}"] if given else []
    elif step["kind"] in ("line", "raise"):
        code = [f"{code[0]}   (continued)"] if step["resumed"] else code
        if step["condition"] is not None:
            code[-1] = code[-1].removesuffix("   (continued)") + f"   → {step['condition']}"
        for number, text in enumerate(code, step["line"]):
            yield "code", f"{margin}{number:>3}  {text}"
    for note in step["notes"]:
        yield from _wrapped("error" if step["kind"] == "raise" else "note", note, below, width)
    for change in changes:
        yield from _wrapped("change", change, below, width)
    if step["result"] is not None:
        yield from _wrapped("change", f"returns {step['result']}", below, width)


def change_in_words(change: Mapping[str, Any]) -> str:
    name, before, after = change["name"], change["before"], change["after"]
    text = f"{name} = {after}" if before is None else f"{name}: {before} → {after}"
    if change["also"]:
        text += f" (the same object as {' and '.join(change['also'])})"
    return text


def _wrapped(
    role: Role, text: str, margin: str, width: int, hanging: int = 2
) -> Iterator[tuple[Role, str]]:
    room = max(30, width - len(margin))
    text = re.sub(r"<[^<>]{1,28}>", lambda found: found[0].replace(" ", UNBROKEN), text)
    for line in textwrap.wrap(text, room, subsequent_indent=" " * hanging, break_on_hyphens=False):
        yield role, margin + line.replace(UNBROKEN, " ")
