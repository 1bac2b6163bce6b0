"""The order of the slower layers, for a function of plain values."""

from collections.abc import Sequence
from functools import partial

from ..analysis.syntax import function_at
from .alignment import aligned
from .finding import Finding
from .following import LAST_RULES, LATER_RULES, Rule, followed_back
from .helpers import wrong_argument
from .inputs import Inputs
from .repair.search import Repair
from .repair.synthesis import synthesised
from .repair.trials import Effect

NEW_TESTS = "test-is-missing", "wrong-condition"


def replayed(inputs: Inputs, rules: Sequence[Rule] = LATER_RULES) -> Finding | None:
    if not inputs.evidence.is_wrong_value or not inputs.call:
        return None
    return inputs.lab.attempt(partial(followed_back, inputs, rules))


def from_the_run(inputs: Inputs) -> Finding | None:
    """For where no listed edit helps."""
    later = replayed(inputs)
    if later and later.name != "wrong-helper":
        return later
    built = synthesised(inputs)
    if built and built.name not in NEW_TESTS:
        return built
    block = later or aligned(inputs)
    if block and block.name == "replaced-in-a-loop":
        return block  # it gives the reason why a new test would help
    return built or block or replayed(inputs, LAST_RULES)


def more_direct(inputs: Inputs, repair: Repair) -> Finding | None:
    """Two changes, or a second way out of a loop, are less likely than one plain fault."""
    is_a_way_out = repair.finding and repair.finding.name == "return-is-missing"
    if repair.effect is Effect.NONE or (is_a_way_out and inputs.evidence.failure.got is not None):
        return replayed(inputs) or synthesised(inputs)
    return None


def misused_helper(inputs: Inputs, repair: Repair | None) -> Finding | None:
    """An edit to the caller says more. One to the helper would only let it take the wrong value."""
    found = wrong_argument(inputs)
    if found and found.line and repair and repair.is_proven:
        if function_at(repair.edit.source, repair.edit.lines[0]) == function_at(*found.line):
            return None
    return found
