"""Keeps what the student's code does to the process from outliving the step that did it."""

import io
import os
import sys
from os import chdir
from pathlib import Path
from sys import getrecursionlimit, setrecursionlimit
from types import ModuleType
from typing import Any, NoReturn

from ..checks.signals import Exited
from ..engine.surroundings import Surroundings

KEPT_BYTES = 8_000


class _Sink(io.RawIOBase):
    """Keeps the start of what is printed. It cannot be closed."""

    def __init__(self) -> None:
        self.kept = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept += data[: KEPT_BYTES - len(self.kept)]
        return len(data)

    def fileno(self) -> int:
        return 1  # which leads nowhere

    def close(self) -> None:
        return None


class _Keyboard(io.RawIOBase):
    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> NoReturn:
        self._surroundings.refuse_input()

    def close(self) -> None:
        return None


class ProcessState:
    def __init__(self, scratch: Path, surroundings: Surroundings) -> None:
        self._scratch = scratch
        self._surroundings = surroundings
        self._sink = _Sink()
        self._modules: dict[str, tuple[ModuleType, dict[str, Any]]] = {}
        self._lists = [(entries, list(entries)) for entries in (sys.path, sys.meta_path)]
        self._recursion_limit = getrecursionlimit()
        self._open_streams()
        self._trap_exit()
        self.remember(sys)
        self.restore()

    def remember(self, module: ModuleType) -> None:
        """Note a module as it is when the student's code first imports it."""
        if module.__name__ not in self._modules:
            self._modules[module.__name__] = module, dict(vars(module))

    def restore(self) -> None:
        setrecursionlimit(self._recursion_limit)
        self._flush()
        for module, original in self._modules.values():
            vars(module).update(original)
        for entries, original_entries in self._lists:
            entries[:] = original_entries  # type: ignore[assignment]
        sys.stdout = sys.stderr = self._stdout
        sys.stdin = self._stdin
        vars(sys).update(__stdout__=self._stdout, __stderr__=self._stdout, __stdin__=self._stdin)
        try:
            chdir(self._scratch)
        except OSError:
            pass  # the student's code removed it

    def take_output(self, limit: int) -> str:
        self._flush()
        text = self.peek_output(limit)
        self._sink.kept.clear()
        return text

    def peek_output(self, limit: int) -> str:
        """Safe from another thread, since it takes no stream's lock."""
        text = self._sink.kept.decode("utf-8", errors="replace").replace("\r\n", "\n")
        return text if len(text) <= limit else f"{text[:limit]}\n[the rest of the output was cut]"

    def _open_streams(self) -> None:
        self._stdout = io.TextIOWrapper(io.BufferedWriter(self._sink), "utf-8", "replace")
        self._stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard(self._surroundings)), "utf-8")

    def _flush(self) -> None:
        try:
            self._stdout.flush()
            is_intact = (self._stdout.encoding, self._stdout.errors) == ("utf-8", "replace")
        except (ValueError, RuntimeError):  # detached, or interrupted in the middle of a write
            is_intact = False
        if not is_intact:
            self._open_streams()

    def _trap_exit(self) -> None:
        """Make `os._exit` an exception, so that its line is known and the other checks go on."""
        real_exit, real_getpid, pid = os._exit, os.getpid, os.getpid()

        def exit_(status: int) -> NoReturn:
            if real_getpid() != pid:
                real_exit(status)
            self._surroundings.trip(Exited())

        os._exit = exit_
