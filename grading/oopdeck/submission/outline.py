"""Moved to `analysis.outline`."""

from ..analysis.outline import outline

__all__ = ["outline"]
