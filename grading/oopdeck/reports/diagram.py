"""`oopdeck diagram`."""

import sys

from ..diagram import Diagram, as_mermaid, as_tree
from .plain_text import harmless


def remarks(diagram: Diagram, code: str) -> list[str]:
    """Why the diagram of the folder `code` lacks something, if it does."""
    found = [f"Not drawn: {code}/{each.where}\n{each.message}" for each in diagram.problems]
    if not diagram.boxes and not found:
        found.append("There are no classes to draw: these files hold none.")
    return [harmless(remark) for remark in found]


def print_diagram(diagram: Diagram, code: str, mermaid: bool) -> None:
    """Remarks go to stderr, so that the Mermaid can be sent to a file."""
    if diagram.boxes and mermaid:
        print(as_mermaid(diagram))
    elif diagram.boxes:
        print(harmless(f"Your classes in {code}/. Each is under the class that it extends.\n"))
        print(harmless(as_tree(diagram)), flush=True)
    for remark in remarks(diagram, code):
        print(f"\n{remark}", file=sys.stderr)
