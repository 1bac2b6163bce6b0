"""A name that Python does not know."""

import ast
import builtins
import inspect
import re
import sys

from ...analysis import syntax
from ...analysis.syntax import called, parameters
from ...analysis.words import listed, lookalike
from .. import habits
from ..empty_input import loop_never_entered, mistaken_empty_test
from ..finding import Finding
from .crash import Crash, Stop


def _unknown(crash: Crash) -> tuple[Stop, str] | None:
    found = crash.says(r"'(?:_[A-Z]\w*?(?=__))?(\w+)'")
    is_name = isinstance(crash.error, NameError)
    return (crash.stop, found[1]) if is_name and found and crash.stop else None


def self_not_there(crash: Crash) -> Finding | None:
    stop, name = _unknown(crash) or (None, "")
    if stop is None or name != "self":
        return None
    if stop.function and stop.cls:
        return Finding(
            f"{stop.tree.name_of(stop.function)} uses self, but does not take it. Every method "
            "lists self as its first parameter.",
            stop.tree.line(stop.function),
            name="self-missing-from-signature",
        )
    return Finding(
        "self exists only inside a method's body, and this line is outside one. Check its "
        "indentation. A default value is outside too: it is calculated before any object exists."
    )


def self_missing_before_a_name(crash: Crash) -> Finding | None:
    stop, name = _unknown(crash) or (None, "")
    if stop is None or stop.function is None or stop.cls is None:
        return None
    stores = [node for node in stop.tree.names(stop.function, stored=True) if node.id == name]
    if any(node.lineno != stop.line.number for node in stores):
        return None  # it is meant as a local
    instance = stop.frame.f_locals.get("self")
    is_misspelt = lookalike(name, parameters(stop.function)) and stop.function.name == "__init__"
    if is_misspelt and not (name.isupper() and name in dir(instance)):
        return None
    kept = {syntax.own_attribute(node) for node in stop.tree.within(stop.cls)}
    kept.update(method.name for method in syntax.methods(stop.cls))
    kept.update(dir(instance) if instance is not None else ())
    if stop.function.name == "__init__":  # what this very line is setting is not there yet
        kept -= {syntax.own_attribute(node) for node in stop.nodes}
    for attribute in (name, f"_{name}", f"__{name}"):
        if attribute in kept:
            return Finding(
                f"On its own, {name} means a local variable, and there is none. `{attribute}` "
                f"belongs to the object, so write `self.{attribute}`."
            )
    return None


def word_from_another_language(crash: Crash) -> Finding | None:
    _, name = _unknown(crash) or (None, "")
    if name not in habits.NAMES:
        return None
    return Finding(f"`{name}` is a word from another language. In Python, {habits.NAMES[name]}.")


def used_before_it_is_set(crash: Crash) -> Finding | None:
    stop, name = _unknown(crash) or (None, "")
    if stop is None or stop.function is None or not isinstance(crash.error, UnboundLocalError):
        return None
    stores = [n for n in stop.tree.names(stop.function, stored=True) if n.id == name]
    is_meant_as_local = (
        any(n.lineno < stop.line.number for n in stores) and f"{name}(" not in stop.line.text
    )
    if not is_meant_as_local and (name in stop.frame.f_globals or hasattr(builtins, name)):
        return Finding(
            f"{stop.function.name} assigns to {name}, which makes it a local variable all through "
            f"the function. So the {name} from outside is hidden, and the local one has no value "
            "yet. Give the variable a name of its own."
        )
    for node in stop.tree.find(ast.Delete, stop.function):
        if name in map(ast.unparse, node.targets) and crash.has_run(node):
            text = f"`del {name}` removes the variable itself, and takes nothing out of any list."
            return Finding(text, stop.tree.line(node))
    others = [node.lineno for node in stores if node.lineno != stop.line.number]
    if isinstance(stop.statement, ast.For) and not others:
        return Finding(
            f"`{name}` is this loop's own variable, so it has no value until the loop has started. "
            "It cannot be used after `in` on the same line. Which other variable is meant?"
        )
    if written := lookalike(name, stop.frame.f_locals, closeness=0.75):
        if not others:
            return Finding(
                f"`{name}` has no value, but `{written}` has. Spell both the same way.",
                name="undefined-name",
            )
    if not others:
        return Finding(
            f"This line needs the old value of {name}, and it has none yet. Give it a starting "
            "value first."
        )
    for loop in stop.tree.find(ast.For, stop.function):
        if all(node in stop.tree.within(loop) for node in stores):
            values = stop.frame.f_locals
            if why := loop_never_entered(stop.tree, loop, values, crash.has_run):
                return mistaken_empty_test(
                    stop.tree, stop.function, values, crash.has_run
                ) or Finding(
                    f"{why} Only that loop gives `{name}` a value, so it has none here. Give it a "
                    "value before the loop, or return early when there is nothing to go through.",
                    name="empty-input-not-handled",
                )
    if others[0] > stop.line.number and not stop.tree.loop_around(stop.statement):
        return Finding(
            f"`{name}` has no value yet, because line {others[0]}, which gives it one, comes "
            "later. Give it its value before this line.",
            is_cause=not isinstance(stop.statement, ast.Expr),  # where == may be meant as =
        )
    lines = listed([str(number) for number in dict.fromkeys(others)])
    return Finding(
        f"`{name}` gets a value only on line{'s' if ' ' in lines else ''} {lines}, and for this "
        "input that has not happened yet. Give it a starting value, or add the missing case.",
        is_cause=False,
    )


def key_is_not_a_function(crash: Crash) -> Finding | None:
    stop = crash.stop
    is_refused = isinstance(crash.error, NameError | AttributeError) or crash.says(
        "not callable|missing"
    )
    if stop is None or not is_refused:
        return None
    for keyword in stop.find(ast.keyword):
        if keyword.arg == "key" and not isinstance(keyword.value, ast.Lambda):
            is_misspelt = isinstance(keyword.value, ast.Name) or "self." in ast.unparse(keyword)
            if isinstance(keyword.value, ast.Call) and not keyword.value.args:
                return Finding(
                    f"The round brackets in `{ast.unparse(keyword.value)}` call it at once. key= "
                    "needs the function itself, with no brackets: the sort calls it for each item.",
                    name="called-too-soon",
                )
            if not callable(stop.value(keyword.value)) and not is_misspelt:
                return Finding(
                    f"key= needs a function, which the sort calls for each item, and "
                    f"`{ast.unparse(keyword.value)}` is not one. A lambda makes a small function "
                    "that takes one item and returns the value used to sort it."
                )
    return None


def undefined_name(crash: Crash) -> Finding | None:
    stop, name = _unknown(crash) or (None, "")
    if stop is None:
        return None
    start = f"The name `{name}` does not exist here"
    known = [*stop.frame.f_locals, *stop.frame.f_globals]
    known += parameters(stop.function) if stop.function else []
    is_dotted = f"{name}." in stop.line.text
    if name in sys.stdlib_module_names and is_dotted:
        return Finding(f"The module {name} is used but not imported. Import it at the top.")
    for label, module in stop.frame.f_globals.items():
        if inspect.ismodule(module) and label[0] != "_" and name in vars(module):
            return Finding(
                f"{start}. It is inside {label}, so write that name and a dot before it."
            )
    if any(c.name == name and c.lineno > stop.line.number for c in stop.tree.find(ast.ClassDef)):
        return Finding(f"{start} yet: it is defined further down, and Python runs from the top.")
    if name.lower() in stop.frame.f_locals and is_dotted:
        return Finding(
            f"{start}, but there is {name.lower()}, in small letters. With a capital it would be "
            "a class, and this line needs one object."
        )
    for source in crash.files.values():
        is_there = re.search(rf"^(class |def )?{name}\b *[(:=]", source.text, re.MULTILINE)
        if is_there and source != stop.line.source:
            file = source.path.rpartition("/")[2]
            return Finding(f"{start}. It is defined in {file}, and this file has to import it.")
    built_in = dir(builtins) if f"{name}(" in stop.line.text or name[0].isupper() else []
    if written := lookalike(name, known) or lookalike(name, built_in, closeness=0.85):
        if name == written.title() and stop.function is None:
            return Finding(f"{start}. Is {written} meant? If it is meant as text, it needs quotes.")
        return Finding(f"{start}, but `{written}` does. Spell it the same way in both places.")
    if hidden := _parameter_that_is_called(stop):
        return Finding(
            f"{start}. Also, `{hidden}` here is this function's parameter, and not the function "
            "with the same name. It already holds a value, so use it with no brackets after it."
        )
    for function in stop.tree.find(ast.FunctionDef):
        own = [*parameters(function), *(n.id for n in stop.tree.names(function, stored=True))]
        if name in own and function is not stop.function:
            return Finding(
                f"{start}. The {name} in {function.name} is local to that function, and is gone "
                "when it returns. A function can use only its own parameters and variables"
                + (", and the attributes of self." if stop.cls else ".")
            )
    if name[0].isupper() and f"{name}(" in stop.line.text:
        return Finding(f"{start}. A class from another file has to be imported at the top.")
    return Finding(f"{start}. {_likely_meaning(stop, name)}")


def _parameter_that_is_called(stop: Stop) -> str:
    """One that has the name of a function, and a value that cannot be called."""
    for call in stop.find(ast.Call):
        name = getattr(call.func, "id", "")
        if name in stop.frame.f_locals and not callable(stop.frame.f_locals[name]):
            if name in stop.frame.f_globals and stop.function and name in parameters(stop.function):
                return name
    return ""


def _likely_meaning(stop: Stop, name: str) -> str:
    """From the way in which the name is used."""
    uses = [stop.tree.parent[node] for node in stop.find(ast.Name) if node.id == name]
    if any(called(use) == name for use in uses):
        if any(hasattr(kind, name) for kind in (list, str, dict)):
            return f"`{name}` is a method, so it goes after a value and a dot: `items.{name}(...)`."
        return "This line calls it as a function, so it needs a `def`, or an import."
    variables = [f"`{each}`" for each in stop.frame.f_locals if each.isidentifier()]
    variables = [each for each in variables if each[1] != "_" and each != "`self`"]
    text = "Give it a value before this line"
    if stop.function and variables:
        text += f", or use one of the variables that exist here: {listed(variables[:6])}"
    is_a_value = not any(isinstance(use, ast.Attribute | ast.Subscript | ast.For) for use in uses)
    is_alone = any(isinstance(use, ast.Assign | ast.Return) for use in uses)
    if is_a_value and (is_alone or stop.function is None or not name.islower() or not variables):
        text += ". If it is meant as text, put it in quotes"
    return f"{text}."


RULES = (
    self_not_there,
    key_is_not_a_function,
    word_from_another_language,
    self_missing_before_a_name,
    used_before_it_is_set,
    undefined_name,
)
