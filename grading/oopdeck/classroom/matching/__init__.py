"""Evidence of copying: what is rare and shared. It gives no score and no verdict."""

from .matcher import Matcher

__all__ = ["Matcher"]
