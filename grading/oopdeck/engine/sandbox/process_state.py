"""Keeps what the student's code does to the process from outliving the step that did it."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sys import getrecursionlimit, setrecursionlimit
from types import ModuleType
from typing import Any, NoReturn

KEPT_BYTES = 8_000
STREAMS = "stdout", "stderr", "stdin", "__stdout__", "__stderr__", "__stdin__"


class _Sink(io.RawIOBase):
    """Keeps the start of what is printed."""

    def __init__(self, kept: bytearray) -> None:
        self.kept = kept

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept += data[: KEPT_BYTES - len(self.kept)]
        return len(data)

    def fileno(self) -> int:
        return 1  # which leads nowhere


class _Keyboard(io.RawIOBase):
    def __init__(self, refuse: Callable[[], NoReturn]) -> None:
        self._refuse = refuse

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> NoReturn:
        self._refuse()


class ProcessState:
    def __init__(self, refuse_input: Callable[[], NoReturn]) -> None:
        self._refuse_input = refuse_input
        self._printed = bytearray()
        self._modules: dict[int, tuple[ModuleType, dict[str, Any]]] = {}
        self._open_streams()

    def remember(self, module: ModuleType) -> None:
        """Note a module as it is when the student's code first imports it."""
        if id(module) not in self._modules and module is not sys:
            self._modules[id(module)] = module, dict(vars(module))

    @contextmanager
    def kept(self, may_have_changed: Callable[[], bool] = lambda: True) -> Iterator[None]:
        """Put the process back as it was before the block; or only its streams, if that will do."""
        settings, recursion_limit = vars(sys).copy(), getrecursionlimit()
        path, meta_path, was_ours = sys.path[:], sys.meta_path[:], sys.stdout is self._stdout
        try:
            yield
        finally:
            if may_have_changed():
                setrecursionlimit(recursion_limit)
                self._flush()
                self.restore_modules()
                vars(sys).update(settings)
                sys.path[:], sys.meta_path[:] = path, meta_path
            if was_ours:
                self.take_streams()
            else:
                vars(sys).update({name: settings[name] for name in STREAMS})

    def restore_modules(self) -> None:
        for module, original in self._modules.values():
            vars(module).update(original)

    def take_streams(self) -> None:
        """Keep what is printed, and refuse the keyboard."""
        vars(sys).update(self._streams)

    def take_output(self, limit: int) -> str:
        self._flush()
        text = self.peek_output(limit) if self._printed else ""
        self._printed.clear()
        return text

    def peek_output(self, limit: int) -> str:
        """Safe from another thread, since it takes no stream's lock."""
        text = self._printed.decode("utf-8", errors="replace").replace("\r\n", "\n")
        return text if len(text) <= limit else f"{text[:limit]}\n[the rest of the output was cut]"

    def _open_streams(self) -> None:
        self._stdout = io.TextIOWrapper(io.BufferedWriter(_Sink(self._printed)), "utf-8", "replace")
        self._stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard(self._refuse_input)), "utf-8")
        vars(self._stdin)["is_silent"] = True  # `select` never finds it ready
        streams = self._stdout, self._stdout, self._stdin
        self._streams = dict(zip(STREAMS, streams * 2, strict=True))

    def _flush(self) -> None:
        try:
            self._stdout.flush()
            is_intact = (self._stdout.encoding, self._stdout.errors) == ("utf-8", "replace")
        except (ValueError, RuntimeError):  # detached, or interrupted in the middle of a write
            is_intact = False
        if not is_intact or self._stdin.closed:
            self._open_streams()
