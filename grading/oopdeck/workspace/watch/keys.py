"""Reads single keys. All that differs between operating systems in `watch` is here."""

import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

FIRST_HALVES = "\x00", "\xe0"  # on Windows, an arrow or function key is read in two halves


class Keys:
    """A keyboard that nobody types on."""

    needs_enter = False

    def wait(self, seconds: float) -> str | None:
        """The next key, or None if there is none within `seconds`."""
        time.sleep(seconds)
        return None

    def release(self) -> None:
        """Leave the keyboard as it was found, for a game or the shell, until the next `wait`."""


class LineKeys(Keys):
    """Where there is no terminal, as in an editor's output pane, each key comes with Enter."""

    needs_enter = True

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._lines: queue.Queue[bytes] = queue.Queue()
        self._is_reading = False

    def wait(self, seconds: float) -> str | None:
        if not self._is_reading:  # one line at a time, so that a game's input is left to the game
            self._is_reading = True
            threading.Thread(target=self._read_line, daemon=True).start()
        try:
            line = self._lines.get(timeout=seconds)
        except queue.Empty:
            return None
        self._is_reading = False
        typed = line.decode("ascii", "replace").strip()
        return typed if typed.isdigit() else typed[:1] or "\n"

    def _read_line(self) -> None:
        line = b""
        with suppress(OSError):
            while not line.endswith(b"\n") and (byte := os.read(self._descriptor, 1)):
                line += byte
        if line:  # at the end of the input no more keys come, and saves are still watched
            self._lines.put(line)


class ConsoleKeys(Keys):
    """A Windows console, which can only be asked whether a key is waiting."""

    def __init__(self, key_is_waiting: Callable[[], bool], next_key: Callable[[], str]) -> None:
        self._key_is_waiting = key_is_waiting
        self._next_key = next_key

    def wait(self, seconds: float) -> str | None:
        deadline = time.monotonic() + seconds
        while not self._key_is_waiting():
            if time.monotonic() >= deadline:
                return None
            time.sleep(0.01)
        key = self._next_key()
        if key in FIRST_HALVES:
            self._next_key()  # a letter, of which the console gives no notice: Up would be H
            return None
        return key


if sys.platform == "win32":
    import msvcrt

    def _next_key() -> str:
        key = msvcrt.getwch()
        if key in FIRST_HALVES:
            with suppress(OSError):  # refused if a real second half is waiting
                msvcrt.ungetwch(" ")  # or the letter à, which has none, would wait for one
        return key

    def _terminal_keys(descriptor: int) -> Keys:
        return ConsoleKeys(msvcrt.kbhit, _next_key)

else:
    import select
    import termios
    import tty

    class TerminalKeys(Keys):
        def __init__(self, descriptor: int) -> None:
            self._descriptor = descriptor
            self._as_found = termios.tcgetattr(descriptor)
            self._typed = ""

        def wait(self, seconds: float) -> str | None:
            try:
                # Each time, because a game or Ctrl-Z puts the terminal back to reading lines.
                if termios.tcgetattr(self._descriptor)[tty.LFLAG] & termios.ICANON:
                    tty.setcbreak(self._descriptor, termios.TCSANOW)
                if not self._typed and select.select([self._descriptor], [], [], seconds)[0]:
                    typed = os.read(self._descriptor, 1024)
                    if not typed:
                        raise EOFError
                    # What follows an escape is a key's code, and Home's ends in H.
                    self._typed = typed.decode("ascii", "replace").partition("\x1b")[0]
            except (OSError, termios.error) as error:  # the window was closed
                raise EOFError from error
            key, self._typed = self._typed[:1], self._typed[1:]
            return key or None

        def release(self) -> None:
            with suppress(termios.error):
                termios.tcsetattr(self._descriptor, termios.TCSANOW, self._as_found)

    def _terminal_keys(descriptor: int) -> Keys:
        return TerminalKeys(descriptor)


@contextmanager
def open_keys() -> Iterator[Keys]:
    try:
        descriptor = sys.stdin.fileno()
    except (AttributeError, OSError, ValueError):
        keys = Keys()
    else:
        keys = _terminal_keys(descriptor) if os.isatty(descriptor) else LineKeys(descriptor)
    try:
        yield keys
    finally:
        keys.release()
