"""Weighs an error's explanation against the flaws in the code. It needs no experiment, so the
stages and the lessons' cells choose a cause in the same way."""

import ast
from collections.abc import Sequence

from ..analysis import syntax
from ..analysis.tree import Line, tree_of
from .evidence import Suspect
from .finding import Finding
from .misplaced_code import ABOUT_DEFINITIONS
from .repair.origins import origins

AFTER_THE_LINE = "none-from-changing-in-place", "swap-loses-a-value"  # is when these do harm


def sure_cause(
    error: BaseException | None,
    explained: Finding | None,
    flaws: Sequence[Finding],
    chain: Sequence[Line],
) -> Finding | None:
    """For code that cannot be edited. `chain` is where the error came from, innermost first."""
    if found := missing_definition(error, flaws):
        return found
    if explained and explained.is_cause:
        return explained
    flaw = next((each for each in flaws if each.is_cause), None)
    if flaw is None or leads_to_the_error(flaw, chain, explained):
        return flaw
    return beside(flaw, explained, chain)


def missing_definition(error: BaseException | None, flaws: Sequence[Finding]) -> Finding | None:
    """A definition that is misplaced, or a line that never ran, explains a later error."""
    if isinstance(error, NameError):
        return None
    names = set(ABOUT_DEFINITIONS)
    if isinstance(error, AttributeError):
        names.add("line-never-runs")
    return next((flaw for flaw in flaws if flaw.is_cause and flaw.name in names), None)


def leads_to_the_error(flaw: Finding, chain: Sequence[Line], explained: Finding | None) -> bool:
    """Not if it is in the function that failed, and makes nothing that the failing line reads."""
    if flaw.line in chain and explained and flaw.name in AFTER_THE_LINE:
        return explained.name == "error-on-this-line" or "None" in explained.text
    if not chain or flaw.line is None or flaw.line in chain:
        return True
    if syntax.function_at(*flaw.line) != syntax.function_at(*chain[0]):
        return True
    tree = tree_of(chain[0].source)
    statement = tree.statement_at(chain[0].number) or tree.root
    function = tree.around(statement, ast.FunctionDef)
    made_by = origins(tree, statement, [Suspect(tree, function, 1)] if function else [])
    return function is None or tree.statement_at(flaw.line.number) in made_by


def beside(flaw: Finding, shown: Finding | None, chain: Sequence[Line]) -> Finding:
    """What explains the failure comes first, and a flaw that does not lead to it follows."""
    if shown is None or shown.name in ("error-on-this-line", flaw.name) or shown.line == flaw.line:
        return flaw
    if shown.line is None and flaw.line in chain[:1]:
        return shown
    return with_another(shown._replace(line=shown.line or next(iter(chain), None)), flaw)


def with_another(found: Finding, other: Finding | None) -> Finding:
    if other is None or other.line is None or other.line == found.line:
        return found
    place = other.line.seen_from(found.line)
    return found._replace(
        text=f"{found.text}\n\nThere is another problem, on {place}: {other.text}"
    )
