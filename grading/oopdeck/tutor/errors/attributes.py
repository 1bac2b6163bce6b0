"""An attribute or a method that an object does not have, or will not let go of."""

import ast
import inspect
import re

from ...analysis import syntax
from ...analysis.syntax import called, is_stored, last_name, parameters, quoted, target_of
from ...analysis.words import bare, listed, lookalike
from .. import habits
from ..finding import Finding
from .crash import Crash
from .words import describe, is_uncalled, public_names


def _as_written(name: str) -> str:
    """Python puts the class's name before one that starts with two underscores."""
    return re.sub(r"^_[A-Za-z]\w*?(?=__\w)", "", name)


def _receiver(crash: Crash) -> ast.expr | None:
    """The `a.b` of the `a.b.c` that failed."""
    owner, wanted = crash.missing
    if not wanted or crash.stop is None:
        return None
    stop = crash.stop
    named = [n.value for n in stop.find(ast.Attribute) if n.attr == wanted and not is_stored(n)]
    named += [n.value for n in stop.find(ast.Attribute) if n.attr == wanted]
    return next((node for node in named if stop.value(node) is owner), named[0] if named else None)


def private_name_in_a_subclass(crash: Crash) -> Finding | None:
    owner, wanted = crash.missing
    found = re.fullmatch(r"_[A-Za-z]\w*?(__\w+)", wanted)
    hidden = found[1] if found else f"__{wanted.lstrip('_')}"
    stores = crash.stores(type(owner), hidden) if wanted.startswith("_") else []
    if found and hidden[1:] in dir(owner):
        return Finding(
            f"This line writes {hidden} with two underscores, and the object has {hidden[1:]}, "
            "with one. These are different names. Write one underscore."
        )
    if not any(re.fullmatch(rf"_[A-Za-z]\w*?{hidden}", name) for name in dir(owner)) or not stores:
        return None
    tree, store = stores[-1]
    if not found and crash.stop and tree.around(store, ast.ClassDef) is crash.stop.cls:
        return None  # one class that spells it in two ways
    return Finding(
        f"Python renames a name with two leading underscores, such as {hidden}, for each class, so "
        "a subclass and its parent do not share it. If subclasses need the name, start it with "
        "one underscore.",
        None if found else tree.line(store),
    )


def parent_not_set_up(crash: Crash) -> Finding | None:
    owner, wanted = crash.missing
    wanted = _as_written(wanted)
    constructors = [(t, m) for t, m in crash.methods(type(owner)) if m.name == "__init__"]
    for position, (tree, child) in enumerate(constructors if wanted else []):
        kept = (
            syntax.own_attribute(n) for t, m in constructors[position + 1 :] for n in t.within(m)
        )
        if wanted not in kept:
            continue
        calls = [node for node in tree.find(ast.Attribute, child) if node.attr == "__init__"]
        if not calls:
            return Finding(
                f"{tree.name_of(child)} replaces its parent's __init__, so the one that sets "
                f"{wanted} never runs. Call it first, with `super().__init__(...)`.",
                next((tree.line(n) for n in child.body if "super" in tree.text(n)), None)
                or tree.line(child),
            )
        for frame, line in crash.frames:
            is_here = frame.f_code.co_filename == tree.source.filename
            if is_here and child.lineno < line < calls[0].lineno:
                return Finding(
                    f"This needs {wanted}, which the parent's __init__ sets, and that is not "
                    f"called until line {calls[0].lineno}. Call it first.",
                    tree.line(child)._replace(number=line),
                )
    return None


def assigned_to_a_local(crash: Crash) -> Finding | None:
    owner, wanted = crash.missing
    wanted = _as_written(wanted)
    stores = crash.stores(type(owner), wanted) if wanted else []
    if not wanted or any(type(tree.parent[node]) is not ast.AugAssign for tree, node in stores):
        return None
    for tree, method in crash.methods(type(owner)):
        read = {node.id for node in tree.names(method, stored=False)}
        if method.name != "__init__":
            continue
        for name in tree.names(method, stored=True):
            statement = tree.parent[name]
            is_lost = name.id not in read or name.id in parameters(method)
            is_kept = re.search(rf"self\.\w+.* = .*\b{name.id}\b", tree.text(method))
            if target_of(statement) is name and bare(name.id) == bare(wanted):
                if (is_lost or name.id == wanted) and not is_kept:
                    return Finding(
                        f"{name.id} = ... makes a local variable, which is gone when __init__ "
                        "returns. To keep a value on the object, assign to an attribute of self, "
                        "on the left of the =.",
                        tree.line(name),
                    )
    return None


def method_outside_its_class(crash: Crash) -> Finding | None:
    owner, wanted = crash.missing
    if not wanted:
        return None
    for tree, _ in crash.definitions(type(owner)):
        for node in tree.find(ast.FunctionDef):
            if node.name != wanted or isinstance(tree.parent[node], ast.ClassDef):
                continue
            if parameters(node)[:1] == ["self"]:
                text = f"The indentation puts {wanted} outside the class, or inside another method."
                return Finding(f"{text} Indent its `def` like the other methods.", tree.line(node))
            return Finding(
                f"{wanted} is a plain function, not a method. Call it without `self.` in front."
            )
    return None


def set_too_late(crash: Crash) -> Finding | None:
    owner, wanted = crash.missing
    stores = [
        (tree, node)
        for tree, node in crash.stores(type(owner), wanted)
        if not isinstance(tree.parent[node], ast.AugAssign)
        and (target_of(tree.parent[node]) or not isinstance(tree.parent[node], ast.AnnAssign))
    ]
    if not stores:
        return None
    functions = [(tree, node, tree.around(node, ast.FunctionDef)) for tree, node in stores]
    here = crash.stop.line if crash.stop else None
    for tree, node, function in functions:
        if function and function.name == "__init__":
            return Finding(
                f"The object has no {wanted} at this point: {tree.line(node).seen_from(here)} sets "
                "it, but that line has not run. Does it come too late, or only in some cases?",
                None
                if here and here.source == tree.source and _is_in(crash, function)
                else tree.line(node),
                is_cause=False,
            )
    tree, node, function = functions[0]
    constructor = next((m for t, m in crash.methods(type(owner)) if m.name == "__init__"), None)
    if written := _stored_under_another_name(crash):
        return written
    is_own = constructor in tree.nodes
    return Finding(
        f"The object has no {wanted} yet. Only {function.name if function else 'other code'} sets "
        "it, and it is needed before that has happened. Give it a starting value in __init__.",
        tree.line(constructor) if is_own else None,
        is_cause=False,
    )


def _is_in(crash: Crash, function: ast.FunctionDef) -> bool:
    return bool(crash.stop and crash.stop.function is function)


def _stored_under_another_name(crash: Crash) -> Finding | None:
    """The attribute is assigned under a name much like the wanted one, which nothing reads."""
    owner, wanted = crash.missing
    kept = [_as_written(name) for name in getattr(owner, "__dict__", ())]
    written = lookalike(wanted, kept)
    stores = crash.stores(type(owner), written) if written else []
    text = "\n".join(source.text for source in crash.files.values())
    if not stores or len(re.findall(rf"\.{written}\b", text)) > len(stores):
        return None
    if crash.stop and written and crash.is_demanded(written) and not crash.is_demanded(wanted):
        return None
    is_used_widely = len(re.findall(rf"\.{wanted}\b", text)) > len(stores)
    tree, store = stores[0]
    function = tree.around(store, ast.FunctionDef)
    hints = [*dir(type(owner)), *(parameters(function) if function else [])]
    is_well_spelt = written and bare(written) in map(bare, hints)
    is_its_style = all(name.startswith("__") for name in kept) and len(kept) > 1
    if crash.stop and not is_used_widely and is_well_spelt:
        if is_its_style or bare(wanted) != bare(written or ""):
            return None
    reader = crash.stop.line.seen_from(tree.line(store)) if crash.stop else "the README"
    return Finding(
        f"This line keeps the value as {written}, but {reader} asks for {wanted}. Python matches "
        "names exactly, capitals and underscores included.",
        tree.line(store),
        name="misnamed-member",
    )


def misnamed_member(crash: Crash) -> Finding | None:
    owner, wanted = crash.missing
    if not wanted or not crash.definitions(type(owner)):
        return None
    names = [_as_written(name) for name in dir(owner)]
    if crash.stop and crash.stop.function:  # a property is not a misspelling of what it reads
        names = [name for name in names if name != crash.stop.function.name]
    if not crash.stop and f"_{wanted}" in names:
        stores = crash.stores(type(owner), f"_{wanted}")
        return Finding(
            f"The value is kept in _{wanted}, but other code cannot read it with the name "
            f"{wanted}. Either keep it under that name, or add a method of that name marked "
            "@property.",
            stores[-1][0].line(stores[-1][1]) if stores else None,
        )
    if found := _stored_under_another_name(crash):
        return found
    getters = (name for name in names if bare(name) == f"get{bare(wanted)}")
    written = lookalike(wanted, names) or next(getters, None)
    if written is None:
        return None
    defined = [t.line(m) for t, m in crash.methods(type(owner)) if m.name == written]
    defined += [tree.line(node) for tree, node in crash.stores(type(owner), written)[-1:]]
    if crash.stop:
        where = f" ({defined[0].seen_from(crash.stop.line)})" if defined else ""
        return Finding(
            f"This line uses {wanted}, but the object has {written}{where}. Python matches names "
            "exactly: spell it the same way in both places.",
            is_cause=bare(written) == bare(wanted) or not defined or len(defined) > 1,
        )
    return Finding(
        f"The name that is needed is {wanted}, but the code has {written}. Python matches names "
        "exactly, capitals and underscores included.",
        defined[0] if defined else None,
    )


def member_from_another_language(crash: Crash) -> Finding | None:
    owner, wanted = crash.missing
    is_plain = type(owner) in (list, tuple, str, dict, set, int, range)
    is_general = wanted in ("equals", "toString", "hashCode")
    if wanted not in habits.MEMBERS or not crash.stop or not (is_plain or is_general):
        return None
    return Finding(
        f".{wanted} is from another language, and {describe(owner)} has no such thing. In Python, "
        f"{habits.MEMBERS[wanted]}.",
        name="word-from-another-language",
    )


def class_used_for_an_object(crash: Crash) -> Finding | None:
    owner, wanted = crash.missing
    receiver = _receiver(crash)
    if not isinstance(owner, type) or receiver is None or owner is super:
        return None
    is_on_objects = any(f"self.{wanted}" in source.text for source in crash.files.values())
    if not is_on_objects or last_name(receiver) == owner.__name__ or called(receiver):
        return Finding(
            f"{wanted} is looked up on the class {owner.__name__} itself, which has none. What "
            "__init__ keeps belongs to each object, so it is reached through an object.",
            is_cause=is_on_objects and not called(receiver),
        )
    return crash.about_a_value(
        receiver,
        f"and {wanted} belongs to an object of that class. Call the class to make an object.",
    )


def wrong_kind_of_object(crash: Crash) -> Finding | None:
    owner, wanted = crash.missing
    receiver = _receiver(crash)
    if receiver is None or crash.stop is None or last_name(receiver) == "self":
        return None
    if is_uncalled(owner):
        return Finding(
            f"{quoted(receiver)} is {describe(owner)}, so it has no {wanted}. A call "
            "needs brackets.",
            crash.origin(receiver) if isinstance(receiver, ast.Name) else None,
            name="method-not-called",
        )
    if isinstance(owner, super):
        return Finding(
            f"super() finds only what the parent class defines, such as methods, and {wanted} is "
            "not among them. An attribute is on the object itself, and is reached through self.",
            is_cause=False,
        )
    written = lookalike(wanted, public_names(owner), closeness=0.75)
    if written:
        return Finding(f"{quoted(receiver)} has no {wanted}, but it has {written}. Check the name.")
    problem = f"which has no `{wanted}`."
    if type(owner) is tuple and hasattr(list, wanted):
        problem += " A tuple cannot be changed; a list can."
    elif type(owner) is list and wanted in ("shuffle", "sorted"):
        problem += " That is a function, which takes the list as its argument."
    elif type(owner).__module__ != "builtins" and 0 < len(_offered(crash, owner)) <= 12:
        problem += f" It offers {listed(_offered(crash, owner))}."
    if crash.stop.value(receiver) is not owner:
        text = f"Here {quoted(receiver)} gives {describe(owner)}, {problem}"
        return Finding(text, is_cause=False)
    return crash.about_a_value(receiver, problem)


def _offered(crash: Crash, owner: object) -> list[str]:
    """What the student may use: a check's stand-in has more than the class that it extends."""
    if inspect.ismodule(owner):
        return []
    if (methods := crash.interface.methods) and set(methods) <= set(dir(owner)):
        return list(methods)
    is_stand_in = not type(owner).__module__.startswith(("stages.", "__main__"))
    return [] if is_stand_in or "fakes" in type(owner).__module__ else public_names(owner)


def missing_member(crash: Crash) -> Finding | None:
    owner, wanted = crash.missing
    definitions = crash.definitions(type(owner)) if wanted else []
    if not definitions:
        return None
    tree, cls = definitions[0]
    plain = [method for method in syntax.methods(cls) if not method.decorator_list]
    for position, method in enumerate(plain):
        if method.name in [earlier.name for earlier in plain[:position]]:
            return Finding(
                f"{cls.name} has no {wanted}, and it has two methods called {method.name}, of "
                "which Python keeps only this later one. Does one have the wrong name?",
                tree.line(method),
                name="defined-twice",
            )
    constructor = next((m for m in syntax.methods(cls) if m.name == "__init__"), None)
    read = [name.id for name in tree.names(constructor, stored=False)] if constructor else []
    if constructor and bare(wanted) in [bare(p) for p in parameters(constructor) if p not in read]:
        return Finding(
            f"{cls.name}.__init__ is given {wanted.lstrip('_')}, and does not keep it as {wanted}. "
            "A parameter is gone when __init__ returns, unless it is assigned to an attribute.",
            tree.line(constructor),
            is_cause=False,
        )
    if constructor and crash.stop and crash.stores(type(owner), wanted):
        return Finding(
            f"{wanted} is never given a first value, so there is none to read or to add to. An "
            "attribute gets its starting value in __init__.",
            tree.line(constructor.body[-1]),
        )
    kept = list(getattr(owner, "__dict__", ()))
    return Finding(
        f"This {cls.name} has no {wanted}; it keeps {listed(kept) if kept else 'nothing'}. An "
        "attribute exists only once it has been assigned, usually in __init__, and a method only "
        "if the class or a parent defines it.",
        is_cause=False,
    )


def assigned_to_a_property(crash: Crash) -> Finding | None:
    if not crash.stop or not crash.says("can't set attribute|has no setter"):
        return None
    stores = [node for node in crash.stop.find(ast.Attribute) if is_stored(node)]
    if stores:
        for method in crash.stop.tree.find(ast.FunctionDef):
            marks = map(ast.unparse, method.decorator_list)
            if f"{stores[0].attr}.setter" in marks and method.name != stores[0].attr:
                return Finding(
                    f"A setter has to have the same name as its property. Under the name "
                    f"{method.name}, "
                    f"it leaves {stores[0].attr} read-only.",
                    crash.stop.tree.line(method),
                    name="misnamed-setter",
                )
    if stores and not syntax.own_attribute(stores[0]):
        return Finding(
            f"{quoted(stores[0])} is read-only, so that no other code can change it. Ask that "
            "object to make the change, by calling one of its methods."
        )
    owner = type(crash.stop.frame.f_locals.get("self"))
    getters = [m for _, m in crash.methods(owner) if stores and m.name == stores[0].attr]
    if crash.stop.function in getters:
        return Finding("A property gives its value with `return`. It cannot assign to itself.")
    answers = (n.value for each in getters[:1] for n in each.body if isinstance(n, ast.Return))
    read = [syntax.own_attribute(node) for node in answers if node]
    kept = [name for name in read if name and name[0] == "_" and name[1] != "_"]
    return Finding(
        "This line assigns to a property that is read-only, even for its own class. "
        + (
            f"The property reads `self.{kept[0]}`, so assign to that."
            if len(kept) == 1
            else "Keep the value in an attribute whose name starts with an underscore. Assign to "
            "that here, and read it in the property."
        )
    )


def frozen_object_changed(crash: Crash) -> Finding | None:
    if not crash.stop or not crash.says("^FrozenInstanceError"):
        return None
    return Finding(
        "This object is frozen: once made, it cannot be changed. Call its class again to make a "
        "new one with the values that you want, and use that one."
    )


RULES = (
    private_name_in_a_subclass,
    parent_not_set_up,
    assigned_to_a_local,
    method_outside_its_class,
    member_from_another_language,
    set_too_late,
    misnamed_member,
    class_used_for_an_object,
    wrong_kind_of_object,
    missing_member,
    assigned_to_a_property,
    frozen_object_changed,
)
