"""The kinds of question. Each function gives the questions that one program allows."""

from collections.abc import Callable, Iterable

from ..draft import Draft, Scene
from . import changes, methods, objects, values

MAKERS: dict[str, Callable[[Scene], Iterable[Draft]]] = {
    "value": values.value,
    "return": values.returning_line,
    "method": methods.whose_method,
    "order": methods.order_of_methods,
    "self": objects.which_is_self,
    "identity": objects.one_or_two,
    "assignment": objects.assigning_line,
    "access": objects.outside_change,
    "change": changes.changed_line,
    "fault": changes.planted_fault,
}
