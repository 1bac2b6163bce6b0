"""A test's fixtures. Each is made anew for each check, whatever its scope."""

import inspect
import io
import tempfile
from collections import namedtuple
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any, NamedTuple

from ...checks.active import context
from ...errors import GraderFault

Captured = namedtuple("Captured", "out err")


class Fixture(NamedTuple):
    name: str
    function: Callable[..., Any]
    params: list[Any] | None = None
    autouse: bool = False
    is_method: bool = False


def fixture(
    function: Any = None,
    *,
    params: Iterable[Any] | None = None,
    autouse: bool = False,
    name: str | None = None,
    **_: object,
) -> Any:
    """Stands for `pytest.fixture`."""

    def mark(function: Any) -> Any:
        values = None if params is None else list(params)
        function.fixture = Fixture(name or function.__name__, function, values, autouse)
        return function

    return mark(function) if function else mark


def fixtures_in(namespace: Mapping[str, Any], are_methods: bool = False) -> dict[str, Fixture]:
    functions = (value for value in namespace.values() if isinstance(value, FunctionType))
    found = (vars(function)["fixture"] for function in functions if "fixture" in vars(function))
    return {each.name: each._replace(is_method=are_methods) for each in found}


def arguments_of(function: Callable[..., Any], is_method: bool = False) -> list[str]:
    """Those that the runner must give: not `self`, nor the mocks that `@patch` passes."""
    code = inspect.unwrap(function)
    count = code.__code__.co_argcount - len(code.__defaults__ or ())
    names: list[str] = list(code.__code__.co_varnames[1 if is_method else 0 : count])
    patches = getattr(function, "patchings", [])
    mocks = [each for each in patches if repr(each.new) == "sentinel.DEFAULT"]
    return names[len([each for each in mocks if not each.attribute_name]) :]


def needed(names: Iterable[str], known: Mapping[str, Fixture], given: Iterable[str]) -> list[str]:
    """The fixtures for `names`, each after those that it needs."""
    order: dict[str, None] = {}
    seen = {"request", *given}

    def add(name: str) -> None:
        if name in seen:
            return
        if name not in known:
            raise GraderFault(
                f"There is no fixture called {name}. Tests can use their own, and these of "
                f"pytest's: {', '.join(BUILT_IN)}, request."
            )
        seen.add(name)
        for earlier in arguments_of(known[name].function, known[name].is_method):
            add(earlier)
        order[name] = None

    for name in names:
        add(name)
    return list(order)


def make(
    wanted: Fixture, values: Mapping[str, Any], owner: object, param: object, undo: ExitStack
) -> Any:
    """The fixture's value. `values` are those made so far, and `owner` is the test's `self`."""
    request = SimpleNamespace(param=param, addfinalizer=undo.callback, instance=owner)
    request.cls = type(owner)
    available = {**values, "request": request}
    given = {name: available[name] for name in arguments_of(wanted.function, wanted.is_method)}
    value = wanted.function(owner, **given) if wanted.is_method else wanted.function(**given)
    if not inspect.isgeneratorfunction(wanted.function):
        return value
    undo.callback(next, value, None)
    return next(value)


def _capsys() -> Iterator[Any]:
    streams = io.StringIO(), io.StringIO()

    def readouterr() -> Captured:
        texts = Captured(*(stream.getvalue() for stream in streams))
        for stream in streams:
            stream.seek(0)
            stream.truncate()
        return texts

    with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        yield SimpleNamespace(readouterr=readouterr)


def _monkeypatch() -> Iterator[Any]:
    import pytest

    with pytest.MonkeyPatch.context() as patches:
        yield patches


def _tmp_path() -> Iterator[Path]:
    context().student_builtins()["__import__"]("tempfile")  # which gives the code its own folder
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


BUILT_IN = {
    "capsys": Fixture("capsys", _capsys),
    "capfd": Fixture("capfd", _capsys),
    "monkeypatch": Fixture("monkeypatch", _monkeypatch),
    "tmp_path": Fixture("tmp_path", _tmp_path),
}
