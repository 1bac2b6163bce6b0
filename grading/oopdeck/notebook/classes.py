"""Class diagrams, under a cell."""

from ..course import find_course
from ..diagram import Diagram, as_svg, as_tree, read_classes, read_stages
from ..reports.diagram import remarks
from ..workspace.locate import require_workspace
from .errors import CellError, with_plain_errors
from .output import show_message, show_picture


@with_plain_errors
def show_diagram(*subjects: type | str | int) -> None:
    """Draw some classes, `show_diagram(Dog, Cat)`, or your files for a stage, `show_diagram(5)`.

    A stage is drawn as you have left it, finished or not, and none of it is run.
    """
    classes = [subject for subject in subjects if isinstance(subject, type)]
    if subjects and len(classes) == len(subjects):
        _show(read_classes(classes))
    elif subjects and all(isinstance(subject, str | int) for subject in subjects):
        course = find_course()
        diagram = read_stages(course, require_workspace(course), course.select(map(str, subjects)))
        for remark in remarks(diagram, "stages"):
            show_message(remark, "note")
        _show(diagram)
    else:
        raise CellError(
            "Give classes, as in show_diagram(Dog, Cat), or a stage, as in show_diagram(5). "
            "For an object, give its class: show_diagram(type(rex))."
        )


def _show(diagram: Diagram) -> None:
    if diagram.boxes:
        kinship = [
            f"{box.name} extends {' and '.join(parent.name for parent in box.parents)}"
            if box.parents
            else box.name
            for box in diagram.boxes
        ]
        show_picture(as_svg(diagram), f"Class diagram: {'; '.join(kinship)}.", as_tree(diagram))
