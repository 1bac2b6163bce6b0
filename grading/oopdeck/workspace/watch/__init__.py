"""`oopdeck watch`: checks the code again whenever it is saved."""

from .loop import watch

__all__ = ["watch"]
