"""A notebook's code, as the one Python file that it stands for."""

import ast
import json
import re

MAGIC = re.compile(r"(?m)^[%!].*$")
DEFINES = re.compile(r"(?m)^(class|def) ")
OWN_TOOLS = re.compile(r"(from|import) oopdeck\b")
KEPT = ast.Import, ast.ImportFrom, ast.ClassDef, ast.FunctionDef, ast.Assign, ast.AnnAssign


def notebook_code(data: bytes) -> str:
    """Its imports, constants and definitions, in order. Nothing, if it is not a notebook."""
    try:
        cells = json.loads(data)["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
    parts = (_definitions(MAGIC.sub("", text.replace("\r\n", "\n"))) for text in texts)
    return "".join(f"{part}\n\n\n" for part in parts if part).encode("utf-8", "replace").decode()


def _definitions(cell: str) -> str:
    """Less the lines that only try things out, and the notebook's own tools."""
    try:
        tree = ast.parse(cell)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return cell.strip("\n") if DEFINES.search(cell) else ""
    lines = cell.split("\n")
    kept: dict[int, str] = {}
    for node in tree.body:
        if isinstance(node, KEPT) and not OWN_TOOLS.match(lines[node.lineno - 1]):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            kept |= {n: lines[n] for n in range(first - 1, node.end_lineno or first)}
    return "\n".join(kept.values())
