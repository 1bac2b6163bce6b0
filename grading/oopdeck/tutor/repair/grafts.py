"""Edits that take a piece from the reference: for what is missing, or wrong in more than a word."""

import ast
import re
from collections.abc import Iterator
from itertools import product

from ...analysis.effects import MUTATING
from ...analysis.syntax import called, decorators, is_stored, last_name, target_of
from .counterpart import Counterpart
from .expressions import SIGNS
from .likeness import features, likeness, topic_of
from .site import Change, Changes, Site
from .step_edits import SAME_JOB, TESTED, calls, guards, statements

VALUED = ast.Assign, ast.AnnAssign, ast.Return


def grafts(site: Site, counterpart: Counterpart) -> Changes:
    yield from _headers(site, counterpart)
    if isinstance(site.node, ast.ClassDef):
        return
    for graft in (
        _literals,
        _conditions,
        _values,
        _parts,
        _arguments,
        _texts,
        guards,
        calls,
        statements,
    ):
        for change in graft(site, counterpart):
            is_whole = change.kind in ("wrong-value", "wrong-condition", "wrong-statement")
            if not (is_whole and (_bypasses(site, change) or _rewrites(site, counterpart, change))):
                yield change


def _bypasses(site: Site, change: Change) -> bool:
    """Whether it leaves a value that the student works out unused: the fault may be in that."""
    tree = site.tree
    for node in tree.within(change.node):
        name = last_name(node)
        is_local = isinstance(node, ast.Name) and name in site.variables[len(site.parameters) :]
        is_private = isinstance(node, ast.Attribute) and name[0] == "_"
        if name and name not in change.text and name in site.helpers:
            return True
        if (is_local or is_private) and not is_stored(node) and name not in change.text:
            everywhere = tree.within(site.node if is_local else tree.root)
            uses = [n for n in everywhere if type(n) is type(node) and last_name(n) == name]
            inside = set(tree.within(change.node))
            if is_local:  # to add to a list is not to use it
                inside.update(n for n in uses if getattr(tree.parent[n], "attr", "") in MUTATING)
            if any(is_stored(n) and n not in inside for n in uses):
                if is_private or all(is_stored(n) or n in inside for n in uses):
                    return True
    return False


def _rewrites(site: Site, counterpart: Counterpart, change: Change) -> bool:
    """Whether it does the whole job afresh, and so would mend a fault on any other line too."""
    node = change.node
    value = node.value if isinstance(node, ast.Return) else node
    is_one_of_several = len(site.tree.find(ast.Return, site.node)) > 1
    if isinstance(value, ast.Constant) and is_one_of_several and len(features(change.text)) > 6:
        return True
    old = site.tree.text(node)
    if " for " in change.text and " for " not in old and site.find(ast.For, ast.While):
        return True  # it does in one line what the student's own loop is for
    if any(
        helper.name in old and helper.name not in change.text for helper in counterpart.own_helpers
    ):
        return True
    is_far = likeness(old, change.text) < 0.3
    return is_far and (counterpart.is_another_design or counterpart.twin is None)


def _literals(site: Site, counterpart: Counterpart) -> Changes:
    """Numbers and short texts that the reference has."""
    nodes = counterpart.find(ast.Constant) + [*counterpart.constants.values()]
    values = dict.fromkeys(node.value for node in nodes if isinstance(node, ast.Constant))
    for own in site.find(ast.Constant):
        if isinstance(site.tree.parent[own], ast.JoinedStr | ast.Expr):
            continue
        for value in values:
            is_number = type(value) is int and type(own.value) in (int, float)
            is_text = type(value) is str and type(own.value) is str and len(value) < 20
            if value != own.value and (is_number or is_text):
                is_new = repr(value).strip("'") not in site.tree.source.text
                odds = (
                    0.6 * (is_number or is_new)
                    if features(str(value)) & counterpart.lacking
                    else 0.08
                )
                kind = "wrong-number" if is_number else "wrong-text"
                yield site.swap(kind, odds, own, repr(value))
    for own in site.find(ast.List, ast.Tuple, ast.Dict):
        for node in counterpart.find(ast.Tuple, ast.Dict) + [*counterpart.constants.values()]:
            yield from _table(site, counterpart, own, node)


def _table(site: Site, counterpart: Counterpart, own: ast.AST, node: ast.AST) -> Changes:
    text = counterpart.translated(node)
    if not text or isinstance(own, ast.Dict) != isinstance(node, ast.Dict):
        return
    mine, theirs = (getattr(n, "elts", None) or getattr(n, "keys", []) for n in (own, node))
    written, right = [ast.unparse(n) for n in mine if n], [ast.unparse(n) for n in theirs if n]
    if isinstance(own, ast.Dict) and isinstance(node, ast.Dict):
        values = dict(zip(right, map(ast.unparse, node.values), strict=False))
        pairs = zip(written, own.values, strict=False)
        for value in [v for key, v in pairs if values.get(key, ast.unparse(v)) != ast.unparse(v)][
            :1
        ]:
            yield site.swap("wrong-item", 1, own, text, about=value)
    is_alike = 2 * len(set(written) & set(right)) >= len(right) or len(written) == len(right) > 3
    if written == right or not is_alike or not right:
        return
    strays = [item for item in mine if item and ast.unparse(item) not in right]
    if strays:
        yield site.swap("wrong-item", 1, own, text, about=strays[0])
    else:
        kind = "item-is-missing" if set(written) < set(right) else "wrong-order"
        gap = next((m for m, a, b in zip(mine, written, right, strict=False) if a != b), own)
        change = site.swap(kind, 1, own, text)
        yield change._replace(node=gap) if kind == "item-is-missing" else change


def _conditions(site: Site, counterpart: Counterpart) -> Changes:
    tests = [node.test for node in counterpart.find(*TESTED)]
    whole = list(tests)
    tests += [n for n in counterpart.find(ast.BoolOp, ast.Compare) if n not in tests]
    pieces = [text for _, text in counterpart.pieces(tests)]
    parts = [part for node in counterpart.find(ast.BoolOp) for part in node.values]
    own_tests = [node.test for node in site.find(*TESTED)]
    own_tests += [n.value for n in site.find(*VALUED) if type(n.value) in (ast.Compare, ast.BoolOp)]
    own_tests += [part for node in site.find(ast.BoolOp) for part in node.values]
    limits = [n for n in counterpart.find(ast.Compare) if type(n.comparators[0]) is ast.Constant]
    for own in site.find(ast.Compare):
        is_a_limit = isinstance(own.comparators[0], ast.Constant) or called(own.comparators[0])
        if not is_a_limit:
            continue
        for limit in limits:
            tail = f"{SIGNS[type(limit.ops[0])]} {counterpart.tree.text(limit.comparators[0])}"
            yield site.swap("wrong-condition", 0.3, own, f"{site.text(own.left)} {tail}")
    for own in own_tests:
        old = site.text(own)
        for text in pieces:
            odds = 0.2 + 1.2 * likeness(old, text)
            yield site.swap("wrong-condition", odds, own, f"({text})")
            yield site.swap("wrong-condition", odds / 3, own, f"not ({text})")
        for text in [text for _, text in counterpart.pieces(parts + whole)]:
            topic = topic_of(re.sub(r"\.\w+\(\)", "", text), old)
            if topic and features(text) & counterpart.lacking and not _is_seen(site, own, topic):
                for joined in "and", "or", "and not", "or not":
                    new = f"{old} {joined} ({text})"
                    yield site.swap("test-is-incomplete", 0.35, own, new, topic=topic)


def _is_seen(site: Site, node: ast.AST, name: str) -> bool:
    """Whether a variable or a helper in `node` may stand for that name."""
    inside = set(map(last_name, site.tree.within(node)))
    suppliers = [n for n in site.tree.find(ast.FunctionDef) if n.name in inside]
    suppliers += [n for n in site.find(ast.Assign) if last_name(target_of(n)) in inside]
    return any(name in map(last_name, site.tree.within(each)) for each in suppliers)


def _values(site: Site, counterpart: Counterpart) -> Changes:
    """What is assigned, returned, looped over or passed, in place of the student's."""
    theirs = [
        (role, text)
        for role, n in _roles(counterpart.find(ast.AST))
        for _, text in counterpart.pieces([n])
    ]
    theirs += [
        ("local", text)
        for _, text in counterpart.pieces(counterpart.find(ast.BinOp, ast.ListComp, ast.Compare))
    ]
    for name in [each for each in site.parameters if each in site.unread]:
        for node in site.find(ast.Assign):
            if not {*map(last_name, site.tree.within(node.value))} & {*site.variables}:
                yield site.swap("fixed-value", 0.6, node.value, name, topic=name)
    for role, own in _roles(site.tree.within(site.node)):
        old = site.tree.text(own)
        for its_role, text in theirs:
            alike = likeness(old, text)
            is_assigned = {role, its_role} <= {"return", "local"} or "=" in role + its_role
            if text != old and (role == its_role or (is_assigned and alike > 0.2)):
                kind = "wrong-error" if role == "raise" else "wrong-value"
                yield site.swap(
                    kind,
                    (0.3 + alike + (role == "raise")) * (1 if role == its_role else 0.4),
                    own,
                    f"({text})",
                )


def _roles(nodes: list[ast.AST]) -> Iterator[tuple[str, ast.AST]]:
    for node in nodes:
        if isinstance(node, VALUED) and node.value:
            target = target_of(node)
            kept = (
                f"{last_name(target).lstrip('_')} =" if type(target) is ast.Attribute else "local"
            )
            yield kept if target else "return", node.value
        elif isinstance(node, ast.Raise) and node.exc:
            yield "raise", getattr(node.exc, "func", node.exc)
        elif isinstance(node, ast.For | ast.comprehension):
            yield "items", node.iter
        elif isinstance(node, ast.keyword):
            yield f"argument {node.arg}", node.value
        elif isinstance(node, ast.Call):
            yield from ((f"{called(node)} {n}", each) for n, each in enumerate(node.args))


def _parts(site: Site, counterpart: Counterpart) -> Changes:
    """A term, or a last step, that the student's calculation lacks."""
    sums = [n for n in counterpart.find(ast.BinOp) if type(getattr(n, "op", None)) in SIGNS]
    places = [n.value for n in site.find(*VALUED, ast.AugAssign) if n.value] + site.find(ast.BinOp)
    places += [side for node in site.find(ast.Compare) for side in (node.left, *node.comparators)]
    places += [each for call in site.find(ast.Call) if called(call) == "max" for each in call.args]
    # What a loop has worked out goes wrong in that loop, and not where it is read.
    loops = site.tree.find(ast.For, site.cls) if site.cls else []
    stored = (n for loop in loops for n in site.tree.find(ast.Attribute, loop) if is_stored(n))
    worked_out = set(map(site.tree.text, stored))
    places = [each for each in places if site.tree.text(each) not in worked_out]
    # `self.size = size` is right by its names.
    kept = {n.value: last_name(n.targets[0]).lstrip("_") for n in site.find(ast.Assign)}
    places = [each for each in places if kept.get(each) != site.tree.text(each)]
    for node in sums:
        assert isinstance(node, ast.BinOp)
        terms = [node.right, node.left] if type(node.op) is ast.Add else [node.right]
        for _, term in counterpart.pieces(terms):
            for own in dict.fromkeys(places):
                if term not in (old := site.text(own)) and not isinstance(own, ast.Constant):
                    odds = 0.1 + 2 * likeness(old, counterpart.tree.text(node.left))
                    text, topic = (
                        f"({old} {SIGNS[type(node.op)]} {term})",
                        topic_of(term) or term,
                    )
                    yield site.swap("term-is-missing", odds, own, text, topic=topic)
    unused = [n for n in site.own.data if f".{n}" not in site.tree.text(site.node)][:4]
    tested = [test.left for test in site.find(ast.Compare) if counterpart.find(ast.Compare)]
    tested += [node for node in site.find(ast.BinOp) if isinstance(node.op, ast.Sub)]
    for own, sign, name in product(tested, "-+", unused):
        text = f"({site.text(own)} {sign} self.{name})"
        yield site.swap("term-is-missing", 0.1, own, text, topic=name)
    wrappers = {called(n) for n in counterpart.find(ast.Call) if len(getattr(n, "args", ())) == 1}
    for name in sorted(wrappers.intersection(site.module_names) & counterpart.lacking):
        for own in (node.value for node in site.find(ast.Return) if node.value):
            yield site.swap("wrong-kind-of-value", 1, own, f"{name}({site.tree.text(own)})")


def _arguments(site: Site, counterpart: Counterpart) -> Changes:
    for own in site.find(ast.Call):
        if any(isinstance(each, ast.Starred) for each in own.args):
            continue
        given = [site.tree.text(each) for each in (*own.args, *own.keywords)]
        for node in counterpart.find(ast.Call):
            assert isinstance(node, ast.Call)
            if called(node) != called(own) and called(own) not in SAME_JOB.get(called(node), ()):
                is_named = [
                    k for k in node.keywords if own.keywords and k.arg in counterpart.lacking
                ]
                for _, text in counterpart.pieces([*is_named]):
                    new = f"{site.text(own.func)}({', '.join([*given, text])})"
                    yield site.swap(
                        "argument-is-missing", 0.6, own, new, topic=topic_of(text, "True")
                    )
                continue
            named = [keyword.arg for keyword in own.keywords]
            extra = [*node.args[len(own.args) :], *(k for k in node.keywords if k.arg not in named)]
            for piece, text in counterpart.pieces([*extra]):
                new = f"{site.text(own.func)}({', '.join([*given, text])})"
                topic = getattr(piece, "arg", "") or topic_of(text)
                yield site.swap("argument-is-missing", 1, own, new, topic=topic)
            if called(node) == called(own) and (text := counterpart.translated(node) or ""):
                yield site.swap("wrong-value", 0.3, own, text)


def _texts(site: Site, counterpart: Counterpart) -> Changes:
    """What the reference puts in a text. Any wording will do, so it is just added on."""
    code = site.tree.text(site.cls or site.node)
    values = {}
    for field in (node.value for node in counterpart.find(ast.FormattedValue)):
        topic = last_name(field)
        forms = [counterpart.translated(field)]
        if isinstance(field, ast.Attribute):  # the student's variables have other names
            forms += [f"{name}.{topic}" for name in site.variables]
        for form in filter(None, forms):
            is_used = form in site.tree.text(site.node)
            values[form] = topic, 0.1 if is_used else 0.3 if f".{topic}" in code else 0.8
    for node in counterpart.find(ast.Return):
        for word in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", counterpart.tree.text(node)):
            values[repr(word)] = word, 1.0 * (word not in site.tree.text(site.node))
    texts = [
        n.value for n in site.find(ast.Return) if type(n.value) in (ast.JoinedStr, ast.Constant)
    ]
    texts += [c.args[0] for c in site.find(ast.Call) if site.interface.is_output(c) and c.args]
    for own in texts:
        old = site.text(own)
        for value, (topic, odds) in values.items():
            if topic and odds and value not in old:
                fit = 1 if f"{value.partition('.')[0]}." in old or len(texts) == 1 else 0.3
                new = f"{old} + ' ' + str({value})"
                yield site.swap("text-leaves-out", odds * fit, own, new, topic=topic)


def _headers(site: Site, counterpart: Counterpart) -> Changes:
    own, twin = site.node, counterpart.twin
    if isinstance(own, ast.ClassDef) and counterpart.cls and counterpart.cls.bases:
        start = site.tree.span(own)[0]
        end = site.tree.source.text.index(":", start)
        if parent := counterpart.translated(counterpart.cls.bases[0]):
            yield Change("wrong-parent", 0.5, own, start, end, f"class {own.name}({parent})")
    if isinstance(own, ast.FunctionDef) and twin:
        start = site.tree.span(own)[0]
        if not own.decorator_list:
            for mark in sorted(decorators(twin)):
                kind = "property-not-marked" if mark == "property" else "wrong-decorator"
                yield Change(
                    kind, 3, own, start, start, f"@{mark}\n{site.tree.indent(own)}", own.name
                )
        for mine, theirs in zip(own.args.defaults[::-1], twin.args.defaults[::-1], strict=False):
            for _, text in counterpart.pieces([theirs]):
                yield site.swap("wrong-parameters", 1, mine, text)
        for parameter in own.args.args[::-1][len(own.args.defaults) : len(twin.args.defaults)][:1]:
            for _, text in counterpart.pieces([twin.args.defaults[::-1][len(own.args.defaults)]]):
                yield site.swap("wrong-parameters", 2, parameter, f"{parameter.arg}={text}")
