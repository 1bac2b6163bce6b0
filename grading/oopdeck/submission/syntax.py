"""Moved to `analysis.syntax`."""

from ..analysis.syntax import (
    Function,
    classes,
    first_loop_in_with,
    function_at,
    functions,
    is_bare,
    is_property,
    locate,
    loop_around,
    methods,
    own_attribute,
    parse,
    returns_a_value,
)

__all__ = [
    "Function",
    "classes",
    "first_loop_in_with",
    "function_at",
    "functions",
    "is_bare",
    "is_property",
    "locate",
    "loop_around",
    "methods",
    "own_attribute",
    "parse",
    "returns_a_value",
]
