"""Diagnoses of the Python slips that can happen in any stage.

Each looks only at the error and at the functions that ran in the failing check, so a slip
elsewhere in the file is never blamed for it.
"""

from ...checks.failure import Diagnosis, Failure
from ...checks.signals import Blocked, marked_task
from ...submission.model import Source
from ..lab import Code
from . import accidents, calls, expressions, inheritance, names, returns
from .accidents import ENDLESS_LOOP, GROWING_LIST
from .evidence import Evidence

__all__ = ["ENDLESS_LOOP", "GROWING_LIST", "diagnose"]

BEHIND_A_MARKER = (names.misspelt_special_method, names.misnamed_member, accidents.marker_left_in)
IN_ORDER = (
    accidents.damaged_characters,
    accidents.input_in_a_method,
    accidents.exit_in_a_method,
    accidents.memory_used_up,
    names.misspelt_special_method,
    inheritance.private_name_in_a_subclass,
    inheritance.misused_super,
    inheritance.parent_not_set_up,
    inheritance.abstract_method_not_written,
    calls.class_used_for_an_object,
    calls.self_missing_from_signature,
    calls.endless_recursion,
    names.self_missing_before_a_name,
    names.assigned_to_a_local,
    names.misnamed_member,
    inheritance.misnamed_override,
    names.method_outside_its_class,
    names.undefined_name,
    calls.assigned_to_a_property,
    expressions.frozen_object_changed,
    calls.property_called,
    calls.property_not_marked,
    calls.method_not_called,
    expressions.none_from_changing_in_place,
    inheritance.parent_result_dropped,
    expressions.stray_comma,
    expressions.return_inside_a_loop,
    returns.nothing_returned,
    expressions.or_with_a_bare_value,
    expressions.bitwise_for_logical,
    expressions.error_not_raised,
    calls.wrong_parameters,
    names.missing_member,
)


def diagnose(failure: Failure, loader: Code, own: list[Source]) -> Diagnosis | None:
    if isinstance(failure.error, Blocked):
        return None
    evidence = Evidence(failure, loader, own)
    for slip in BEHIND_A_MARKER if marked_task(failure.error) else IN_ORDER:
        if found := slip(evidence):
            text, where = found
            return Diagnosis(slip.__name__.replace("_", "-"), text, where)
    return None
