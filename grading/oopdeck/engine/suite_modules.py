"""Imports a file of checks, and reads what each of its test functions declares."""

import sys
from collections.abc import Callable
from dataclasses import replace
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from ..checks.declare import Check
from ..errors import GraderFault

Entry = tuple[str, Check | None, Callable[[], object]]  # a test's name, its check, and its run


def check_of(function: Any, check_id: str, parameters: dict[str, Any]) -> Check | None:
    """The check that one case of a test function stands for."""
    declared: Check | None = getattr(function, "check", None)
    if declared is None:
        return None
    if tasks := getattr(function, "tasks", None):
        name = parameters["name"]
        title = declared.title.format(name=name)
        declared = replace(declared, task=tasks[name], about=name, title=title)
    return replace(declared, id=check_id)


def imported(name: str, file: Path, loader: Any = None) -> ModuleType:
    """The file as the module `name`, which need not be the file's own."""
    if name not in sys.modules:
        loader = loader or SourceFileLoader(name, str(file))
        spec = spec_from_file_location(name, file, loader=loader)
        assert spec
        sys.modules[name] = module_from_spec(spec)
        try:
            loader.exec_module(sys.modules[name])
        except Exception as error:
            del sys.modules[name]
            reason = f"{type(error).__name__}: {error}"
            raise GraderFault(f"{file} cannot be collected: {reason}") from error
    return sys.modules[name]
