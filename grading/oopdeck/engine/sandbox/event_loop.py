"""An asyncio event loop on the virtual clock. It has no socket, and is the same on every system."""

import asyncio
import time
from typing import Any

from .clock import Clock
from .threads import HAS_THREADS

_real_new_event_loop, _real_get_event_loop = asyncio.new_event_loop, asyncio.get_event_loop


class EventLoop(asyncio.BaseEventLoop):
    def __init__(self) -> None:
        super().__init__()
        self._selector = self
        self._is_woken = False

    def select(self, timeout: float | None) -> list[object]:
        clock = Clock.here()
        if clock is None:  # the loop has outlived the check that made it
            time.sleep(min(0.01, 1 if timeout is None else timeout))
        elif timeout != 0:
            clock.wait(lambda: self._is_woken, timeout)
        self._is_woken = False
        return []

    def _write_to_self(self) -> None:
        self._is_woken = True

    def _process_events(self, events: object) -> None:
        pass


def new_event_loop() -> asyncio.AbstractEventLoop:
    return EventLoop() if Clock.here() else _real_new_event_loop()


def get_event_loop() -> asyncio.AbstractEventLoop:
    """For the student's code, in which it makes a loop as Python did before 3.14."""
    if Clock.here() and not asyncio._get_running_loop():
        if not _current or _current[0].is_closed():
            set_event_loop(new_event_loop())
        return _current[0]
    return _real_get_event_loop()


def set_event_loop(loop: asyncio.AbstractEventLoop | None) -> None:
    _current[:] = [loop] if loop else []
    asyncio.events.set_event_loop(loop)


_current: list[asyncio.AbstractEventLoop] = []


def patch_asyncio() -> None:
    for module in (asyncio, asyncio.events):
        vars(module)["new_event_loop"] = new_event_loop
    if not HAS_THREADS:  # Pyodide has put the page's own loop in charge
        runners: Any = asyncio.runners
        vars(asyncio).update(run=runners.run, sleep=asyncio.tasks.sleep)
        asyncio._set_running_loop(None)
