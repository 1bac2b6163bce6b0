"""Learn object-oriented Python by building games."""

__version__ = "1.0.0"
