"""All that Python can do to the page. web/src/python/runtime.ts supplies them."""

import json
from importlib import import_module
from typing import Any


def send(kind: str, **details: object) -> None:
    import_module("page").send(json.dumps({"kind": kind, **details}))


def allow(seconds: float | None) -> None:
    """Have SIGUSR1 sent, again and again, once this time is up. With None, it is never sent."""
    import_module("page").allow(seconds)


def slowness() -> float:
    """How many times as long as usual this computer took to start Python."""
    return float(import_module("page").slowness())


def limit_stack() -> None:
    import_module("page").limitStack()


def wait_for_answer() -> dict[str, Any] | None:
    """None if this browser cannot pause Python in the middle of a call."""
    bridge = import_module("pyodide.ffi")
    if not bridge.can_run_sync():
        return None
    answer: dict[str, Any] = json.loads(bridge.run_sync(import_module("page").nextAnswer()))
    return answer
