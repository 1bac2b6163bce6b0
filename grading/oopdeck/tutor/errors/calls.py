"""A call that could not be made, or that never came back."""

import ast
import inspect
import re

from ...analysis import syntax
from ...analysis.program import Program
from ...analysis.syntax import called, decorators, is_through_super, last_name, parameters, quoted
from ...analysis.tree import Line, tree_of
from ...analysis.words import listed, lookalike
from ..finding import Finding
from ..lint import lint
from ..variations import is_plain
from .crash import Crash, Stop
from .words import UNKNOWN, describe, kind

REFUSED = r"^TypeError: (?:[\w.]*<\w+>\.)?([\w.<>]+)\(\) (takes|got|missing|expected)(.*)"


def _refused_call(crash: Crash) -> ast.Call | None:
    """The call on the failing line whose arguments were refused."""
    found, stop = crash.says(REFUSED), crash.stop
    if not found or not stop:
        return None
    name = found[1].rpartition(".")[2]
    for call in stop.find(ast.Call):
        function = stop.value(call.func)
        is_made = isinstance(function, type) and name in ("__init__", "__new__")
        is_made = is_made and found[1].partition(".")[0] in [c.__name__ for c in function.__mro__]
        if is_made or name in (called(call), getattr(function, "__name__", "")):
            return call
    return None


def misused_super(crash: Crash) -> Finding | None:
    if crash.stop is None or not isinstance(crash.error, TypeError | AttributeError):
        return None
    stop = crash.stop
    if any(getattr(node.value, "id", "") == "super" for node in stop.find(ast.Attribute)):
        return Finding("`super` needs round brackets after it: write `super().`, then the method.")
    for call in stop.find(ast.Call):
        if called(call) == "super" and call.args and crash.says(r"super\(\)"):
            return Finding(
                "`super()` takes no arguments: it only means the parent. Give the arguments to "
                "the parent's method, as in `super().__init__(...)`."
            )
        if is_through_super(call) and call.args and ast.unparse(call.args[0]) == "self":
            return Finding("`super()` passes `self` for you. Remove `self` from the arguments.")
    if crash.says(r"object.__init__\(\) takes") and stop.cls and not stop.cls.bases:
        return Finding(
            f"{stop.cls.name} calls its parent's __init__, but it has no parent. A class names "
            "its parent in brackets after its own name.",
            stop.tree.line(stop.cls),
            name="no-parent",
        )
    return None


def parent_not_named(crash: Crash) -> Finding | None:
    """Such as `Snap.__init__(self)`, in a class that does not extend Snap."""
    stops = map(crash.stop_at, range(min(len(crash.frames), 5)))
    for stop in stops if isinstance(crash.error, AttributeError) else ():
        for call in (each for each in stop.find(ast.Call) if called(each) == "__init__"):
            parent = stop.value(getattr(call.func, "value", call))
            own = stop.frame.f_locals.get("self")
            if stop.cls and isinstance(parent, type) and parent not in type(own).__mro__:
                return Finding(
                    f"{stop.cls.name} uses {parent.__name__} as its parent, but does not extend "
                    "it. A class names its parent in brackets after its own name.",
                    stop.tree.line(stop.cls),
                    name="no-parent",
                )
    return None


def self_missing_from_signature(crash: Crash) -> Finding | None:
    found = crash.says(REFUSED)
    tree, function = (crash.function_named(found[1]) if found else None) or (None, None)
    if tree is None or function is None or not isinstance(tree.parent[function], ast.ClassDef):
        return None
    if parameters(function)[:1] == ["self"] or decorators(function) & {
        "staticmethod",
        "classmethod",
    }:
        return None
    return Finding(
        f"Python gives every method its object as the first argument, and {tree.name_of(function)} "
        "has no parameter for it. Add `self` as its first parameter.",
        tree.line(function),
    )


def method_called_on_a_class(crash: Crash) -> Finding | None:
    call = _refused_call(crash)
    if not (call and crash.stop and isinstance(call.func, ast.Attribute) and crash.says("missing")):
        return None
    receiver, method = call.func.value, call.func.attr
    owner = crash.stop.value(receiver)
    if not isinstance(owner, type) or (call.args and last_name(call.args[0]) == "self"):
        return None
    if last_name(receiver) != owner.__name__:
        found = crash.about_a_value(
            receiver, f"and {method} needs an object. A class makes one only when it is called."
        )
        return found._replace(name="class-used-for-an-object")
    is_parent = owner in type(crash.stop.frame.f_locals.get("self")).__mro__
    return Finding(
        f"{method} is called on the class {owner.__name__} itself, so it gets no object for its "
        + (
            "self. Call it through self, or through super() for the parent's version."
            if is_parent
            else "self. Call it on an object of that class, such as one that you were given."
        ),
        name="class-used-for-an-object",
    )


def no_constructor(crash: Crash) -> Finding | None:
    found = crash.says(r"^TypeError: (\w+)\(\) takes no arguments$")
    where = syntax.locate(found[1], crash.files.values()) if found else None
    if not found or not where:
        return None
    path, _, number = where.rpartition(":")
    source = next(source for source in crash.files.values() if source.path == path)
    tree = tree_of(source)
    for finding in lint(Program([source]), tree, tree.statement_at(int(number)) or tree.root):
        if finding.name == "misspelt-special-method" and finding.is_cause:
            return finding
    return Finding(
        f"{found[1]} has no __init__, of its own or from a parent, so it cannot take arguments.",
        Line(source, int(number)),
        is_cause=False,
    )


def wrong_arguments(crash: Crash) -> Finding | None:
    found = crash.says(REFUSED)
    if not found:
        return None
    call = _refused_call(crash)
    tree, function = crash.function_named(found[1]) or (None, None)
    if call is None or crash.stop is None:
        if tree is None or function is None:
            return None

        return Finding(
            f"The parameters of {tree.name_of(function)} do not fit how it is called: it "
            f"{_complaint(found[2], found[3], bool(parameters(function)[:1] == ['self']))}. Their "
            "names, order and default values all count.",
            tree.line(function),
            is_cause=False,
            name="wrong-parameters",
        )
    is_method = "." in found[1] and "positional argument" in found[3]
    text = f"{quoted(call.func)} {_complaint(found[2], found[3], is_method)}."
    if function and tree:
        taken = ", ".join(name for name in parameters(function) if name != "self")
        line = tree.line(function).seen_from(crash.stop.line)
        text += f" Compare this call with its parameters on {line}: ({taken})."
    if (
        function is None
        and not isinstance(crash.stop.value(call.func), type)
        and "exactly one" in text
    ):
        return Finding(f"{text} Several values can be made into one by putting them in a tuple.")
    if called(call) in ("sort", "sorted") and len(call.args) > (called(call) == "sorted"):
        return Finding(f"{text} A sort takes its function by name, with `key=` in front of it.")
    is_on_a_class = isinstance(crash.stop.value(getattr(call.func, "value", call)), type)
    if not is_on_a_class and any(ast.unparse(argument) == "self" for argument in call.args[:1]):
        text += " Python passes self for you."
    return Finding(text, is_cause=False)


def _complaint(verb: str, rest: str, is_method: bool) -> str:
    """Python's complaint about a call, with self left out of the counts."""
    names = " and ".join(re.findall(r"'(\w+)'", rest))
    if verb == "missing":
        return f"needs a value for {names}, and is given none"
    if "unexpected keyword" in rest:
        return f"has no parameter called {names.partition(' ')[0]}"
    if "multiple values" in rest:
        return f"is given {names} twice, once by position and once by name"
    counts = [int(number) - is_method for number in re.findall(r"\d+", rest)]
    if "positional argument" in rest and len(counts) > 1:
        noun = "argument" if counts[-1] == 1 else "arguments"
        return f"is given {counts[-1]} {noun}, and takes {counts[-2]}"
    return verb + rest


def value_is_called(crash: Crash) -> Finding | None:
    found, stop = crash.says(r"'(\w+)' object is not callable"), crash.stop
    if not found:
        return None
    if stop is None:
        return Finding(
            f"This should be a method, but its name holds {kind(found[1])}. A method is written "
            "with `def`, has no @property mark, and shares its name with no attribute.",
            is_cause=False,
            name="property-called",
        )
    for call in stop.find(ast.Call):
        value = stop.value(call.func)
        if value is not UNKNOWN and not callable(value):
            return _why_not_callable(crash, stop, call.func)
    text = f"Something is called here that is {kind(found[1])}, and not a function."
    return Finding(text, is_cause=False)


def _why_not_callable(crash: Crash, stop: Stop, node: ast.expr) -> Finding:
    name, origin = last_name(node), crash.origin(node)
    owner = type(stop.value(node.value)) if isinstance(node, ast.Attribute) else None
    on_the_class = inspect.getattr_static(owner, name, None) if owner else None
    if isinstance(on_the_class, property):
        return Finding(
            f"{name} is a property, and is read without brackets after it.", name="property-called"
        )
    hides = inspect.isfunction(on_the_class) or (
        owner is None and callable({**stop.frame.f_builtins, **stop.frame.f_globals}.get(name))
    )
    if hides and owner is None and stop.function and name in parameters(stop.function):
        return Finding(
            f"Inside {stop.function.name}, {name} is the parameter, and not the function of that "
            f"name. It holds {describe(stop.value(node))}, which is read without brackets.",
            name="value-is-called",
        )
    if hides:
        return Finding(
            f"{name} is the name of a function, and is also given to {describe(stop.value(node))}, "
            "which hides the function. One of the two needs another name.",
            origin if owner else None,
            name="name-hides-a-function",
        )
    if type(stop.value(node)) in (list, tuple, dict):
        return Finding(
            f"{stop.holding(node)}. Round brackets call a function. To get an item, use square "
            "brackets."
        )
    found = crash.about_a_value(
        node,
        "which cannot be called. Either the brackets do not belong here, or it was given a "
        "result, f(), where the function itself, f, was meant.",
    )
    return found._replace(line=origin) if origin and origin.text.endswith("()") else found


def abstract_method_not_written(crash: Crash) -> Finding | None:
    found = crash.says(r"abstract class (\w+) with.* abstract methods? (.*)")
    if not found:
        return None
    lacking = re.findall(r"\w+", found[2])
    trees = [tree_of(s) for s in crash.files.values() if "abstractmethod" in s.text]
    for tree in trees:
        for method in tree.find(ast.FunctionDef):
            is_lacking = method.name in lacking and "abstractmethod" in decorators(method)
            if is_lacking and syntax.returns_a_value(method):
                return Finding(
                    f"{method.name} is marked abstract, so every subclass has to write its own, "
                    f"and {found[1]} has not. The method already has real code here: should it "
                    "be abstract?",
                    tree.line(method.decorator_list[-1]),
                    is_cause=False,
                    name="working-method-marked-abstract",
                )
    for tree in (tree_of(s) for s in crash.files.values() if f"class {found[1]}" in s.text):
        for cls in tree.find(ast.ClassDef):
            if cls.name == found[1]:
                methods = {method.name: method for method in syntax.methods(cls)}
                if written := lookalike(lacking[0], methods, closeness=0.6):
                    return Finding(
                        f"{cls.name} has to override the abstract method {lacking[0]}, and "
                        f"{written} is another name. Give it exactly the same name.",
                        tree.line(methods[written]),
                        name="misnamed-override",
                    )
                return Finding(
                    f"{cls.name} cannot be made until it overrides every abstract method, and it "
                    f"lacks {listed(lacking)}. Write it there, under exactly that name.",
                    tree.line(cls),
                    is_cause=False,
                )
    return None


def special_method_result(crash: Crash) -> Finding | None:
    found = crash.says(r"^TypeError: (__\w+__)(?:\(\)| method)? (?:returned non-|should return)")
    if not found or "NoneType" in crash.text:
        return None
    wanted = {"__init__": "nothing", "__hash__": "a whole number", "__len__": "a whole number"}
    returns = [
        line
        for filename, number in crash.ran
        if (line := Line(crash.files[filename], number)).text.startswith("return")
        and (function := syntax.function_at(*line))
        and function.node.name == found[1]
    ]
    if returns and "Error" in returns[-1].text:
        return None  # an error that is returned, which the next layer names
    return Finding(
        f"Python calls {found[1]} for you, and it must return {wanted.get(found[1], 'text')}. "
        "This one returns another kind of value.",
        returns[-1] if returns else None,
    )


def endless_recursion(crash: Crash) -> Finding | None:
    if not isinstance(crash.error, RecursionError) or len(crash.frames) < 20:
        return None
    # The same for any depth at which Python gives up.
    cycle = {
        (frame.f_code.co_filename, line): -n
        for n in range(5, 15)
        for frame, line in [crash.frames[-n]]
    }
    stops = [crash.stop_at(index) for _, index in sorted(cycle.items())]
    stop = stops[0]
    if stop.function is None:
        return None
    name = stop.function.name
    uses_itself = name in map(syntax.own_attribute, stop.nodes)
    parents = type(stop.frame.f_locals.get("self")).__mro__
    if len(stops) > 1:
        lines = " and ".join(other.line.seen_from(stop.line) for other in stops[1:])
        text = f"This line leads to {lines}, which leads back here, for ever."
        return Finding(text, stop.line, is_cause=False)
    if uses_itself and syntax.is_property(stop.function):
        text = (
            f"Inside the property {name}, self.{name} is the property again, so it calls itself "
            "for ever. Use the attribute that keeps the value. That needs another name, such as "
            "one with an underscore in front."
        )
    elif uses_itself and sum(name in vars(parent) for parent in parents) > 1:
        text = (
            f"self.{name}(...) is this same method, so it calls itself for ever. To call the "
            "parent's version, write `super()` in place of `self`."
        )
    elif name in SPECIAL_CALLERS and not uses_itself:
        text = (
            f"{SPECIAL_CALLERS[name]} calls {name}, which is this same method, so it calls itself "
            "for ever. Work with the object's attributes here, and not with the whole object."
        )
    else:
        text = f"This line calls {name} from inside {name}, again and again."
        if same := _same_arguments(crash, stop):
            text += f" Every time, {same}."
        if len(stop.tree.find(ast.Return, stop.function)) < 2:
            text += " It needs a simplest case, in which it returns without calling itself."
        else:
            text += " The calls never reach the case that stops them."
            if same:
                text += " Either this input needs its own case, or the call needs a smaller input."
        return Finding(text, stop.line, is_cause=False)
    return Finding(text, stop.line)


def _same_arguments(crash: Crash, stop: Stop) -> str:
    """Gives "`n` is 1", if the last calls all have the same plain values."""
    names = parameters(stop.function) if stop.function else []
    calls = [[frame.f_locals.get(name) for name in names] for frame, _ in crash.frames[-9:-5]]
    if not is_plain(calls) or any(each != calls[0] for each in calls) or len(repr(calls[0])) > 80:
        return ""
    known = [f"`{name}` is {value!r}" for name, value in zip(names, calls[0], strict=True)]
    return listed(known) if known else ""


SPECIAL_CALLERS = {
    "__eq__": "Comparing two of these objects with ==",
    "__hash__": "Taking this object's hash",
    "__str__": "Turning this object into text",
    "__repr__": "Turning this object into text",
    "__len__": "Taking this object's len",
    "__setattr__": "Assigning to an attribute",
}
RULES = (
    misused_super,
    parent_not_named,
    self_missing_from_signature,
    method_called_on_a_class,
    no_constructor,
    wrong_arguments,
    value_is_called,
    abstract_method_not_written,
    special_method_result,
    endless_recursion,
)
