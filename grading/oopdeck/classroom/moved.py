"""Keeps the first release's imports working, such as `oopdeck.classroom.arrange`."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

PACKAGE = __name__.rpartition(".")[0]
# Each old module, and those that now hold what it did.
HOMES = {
    "arrange": ["intake.arrange"],
    "cache": ["running.cache"],
    "entries": ["intake.entries"],
    "intake": ["intake.download"],
    "limits": ["intake.limits"],
    "lms_names": ["intake.lms_names"],
    "output": ["output.folder"],
    "pool": ["running.pool"],
    "protection": ["running.protection"],
    "roster_formats": ["roster.formats", "roster.layout"],
    "sample": ["sample.download"],
    "sample_work": ["sample.work"],
    "tool_files": ["running.tool_files"],
    "unpack": ["intake.unpack"],
    "worker": ["running.worker"],
}


def forwarder(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for one of the old modules."""

    def forward(name: str) -> Any:
        # `from . import limits` asks here first, and must go on to the package's own file.
        is_package = "__path__" in vars(sys.modules[module])
        is_its_own = name[0] == "_" or (is_package and find_spec(f"{module}.{name}"))
        for home in [] if is_its_own else HOMES[module.rpartition(".")[2]]:
            if hasattr(found := import_module(f"{PACKAGE}.{home}"), name):
                return getattr(found, name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return forward


class _Finder:
    """It comes last, so it is asked only for what does not exist."""

    def find_spec(self, name: str, *where: object) -> ModuleSpec | None:
        package, _, module = name.rpartition(".")
        is_old = package == PACKAGE and module in HOMES
        return ModuleSpec(name, self) if is_old else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = forwarder(module.__name__)


sys.meta_path.append(_Finder())
