"""Whose method a call reaches, and the order in which methods run."""

import inspect
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ....analysis import syntax
from ....analysis.syntax import Function
from ....submission import Source
from ..draft import Draft, Scene, is_object, place
from ..listing import is_getter
from ..recording import PACKAGE, is_supplied
from ..running import Activation

MOST_CHOICES = 5
IN_WHICH_ORDER = (
    "Which of these methods run during the last line of this program, and in which order do "
    "they {}?"
)
NESTING = "A method that calls another starts before it, waits for it, and finishes after it."


def whose_method(scene: Scene) -> Iterator[Draft]:
    if not scene.may_ask_about(scene.program) or scene.subject is None:
        return
    calls = scene.run.in_last_line
    for call in scene.shuffled(calls):
        caller = call.caller and call.caller.function
        is_written_out = call.name in _calling_line(scene, call)
        if not (is_written_out and is_object(call.first_argument)) or (call.caller and not caller):
            continue
        alike = [each for each in calls if _site(each) == _site(call)]
        if len({(type(each.first_argument), each.function) for each in alike}) > 1:
            continue
        where = "The last line of this program"
        if caller:
            where = f"While the last line of this program runs, {place(*_site(call)[:2])}"
        verb = "call" if f"{call.name}(" in _calling_line(scene, call) else "read"
        text = (
            f"{where} {verb}s `{call.name}`. In which class is the `def {call.name}` that this "
            "goes to first?"
        )
        about = {"method": call.name, "caller": caller and [caller.source.module, call.called_from]}
        if draft := _in_a_family(scene, call, text):
            draft.about = about
            choices = sorted(scene.shuffled([*draft.answer, *draft.misconceptions]), key=len)
            is_rare = draft.idea != "inheritance"
            if scene.wished(choices) in draft.answer or is_rare or not scene.is_picky:
                yield draft


def _site(call: Activation) -> tuple[Any, int, str]:
    caller = call.caller and call.caller.function
    return caller and caller.source, call.called_from, call.name


def _calling_line(scene: Scene, call: Activation) -> str:
    if call.caller and call.caller.function:
        return call.caller.function.source.text.split("\n")[call.called_from - 1]
    return scene.program.lines[-1]


def _label(kind: type, family: list[type]) -> str:
    """Its name; with its file, if another of the family has that name too."""
    if [each.__name__ for each in family].count(kind.__name__) == 1:
        return kind.__name__
    return f"{kind.__name__} in {kind.__module__.rpartition('.')[2]}.py"


def _in_a_family(scene: Scene, call: Activation, text: str) -> Draft | None:
    thing, name = call.first_argument, call.name
    family = scene.lineage(thing)
    owner = next((kind for kind in family if call.function in scene.methods(kind)), None)
    if owner is None or len(family) < 2:
        return None
    caller = call.caller and call.caller.function
    is_by_super = f"super().{name}" in _calling_line(scene, call)
    line = _calling_line(scene, call)
    if any(f"{start}.{name}" in line for start in (owner.__name__, ", self)")):
        return None  # the line names the class itself
    wrong, idea = {}, "inheritance"
    for kind in family:
        label = _label(kind, family)
        if kind is owner:
            continue
        if name not in vars(kind):
            why = f"{label} has no `{name}` of its own."
            if issubclass(kind, owner):
                why += " A class does not get a copy of its parent's methods: it uses theirs."
            else:
                why += " Python looks in a child before its parent, and stops when it finds one."
        elif issubclass(kind, owner):
            why = f"`super()` looks only in parents, so this call does not go to {label}."
        elif getattr(inspect.getattr_static(kind, name), "__isabstractmethod__", False):
            why, idea = (
                f"The `{name}` of {label} is abstract. It only says what a child must have.",
                "interfaces",
            )
        else:
            why = f"The `{name}` of {label} is overridden."
            if caller in scene.methods(kind):
                why += " The object decides which method runs, not the class that holds the call."
            else:
                why += " It can then run only if another line calls it, as with `super()`."
            idea = idea if is_by_super else "polymorphism"
        wrong[label] = why
    right, own = _label(owner, family), _label(family[0], family)
    start = "`super()` looks in the parents of the class where it is written"
    if not is_by_super:
        start = f"The object's class is {own}. Python looks there and then in each parent"
    explanation = f"{start}, and the first `{name}` that it finds is in {right}."
    functions = scene.definitions(thing, name)
    return Draft(scene.run, idea, text, "choice", [right], explanation, wrong, functions=functions)


def _behind_an_interface(scene: Scene, call: Activation) -> Draft | None:
    """One of the student's methods calls a supplied object, which keeps a supplied Protocol."""
    kind, name, calls = type(call.first_argument), call.name, scene.run.in_last_line
    caller = call.caller and call.caller.function
    if not caller or kind.__name__ not in [each.name for each in scene.program.imports]:
        return None
    if [c.code for c in calls].count(call.code) > 1 or [c.function for c in calls].count(
        caller
    ) > 1:
        return None
    offering = classes_with(name, scene.supplied)
    if not any(offering.values()) or kind.__name__ not in offering:
        return None
    beside_it = classes_with(name, (each for each in scene.supplied if "Protocol)" in each.text))
    wrong = {}
    for other, is_a_protocol in offering.items():
        if is_a_protocol:
            wrong[f"{other}.{name}"] = (
                f"{other} is an interface. It says which methods an object must have, and its own "
                "methods never run."
            )
        elif other != kind.__name__ and other in beside_it:
            wrong[f"{other}.{name}"] = f"{other} has this method too, but the program made none."
    verb, answer = "start", [caller.name, f"{kind.__name__}.{name}"]
    if scene.wished([False, True]):
        verb, answer = "finish", answer[::-1]
    explanation = (
        f"The object that the program passes in is a {kind.__name__}, so its `{name}` runs. Your "
        f"code works with any object that has this method. {NESTING}"
    )
    protocols = " and ".join(f"`{each}`" for each in offering if offering[each])
    text = (
        f"{protocols} is a supplied interface: a list of the methods that such an object must "
        f"have. The other supplied classes in the choices have their own `{name}`. "
        f"{IN_WHICH_ORDER.format(verb.upper())}"
    )
    about = {"when": verb}
    return Draft(
        scene.run, "interfaces", text, "order", answer, explanation, wrong, list(wrong), about=about
    )


def classes_with(method: str, supplied: Iterable[Source]) -> dict[str, bool]:
    """The supplied classes that have a method, each with whether it is a Protocol."""
    return {
        cls.name: "Protocol" in map(syntax.last_name, cls.bases)
        for source in supplied
        if f"def {method}(" in source.text
        for cls in syntax.classes(source)
        if method in [each.name for each in syntax.methods(cls)]
    }


def order_of_methods(scene: Scene) -> Iterator[Draft]:
    if not scene.may_ask_about(scene.program) or scene.subject is None:
        return
    yield from _through_a_family(scene)
    for call in scene.shuffled(scene.run.in_last_line):
        if is_supplied(PACKAGE + call.module) and not call.name.startswith("_"):
            yield from filter(None, [_behind_an_interface(scene, call)])


def _through_a_family(scene: Scene) -> Iterator[Draft]:
    calls = [c for c in scene.run.in_last_line if c.function and c.function.owner]
    times = Counter(call.function for call in calls)
    for call in scene.shuffled(calls):
        family = scene.lineage(call.first_argument)
        versions = scene.definitions(call.first_argument, call.name)
        if len(versions) < 2 or any(times[each] > 1 for each in versions):
            continue
        others = [f for f in times if f and times[f] == 1 and not is_getter(f.node)]
        listed = list(dict.fromkeys([*versions, *scene.shuffled(others)]))[:MOST_CHOICES]
        labels = _labels(listed)
        started = [each for each in calls if each.function in listed]
        ended = sorted(started, key=lambda each: each.ended_at)
        if len(started) < 2 or len(set(labels.values())) < len(listed) or len(family) < 2:
            continue
        verb, right, other = scene.wished([("start", started, ended), ("finish", ended, started)])
        answer, reverse = (
            [labels[c.function] for c in order if c.function] for order in (right, other)
        )
        rule = f"{NESTING} A parent's method runs only if the child has none, or calls it."
        mixed_up = f"That is the order in which they {'finish' if verb == 'start' else 'start'}."
        yield Draft(
            scene.run,
            "inheritance" if call.name == "__init__" else "polymorphism",
            IN_WHICH_ORDER.format(verb.upper()),
            "order",
            answer,
            rule,
            {"\n".join(reverse): mixed_up} if reverse != answer else {},
            other_choices=[label for label in labels.values() if label not in answer],
            functions=listed,
            about={"when": verb},
        )


def _labels(functions: list[Function]) -> dict[Function, str]:
    names = Counter(function.name for function in functions)
    labels = {}
    for function in functions:
        file = function.source.path.rpartition("/")[2]
        labels[function] = function.name + (f" in {file}" if names[function.name] > 1 else "")
    return labels
