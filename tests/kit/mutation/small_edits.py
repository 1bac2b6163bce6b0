"""Mutants of a short program, each with one small edit. This needs no other package."""

import ast
import copy
import re

from .shared_state import shared_state_mutants

COMPARISONS = [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE]
OPERATORS = [ast.Add, ast.Sub, ast.Mult, ast.FloorDiv]


def mutants(text):
    """Each is written as `ast.unparse` writes it."""
    found = list(shared_state_mutants(text))
    found += [text.replace(f"._{name}", f".{name}") for name in re.findall(r"\._([a-z]\w*)", text)]
    for position, node in enumerate(ast.walk(ast.parse(text))):
        for replacement in replacements(node):
            tree = ast.parse(text)
            target = list(ast.walk(tree))[position]
            found.append(ast.unparse(Replace(target, replacement).visit(tree)))
    return sorted({ast.unparse(ast.parse(each)) for each in found} - {ast.unparse(ast.parse(text))})


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return ast.fix_missing_locations(self.new) if node is self.old else self.generic_visit(node)


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def replacements(node):
    match node:
        case ast.Constant(int(number)):
            return [ast.Constant(number - 1), ast.Constant(number + 1)]
        case ast.Constant(str(text)):
            return [ast.Constant(text.strip()), ast.Constant(text[:-1])]
        case ast.Constant(None):
            return [ast.Constant(0)]
        case ast.Compare():
            return [ast.Constant(True), *(changed(node, ops=[kind()]) for kind in COMPARISONS)]
        case ast.BinOp(left, _, right):
            return [left, right, *(changed(node, op=kind()) for kind in OPERATORS)]
        case ast.BoolOp(_, values):
            return [*values, changed(node, op=ast.And()), changed(node, op=ast.Or())]
        case ast.Call(ast.Attribute(owner), []):  # such as .copy()
            return [owner, node.func]
        case ast.Call(_, [first, *_] as arguments):
            fewer, swapped = changed(node, args=arguments[:-1]), changed(node, args=arguments[::-1])
            return [first, fewer, swapped]
        case ast.Return(value):
            return [ast.Pass(), ast.Expr(value)]
        case ast.Expr():
            return [ast.Pass(), ast.If(ast.Constant(True), [node, node], [])]
        case ast.Assign() | ast.Raise():
            return [ast.Pass()]
        case ast.FunctionDef():
            return [ast.Pass(), changed(node, decorator_list=[])]
        case ast.ClassDef():
            return [changed(node, bases=[])]
    return []
