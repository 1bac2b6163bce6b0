"""Turns what pytest collected into checks."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from ..checks.declare import Check


def check_of(item: Any) -> Check | None:
    """The check that a pytest item stands for. Each case of a parametrized test is one."""
    declared: Check | None = getattr(getattr(item, "function", None), "check", None)
    if declared is None:
        return None
    if tasks := getattr(item.function, "tasks", None):
        name = item.callspec.params["name"]
        title = declared.title.format(name=name)
        declared = replace(declared, task=tasks[name], about=name, title=title)
    return replace(declared, id=item.name)


def stage_of(item: Any) -> str:
    return Path(item.path).stem.removeprefix("test_")


def load_diagnoses(item: Any) -> None:
    """Import `diagnoses/<stage>.py` from beside the item's suite, if it is there."""
    stage = stage_of(item)
    if (Path(item.path).parent / "diagnoses" / f"{stage}.py").is_file():
        import_module(f"{item.module.__package__}.diagnoses.{stage}")
