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
    "classroom.arrange": ["classroom.intake.arrange"],
    "classroom.cache": ["classroom.running.cache"],
    "classroom.entries": ["classroom.intake.entries"],
    "classroom.intake": ["classroom.intake.download"],
    "classroom.limits": ["classroom.intake.limits"],
    "classroom.lms_names": ["classroom.intake.lms_names"],
    "classroom.output": ["classroom.output.folder"],
    "classroom.pool": ["classroom.running.pool"],
    "classroom.protection": ["classroom.running.protection"],
    "classroom.roster_formats": ["classroom.roster.formats", "classroom.roster.layout"],
    "classroom.sample": ["classroom.sample.download"],
    "classroom.sample_work": ["classroom.sample.work"],
    "classroom.tool_files": ["classroom.running.tool_files"],
    "classroom.unpack": ["classroom.intake.unpack"],
    "classroom.worker": ["classroom.running.worker"],
    "checks.blame": ["tutor.blame"],
    "checks.import_problems": ["tutor.import_problems"],
    "checks.limits": ["limits"],
    "checks.loader": ["engine.loader"],
    "checks.outcome": ["tutor.outcome"],
    "checks.surroundings": ["engine.surroundings"],
    "checks.syntax": ["submission.syntax"],
    "checks.transcript": ["tutor.transcript"],
}


def forwarder(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for one of the old modules."""

    def forward(name: str) -> Any:
        # `from . import limits` asks here first, and must go on to the package's own file.
        is_package = "__path__" in vars(sys.modules[module])
        is_its_own = name[0] == "_" or (is_package and find_spec(f"{module}.{name}"))
        for home in [] if is_its_own else HOMES[module.removeprefix(f"{PACKAGE}.")]:
            if hasattr(found := import_module(f"{PACKAGE}.{home}"), name):
                return getattr(found, name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return forward


class _Finder:
    """It comes last, so it is asked only for what does not exist."""

    def find_spec(self, name: str, *where: object) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        is_old = package == PACKAGE and module in HOMES
        return ModuleSpec(name, self) if is_old else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = forwarder(module.__name__)


sys.meta_path.append(_Finder())
