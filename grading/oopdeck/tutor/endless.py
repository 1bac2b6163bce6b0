"""Why a loop had to be stopped."""

import ast

from ..analysis.effects import changes_to
from ..analysis.syntax import called
from ..analysis.tree import tree_of
from ..analysis.words import listed
from . import blame
from .evidence import Evidence
from .finding import Finding

NAME = "endless-loop"
NEVER_ENDS = "This loop never ends."
WHY_UNKNOWN = f"{NEVER_ENDS} What should change on each pass to make it stop, and does that happen?"


def endless_loop(evidence: Evidence) -> Finding:
    """It is the cause only if it is plain why the loop's test stays true."""
    if why := _why_stuck(evidence):
        return Finding(f"{NEVER_ENDS} {why}", name=NAME)
    text = WHY_UNKNOWN
    if evidence.failure.uses("except:") or evidence.failure.uses("except BaseException"):
        text += (
            " An `except` that catches everything can hide the error that would have stopped it."
        )
    return Finding(text, is_cause=False, name=NAME)


def _why_stuck(evidence: Evidence) -> str:
    if not evidence.chain:
        return ""
    line = blame.innermost_while(evidence.chain)
    tree = tree_of(line.source)
    loop = tree.statement_at(line.number)
    if not isinstance(loop, ast.While) or tree.find(ast.Attribute, loop.test):
        return ""
    is_left = any(
        isinstance(node, ast.Return | ast.Raise | ast.Break) for node in tree.within(loop)
    )
    if isinstance(loop.test, ast.Constant) and not is_left and not tree.around(loop, ast.Try):
        return "It has no `break` or `return` inside it. Add one where its work is done."
    calls = set(map(called, tree.find(ast.Call, loop.test)))
    names = list(dict.fromkeys(n.id for n in tree.find(ast.Name, loop.test) if n.id not in calls))
    if not names or calls - {"len"}:
        return ""
    positions = {ast.unparse(node.slice) for node in tree.find(ast.Subscript, loop)}
    if isinstance(loop.test, ast.Compare) and isinstance(loop.test.left, ast.Name) and calls:
        positions.add(loop.test.left.id)  # it is compared with a length
    names = [name for name in names if name in positions] or names
    changes = [node for name in names for node in changes_to(tree, loop, name)]
    if any(evidence.has_run(tree, node) for node in changes):
        return ""
    if is_left and not changes:
        return ""
    stays = "so the loop's test stays true"
    shown = listed([f"`{name}`" for name in names]).replace(" and ", " or ")
    if changes:
        return f"Line {changes[0].lineno} changes {shown}, but it never runs here, {stays}."
    outer = tree.parent[loop]
    later = [n for name in names for n in changes_to(tree, outer, name) if n.lineno > loop.lineno]
    if later:
        return (
            f"Nothing inside the loop changes {shown}, {stays}. Line {later[0].lineno} does, but "
            "it is not indented far enough to be inside the loop."
        )
    return f"Nothing inside the loop changes {shown}, {stays}."
