"""The trace that is shown after a wrong answer."""

import textwrap
from dataclasses import replace
from functools import partial

from ...trace.record import record
from ...trace.text import render
from ..question import Edit
from .running import Run, Runner, compiled

WIDTH = 76
MOST_ROWS = 40


def trace_of(runner: Runner, run: Run, edit: Edit | None) -> str:
    """Each line that uses the objects, with what the student's lines did in it."""
    program, rows = run.program, []
    first = min(len(program.setup), run.stopped_at)
    files, edited = {}, runner.edited(edit)
    for call in run.activations:
        if call.function:
            source, filename = call.function.source, call.code.co_filename
            text = edited.get(source.module, source.text)
            files[filename] = replace(source, filename=filename, text=text)
    with runner.loaded(program, edit) as names:
        for position, line in enumerate(program.lines[: run.stopped_at + 1]):
            code = compiled(line)
            is_edited = edit and any(
                (s.activation.position, s.activation.module, s.line) == (position, *edit[:2])
                for s in run.steps
            )
            if position < first and not is_edited:
                eval(code, names)
                continue
            trace = record(partial(eval, code, names), files)
            rows.append(f">>> {line}")
            if trace["steps"]:
                rows += textwrap.indent(textwrap.dedent(render(trace, WIDTH)), "  ").split("\n")
            elif trace["ending"]:
                rows.append(f"  {trace['ending']}")
            elif position == run.stopped_at and run.answer and run.value is not None:
                rows.append(f"  {run.answer}")
    if len(rows) > MOST_ROWS:
        rows[:-MOST_ROWS] = [f"({len(rows) - MOST_ROWS} earlier lines are left out)"]
    return "\n".join(rows)
