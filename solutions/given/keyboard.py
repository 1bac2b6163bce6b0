"""Reading a line against the clock. All that differs between operating systems is here."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import msvcrt
else:
    import select
    import termios

FIRST_HALVES = ("\x00", "\xe0")  # on Windows, an arrow or function key arrives in two halves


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
            _whole_key(_next_windows_key)
    else:
        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def discard_rest_of_line(until: float, pause: float) -> None:
    """Forget the keys that come before the time `until`, and any that follow within `pause`.

    Enter ends the wait.
    """
    if not is_terminal():
        return
    with _single_keys() as next_key:
        while key := next_key(until - time.monotonic()):
            if key in "\r\n":
                break
            _obey_control_key(key)
            until = time.monotonic() + pause


def read_within(prompt: str, seconds: float, unfinished: list[str] | None = None) -> str | None:
    """Return the line typed within `seconds`, or None. A half-typed one goes in `unfinished`."""
    unfinished = [] if unfinished is None else unfinished
    if not is_terminal():
        return read_and_judge(prompt, seconds)
    print(prompt, end="", flush=True)
    if sys.platform == "win32":
        return read_key_by_key(seconds, msvcrt.kbhit, _next_windows_key, unfinished=unfinished)
    else:
        ready, _, _ = select.select([sys.stdin], [], [], max(0, seconds))
        if not ready:
            with _single_keys() as next_key:
                unfinished += iter(lambda: next_key(0), "")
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
    unfinished: list[str] | None = None,
) -> str | None:
    """A Windows console hands over single keys, and leaves echo and Backspace to us."""
    deadline = clock() + seconds
    typed = ""
    while clock() <= deadline:
        if not key_is_waiting():
            time.sleep(0.01)
            continue
        key = _whole_key(next_key)
        if key in ("\r", "\n"):
            print()
            return typed
        _obey_control_key(key)
        if key == "\b" and typed:
            typed = typed[:-1]
            print("\b \b", end="", flush=True)
        elif key.isprintable():
            typed += key
            print(key, end="", flush=True)
    if unfinished is not None:
        unfinished += typed
    return None


def _obey_control_key(key: str) -> None:
    if key == "\x03":
        raise KeyboardInterrupt
    if key in ("\x1a", "\x04"):
        raise EOFError


def _whole_key(next_key: Callable[[], str]) -> str:
    """Read both halves of a special key, since Windows never says that the second is waiting."""
    key = next_key()
    if key in FIRST_HALVES:
        next_key()
        return "\x00"
    return key


if sys.platform == "win32":

    def _next_windows_key() -> str:
        key = msvcrt.getwch()
        if key in FIRST_HALVES:
            # The letter à looks like a first half, and waiting for its second would stop the
            # clock. So offer one, which Windows refuses if it holds a real one.
            with suppress(OSError):
                msvcrt.ungetwch(" ")
        return key

    @contextmanager
    def _single_keys() -> Iterator[Callable[[float], str]]:
        """Give a function that waits some seconds for one key, unseen. It returns "" for none."""

        def next_key(seconds: float) -> str:
            deadline = time.monotonic() + seconds
            while not msvcrt.kbhit():
                if time.monotonic() >= deadline:
                    return ""
                time.sleep(0.01)
            return _whole_key(_next_windows_key)

        yield next_key

else:

    @contextmanager
    def _single_keys() -> Iterator[Callable[[float], str]]:
        """Give a function that waits some seconds for one key, unseen. It returns "" for none."""

        def next_key(seconds: float) -> str:
            ready, _, _ = select.select([sys.stdin], [], [], max(0, seconds))
            return os.read(sys.stdin.fileno(), 1).decode("latin-1") if ready else ""

        settings = termios.tcgetattr(sys.stdin)
        single = termios.tcgetattr(sys.stdin)
        single[3] &= ~(termios.ICANON | termios.ECHO)  # no waiting for Enter, and no echo
        single[6][termios.VMIN], single[6][termios.VTIME] = 1, 0
        try:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, single)
            yield next_key
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, settings)
