"""Puts parts of the reference in place of the student's, in a copy of their files."""

import ast
from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from ...analysis import syntax
from ...submission.model import Source
from ..history import COPY
from .bookkeeping import add_bookkeeping, tolerant
from .matching import (
    Attribute,
    Matching,
    attributes_in,
    constructor_of,
    linked_names,
    own_class,
    with_helpers,
)
from .normal_form import bound_name, names_in, new_class, normal_form, rename
from .reference import HEADER, OTHERS, SUFFIX, Model, Part, Reference


@dataclass(frozen=True)
class Plan:
    replaced: Collection[Part]
    absent: Collection[str]  # modules that are taken from the reference whole
    matching: Matching
    kept: Collection[str]  # what the task that is being marked writes and owns
    supplied: Collection[str]  # the state that the replaced tasks own
    is_thorough: bool  # whether supplied constants, and plain attributes, are put back as well


class _Changes(NamedTuple):
    """As much of a plan as bears on one file. Many plans change a file in the same way."""

    replaced: frozenset[Part]
    is_absent: bool
    links: frozenset[tuple[Attribute, str]]
    starting_values: frozenset[tuple[Attribute, str]]
    needed: frozenset[Attribute]
    kept: frozenset[str]
    is_thorough: bool


def with_stand_ins(
    sources: Mapping[str, Source], reference: Reference, plan: Plan
) -> dict[str, Source]:
    needed = _needed(reference, plan)
    modules = {module for module, _ in plan.replaced} | {model.module for model, _ in needed}
    modules |= {model.module for model, _ in plan.matching.starting_values}
    changed = {}
    for module in modules:
        source = sources.get(module, reference.sources[module])
        changed[module] = _merged(source, reference, _changes_to(module, reference, plan, needed))
    return {name: changed.get(source.module, source) for name, source in sources.items()} | changed


def _changes_to(module: str, reference: Reference, plan: Plan, needed: set[Attribute]) -> _Changes:
    models = {each for m in reference.models if m.module == module for each in m.lineage}
    names = {name.partition(".")[0] for home, name in reference.writers if home == module}
    return _Changes(
        frozenset(part for part in plan.replaced if part[0] == module),
        module in plan.absent,
        frozenset(link for link in plan.matching.links.items() if link[0][0] in models),
        frozenset(plan.matching.starting_values.items()),
        frozenset(attribute for attribute in needed if attribute[0].module == module),
        frozenset(n for n in plan.kept if n.partition(".")[0] in names or n.isupper()),
        plan.is_thorough,
    )


@lru_cache(maxsize=64)
def _merged(source: Source, reference: Reference, changes: _Changes) -> Source:
    text = _Module(source, reference, changes).merged()
    filename = f"{source.filename}{COPY}{crc32(text.encode('utf-8', 'replace'))}"
    return Source(source.module, source.path, filename, text)


def _needed(reference: Reference, plan: Plan) -> set[Attribute]:
    """The attributes that the stand-ins count on, and that the student's code may not keep."""
    needed = set()
    for model in reference.models:
        methods = [m for m in syntax.methods(model.node) if model.part(m.name) in plan.replaced]
        users = [method for method in methods if method.name != "__init__"]
        for name in attributes_in(with_helpers(users, model.node, model)):
            for owner in model.lineage:
                is_apart = name in owner.attributes and (owner, name) not in plan.matching.links
                if is_apart or f"{owner.name}.{name}" in plan.supplied:
                    needed.add((owner, name))
    return needed


class _Module:
    def __init__(self, source: Source, reference: Reference, changes: _Changes) -> None:
        self._module = source.module
        self._models = [model for model in reference.models if model.module == source.module]
        self._all_models = reference.models
        self._changes = changes
        self._links = dict(changes.links)
        self._own = normal_form("" if changes.is_absent else source.text)
        self._ours = normal_form(reference.text_of(source.module))
        self._grafted: list[ast.AST] = []

    def merged(self) -> str:
        classes = {model: own_class(self._ours, model) or model.node for model in self._models}
        for model, ours in classes.items():
            self._use_their_names(model, ours)
        if self._changes.is_absent:
            return ast.unparse(self._ours)
        for node in self._ours.body:
            if (self._module, bound_name(node)) in self._changes.replaced:
                self._put(node)
                self._grafted.append(node)
        for model, ours in classes.items():
            self._merge_class(model, ours)
        body = [*self._what_they_use(), *self._own.body]
        # A line that stops the import, or an annotation that does, is one task's mistake at most.
        future = ast.parse("from __future__ import annotations").body
        body = [node for node in body if getattr(node, "module", "") != "__future__"]
        body = [tolerant(node, "BaseException") for node in body if type(node) is not ast.While]
        return ast.unparse(ast.Module([*future, *body], []))

    def _name_for(self, model: Model, name: str) -> str:
        for owner in model.lineage:
            if name in owner.attributes or name in owner.helpers:
                return self._links.get((owner, name), name + SUFFIX)
        return name

    def _use_their_names(self, model: Model, ours: ast.ClassDef) -> None:
        for node in ast.walk(ours):
            if isinstance(node, ast.Attribute):
                node.attr = self._name_for(model, node.attr)
            elif isinstance(node, ast.FunctionDef):
                node.name = self._name_for(model, node.name)
            elif isinstance(node, ast.Call):
                self._pass_by_position(node, model)

    def _pass_by_position(self, call: ast.Call, model: Model) -> None:
        """Since a parameter that has no default is the student's to name."""
        made = [each for each in self._all_models if each.name == syntax.called(call)]
        if syntax.is_through_super(call) and syntax.called(call) == "__init__":
            made = model.lineage[1:2]
        constructor = constructor_of(made[-1].node, made[-1]) if made else None
        if constructor:
            for name in _required(constructor)[len(call.args) :]:
                call.args += [keyword.value for keyword in call.keywords if keyword.arg == name]
                call.keywords = [keyword for keyword in call.keywords if keyword.arg != name]

    def _put(self, new: ast.stmt) -> None:
        """In the place of its namesake, or else before the first statement that uses it."""
        body, name = self._own.body, bound_name(new)
        places = (n for n, node in enumerate(body) if name in [bound_name(node), *names_in(node)])
        place = next(places, len(body))
        body[place:] = [new, *(node for node in body[place:] if bound_name(node) != name)]

    def _merge_class(self, model: Model, ours: ast.ClassDef) -> None:
        replaced = [name for name in model.members if model.part(name) in self._changes.replaced]
        cls = own_class(self._own, model)
        if cls is None and replaced:
            self._put(cls := new_class(model.name))
        if cls is None:
            return
        theirs = copy(cls)  # as it was
        cls.body = list(cls.body)
        if HEADER in replaced:
            self._put_header(model, cls, ours)
        if HEADER in replaced and self._changes.is_thorough:
            plain = model.state - {*model.members}
            plain -= {name for name in plain if f"{model.name}.{name}" in self._changes.kept}
            cls.body = [node for node in cls.body if bound_name(node) not in plain]
        if OTHERS in replaced:
            cls.body = [node for node in cls.body if not self._is_override(model, node)]
        for name in model.members[2:]:
            if name in replaced:
                self._put_method(model, cls, theirs, ours, name)
            else:
                self._keep_our_attributes(model, cls, ours, name)
        helpers = [m for m in syntax.methods(ours) if m.name.removesuffix(SUFFIX) in model.helpers]
        if replaced:
            cls.body += helpers
            self._grafted += helpers
        if constructor := constructor_of(cls, model):
            for (owner, name), value in self._changes.starting_values:
                if owner is model:
                    _set_up(constructor, name, value)
        cls.body = [node for node in cls.body if bound_name(node) != "__slots__"] or [ast.Pass()]

    def _put_header(self, model: Model, cls: ast.ClassDef, ours: ast.ClassDef) -> None:
        if "dataclass" in syntax.decorators(cls) and not ours.decorator_list:
            cls.body += _comparisons_of(cls)
        cls.bases, cls.keywords, cls.decorator_list = ours.bases, ours.keywords, ours.decorator_list
        fields = [node for node in ours.body if not isinstance(node, ast.FunctionDef)]
        self._grafted += [*ours.bases, *ours.keywords, *ours.decorator_list, *fields]
        body = list(fields)
        for node in cls.body:
            name = bound_name(node)
            if isinstance(node, ast.FunctionDef) or f"{model.name}.{name}" in self._changes.kept:
                body.append(node)
            elif not any(map(bound_name, fields)) and name not in model.fixed:
                body.append(tolerant(node))
        cls.body = body

    def _is_override(self, model: Model, node: ast.stmt) -> bool:
        """Whether the reference leaves this method to a parent, or to Python."""
        if not isinstance(node, ast.FunctionDef) or node.name in model.members:
            return False
        is_generated = bool(model.node.decorator_list) and node.name.startswith("__")
        return node.name in model.fixed or node.name == "__init__" or is_generated

    def _put_method(
        self, model: Model, cls: ast.ClassDef, theirs: ast.ClassDef, ours: ast.ClassDef, name: str
    ) -> None:
        new = [method for method in syntax.methods(ours) if method.name == name]
        old = [method for method in syntax.methods(theirs) if method.name == name]
        self._grafted += new
        if name == "__init__":
            old = list(filter(None, [constructor_of(theirs, model)]))
            for method in old:
                _take_parameter_names(new[0], method)
        owned = {
            n for n in model.fixed - {*model.members} if f"{model.name}.{n}" in self._changes.kept
        }
        for method in new:
            body = [node for node in method.body if _stored(node) not in owned]
            # The student may have made any plain attribute a property that cannot be assigned to.
            body = [tolerant(n, "AttributeError") if _stored(n) in model.fixed else n for n in body]
            method.body = body or [ast.Pass()]
        if syntax.is_property(new[0]):
            new += _setters(new, old, theirs)
        elif old:
            apart = {*attributes_in([theirs])} - model.fixed
            apart -= linked_names(self._links, model)
            other = with_helpers(old[-1:], theirs, model)
            new += add_bookkeeping(new[0], other, apart | owned, _tag(model, name))
        cls.body = [*(node for node in cls.body if bound_name(node) != name), *new]

    def _keep_our_attributes(
        self, model: Model, cls: ast.ClassDef, ours: ast.ClassDef, name: str
    ) -> None:
        needed = {attribute for owner, attribute in self._changes.needed if owner is model}
        if name != "__init__":  # the student's own methods change what is shared with them
            apart = {n for n in model.attributes if (model, n) not in self._links}
            needed = needed & apart
        attributes = {self._name_for(model, each) for each in needed}
        methods = [method for method in syntax.methods(cls) if method.name == name]
        if methods and attributes:
            last = [method for method in syntax.methods(ours) if method.name == name][-1:]
            other = with_helpers(last, ours, model)
            added = add_bookkeeping(methods[-1], other, attributes, _tag(model, name))
            cls.body += added
            self._grafted += added

    def _what_they_use(self) -> list[ast.stmt]:
        """The reference's imports, constants and functions, as far as the stand-ins need them."""
        used = {name for node in self._grafted for name in names_in(node)}
        theirs = set(map(bound_name, self._own.body))
        brought: list[ast.stmt] = []
        private: dict[str, str] = {}
        for node in reversed(self._ours.body):
            name = bound_name(node)
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    if (name := alias.asname or alias.name) in used:
                        # Also by its plain name, for a student whose own import of it failed.
                        private[name] = name + SUFFIX
                        brought.insert(0, one := copy(node))
                        one.names = [alias, ast.alias(alias.name, private[name])]
            elif name in used and self._is_brought(node, name in theirs):
                used.update(names_in(node))
                brought.insert(0, node)
                if name.startswith("_"):
                    private[name] = name + SUFFIX
                else:
                    self._own.body = [each for each in self._own.body if bound_name(each) != name]
        for each in [*self._grafted, *brought]:
            rename(each, private)
            if each in brought and isinstance(each, ast.FunctionDef | ast.ClassDef):
                each.name = private.get(each.name, each.name)
        return brought

    def _is_brought(self, node: ast.stmt, is_theirs_too: bool) -> bool:
        name = bound_name(node)
        if name in self._changes.kept or node in self._grafted:
            return False
        if name.startswith("_") or not is_theirs_too:
            return True
        return self._changes.is_thorough and isinstance(node, ast.Assign | ast.AnnAssign)


def _set_up(constructor: ast.FunctionDef, name: str, value: str) -> None:
    value = value.format(*syntax.parameters(constructor), *["None"] * 99)
    line = tolerant(ast.parse(f"self.{name} = {value}").body[0])
    constructor.body = [line, *constructor.body, line]  # which may read it, or may overwrite it


def _comparisons_of(cls: ast.ClassDef) -> list[ast.FunctionDef]:
    """Those that the student's dataclass has without their writing them."""
    names = [bound_name(node) for node in cls.body if isinstance(node, ast.AnnAssign)]
    mine, others = ("".join(f"{each}.{name}, " for name in names) for each in ("self", "other"))
    text = f"def __eq__(self, other): return type(other) is type(self) and ({mine}) == ({others})"
    if "frozen=True" in ast.unparse(cls.decorator_list[0]):
        text += f"\ndef __hash__(self): return hash(({mine}))"
    written = set(map(bound_name, cls.body))
    return [method for method in syntax.methods(ast.parse(text)) if method.name not in written]


def _tag(model: Model, method: str) -> str:
    return f"{model.module.replace('.', '_')}_{model.name}_{method.strip('_')}"


def _stored(statement: ast.stmt) -> str | None:
    target = syntax.target_of(statement)
    return syntax.own_attribute(target) if target else None


def _required(function: ast.FunctionDef) -> list[str]:
    names = [each.arg for each in function.args.args]
    return names[1 : len(names) - len(function.args.defaults)]


def _take_parameter_names(new: ast.FunctionDef, old: ast.FunctionDef) -> None:
    """The student's other classes may pass them by name."""
    ours, theirs = _required(new), _required(old)
    others = {*names_in(new), *syntax.parameters(new)} - {*ours}
    if len(ours) == len(theirs) and {*ours} != {*theirs} and not others & {*theirs}:
        rename(new, dict(zip(ours, theirs, strict=True)))


def _setters(
    new: list[ast.FunctionDef], old: list[ast.FunctionDef], theirs: ast.ClassDef
) -> list[ast.FunctionDef]:
    """A value that the student's class lets its methods assign to can still be assigned to."""
    getter, last = new[0], new[0].body[-1]
    is_assigned = any(
        syntax.is_stored(node) and syntax.own_attribute(node) == getter.name
        for node in ast.walk(theirs)
    )
    if len(new) > 1 or not is_assigned:
        return []
    if old:
        return [method for method in old if "setter" in syntax.decorators(method)]
    held = isinstance(last, ast.Return) and last.value and syntax.own_attribute(last.value)
    line = f"self.{held} = value" if held else "pass"
    text = f"@{getter.name}.setter\ndef {getter.name}(self, value): {line}"
    return syntax.methods(ast.parse(text))
