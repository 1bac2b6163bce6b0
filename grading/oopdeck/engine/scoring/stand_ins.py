"""Puts the reference's methods or classes in place of the student's, in a copy of their source."""

import ast
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from ...analysis import syntax
from ...submission.model import Source

Definition = ast.FunctionDef | ast.ClassDef
SUFFIX = "_of_the_reference"


def rewritten(source: Source, text: str) -> Source:
    """With a filename of its own: what is known of the student's lines is not true of it."""
    return Source(source.module, source.path, f"<in place of {source.path}>", text)


def with_stand_ins(
    sources: Mapping[str, Source], reference: Mapping[str, Source], names: Collection[str]
) -> dict[str, Source]:
    """`names` are functions, classes and `Class.method`s of `reference`, which is one stage's."""
    private_names: dict[str, dict[str, str]] = {}
    for module, model in reference.items():
        for cls in syntax.classes(model) if module in sources else ():
            for own in syntax.classes(sources[module]):
                if own.name == cls.name:
                    private_names[cls.name] = _private_names(cls, own)
    changed = {}
    for module, model in reference.items():
        defined = _definitions(syntax.parse(model.text).body)
        wanted = [name for name in names if name.partition(".")[0] in defined]
        own_source = sources.get(module)
        if own_source and not own_source.fault and wanted:
            changed[module] = _Graft(own_source, model, private_names).of(wanted)
        elif wanted and set(defined) <= set(wanted):  # so no other task's work is in this file
            changed[module] = rewritten(own_source or model, model.text)
    return {name: changed.get(source.module, source) for name, source in sources.items()} | changed


class _Graft:
    def __init__(
        self, own: Source, model: Source, private_names: Mapping[str, Mapping[str, str]]
    ) -> None:
        self._source = own
        self._own = ast.parse(own.text)
        self._model = ast.parse(model.text)
        self._private_names = private_names
        self._grafted: list[ast.AST] = []

    def of(self, names: Collection[str]) -> Source:
        models = _definitions(self._model.body)
        for name in names:
            top, _, method = name.partition(".")
            model, own = models[top], _definitions(self._own.body).get(top)
            if method and isinstance(own, ast.ClassDef) and isinstance(model, ast.ClassDef):
                if top not in names:
                    self._put_method(own, model, method)
            elif not method:
                _rename(model, _names_for(top, self._private_names))
                self._put(self._own.body, top, [model])
        self._bring_what_they_use()
        return rewritten(self._source, ast.unparse(self._own))

    def _put(self, body: list[ast.stmt], name: str, new: list[Definition]) -> None:
        """`new` is one definition, or a property with its setter."""
        places = [n for n, node in enumerate(body) if _bound_name(node) == name]
        after_the_others = [n + 1 for n, node in enumerate(body) if isinstance(node, Definition)]
        place = places[0] if places else max(after_the_others, default=len(body))
        body[place:] = [*new, *(node for node in body[place:] if _bound_name(node) != name)]
        self._grafted += new

    def _put_method(self, own: ast.ClassDef, model: ast.ClassDef, name: str) -> None:
        if name == "__init__" and name not in _definitions(model.body):
            self._put_fields(own, model)
            return
        helpers = [each for each in _definitions(model.body) if each[0] == "_" and each[1] != "_"]
        renames = _names_for(own.name, self._private_names)
        renames |= {helper: helper + SUFFIX for helper in helpers}
        for each in (name, *helpers):
            methods: list[Definition] = [m for m in syntax.methods(model) if m.name == each]
            for method in methods:
                _rename(method, renames)
                method.name = renames.get(each, each)
                if each == "__init__":
                    self._keep_own_starting_values(own, method)
                    own.bases, own.keywords = model.bases, model.keywords
                    self._grafted += model.bases
            if methods:
                self._put(own.body, renames.get(each, each), methods)

    def _put_fields(self, own: ast.ClassDef, model: ast.ClassDef) -> None:
        """A dataclass's constructor is its decorator and its fields."""
        if fields := [node for node in model.body if isinstance(node, ast.AnnAssign)]:
            replaced = {"__init__", *map(_bound_name, fields)}
            own.body = [*fields, *(n for n in own.body if _bound_name(n) not in replaced)]
            own.decorator_list = model.decorator_list
            self._grafted += [*fields, *model.decorator_list]

    def _keep_own_starting_values(self, own: ast.ClassDef, constructor: Definition) -> None:
        """The student's other methods may count on attributes that the reference does without."""
        already = {attribute for attribute, _ in _assignments(constructor)}
        for method in syntax.methods(own):
            for attribute, value in _assignments(method) if method.name == "__init__" else ():
                is_literal = not any(isinstance(part, ast.Name) for part in ast.walk(value))
                if is_literal and attribute not in already and attribute[0] == "_":
                    line = f"if not hasattr(self, {attribute!r}): self.{attribute} = "
                    constructor.body += ast.parse(line + ast.unparse(value)).body

    def _bring_what_they_use(self) -> None:
        """Imports go first; a constant or a helper takes the place of the student's namesake."""
        used = {name for node in self._grafted for name in _names_in(node)}
        needed: list[ast.stmt] = []
        for node in reversed(self._model.body):
            name = _bound_name(node)
            if isinstance(node, ast.Import | ast.ImportFrom):
                node.names = [alias for alias in node.names if (alias.asname or alias.name) in used]
                needed += [node] if node.names else []
            elif name in used and (name[0] == "_" or not isinstance(node, Definition)):
                used.update(_names_in(node))
                needed.append(node)
        replaced = set(map(_bound_name, needed)) - {""}
        kept = [node for node in self._own.body if _bound_name(node) not in replaced]
        future = [node for node in kept if getattr(node, "module", "") == "__future__"]
        self._own.body = [*future, *needed[::-1], *(node for node in kept if node not in future)]


@lru_cache(maxsize=64)
def _private_names(model: ast.ClassDef, own: ast.ClassDef) -> dict[str, str]:
    """What the student calls each attribute: one that a property gives or a parameter fills."""
    theirs = dict(_roles(own))
    return {name: theirs[role] for role, name in _roles(model) if role in theirs and name[0] == "_"}


def _roles(cls: ast.ClassDef) -> Iterator[tuple[object, str]]:
    properties = {node.name for node in syntax.methods(cls) if syntax.is_property(node)}
    for method in syntax.methods(cls):
        if method.name == "__init__":
            parameters = [argument.arg for argument in method.args.args]
            for attribute, value in reversed(list(_assignments(method))):
                given = [name for name in _names_in(value) if name in parameters[1:]]
                if len(set(given)) == 1 and attribute not in properties:
                    yield parameters.index(given[0]), attribute
    for method in syntax.methods(cls):
        last = method.body[-1]
        returned = isinstance(last, ast.Return) and last.value and syntax.own_attribute(last.value)
        if returned and method.name in properties and returned not in properties:
            yield method.name, returned


def _names_for(cls: str, private_names: Mapping[str, Mapping[str, str]]) -> dict[str, str]:
    """A class's own names, over those of the others, of which one may be its parent."""
    inherited = {
        old: new for names in reversed(list(private_names.values())) for old, new in names.items()
    }
    return inherited | dict(private_names.get(cls, {}))


def _rename(definition: ast.AST, names: Mapping[str, str]) -> None:
    for node in ast.walk(definition):
        if isinstance(node, ast.Attribute) and syntax.own_attribute(node):
            node.attr = names.get(node.attr, node.attr)


def _assignments(function: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    for node in ast.walk(function):
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if attribute := syntax.own_attribute(target):
                yield attribute, node.value


def _definitions(body: list[ast.stmt]) -> dict[str, Definition]:
    return {node.name: node for node in body if isinstance(node, Definition)}


def _bound_name(node: ast.stmt) -> str:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        return getattr(target, "id", "")
    return node.name if isinstance(node, Definition) else ""


def _names_in(node: ast.AST) -> list[str]:
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]
