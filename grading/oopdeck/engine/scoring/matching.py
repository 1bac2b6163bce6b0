"""Finds which of a student's attributes holds the same thing as each of the reference's.

It goes by what is done with an attribute and never by its name, so renaming one changes nothing.
"""

import ast
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, permutations

from ...analysis import syntax
from .normal_form import bound_name, in_order, names_in
from .reference import Model, Part

MOST_PAIRINGS, MOST_VALUES = 6, 12
STARTING_VALUES = "None", "0", "[]"

Attribute = tuple[Model, str]  # with the class that sets it up
Links = dict[Attribute, str]


@dataclass
class Matching:
    links: Links = field(default_factory=dict)
    # An expression for each of the student's own attributes that has no sound starting value.
    # In it, `{1}` is the constructor's first parameter after self.
    starting_values: dict[Attribute, str] = field(default_factory=dict)


def own_class(tree: ast.Module, model: Model) -> ast.ClassDef | None:
    found = [n for n in tree.body if isinstance(n, ast.ClassDef) and n.name == model.name]
    return found[-1] if found else None


def constructor_of(cls: ast.ClassDef, model: Model) -> ast.FunctionDef | None:
    """With no `__init__`, a method that sets attributes and is never called was meant as it."""
    methods = syntax.methods(cls)
    for method in reversed(methods):
        if method.name == "__init__":
            return method
    used = {*attributes_in(methods)} | model.fixed
    unused = (method for method in methods if method.name not in used)
    return next((method for method in unused if any(map(syntax.is_stored, _uses(method)))), None)


def with_helpers(
    methods: Iterable[ast.FunctionDef], cls: ast.ClassDef, model: Model
) -> list[ast.FunctionDef]:
    """The methods, and each helper of `cls` that they lead to."""
    helpers = {m.name: m for m in syntax.methods(cls) if m.name not in model.fixed}
    found = list(methods)
    for method in found:
        for name in attributes_in([method]):
            if name in helpers and helpers[name] not in found:
                found.append(helpers[name])
    return found


def attributes_in(methods: Iterable[ast.AST]) -> list[str]:
    """Each `self.name`, in the order of first use."""
    return list(dict.fromkeys(use.attr for method in methods for use in _uses(method)))


@lru_cache(maxsize=384)
def _uses(method: ast.AST) -> list[ast.Attribute]:
    attributes = (node for node in in_order(method) if isinstance(node, ast.Attribute))
    return list(filter(syntax.own_attribute, attributes))


class Matcher:
    """For marking one task, whose own parts are no evidence: they may be what is wrong."""

    def __init__(
        self,
        classes: Mapping[Model, ast.ClassDef],  # the student's, and empty if they have none
        own_parts: Collection[Part],
        owned: Collection[str],  # the task's state, as `Class.attribute`, which nothing supplies
    ) -> None:
        self._classes = classes
        self._own_parts = own_parts
        self._owned = owned

    def matchings(self, replaced: Collection[Part]) -> Iterator[Matching]:
        """The likeliest first."""
        by_use, by_parameter = list(self._by_use()), list(self._by_parameter())
        every_link = _linked([*by_use, *by_parameter])
        links = self._not_owned(every_link)
        first, *others = islice(self._pairings(links, replaced), MOST_PAIRINGS)
        yield Matching(links | first)
        yield Matching(self._not_owned(_linked([*by_parameter, *by_use])))
        yield Matching()
        for pairing in others:
            yield Matching(links | pairing)
        yield from self._with_forgotten_attributes(every_link, replaced)
        yield from islice(self._with_other_starting_values(every_link, replaced), MOST_VALUES)

    # Each piece of evidence is some attributes of the reference, and the student's in their place.

    def _by_use(self) -> Iterator[tuple[Model, list[str], list[str]]]:
        found = []
        for model, cls in self._classes.items():
            for name in model.members:
                if name != "__init__" and model.part(name) not in self._own_parts:
                    used = attributes_in(self._member(model.node, model, name))
                    ours = [each for each in used if each in model.attributes]
                    found.append((model, ours, self._own(model, self._member(cls, model, name))))
        yield from sorted(found, key=lambda evidence: len(evidence[1]))

    def _by_parameter(self) -> Iterator[tuple[Model, list[str], list[str]]]:
        for model, cls in self._classes.items():
            read = self._read(model)
            theirs = [(p, name) for p, name in _filled(cls, model) if name in read]
            for parameters, name in _filled(model.node, model):
                for others, other in theirs:
                    if others == parameters and name in model.attributes:
                        yield model, [name], [other]

    def _not_owned(self, links: Links) -> Links:
        return {key: name for key, name in links.items() if not self._is_owned(key)}

    def _pairings(self, links: Links, replaced: Collection[Part]) -> Iterator[Links]:
        """Of attributes that the student uses and never sets up, with any that are left over."""
        unset: list[Attribute] = []
        for model in self._classes:
            taken = linked_names(links, model) | {n for m, n in unset if m in model.lineage}
            names = self._unset(model, self._members(model, replaced, are_replaced=False))
            # Or else the name may be this task's own slip, which a stand-in must not put right.
            paid_for = [m for each in model.lineage for m in self._members(each, replaced, True)]
            if not any(map(self._is_unwritten, model.lineage)):
                names = [name for name in names if name in attributes_in(paid_for)]
            unset += [(model, name) for name in names if name not in taken]
        spare: list[Attribute | None] = []
        for model in self._classes:
            is_changed = any(model.part(member) in replaced for member in model.members)
            if is_changed and any(model in user.lineage for user, _ in unset):
                keys = [(model, name) for name in model.attributes]
                spare += [key for key in keys if key not in links and not self._is_owned(key)]
        unset = unset[:3]
        spare = spare[:4] + [None] * (len(unset) - len(spare))
        for chosen in permutations(spare, len(unset)):
            pairs = zip(chosen, unset, strict=True)
            yield {key: name for key, (user, name) in pairs if key and key[0] in user.lineage}

    def _with_forgotten_attributes(
        self, links: Links, replaced: Collection[Part]
    ) -> Iterator[Matching]:
        """A task that reads an attribute which nothing sets up has already paid for that."""
        for model, cls in self._classes.items():
            faulty = self._members(model, replaced, are_replaced=True)
            unset = [name for name in self._unset(model, faulty) if name in _read_in(faulty)]
            constructor = constructor_of(cls, model)
            if not (unset and constructor) or model.part("__init__") in self._own_parts:
                continue
            others = self._not_owned({key: n for key, n in links.items() if n not in unset})
            is_owned = any(self._is_owned(key) and links[key] in unset for key in links)
            unread = [n for n in self._own(model, [constructor]) if n not in self._read(model)]
            values = [f"self.{name}" for name in unread][:MOST_PAIRINGS]
            if (ours := constructor_of(model.node, model)) and not is_owned:
                values += _given(ours, constructor)
            for value in [*STARTING_VALUES, *values][:MOST_VALUES]:
                yield Matching(others, {(model, name): value for name in unset})

    def _with_other_starting_values(
        self, links: Links, replaced: Collection[Part]
    ) -> Iterator[Matching]:
        """A faulty constructor may have filled an attribute wrongly, for which its task paid."""
        for model, cls in self._classes.items():
            ours, theirs = constructor_of(model.node, model), constructor_of(cls, model)
            if not (ours and theirs and model.part("__init__") in replaced):
                continue
            values = _given(ours, theirs)
            shared = attributes_in(self._members(model, replaced, are_replaced=False))
            faulty = [
                m for m in self._members(model, replaced, are_replaced=True) if m is not theirs
            ]
            for name in self._own(model, faulty):
                if name in shared and name not in linked_names(links, model):
                    for value in values:
                        yield Matching(self._not_owned(links), {(model, name): value})

    def _is_unwritten(self, model: Model) -> bool:
        """Whether the student's class sets up nothing yet, where the reference's does."""
        cls = self._classes[model]
        constructor = constructor_of(cls, model)
        is_set_up = cls.decorator_list or (constructor and attributes_in([constructor]))
        return bool(model.attributes) and not is_set_up

    def _is_owned(self, attribute: Attribute) -> bool:
        return f"{attribute[0].name}.{attribute[1]}" in self._owned

    def _member(self, cls: ast.ClassDef, model: Model, name: str) -> list[ast.FunctionDef]:
        return with_helpers([m for m in syntax.methods(cls) if m.name == name], cls, model)

    def _members(
        self, model: Model, replaced: Collection[Part], are_replaced: bool
    ) -> list[ast.FunctionDef]:
        """The student's methods that can be reached from outside, with their helpers."""
        cls = self._classes[model]
        methods = [m for m in syntax.methods(cls) if m.name in model.fixed]
        chosen = [m for m in methods if (model.part(m.name) in replaced) == are_replaced]
        return with_helpers(chosen, cls, model)

    def _own(self, model: Model, methods: list[ast.FunctionDef]) -> list[str]:
        """The attributes in these methods whose names were the student's to choose."""
        classes = [self._classes[each] for each in model.lineage]
        members = {bound_name(node) for cls in classes for node in cls.body}
        return [name for name in attributes_in(methods) if name not in model.fixed | members]

    def _read(self, model: Model) -> set[str]:
        """Those that the class, or one that extends it, ever reads."""
        read: set[str] = set()
        for user in self._classes:
            if model in user.lineage:
                read |= _read_in(self._members(user, (), are_replaced=False))
        return read

    def _unset(self, model: Model, methods: list[ast.FunctionDef]) -> list[str]:
        set_up: set[str] = set()
        for each in model.lineage:
            if constructor := constructor_of(self._classes[each], each):
                for method in with_helpers([constructor], self._classes[each], each):
                    set_up.update(use.attr for use in _uses(method) if syntax.is_stored(use))
        return [name for name in self._own(model, methods) if name not in set_up]


def _read_in(methods: list[ast.FunctionDef]) -> set[str]:
    return {use.attr for method in methods for use in _uses(method) if not syntax.is_stored(use)}


def _linked(evidence: list[tuple[Model, list[str], list[str]]]) -> Links:
    links: Links = {}
    for model, ours, theirs in evidence:
        ours = [name for name in ours if (model, name) not in links]
        theirs = [name for name in theirs if name not in linked_names(links, model)]
        if len(ours) == len(theirs):
            links.update(zip(((model, name) for name in ours), theirs, strict=True))
    return links


def linked_names(links: Links, model: Model) -> set[str]:
    return {name for (owner, _), name in links.items() if owner in model.lineage}


def _given(ours: ast.FunctionDef, theirs: ast.FunctionDef) -> list[str]:
    """What a constructor is given, and what calling that gives; the unused first."""
    called = set(map(syntax.called, ast.walk(ours)))
    values = []
    for place, name in enumerate(syntax.parameters(ours)):
        is_used = set(syntax.parameters(theirs)[place : place + 1]) <= set(names_in(theirs))
        if place:
            values.append((is_used, f"{{{place}}}"))
        if name in called:
            values.append((False, f"{{{place}}}()"))
    return [value for _, value in sorted(values)]


def _stores(function: ast.FunctionDef) -> Iterator[tuple[str, ast.expr]]:
    """Each attribute that it assigns to, with the value."""
    for node in in_order(function):
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in getattr(node, "targets", None) or [syntax.target_of(node)]:
                targets = getattr(target, "elts", [target])
                values = getattr(node.value, "elts", [])
                if not isinstance(target, ast.Tuple) or len(values) != len(targets):
                    values = [node.value] * len(targets)
                for each, value in zip(targets, values, strict=True):
                    if name := syntax.own_attribute(each):
                        yield name, value


@lru_cache(maxsize=64)
def _filled(cls: ast.ClassDef, model: Model) -> list[tuple[set[int], str]]:
    """Attributes, each with the places of the parameters that fill it; the plainest first."""
    constructor = constructor_of(cls, model)
    if constructor is None:
        return []
    parameters = syntax.parameters(constructor)[1:]
    found = []
    for name, value in sorted(_stores(constructor), key=lambda store: len([*ast.walk(store[1])])):
        if places := {parameters.index(n) for n in names_in(value) if n in parameters}:
            found.append((places, name))
    return found
