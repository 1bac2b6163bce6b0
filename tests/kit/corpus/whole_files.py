"""Edits for stages in which a student's file need not look like the reference's at all."""

import textwrap
from dataclasses import dataclass

from ..support import student_file


@dataclass(frozen=True)
class Rewrite:
    """Replaces a student's file with `source`; or, given a `name`, adds that file beside it."""

    file: str
    source: str
    name: str | None = None

    def apply(self, code):
        file = student_file(code, self.file).with_name(self.name or self.file)
        file.write_text(textwrap.dedent(self.source), encoding="utf-8")
