"""Traces of small scripts."""

import textwrap

from oopdeck.submission.model import Source
from oopdeck.trace.record import record

SHARED_LIST = """
    class Bag:
        def __init__(self, items):
            self.items = items

    mine = ["a"]
    bag = Bag(mine)
    mine.append("b")
"""


def traced(text, **names):
    text = textwrap.dedent(text).lstrip("\n")
    code = compile(text, "<script>", "exec")
    source = Source("script", "script.py", "<script>", text)
    return record(lambda: exec(code, {"__name__": "script", **names}), {"<script>": source})
