"""Small experiments that the diagnoses of several stages share."""

from collections import deque


def refuses(make, *arguments):
    try:
        make(*arguments)
    except Exception:
        return True
    return False


def class_state(cls):
    """The plain values that the student keeps on a class and its parents, as text to compare."""
    return {
        (owner.__name__, name): repr(value)
        for owner in cls.__mro__
        if owner.__module__.startswith("stages.")
        for name, value in vars(owner).items()
        if not name.startswith("__") and not callable(value)
        if isinstance(value, list | deque | dict | int | float | str | None)
        or hasattr(value, "suit")
    }


def changes_its_class(cls, action):
    """Whether `action` changes what is kept on `cls`, where all its objects share it."""
    before = class_state(cls)
    action()
    return class_state(cls) != before
