"""Advice from a check: on what the rules allow, but a student should know of."""

from .active import context


def remark(text: str, about: str) -> None:
    """Give advice, at no cost, on the function or class `about`."""
    context().remark(text, about)
