"""Advice from a check that passes: on what the rules allow, but a student should know of."""

_remarks: list[tuple[str, str]] = []


def remark(text: str, about: str) -> None:
    """Give advice, at no cost, on the function or class `about`."""
    if (text, about) not in _remarks:
        _remarks.append((text, about))


def take_remarks() -> list[tuple[str, str]]:
    """Those made since the last call, each with what it is about."""
    taken, _remarks[:] = list(_remarks), []
    return taken
