"""Values and types, in a beginner's words."""

import inspect
from types import GenericAlias
from typing import Any


class _Unknown:
    """Stands for a value that cannot be found without running the student's code again."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name)


UNKNOWN: Any = _Unknown()
KINDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number with a decimal point",
    "bool": "True or False",
    "NoneType": "None",
    "dict": "a dictionary",
    "method": "a method that has not been called",
    "builtin_function_or_method": "a function that has not been called",
    "function": "a function that has not been called",
    "_Clock": "a function that has not been called",
    "type": "a class",
    "ABCMeta": "a class",
}


def kind(type_name: str) -> str:
    """Gives "a list" for "list"."""
    article = "an" if type_name[:1].lower() in "aeiou" else "a"
    return KINDS.get(type_name, f"{article} {type_name}")


def is_uncalled(value: object) -> bool:
    return callable(value) and not isinstance(value, type | GenericAlias)


def describe(value: Any) -> str:
    """Never a float's value, which may come from a clock and differ on every run."""
    if value is None or type(value) is bool:
        return str(value)
    if type(value) is int and abs(value) < 10**12:
        return f"the number {value}"
    if type(value) is str:
        return f"the text {value[:30]!r}"
    if type(value) in (list, tuple, set, dict):
        name = kind(type(value).__name__)
        if not value:
            return name.replace("a ", "an empty ", 1)
        return f"{name} of {len(value)} {'items' if len(value) > 1 else 'item'}"
    if isinstance(value, GenericAlias):
        return f"`{value}`, made from Python's own class and not from a variable"
    if isinstance(value, type):
        return f"the class {value.__name__} itself"
    if inspect.ismodule(value):
        return "a module"
    if is_uncalled(value):
        return kind("method" if inspect.ismethod(value) else "function")
    name = type(value).__name__
    return kind(name) if type(value).__module__ == "builtins" else f"{kind(name)} object"


def public_names(value: object) -> list[str]:
    return [name for name in dir(value) if not name.startswith("_")]
