"""Reading a line against the clock. All that differs between operating systems is here."""

import os
import sys
import time
from collections.abc import Callable

if sys.platform == "win32":
    import msvcrt
else:
    import select
    import termios


def is_terminal() -> bool:
    """Whether a keyboard is attached. IDLE claims one, but has no file descriptor."""
    try:
        return os.isatty(sys.stdin.fileno())
    except (AttributeError, OSError, ValueError):
        return False


def discard_typing() -> None:
    """Forget whatever has been typed and not yet read."""
    if not is_terminal():
        return
    if sys.platform == "win32":
        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def read_within(prompt: str, seconds: float) -> str | None:
    """Return the line typed within `seconds`, or None."""
    if not is_terminal():
        return read_and_judge(prompt, seconds)
    print(prompt, end="", flush=True)
    if sys.platform == "win32":
        return read_key_by_key(seconds, msvcrt.kbhit, msvcrt.getwch)
    else:
        ready, _, _ = select.select([sys.stdin], [], [], max(0, seconds))
        if not ready:
            discard_typing()
            return None
        line = os.read(sys.stdin.fileno(), 4096)
        if not line:
            raise EOFError
        return line.decode(sys.stdin.encoding, errors="replace").rstrip("\r\n")


def read_and_judge(
    prompt: str, seconds: float, clock: Callable[[], float] = time.monotonic
) -> str | None:
    """Where waiting cannot be cut short, wait for the reply and refuse it if it is late."""
    deadline = clock() + seconds
    reply = input(prompt)
    return reply if clock() <= deadline else None


def read_key_by_key(
    seconds: float,
    key_is_waiting: Callable[[], bool],
    next_key: Callable[[], str],
    clock: Callable[[], float] = time.monotonic,
) -> str | None:
    """A Windows console hands over single keys, and leaves echo and Backspace to us."""
    deadline = clock() + seconds
    typed = ""
    while clock() <= deadline:
        if not key_is_waiting():
            time.sleep(0.01)
            continue
        key = next_key()
        if key in "\r\n":
            print()
            return typed
        if key == "\x03":
            raise KeyboardInterrupt
        if key == "\x1a":
            raise EOFError
        if key == "\x00" or (key == "\xe0" and key_is_waiting()):
            next_key()  # an arrow or function key arrives in two halves
        elif key == "\b" and typed:
            typed = typed[:-1]
            print("\b \b", end="", flush=True)
        elif key.isprintable():
            typed += key
            print(key, end="", flush=True)
    return None
