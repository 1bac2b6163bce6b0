"""Keeps a forgotten debugging print from burying a lesson that plays thousands of games."""

import sys
from collections.abc import Callable
from typing import Any

from .output import shell

MAX_PRINTS = 30


class RationedPrint:
    """The `print` of loaded code. The student's files get MAX_PRINTS calls in each cell."""

    def __init__(self, is_students: Callable[[str], bool]) -> None:
        self._is_students = is_students
        self._cell = None
        self._count = 0

    def __call__(self, *values: object, **options: Any) -> None:
        is_theirs = self._is_students(sys._getframe(1).f_code.co_filename)
        if is_theirs and shell() and options.get("file") in (None, sys.stdout, sys.stderr):
            if self._cell != shell().execution_count:
                self._cell, self._count = shell().execution_count, 0
            self._count += 1
            if self._count == MAX_PRINTS + 1:
                print(f"[Your code has printed {MAX_PRINTS} times. The rest is hidden.]")
            if self._count > MAX_PRINTS:
                return
        print(*values, **options)
