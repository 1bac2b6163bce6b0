"""Mutants that keep one attribute on the class, where every object shares it."""

import ast
import re


def shared_state_mutants(text):
    """For each attribute that a class assigns: `text`, with `Class.name = ...` instead."""
    lines = text.split("\n")
    for node in ast.parse(text).body:
        if not isinstance(node, ast.ClassDef):
            continue
        assigned = {}
        for part in ast.walk(node):
            if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store):
                if ast.unparse(part.value) == "self":
                    assigned.setdefault(part.attr, []).append(part.lineno - 1)
        for name, numbers in assigned.items():
            mutant = list(lines)
            for number in numbers:
                mutant[number] = re.sub(rf"self\.{name}\b", f"{node.name}.{name}", lines[number])
            yield "\n".join(mutant)
