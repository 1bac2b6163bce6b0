"""Invented students' work: the reference, with a slip that beginners make in any stage."""

import random
import re
from collections.abc import Iterator
from functools import cache

from ...course import Course, Stage
from ...course.skeleton import render

# How common each slip is, what it replaces, and with what.
SLIPS = (
    (6, r"(?m)^( +)return (.+[^(\[{,\n])$", r"\1print(\2)"),
    (5, r"(?m)^( {8})self\.(\w+ = )", r"\1\2"),
    (4, r"(?m)^( +)super\(\)\.__init__\(.*\)$", r"\1pass"),
    (3, r"def (\w+)\(self\)", r"def \1()"),
    (3, r"(?m)^ +@property\n", ""),
    (2, r"def __(init|str)__", r"def _\1_"),
    (2, r"(?m)^( +return self\.\w+)\(\)$", r"\1"),
    (2, r"(?m)^( +(?:if|return) .*) ([<>])= ", r"\1 \2 "),
    (1, r"(?m)^( +if .*):$", r"\1"),
)
MESSAGE = re.compile(r'"[^"]*"')
Work = dict[str, str]  # by path under stages/


@cache
def _files(course: Course, stage: Stage) -> tuple[Work, Work]:
    """The finished files, and their skeletons."""
    skeletons = {f"{stage.id}/{name}": text for name, text in render(course, stage).items()}
    finished = {
        f"{stage.id}/{name}": (stage.solution / name).read_text(encoding="utf-8")
        for name in stage.files
    }
    return finished, skeletons


def finished_work(course: Course, author: str, stages_done: int | None = None) -> Work:
    """Every file names its author, so that no two students' are the same."""
    work: Work = {}
    for stage in course.required:
        finished, skeletons = _files(course, stage)
        work |= finished if stage in course.required[:stages_done] else skeletons
    return {path: f"{text}\n\n# By {author}, an invented student.\n" for path, text in work.items()}


def in_other_words(course: Course, work: Work) -> Work:
    """With other names and messages, so that it is not the reference's own text."""
    lines, words = _supplied(course)

    def renamed(name: re.Match[str]) -> str:
        return name[0] if name[0] in words else f"_my{name[0]}"

    def reworded(line: str) -> str:
        line = re.sub(r"\b_[A-Za-z]\w*", renamed, line)
        if line.strip() in lines:
            return line
        if parameter := re.search(r"lambda (\w+):", line):
            line = re.sub(rf"\b{parameter[1]}\b", "each", line)
        if '"""' in line:
            return re.sub(r'""".+"""', '"""Mine."""', line)
        return MESSAGE.sub(lambda found: _with_a_filler(found[0]), line.partition("  # ")[0])

    return {path: "\n".join(map(reworded, text.split("\n"))) for path, text in work.items()}


def _with_a_filler(message: str) -> str:
    return re.sub(r'([.:! ]*")$', r" now\1", message) if len(message.split()) > 2 else message


@cache
def _supplied(course: Course) -> tuple[frozenset[str], frozenset[str]]:
    """The skeletons' lines, and their words."""
    text = "\n".join(text for s in course.stages for text in _files(course, s)[1].values())
    return frozenset(map(str.strip, text.split("\n"))), frozenset(re.findall(r"\w+", text))


def with_a_slip(work: Work, chance: random.Random) -> Work:
    places = [list(_places(work, pattern)) for _, pattern, _ in SLIPS]
    weights = [slip[0] if found else 0 for slip, found in zip(SLIPS, places, strict=True)]
    kind = chance.choices(range(len(SLIPS)), weights)[0]
    path, found = chance.choice(places[kind])
    text = work[path]
    return work | {path: text[: found.start()] + found.expand(SLIPS[kind][2]) + text[found.end() :]}


def _places(work: Work, pattern: str) -> Iterator[tuple[str, re.Match[str]]]:
    return ((path, found) for path, text in work.items() for found in re.finditer(pattern, text))
