"""Changes a program as a student would, to hide that it is a copy."""

import ast
import builtins
import re

from oopdeck.course.skeleton import render_stages

from ..support import COURSE

FIXED = {*dir(builtins), *dir(str), *dir(list), *dir(dict), "self", "_deck_of_cards"}
FIXED |= set(re.findall(r"(?:def|class|import) (\w+)", " ".join(render_stages(COURSE).values())))
FLIPPED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq}


def disguised(text, chance):
    """It has other names and messages, no comments, another layout, and a few small edits."""
    tree = ast.parse(text)
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and n.attr.startswith("_")}
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    names = {n: f"v{chance.randrange(10**6)}" for n in sorted(own - FIXED) if n[:2] != "__"}
    for node in nodes:
        for field in ("id", "attr", "name", "arg"):
            if getattr(node, field, None) in names and not isinstance(node, ast.keyword):
                setattr(node, field, names[getattr(node, field)])
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
            node.value = f"text {chance.randrange(10**6)} "
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and chance.random() < 0.3:
            if flipped := FLIPPED.get(type(node.ops[0])):
                node.left, node.comparators, node.ops = (
                    node.comparators[0],
                    [node.left],
                    [flipped()],
                )
        if isinstance(node, ast.FunctionDef) and chance.random() < 0.2:
            node.body.insert(chance.randrange(len(node.body)), ast.parse("spare = 0").body[0])
        if isinstance(node, ast.ClassDef) and chance.random() < 0.5:
            node.body.reverse()
    return ast.unparse(ast.fix_missing_locations(tree))
