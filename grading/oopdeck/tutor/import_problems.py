"""Says why a file stopped while it was being imported."""

import ast
import re
import sys

from ..analysis import syntax
from ..analysis.words import lookalike
from ..checks.showing import show_error
from ..checks.signals import AskedForInput, Exited, marked_task
from ..submission.compiling import quote_line
from ..submission.find import plain_name
from ..submission.model import Problem, Source
from .lab import Code

GUARD = (
    "Lines outside any function run whenever the file is imported, so nothing below this one was "
    "defined. Put lines that only test your code, indented, under:\n"
    '    if __name__ == "__main__":\n'
    "They then run only when you run this file itself: python stages/{path}"
)


def at_top_level(source: Source, line: int, what: str) -> Problem:
    quoted, guard = quote_line(source.text, line), GUARD.format(path=source.path)
    return Problem(f"{source.path}:{line}", f"Importing this file {what}.\n{quoted}\n{guard}")


def explain(error: BaseException, source: Source, loader: Code) -> Problem:
    frames = loader.student_frames(error)
    lines = [line for frame, line in frames if frame.f_code.co_filename == source.filename]
    line = lines[0] if lines else 1
    statement = _statement_at(source, line)
    if isinstance(error, AskedForInput):
        words = "waits for input(), or starts a game that does"
        return at_top_level(source, syntax.loop_around(source, line), words)
    if isinstance(error, SystemExit | Exited | KeyboardInterrupt):
        return at_top_level(source, line, "exits the program")
    if marked_task(error):
        return at_top_level(source, line, f"calls code that is not written yet ({error})")
    if cause := _broken_import(error, loader):
        return cause
    if isinstance(statement, ast.ClassDef):
        line = lines[-1]
    if isinstance(error, ImportError):
        cure = _import_cure(error, statement, source, loader)
    else:
        from .errors import explain_error

        found = explain_error(error, loader.by_filename)
        is_definition = isinstance(statement, ast.ClassDef | ast.FunctionDef | ast.Assign)
        parts = [found.text] if found else []
        if found and found.line and found.line.source == source and found.is_cause:
            line = found.line.number
        elif not isinstance(error, NameError):
            nothing = "Nothing from this line on was defined."
            is_trial = not is_definition or len(frames) > 1
            parts.append(GUARD.format(path=source.path) if is_trial else nothing)
        cure = "\n".join(parts)
    reason = re.sub(r" \((unknown location|[^()]*\.py)\)$", "", show_error(error))
    return Problem(
        f"{source.path}:{line}",
        f"Importing this file stopped with {reason}\n{quote_line(source.text, line)}\n{cure}",
    )


def _statement_at(source: Source, line: int) -> ast.stmt | None:
    body = ast.parse(source.text).body
    return next((node for node in body if line <= (node.end_lineno or node.lineno)), None)


def _broken_import(error: BaseException, loader: Code) -> Problem | None:
    """The problem of another file, where that is why a name from it is missing."""
    if isinstance(error, ImportError):
        module = error.name or ""
    elif isinstance(error, AttributeError):
        module = str(getattr(error.obj, "__name__", ""))
    else:
        return None
    return loader.problems.get(module.partition(".")[2]) if "." in module else None


def _import_cure(
    error: ImportError, statement: ast.stmt | None, source: Source, loader: Code
) -> str:
    wanted = error.name or ""
    if "circular import" in str(error) or "partially initialized" in str(error):
        return "Two files import each other. Keep the import only in the file that needs the other."
    if "cannot import name" in str(error):
        name = "".join(re.findall(r"name '(\w+)'", str(error))[:1])
        if written := lookalike(name, dir(sys.modules.get(wanted))):
            return f"That file has no {name}, but it has {written}. Python matches names exactly."
        return "That file has no such name. Check the spelling, capitals included, in both files."
    if wanted.partition(".")[0] in ("solutions", "oopdeck"):
        return "Your code may not use the reference solution or the grader. Write it here."
    if isinstance(statement, ast.Import | ast.ImportFrom):
        if right_line := _relative_import(statement, source, loader):
            return f"Files in a package import each other with dots. Write:\n    {right_line}"
    if wanted.startswith("stages.") or not wanted:
        return "There is no such file in your stages. Check the folder's and the file's name."
    return "Stage code may import only the standard library and your own stages."


def _relative_import(
    statement: ast.Import | ast.ImportFrom, source: Source, loader: Code
) -> str | None:
    """The import as it should have been written, if it means one of the course's modules."""
    is_from = isinstance(statement, ast.ImportFrom)
    written = getattr(statement, "module", None) or statement.names[0].name
    folder = source.module.partition(".")[0]
    modules = [*(other.module for other in loader.sources.values()), *loader.given]
    meant = [
        m for m in modules if plain_name(m.split(".")[-1]) == plain_name(written.split(".")[-1])
    ]
    if not meant:
        return None
    target = min(meant, key=lambda module: (not module.startswith(f"{folder}."), "." not in module))
    relative = target.removeprefix(folder) if target.startswith(f"{folder}.") else f"..{target}"
    if is_from and getattr(statement, "module", None):
        return f"from {relative} import {', '.join(map(ast.unparse, statement.names))}"
    package, _, name = relative.rpartition(".")
    return f"from {package if package.strip('.') else package + '.'} import {name}"
