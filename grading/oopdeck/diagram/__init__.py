"""Class diagrams: read from source or from live classes, and drawn as text, Mermaid or SVG."""

from .from_classes import read_classes
from .from_source import read_modules, read_stages
from .mermaid import as_mermaid
from .model import Diagram
from .svg import as_svg
from .tree import as_tree

__all__ = [
    "Diagram",
    "as_mermaid",
    "as_svg",
    "as_tree",
    "read_classes",
    "read_modules",
    "read_stages",
]
