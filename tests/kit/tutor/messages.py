"""Prints every message of the tutor, to be read together.

python -m tests.kit.tutor.messages
"""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[3]
PACKAGE = ROOT / "grading" / "oopdeck"
FILES = [
    *sorted((PACKAGE / "tutor").rglob("*.py")),
    *(PACKAGE / "analysis" / name for name in ("advice.py", "review.py", "style.py")),
    PACKAGE / "engine" / "stalls.py",
    *sorted((ROOT / "tests" / "graded" / "diagnoses").glob("s*.py")),
]


def messages_in(file):
    """Each text of four words or more, with its line. A stage's diagnosis is a docstring."""
    nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    hidden = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    if file.parent.name != "diagnoses":
        hidden |= {node.value for node in nodes if isinstance(node, ast.Expr)}
    found = []
    for node in nodes:
        if isinstance(node, ast.JoinedStr | ast.Constant) and node not in hidden:
            parts = getattr(node, "values", [node])
            text = "".join(str(p.value) if isinstance(p, ast.Constant) else "{…}" for p in parts)
            if len(re.findall(r"\b[a-z]+ ", text)) > 3:
                found.append((node.lineno, " ".join(text.split())))
    return sorted(found)


if __name__ == "__main__":
    for each in FILES:
        for line, message in messages_in(each):
            print(f"{each.name}:{line}  {message}")
