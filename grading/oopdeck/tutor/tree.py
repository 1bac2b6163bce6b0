"""Moved to `analysis.tree`."""

from ..analysis.tree import tree_of

__all__ = ["tree_of"]
