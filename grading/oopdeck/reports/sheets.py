"""The pages of questions for a supervised sitting, and their key."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from ..course import Stage
from ..quiz.question import Question
from .class_rows import Row
from .pages import environment
from .plain_text import harmless

CODE_SIZES = 8.0, 7.5, 7.0, 6.5, 6.0
COLUMN_POINTS, HEIGHT_POINTS, NOTE_POINTS = 295, 640, 28  # as sheets.css lays them out


class Sheet(NamedTuple):
    row: Row
    stage: Stage
    questions: list[Question]

    @property
    def code(self) -> list[tuple[str, list[tuple[int, str]]]]:
        """Each line that any of the questions needs, once."""
        files: dict[str, dict[int, str]] = defaultdict(dict)
        for question in self.questions:
            for excerpt in question.code:
                files[excerpt["path"]].update(excerpt["lines"])
        return [(path, sorted(lines.items())) for path, lines in files.items()]

    @property
    def code_size(self) -> float:
        """In points: the largest at which the code fits on the page, even of Letter paper."""
        lengths = [len(text) + 4 for _, lines in self.code for _, text in lines]
        for size in CODE_SIZES:
            columns = COLUMN_POINTS / (0.6 * size)
            rows = sum(math.ceil(length / columns) for length in lengths) + 2 * len(self.code)
            if 1.2 * size * rows + NOTE_POINTS * len(self.notes) <= HEIGHT_POINTS:
                break
        return size

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for question in self.questions for note in question.notes))


def sheets_page(sheets: Sequence[Sheet]) -> Iterator[str]:
    return environment().get_template("sheets.html").generate(sheets=sheets, prose=_prose)


def key_page(sheets: Sequence[Sheet], without: Sequence[str]) -> Iterator[str]:
    template = environment().get_template("sheets_key.html")
    return template.generate(sheets=sheets, without=without, prose=_prose)


def _prose(text: str) -> Markup:
    """With what is between backticks set as code."""
    parts = map(escape, harmless(text).split("`"))
    return Markup("").join(
        Markup("<code>{}</code>").format(part) if position % 2 else part
        for position, part in enumerate(parts)
    )
